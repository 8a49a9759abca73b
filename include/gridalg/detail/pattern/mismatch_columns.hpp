// Counts mismatches in sliding windows, with one row of column counts for each phase.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/detail/pattern/column_counts.hpp>
#include <gridalg/detail/pattern/mismatches.hpp>
#include <gridalg/detail/pattern/slide_mismatches.hpp>
#include <optional>

namespace gridalg::detail::patterns {

/// Reads a row once, and compares it in any phase.
template <class Cell, class Wanted>
class loaded_row {
 public:
  GRIDALG_SHARED loaded_row(const mismatches<Cell, Wanted>& problem,
                            const marker<Cell, Wanted>& mark)
      : mark_(mark), cols_(problem.cells.size().cols), read_(problem.cells), bytes_(3 * cols_, 0) {
    if (problem.ignored != nullptr) read_ignored_.emplace(*problem.ignored);
  }

  loaded_row(const loaded_row&) = delete;
  loaded_row& operator=(const loaded_row&) = delete;
  GRIDALG_SHARED ~loaded_row() = default;

  GRIDALG_SHARED void load(index_t row) {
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

/// Phases whose counts stay in the cache together, which also keeps memory O(cols).
struct phase_batch {
  index_t first;
  index_t count;
};

/// Calls work(batch) until all phases have been in one.
template <class Cell, class Wanted, class Work>
void for_each_batch(const mismatches<Cell, Wanted>& problem, shape window, const Work& work) {
  constexpr index_t cached_bytes = 1 << 18;
  constexpr index_t least_phases = 4;  // to share the reading of each row
  const index_t row_bytes = (problem.size().cols + simd::widest) * count_rows::column_bytes(window);
  const index_t most = least_phases + cached_bytes / row_bytes;
  for (index_t first = 0; first < problem.phases.size(); first += most) {
    work(phase_batch{first, (std::min)(most, problem.phases.size() - first)});
  }
}

/// The mismatches in each column of a window's rows, for a batch of phases, as it moves down.
template <class Cell, class Wanted>
class mismatch_columns {
 public:
  mismatch_columns(const mismatches<Cell, Wanted>& problem, phase_batch batch, index_t first_row,
                   shape window)
      : phases_(batch.count),
        cols_(problem.size().cols),
        height_(window.rows),
        first_row_(first_row),
        next_row_(first_row),
        counts_(batch.count, cols_, window),
        mark_(problem.wanted, cols_),
        entering_(problem, mark_),
        leaving_(problem, mark_) {
    for (index_t i = 0; i < batch.count; ++i) phases_[i] = problem.phases[batch.first + i];
    counts_.clear();
  }

  /// Takes in the next row, and drops the one that is then above the window. Given another phase,
  /// returns whether each cell of the new row matches in exactly one of that and the batch's.
  bool advance(const cell* opposite = nullptr) {
    entering_.load(next_row_);
    if (next_row_ - height_ >= first_row_) leaving_.load(next_row_ - height_);
    ++next_row_;
    row_change change;
    if (opposite != nullptr) change.opposite = entering_.in_phase(*opposite, 1);
    bool opposed = true;
    for (index_t i = 0; i < phases_.size(); ++i) {
      change.entering = entering_.in_phase(phases_[i]);
      change.leaving = leaving_.in_phase(phases_[i]);
      opposed &=
          counts_.with(i, [&](auto columns) { return slide_mismatches(columns, cols_, change); });
    }
    return opposed;
  }

  [[nodiscard]] cell phase(index_t i) const { return phases_[i]; }

  /// The window's top row, which is above first_row until enough rows are in.
  [[nodiscard]] index_t top() const { return next_row_ - height_; }

  /// Row i is that of the batch's phase i.
  count_rows& counts() { return counts_; }

 private:
  buffer<cell> phases_;
  index_t cols_;
  index_t height_;
  index_t first_row_;
  index_t next_row_;
  count_rows counts_;
  marker<Cell, Wanted> mark_;
  loaded_row<Cell, Wanted> entering_;
  loaded_row<Cell, Wanted> leaving_;
};

}  // namespace gridalg::detail::patterns
