// Counts mismatches in sliding windows, with one row of column counts for each phase.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/detail/pattern/count_kernels.hpp>
#include <gridalg/detail/pattern/marker.hpp>
#include <optional>

namespace gridalg::detail {

/// A grid beside a pattern, where each cell that differs costs 1.
template <class Cell, class Wanted>
struct mismatches {
  row_source<Cell> cells;
  const pattern<Wanted>& wanted;
  phase_set phases;
  const row_source<bool>* ignored = nullptr;
};

/// Reads a row once, and compares it in any phase.
template <class Cell, class Wanted>
class loaded_row {
 public:
  loaded_row(const mismatches<Cell, Wanted>& problem, const marker<Cell, Wanted>& mark)
      : mark_(mark), cols_(problem.cells.size().cols), read_(problem.cells), bytes_(3 * cols_, 0) {
    if (problem.ignored != nullptr) read_ignored_.emplace(*problem.ignored);
  }

  void load(index_t row) {
    row_ = row;
    cells_ = read_(row);
    if (read_ignored_) ignored_ = (*read_ignored_)(row);
  }

  /// Bytes are compared as they lie; other cells become marks, in one of two slots, beside zeros.
  /// Before a row is loaded nothing differs.
  compared_row in_phase(cell phase, index_t slot = 0) {
    const std::uint8_t* zeros = bytes_.data() + 2 * cols_;
    if (cells_ == nullptr) return {zeros, zeros};
    const std::uint8_t* wanted = ignored_ == nullptr ? mark_.wanted_bytes(row_, phase) : nullptr;
    if (wanted != nullptr) return {reinterpret_cast<const std::uint8_t*>(cells_), wanted};
    std::uint8_t* marks = bytes_.data() + slot * cols_;
    mark_(cells_, {row_, 0}, cols_, phase, marks);
    if (ignored_ != nullptr) clear_ignored(marks, cols_, ignored_);
    return {marks, zeros};
  }

 private:
  const marker<Cell, Wanted>& mark_;
  index_t cols_;
  row_reader<Cell> read_;
  std::optional<row_reader<bool>> read_ignored_;
  buffer<std::uint8_t> bytes_;
  index_t row_ = 0;
  const Cell* cells_ = nullptr;
  const bool* ignored_ = nullptr;
};

/// The mismatches in each column of a window's rows, for a batch of phases, as it moves down.
template <class Column, class Cell, class Wanted>
class mismatch_columns {
 public:
  mismatch_columns(const mismatches<Cell, Wanted>& problem, index_t first_phase, index_t phases,
                   index_t first_row, index_t height)
      : phases_(buffer<cell>::generate(phases, [&] { return problem.phases[first_phase++]; })),
        cols_(problem.cells.size().cols),
        height_(height),
        first_row_(first_row),
        next_row_(first_row),
        stride_(ceil_div(cols_, row_padding) * row_padding + row_padding),
        counts_((phases + 1) * stride_, 0),
        mark_(problem.wanted, cols_),
        entering_(problem, mark_),
        leaving_(problem, mark_) {}

  /// Takes in the next row, and drops the one that is then above the window. Given another phase,
  /// returns whether a cell of the new row fails to match in exactly one of that and the batch's.
  bool advance(const cell* watched = nullptr) {
    entering_.load(next_row_);
    if (next_row_ - height_ >= first_row_) leaving_.load(next_row_ - height_);
    ++next_row_;
    const auto slide =
        watched != nullptr ? slide_mismatches<true, Column> : slide_mismatches<false, Column>;
    const compared_row other =
        watched != nullptr ? entering_.in_phase(*watched, 1) : compared_row{};
    bool stray = false;
    for (index_t i = 0; i < phases_.size(); ++i) {
      stray |= slide((*this)[i], cols_, entering_.in_phase(phases_[i]),
                     leaving_.in_phase(phases_[i]), other);
    }
    return stray;
  }

  [[nodiscard]] cell phase(index_t i) const { return phases_[i]; }

  /// The window's top row, which is above first_row until enough rows are in.
  [[nodiscard]] index_t top() const { return next_row_ - height_; }

  /// The counts of the batch's phase i.
  column_counts<Column> operator[](index_t i) { return {counts_.data() + i * stride_, stride_}; }

  /// Room for one phase's counts in order.
  Column* scratch() { return counts_.data() + phases_.size() * stride_; }

 private:
  buffer<cell> phases_;
  index_t cols_;
  index_t height_;
  index_t first_row_;
  index_t next_row_;
  index_t stride_;
  buffer<Column> counts_;
  marker<Cell, Wanted> mark_;
  loaded_row<Cell, Wanted> entering_;
  loaded_row<Cell, Wanted> leaving_;
};

/// Calls work(first, count) for batches of phases whose counts stay in the cache, which also keeps
/// memory O(cols).
template <class Column, class Work>
void for_each_batch(index_t phases, index_t cols, const Work& work) {
  const index_t batch = 4 + (index_t{1} << 18) / bytes_of<Column> / (cols + row_padding);
  for (index_t first = 0; first < phases; first += batch)
    work(first, (std::min)(batch, phases - first));
}

/// Calls work<Column, Sum>() with the narrowest types that hold a column's count and a window's.
template <class Work>
auto with_counters(shape window, const Work& work) {
  const index_t area = window.rows * window.cols;
  if (window.rows <= 0xff && area <= 0xffff)
    return work.template operator()<std::uint8_t, std::uint16_t>();
  if (window.rows <= 0xffff && area <= 0xffff'ffff)
    return work.template operator()<std::uint16_t, std::uint32_t>();
  return work.template operator()<std::uint64_t, std::uint64_t>();
}

}  // namespace gridalg::detail
