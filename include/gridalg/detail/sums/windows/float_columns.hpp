// The totals of floating-point cells down each column of a window, by adding alone.
//
// A low window adds all its rows. For a taller one, output rows are cut into blocks. Each window of
// a block is a head, which shrinks from one window to the next and ends on a row that they share,
// plus a tail, which grows from there (van Herk, and Gil and Werman). A block's heads are summed
// upwards in one go, and the tail as the rows come.
//
//     window 0   h h h h | earlier tails | t
//     window 1     h h h | earlier tails | t t
//     window 2       h h | earlier tails | t t t
//
// The tails that earlier blocks completed are added into the heads. With about sqrt(height) rows to
// a block, both the memory and the chains of rounding errors stay short. Blocks are counted from
// the top of the whole output, so a region is summed in the same order as the whole.
#pragma once

#include <algorithm>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/sums/windows/add_rows.hpp>
#include <gridalg/detail/sums/windows/borders.hpp>
#include <gridalg/detail/sums/windows/cells.hpp>
#include <gridalg/detail/sums/windows/row_blocks.hpp>
#include <optional>
#include <type_traits>
#include <utility>

namespace gridalg::detail::windows {

/// Reads the row at any position, with its marks, as add_rows takes it. Mark is a parameter only so
/// that including this header instantiates nothing.
template <class T, bool Paired, class Mark = std::uint8_t>
class float_reader {
 public:
  GRIDALG_SHARED float_reader(const window_cells<T>& cells, const window_axis& rows,
                              const column_slots& row_slots, bool counts)
      : values_(cells.terms, rows, row_slots),
        count_(row_slots.read_count()),
        beyond_(rows.rule == border::zero ? 1 : 0),
        zeros_(counts || rows.rule == border::zero || rows.rule == border::shrink
                   ? (std::max)(count_, shortest_row)
                   : 0,
               T{}) {
    if (counts && cells.absent) absent_.emplace(*cells.absent, rows, row_slots);
    if constexpr (Paired) partners_.emplace(*cells.partners, rows, row_slots);
  }

  /// The row lasts until the next call.
  GRIDALG_SHARED cell_row<T> operator()(index_t position) {
    const auto* const none = reinterpret_cast<const std::uint8_t*>(zeros_.data());
    const T* const values = values_(position);
    if (values == nullptr) return {zeros_.data(), none, beyond_, zeros_.data()};
    cell_row<T> row{padded(values, short_values_),
                    absent_ ? padded((*absent_)(position), short_marks_) : none, 1};
    if constexpr (Paired)
      row.partners = padded((*partners_)(position), short_values_ + shortest_row);
    return row;
  }

  [[nodiscard]] const T* place_of(index_t position) const { return values_.place_of(position); }

 private:
  template <class Item>
  const Item* padded(const Item* row, Item* copy) const {
    if (count_ >= shortest_row) return row;
    std::copy_n(row, count_, copy);
    return copy;
  }

  bordered_reader<T> values_;
  std::optional<bordered_reader<Mark>> absent_;
  std::optional<std::conditional_t<Paired, bordered_reader<T>, bool>> partners_;
  index_t count_;
  double beyond_;  // the count of a cell outside the grid
  buffer<T> zeros_;
  T short_values_[(Paired ? 2 : 1) * shortest_row]{};
  std::uint8_t short_marks_[shortest_row]{};
};

template <class T, class Kind>
class float_columns {
 public:
  /// The plan's output must not be empty.
  GRIDALG_SHARED float_columns(const window_cells<T>& cells, const window_axis& rows,
                               const column_slots& row_slots, index_t stride)
      : rows_(rows.unthinned()),
        step_(rows.step),
        blocks_(rows),
        count_((std::max)(row_slots.read_count(), shortest_row)),
        stride_(stride),
        readers_(buffer<reader>::generate(
            blocks_.tails == 0 ? (std::min)(rows.width, index_t{most_direct_rows}) : 2,
            [&] { return reader(cells, rows, row_slots, Kind::stores_count); })),
        memory_(checked_area(
            {(is_block() ? 1 : blocks_.tails + blocks_.outputs) * Kind::planes, stride})) {
    if (blocks_.tails == 0) return;
    if (rows.has_repeats()) add_repeated_rows();
    for (index_t output = -(blocks_.tails - 1) * blocks_.outputs - in_block(0); output < 0;
         ++output) {
      grow_tail(output, nullptr);
    }
  }

  float_columns(const float_columns&) = delete;
  float_columns& operator=(const float_columns&) = delete;
  GRIDALG_SHARED ~float_columns() = default;

  /// Writes the totals for the next output row, and at least shortest_row.
  GRIDALG_SHARED void next(double* to) {
    const index_t output = std::exchange(output_, output_ + step_);
    if (is_block()) return add_block(rows_.start(output), to);
    if (blocks_.tails == 0) {
      const index_t fresh = output == 0 ? rows_.width : (std::min)(step_, rows_.width);
      for (index_t above = fresh - 1; above >= 0; --above) enter(bottom(output) - above);
      return add({.cells = low_rows_, .cell_rows = static_cast<int>(rows_.width), .columns = to});
    }
    for (index_t skipped = step_ - 1; output > 0 && skipped > 0; --skipped)
      grow_tail(output - skipped, nullptr);
    if (output == 0 || in_block(output) < step_) sum_heads(output);
    grow_tail(output, to);
  }

  /// Where the next output's bottom row lies, or null.
  [[nodiscard]] const T* upcoming() const { return readers_[0].place_of(bottom(output_)); }

  /// Of the cells that have been read, if they are doubles.
  [[nodiscard]] double largest_magnitude() const { return largest_; }

 private:
  using reader = float_reader<T, is_paired<Kind>>;
  enum : index_t { downwards, upwards };

  [[nodiscard]] bool is_block() const {
    return blocks_.tails == 0 && rows_.width > most_direct_rows;
  }

  /// A few rows at a time.
  void add_block(index_t top, double* to) {
    partial_totals above;
    for (index_t done = 0; done < rows_.width; done += most_direct_rows) {
      const auto rows = static_cast<int>((std::min)(rows_.width - done, index_t{most_direct_rows}));
      for (int i = 0; i < rows; ++i) low_rows_[i] = readers_[i](top + done + i);
      add({head(0), above, low_rows_, rows, done + rows == rows_.width ? to : nullptr});
      above = {head(0), above.rows + rows};
    }
  }

  [[nodiscard]] index_t bottom(index_t output) const {
    return rows_.start(output) + rows_.width - 1;
  }
  [[nodiscard]] index_t in_block(index_t output) const {
    return floor_mod(rows_.begin + output, blocks_.outputs);
  }

  double* head(index_t place) { return memory_.data() + place * Kind::planes * stride_; }

  /// The tails lie in a ring after the heads.
  double* tail(index_t output) {
    const index_t block = (rows_.begin + output - in_block(output)) / blocks_.outputs;
    return head(blocks_.outputs + floor_mod(block, blocks_.tails));
  }

  /// Each row of a low window has a reader of its own, so that it is read once.
  void enter(index_t position) {
    const index_t last = rows_.width - 1;
    for (index_t i = 0; i < last; ++i) low_rows_[i] = low_rows_[i + 1];
    turn_ = turn_ == last ? 0 : turn_ + 1;
    low_rows_[last] = readers_[turn_](position);
  }

  GRIDALG_SHARED void add(const row_addition<T>& job) {
    largest_ = (std::max)(largest_, add_rows<Kind>(job, count_, stride_));
  }

  partial_totals add_row(double* to, const partial_totals& from, index_t position) {
    const cell_row<T> row = readers_[upwards](position);
    add({.kept = to, .from = from, .cells = &row});
    return {to, from.rows + 1};
  }

  partial_totals merge(double* to, const partial_totals& a, const partial_totals& b) {
    if (a.rows + b.rows == 0) return {};
    const bool both = a.rows > 0 && b.rows > 0;
    add({.kept = to,
         .from = b.rows > 0 ? b : a,
         .cell_rows = 0,
         .other = both ? a : partial_totals{}});
    return {to, a.rows + b.rows};
  }

  /// Adds the output's bottom row to its tail. Unless `window` is null, writes head + tail there.
  void grow_tail(index_t output, double* window) {
    const index_t place = in_block(output);
    const cell_row<T> row = readers_[downwards](bottom(output));
    add({.kept = tail(output),
         .from = {place == 0 ? nullptr : tail(output), static_cast<double>(place)},
         .cells = &row,
         .columns = window,
         .other = {window == nullptr ? nullptr : head(place),
                   static_cast<double>(rows_.width - 1 - place)}});
  }

  /// For this output and the rest of its block.
  void sum_heads(index_t output) {
    const index_t last = blocks_.outputs - 1;
    partial_totals below = repeated_;
    for (index_t age = blocks_.tails - 1; age > 0; --age) {
      below = merge(head(last), below,
                    {tail(output - age * blocks_.outputs), static_cast<double>(blocks_.outputs)});
    }
    if (blocks_.head_rows == 0) merge(head(0), below, {});
    const index_t first = in_block(output);
    for (index_t row = blocks_.head_rows - 1; row >= first; --row) {
      below = add_row(head((std::min)(row, last)), below, rows_.start(output - first) + row);
    }
  }

  GRIDALG_COLD void add_repeated_rows() {
    struct totals {
      buffer<double> memory;
      double rows = 0;
      [[nodiscard]] partial_totals read() const {
        return {rows > 0 ? memory.data() : nullptr, rows};
      }
    };
    totals all = total_of_repeats(
        rows_, totals{buffer<double>(Kind::planes * stride_, 0.0)},
        [&](totals& to, index_t position) {
          to.rows = add_row(to.memory.data(), to.read(), position).rows;
        },
        [&](totals& to, const totals& from) {
          to.rows = merge(to.memory.data(), to.read(), from.read()).rows;
        });
    repeated_ = all.read();
    repeated_memory_ = std::move(all.memory);
  }

  window_axis rows_;  // its outputs count those that the stride leaves out
  index_t step_;
  row_blocks blocks_;
  index_t count_;
  index_t stride_;
  buffer<reader> readers_;
  buffer<double> memory_;  // the heads and tails
  index_t output_ = 0;
  double largest_ = 0;

  cell_row<T> low_rows_[most_direct_rows]{};  // from the top
  index_t turn_ = 0;                          // the reader of the last

  partial_totals repeated_;
  buffer<double> repeated_memory_;
};

}  // namespace gridalg::detail::windows
