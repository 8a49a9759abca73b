// Window accumulators of floating-point cells, one output row at a time and without subtraction.
//
// Output rows are cut into blocks. Down a column, each window of a block is a head, which shrinks
// from one window to the next and ends on a row that they share, plus a tail, which grows from
// there (the method of van Herk, and of Gil and Werman). A block's heads are summed upwards in one
// go, and the tail as the rows come.
//
// A tall window spans several blocks. The tails that earlier blocks completed then lie between head
// and tail, and are added into the heads. With about sqrt(height) rows to a block, that keeps both
// the memory and the chains of rounding errors short. Blocks are counted from the top of the whole
// output, so a region is summed in the same order as the whole.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/sums/windows/borders.hpp>
#include <gridalg/detail/sums/windows/column_accumulators.hpp>
#include <gridalg/detail/sums/windows/row_accumulators.hpp>
#include <optional>

namespace gridalg::detail::windows {

template <class T, template <int> class Accumulator>
class block_sums {
 public:
  /// The plan's output must not be empty.
  block_sums(const row_source<T>& cells, const std::optional<row_source<std::uint8_t>>& absent,
             const window_plan& plan)
      : rows_(plan.rows),
        cols_(plan.cols),
        slots_(cols_),
        down_{{cells, rows_, slots_}},
        up_{{cells, rows_, slots_}},
        tails_(rows_.width < 16 ? 1 : static_cast<index_t>(std::sqrt(rows_.width / 4))),
        block_(rows_.width / tails_),
        stride_((slots_.size() / run_length + 7) * run_length),
        memory_(checked_area({(fixed_rows + tails_ + block_) * planes, stride_})),
        row_bytes_(cells.contiguous() ? cells.layout().row_step : 0) {
    if (absent && single::stores_count) {
      for (readers* way : {&down_, &up_}) way->absent.emplace(*absent, rows_, slots_);
    }
    std::fill_n(memory_.data(), fixed_rows * planes * stride_, 0.0);
    if (rows_.has_repeats()) add_repeated_rows();
    const index_t in_tails = (tails_ - 1) * block_ + rows_.begin % block_;
    entering_ = rows_.start(0) + rows_.width - 1 - in_tails;
    for (index_t i = 0; i < in_tails; ++i) grow_tail();
  }

  /// Of the cells that have been read, if they are doubles.
  [[nodiscard]] double largest_magnitude() const { return largest_; }

  /// The results of the next output row, followed by spare slots. The caller may write over them.
  double* next() {
    if (in_block_ == 0 || last_head_ == nullptr) sum_heads();
    // A region may start within a run. That run starts on a cache line.
    const index_t lead = cols_.begin % run_length;
    const index_t first_run = slots_.slot(cols_.start(0)) - lead;
    double* const columns = row(column_sums) + run_length + floor_mod(-first_run, run_length);
    grow_tail(columns + slots_.slot(slots_.first_read()),
              in_block_ + 1 == block_ ? last_head_ : head(in_block_));
    fill_borders(columns);
    if (cols_.has_repeats()) sum_repeated_columns(columns);
    merge_windows<Accumulator>(
        {.columns = columns + first_run,
         .rests = row(rests),
         .repeated = cols_.has_repeats() ? repeated_columns_.data() : nullptr,
         .stride = stride_,
         .first = cols_.begin - lead,
         .count = cols_.count + lead,
         .width = cols_.width,
         .height = static_cast<double>(rows_.width),
         .last_cells = last_cells_,
         .row_bytes = row_bytes_,
         .cell_bytes = bytes_of<T>});
    return columns + first_run + lead;
  }

 private:
  using single = Accumulator<1>;
  static constexpr index_t planes = single::planes;
  enum : index_t { zeros, repeated_rows, column_sums, rests, fixed_rows };

  struct readers {
    bordered_reader<T> values;
    std::optional<bordered_reader<std::uint8_t>> absent{};
  };

  double* row(index_t index) { return memory_.data() + index * planes * stride_; }
  double* head(index_t in_block) { return row(fixed_rows + tails_ + in_block); }
  double* tail(index_t in_ring) { return row(fixed_rows + in_ring); }
  [[nodiscard]] index_t after(index_t in_ring) const {
    return in_ring + 1 < tails_ ? in_ring + 1 : 0;
  }

  void add_row(readers& way, double* to, const double* from, index_t position,
               double* total = nullptr, const double* other = nullptr) {
    const T* const values = way.values(position);
    last_cells_ = values;
    const bool counts = values != nullptr || rows_.rule == border::zero;
    const cell_row<T> cells{values, way.absent ? (*way.absent)(position) : nullptr,
                            counts ? 1.0 : 0.0};
    largest_ = (std::max)(largest_, add_cells<Accumulator>(to, from, cells, slots_.read_count(),
                                                           stride_, total, other));
  }

  /// Unless `total` is null, also sets it to the other accumulators plus the tail.
  void grow_tail(double* total = nullptr, const double* other = nullptr) {
    double* const to = tail(growing_);
    add_row(down_, to, in_block_ == 0 ? row(zeros) : to, entering_++, total, other);
    if (++in_block_ < block_) return;
    in_block_ = 0;
    growing_ = after(growing_);
  }

  /// For the outputs from the next one to the end of its block.
  void sum_heads() {
    const double* below = row(rows_.has_repeats() ? repeated_rows : zeros);
    for (index_t earlier = after(growing_); earlier != growing_; earlier = after(earlier)) {
      merge_rows<Accumulator>(head(block_ - 1), below, tail(earlier), slots_.read_count(), stride_);
      below = head(block_ - 1);
    }
    const index_t top = entering_ - (rows_.width - 1) - in_block_;
    const index_t head_rows = rows_.width - 1 - (tails_ - 1) * block_;
    last_head_ = head_rows >= block_ ? head(block_ - 1) : below;
    for (index_t i = head_rows - 1; i >= in_block_; --i) {
      double* const to = head((std::min)(i, block_ - 1));
      add_row(up_, to, below, top + i);
      below = to;
    }
  }

  void fill_borders(double* columns) const {
    for (index_t plane = 0; plane < planes; ++plane) {
      // Beyond a zero border the cells count, and the count is the last plane.
      const bool counted =
          single::stores_count && plane + 1 == planes && cols_.rule == border::zero;
      slots_.fill_borders(columns + plane * stride_,
                          counted ? static_cast<double>(rows_.window) : 0.0);
    }
  }

  GRIDALG_COLD void add_repeated_rows() {
    using accumulators = buffer<double>;
    const accumulators total = total_of_repeats(
        rows_, accumulators(planes * stride_, 0.0),
        [&](accumulators& to, index_t position) { add_row(down_, to.data(), to.data(), position); },
        [&](accumulators& to, const accumulators& from) {
          merge_rows<Accumulator>(to.data(), to.data(), from.data(), slots_.read_count(), stride_);
        });
    std::copy_n(total.data(), total.size(), row(repeated_rows));
  }

  GRIDALG_COLD void sum_repeated_columns(const double* columns) {
    const single total = total_of_repeats(
        cols_, single(),
        [&](single& to, index_t at) {
          to = to + single::load(columns + slots_.slot(at), stride_, 0);
        },
        [](single& to, const single& from) { to = to + from; });
    for (index_t i = 0; i < run_length; ++i) total.store(repeated_columns_.data() + i, run_length);
  }

  window_axis rows_;
  window_axis cols_;
  column_slots slots_;
  readers down_;   // for the tails
  readers up_;     // for the heads
  index_t tails_;  // how many blocks a window's height spans
  index_t block_;  // output rows to a block
  index_t stride_;
  buffer<double> memory_;  // the fixed rows, a ring of tails, and the heads
  index_t row_bytes_;      // from one row of cells to the next; 0 if unknown
  index_t entering_ = 0;   // the position of the next row for a tail
  index_t in_block_ = 0;   // how many rows that tail has
  index_t growing_ = 0;    // its place in the ring
  // The head of the block's last output, which may need no row of its own.
  const double* last_head_ = nullptr;
  double largest_ = 0;
  const T* last_cells_ = nullptr;
  std::array<double, planes * run_length> repeated_columns_{};
};

}  // namespace gridalg::detail::windows
