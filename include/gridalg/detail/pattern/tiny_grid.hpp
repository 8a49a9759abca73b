// Windows on a tiny grid, where a prefix table on the stack is done before the kernels would be set
// up. The halves of its entries sum two phases at once.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/detail/pattern/keep_cheaper.hpp>
#include <gridalg/detail/pattern/mismatches.hpp>
#include <utility>

namespace gridalg::detail::patterns {

inline constexpr index_t tiny_side = 15;

inline bool is_tiny(shape size) { return size.rows <= tiny_side && size.cols <= tiny_side; }

class tiny_table {
 public:
  /// Sums the costs in the first phase in the low halves, and in the second in the high ones.
  /// Returns false if a weight is negative, or so large that a half might not hold a sum.
  template <class Cell, class Wanted>
  bool assign(const mismatches<Cell, Wanted>& problem, const row_source<std::int32_t>* weights,
              cell first, cell second) {
    const auto [rows, cols] = size_ = problem.size();
    const shape period = problem.wanted.period();
    const grid<Wanted>& motif = problem.wanted.motif();
    index_t first_cols[tiny_side];
    index_t second_cols[tiny_side];
    for (index_t col = 0, a = wrapped(first.col, period.cols), b = wrapped(second.col, period.cols);
         col < cols; ++col) {
      first_cols[col] = std::exchange(a, a + 1 == period.cols ? 0 : a + 1);
      second_cols[col] = std::exchange(b, b + 1 == period.cols ? 0 : b + 1);
      sums_[0][col + 1] = 0;
    }
    sums_[0][0] = 0;
    buffer<Cell> scratch = problem.cells.scratch(cols);
    for (index_t row = 0; row < rows; ++row) {
      const Cell* cells = problem.cells.read({row, 0}, cols, scratch.data());
      const Wanted* in_first = &motif(wrapped(row + first.row, period.rows), 0);
      const Wanted* in_second = &motif(wrapped(row + second.row, period.rows), 0);
      const auto sum_row = [&, cols = cols, below = sums_[row + 1]](const auto& weight) {
        std::uint64_t running = below[0] = 0;
        for (index_t col = 0; col < cols; ++col) {
          const std::uint64_t low = !patterns::same_colour(cells[col], in_first[first_cols[col]]);
          const std::uint64_t high =
              !patterns::same_colour(cells[col], in_second[second_cols[col]]);
          running += (low | high << 32) * weight(col);
          below[col + 1] = sums_[row][col + 1] + running;
        }
      };
      if (weights == nullptr && problem.ignored == nullptr) {
        sum_row([](index_t /*col*/) { return 1U; });
        continue;
      }
      std::uint32_t factors[tiny_side];
      if (!read_factors(weights, problem.ignored, row, factors)) return false;
      sum_row([&](index_t col) { return factors[col]; });
    }
    return true;
  }

  /// Calls visit(row, col, the cost in the first phase, that in the second), in row order.
  template <class Visit>
  void for_each_window(shape window, const Visit& visit) const {
    for (index_t row = 0; row + window.rows <= size_.rows; ++row) {
      const std::uint64_t* top = sums_[row];
      const std::uint64_t* bottom = sums_[row + window.rows];
      for (index_t col = 0, end = window.cols; end <= size_.cols; ++col, ++end) {
        const std::uint64_t both = bottom[end] - bottom[col] - top[end] + top[col];
        visit(row, col, static_cast<std::uint32_t>(both), static_cast<std::uint32_t>(both >> 32));
      }
    }
  }

 private:
  bool read_factors(const row_source<std::int32_t>* weights, const row_source<bool>* mask,
                    index_t row, std::uint32_t* factors) const {
    std::int32_t weight_room[tiny_side];
    bool mask_room[tiny_side];
    const index_t cols = size_.cols;
    const auto* given = weights != nullptr ? weights->read({row, 0}, cols, weight_room) : nullptr;
    const bool* ignored = mask != nullptr ? mask->read({row, 0}, cols, mask_room) : nullptr;
    std::uint32_t bits = 0;
    for (index_t col = 0; col < cols; ++col) {
      const auto weight = static_cast<std::uint32_t>(given != nullptr ? given[col] : 1);
      bits |= factors[col] = weight & (ignored != nullptr ? ignored[col] - 1U : ~0U);
    }
    return bits <= highest<std::uint32_t> / (tiny_side * tiny_side);
  }

  shape size_;
  std::uint64_t sums_[tiny_side + 1][tiny_side + 1];
};

/// Calls use(table, first, second) for each pair of phases; a last odd one is paired with itself.
/// Returns false if the weights do not suit, before any call.
template <class Cell, class Wanted, class Use>
bool for_each_tiny_table(const mismatches<Cell, Wanted>& problem,
                         const row_source<std::int32_t>* weights, const Use& use) {
  tiny_table table;
  for (index_t i = 0; i < problem.phases.size(); i += 2) {
    const cell first = problem.phases[i];
    const cell second = problem.phases[(std::min)(i + 1, problem.phases.size() - 1)];
    if (!table.assign(problem, weights, first, second)) return false;
    use(table, first, second);
  }
  return true;
}

/// The cheapest window, or an empty one if the weights do not suit.
template <class Cell, class Wanted>
window_cost<> search_tiny(const mismatches<Cell, Wanted>& problem,
                          const row_source<std::int32_t>* weights, shape window) {
  window_cost<> best;
  patterns::for_each_tiny_table(
      problem, weights, [&](const tiny_table& table, cell first, cell second) {
        std::uint64_t least = highest<std::uint64_t>;  // by cost, row, column and phase
        table.for_each_window(window,
                              [&](index_t row, index_t col, std::uint64_t a, std::uint64_t b) {
                                const auto place = static_cast<std::uint64_t>(row << 16 | col << 8);
                                least = (std::min)(least, (std::min)(a << 32, b << 32 | 1) | place);
                              });
        const auto key = static_cast<index_t>(least & 0xff'ffff);
        keep_cheaper(best, {{key >> 16, key >> 8 & 0xff, window.rows, window.cols},
                            static_cast<std::int64_t>(least >> 32),
                            (key & 1) == 0 ? first : second});
      });
  return best;
}

}  // namespace gridalg::detail::patterns
