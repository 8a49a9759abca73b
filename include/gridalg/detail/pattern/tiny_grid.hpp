// The window with the fewest mismatches on a tiny grid, where a prefix table on the stack is done
// before the kernels would be set up. The halves of its entries count two phases at once.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/detail/pattern/keep_cheaper.hpp>
#include <gridalg/detail/pattern/mismatches.hpp>

namespace gridalg::detail::patterns {

inline constexpr index_t tiny_side = 20;

inline bool is_tiny(shape size) { return size.rows <= tiny_side && size.cols <= tiny_side; }

class tiny_table {
 public:
  /// Sums the mismatches in the first phase in the low halves, and in the second in the high ones.
  template <class Cell, class Wanted>
  tiny_table(const mismatches<Cell, Wanted>& problem, cell first, cell second)
      : size_(problem.size()) {
    const auto [rows, cols] = size_;
    const shape period = problem.wanted.period();
    index_t first_cols[tiny_side];
    index_t second_cols[tiny_side];
    for (index_t col = 0; col < cols; ++col) {
      first_cols[col] = wrapped(col + first.col, period.cols);
      second_cols[col] = wrapped(col + second.col, period.cols);
    }
    std::fill_n(sums_[0], tiny_side + 1, 0);
    buffer<Cell> scratch = problem.cells.scratch(cols);
    bool mask[tiny_side];
    for (index_t row = 0; row < rows; ++row) {
      const Cell* cells = problem.cells.read({row, 0}, cols, scratch.data());
      const bool* ignored =
          problem.ignored != nullptr ? problem.ignored->read({row, 0}, cols, mask) : nullptr;
      const Wanted* in_first = &problem.wanted.motif()(wrapped(row + first.row, period.rows), 0);
      const Wanted* in_second = &problem.wanted.motif()(wrapped(row + second.row, period.rows), 0);
      std::uint32_t running = sums_[row + 1][0] = 0;
      for (index_t col = 0; col < cols; ++col) {
        const std::uint32_t low = !patterns::same_colour(cells[col], in_first[first_cols[col]]);
        const std::uint32_t high = !patterns::same_colour(cells[col], in_second[second_cols[col]]);
        running += (low | high << 16) & (ignored != nullptr ? ignored[col] - 1U : ~0U);
        sums_[row + 1][col + 1] = sums_[row][col + 1] + running;
      }
    }
  }

  /// Lowers `best` to the windows in the two phases, the first of which must not be the later.
  void search(shape window, cell first, cell second, window_cost<>& best) const {
    // A byte of a key for each of the row and the column, below the count and above the phase.
    std::uint64_t least = highest<std::uint64_t>;
    for (index_t row = 0; row + window.rows <= size_.rows; ++row) {
      const std::uint32_t* top = sums_[row];
      const std::uint32_t* bottom = sums_[row + window.rows];
      for (index_t col = 0, end = window.cols; end <= size_.cols; ++col, ++end) {
        const std::uint64_t both = bottom[end] - bottom[col] - top[end] + top[col];
        const auto place = static_cast<std::uint64_t>(row << 16 | col << 8);
        least = (std::min)(least, (std::min)((both & 0xffff) << 32, both >> 16 << 32 | 1) | place);
      }
    }
    const auto key = static_cast<index_t>(least & 0xff'ffff);
    keep_cheaper(best, {{key >> 16, key >> 8 & 0xff, window.rows, window.cols},
                        static_cast<std::int64_t>(least >> 32),
                        (key & 1) == 0 ? first : second});
  }

 private:
  shape size_;
  std::uint32_t sums_[tiny_side + 1][tiny_side + 1];
};

template <class Cell, class Wanted>
window_cost<> search_tiny(const mismatches<Cell, Wanted>& problem, shape window) {
  window_cost<> best;
  for (index_t i = 0; i < problem.phases.size(); i += 2) {
    const cell first = problem.phases[i];
    const cell second = problem.phases[(std::min)(i + 1, problem.phases.size() - 1)];
    tiny_table(problem, first, second).search(window, first, second, best);
  }
  return best;
}

}  // namespace gridalg::detail::patterns
