// The rectangle with the greatest sum, by Kadane's method.
//
// For each range of rows, the columns' sums are a line whose heaviest run takes one pass. Lanes
// take ranges that end on the same row and start on different ones, so a cell is added to all at
// once. Nothing is subtracted, and every number on the way is the sum of some rectangle.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/simd/batch.hpp>
#include <gridalg/detail/sums/tables/summands.hpp>
#include <gridalg/sums/sum_t.hpp>
#include <gridalg/sums/window_sum.hpp>
#include <limits>
#include <optional>
#include <stdexcept>
#include <type_traits>
#include <utility>

namespace gridalg::detail::rectangles {

template <class Sum>
class rect_search {
 public:
  /// Copies the cells with their short side as its rows, and negated for the lightest rectangle.
  template <class T>
  rect_search(const row_source<T>& cells, bool greatest)
      : is_turned_(cells.size().rows > cells.size().cols),
        is_negated_(!greatest),
        rows_((std::min)(cells.size().rows, cells.size().cols)),
        cols_((std::max)(cells.size().rows, cells.size().cols)),
        cells_(rows_ * cols_) {
    row_reader<T> read(cells);
    for (index_t row = 0; row < cells.size().rows; ++row) {
      const T* const from = read(row);
      for (index_t col = 0; col < cells.size().cols; ++col)
        cells_[is_turned_ ? col * cols_ + row : row * cols_ + col] =
            signed_as_given(static_cast<Sum>(from[col]));
    }
  }

  /// None if every cell is NaN.
  std::optional<window_sum<Sum>> run() {
    if constexpr (number_cell<Sum>) {
      search_in_lanes();
    } else {
      search_plainly();
    }
    buffer<Sum> line(cols_, Sum{});
    for (index_t row = best_.where.row; row < best_.where.row + best_.where.rows; ++row)
      add_row(row, line);
    auto found = best_.where.rows > 0 ? heaviest_run(line) : first_cell();
    if (!found) return found;
    rect& where = found->where;
    if (best_.where.rows > 0) where = {best_.where.row, where.col, best_.where.rows, where.cols};
    if (is_turned_) where = {where.col, where.row, where.cols, where.rows};
    return window_sum<Sum>{where, signed_as_given(found->sum)};
  }

 private:
  [[nodiscard]] Sum signed_as_given(const Sum& sum) const {
    return is_negated_ ? static_cast<Sum>(Sum{} - sum) : sum;
  }

  /// Of equal sums the lowest range wins, and then the first, so that no margin adds nothing.
  void offer(index_t top, index_t rows, const Sum& sum) {
    const rect& lead = best_.where;
    if (lead.rows == 0 || best_.sum < sum ||
        (!(sum < best_.sum) && std::pair(rows, top) < std::pair(lead.rows, lead.row)))
      best_ = {{top, 0, rows, 0}, sum};
  }

  void add_row(index_t row, buffer<Sum>& line) const {
    for (index_t col = 0; col < cols_; ++col) {
      line[col] = static_cast<Sum>(line[col] + cells_[row * cols_ + col]);
    }
  }

  static std::optional<window_sum<Sum>> heaviest_run(const buffer<Sum>& line) {
    std::optional<window_sum<Sum>> best;
    Sum ending{};
    for (index_t col = 0, first = 0; col < line.size(); ++col) {
      if (!(Sum{} < ending)) {
        ending = Sum{};
        first = col;
      }
      ending = static_cast<Sum>(ending + line[col]);
      if (best ? best->sum < ending : tables::is_a_number(ending))
        best = {{0, first, 1, col + 1 - first}, ending};
    }
    return best;
  }

  /// For a grid whose cells are all NaN or the least there is.
  [[nodiscard]] std::optional<window_sum<Sum>> first_cell() const {
    for (index_t i = 0; i < cells_.size(); ++i) {
      if (tables::is_a_number(cells_[i]))
        return window_sum<Sum>{{i / cols_, i % cols_, 1, 1}, cells_[i]};
    }
    return std::nullopt;
  }

  void search_plainly() {
    for (index_t top = 0; top < rows_; ++top) {
      buffer<Sum> line(cols_, Sum{});
      for (index_t row = top; row < rows_; ++row) {
        add_row(row, line);
        if (const auto run = heaviest_run(line)) offer(top, row + 1 - top, run->sum);
      }
    }
  }

  void search_in_lanes() {
    // Four vectors hide the wait of each for its last column.
    constexpr int vectors = 4;
    const index_t bytes =
        std::clamp<index_t>(rows_ * bytes_of<Sum> / vectors, simd::baseline, simd::active_width());
    if (rows_ * bytes_of<Sum> < simd::baseline) return search_plainly();
    simd::dispatch(
        [this]<int Bytes>() GRIDALG_KERNEL {
          constexpr int step = vectors * simd::lanes<Sum, Bytes>;
          buffer<Sum> lines(cols_ * step, Sum{});
          Sum heaviest[static_cast<std::size_t>(step)];
          for (index_t first = 0; first < rows_; first += step) {
            for (index_t row = first; row < rows_; ++row) {
              for (index_t col = 0; row - first < step && col < cols_; ++col)
                lines[col * step + row - first] = 0;
              add_and_scan<step, Bytes>(&cells_[row * cols_], cols_, lines.data(), heaviest);
              for (index_t top = first; top <= row && top < first + step; ++top) {
                if (heaviest[top - first] > least) offer(top, row + 1 - top, heaviest[top - first]);
              }
            }
            std::fill_n(lines.data(), lines.size(), 0);
          }
        },
        bytes);
  }

  /// Adds a row to each lane's line, and finds the heaviest run of each. A NaN ends a run.
  template <int Step, int Bytes>
  GRIDALG_INLINE static void add_and_scan(const Sum* row, index_t cols, Sum* lines, Sum* heaviest) {
    constexpr int lanes = simd::lanes<Sum, Bytes>;
    using sums = simd::vec<Sum, lanes>;
    const auto store = [](Sum* to, const auto& batch) GRIDALG_KERNEL {
      simd::for_each_vector<Step>(
          0, batch, [to](index_t i, const sums& v) GRIDALG_KERNEL { simd::store(to + i, v); });
    };
    const auto larger = [](const sums& a, const sums& b)
                            GRIDALG_KERNEL { return simd::larger(a, b); };
    auto best = simd::tabulate<Step, lanes>(
        0, [](index_t /*i*/) GRIDALG_KERNEL { return simd::broadcast<lanes>(least); });
    const decltype(best) zeros{};
    auto ending = zeros;
    for (index_t col = 0; col < cols; ++col, lines += Step) {
      const sums cell = simd::broadcast<lanes>(row[col]);
      const auto line = simd::each([&](const sums& sum) GRIDALG_KERNEL { return sum + cell; },
                                   simd::load(simd::batch_shape<Step, Bytes>(), lines));
      store(lines, line);
      ending = simd::each(larger, zeros, ending) + line;
      best = simd::each(larger, best, ending);
    }
    store(heaviest, best);
  }

  using lane = std::conditional_t<number_cell<Sum>, Sum, int>;
  static constexpr lane least =
      float_cell<lane> ? -std::numeric_limits<lane>::infinity() : lowest<lane>;

  bool is_turned_;
  bool is_negated_;
  index_t rows_;
  index_t cols_;
  buffer<Sum> cells_;
  window_sum<Sum> best_{};  // only its rows count
};

/// About the sum of the cells' magnitudes.
template <class T>
double total_magnitude(const row_source<T>& cells) {
  double total = 0;
  row_reader<T> read(cells);
  for (index_t row = 0; row < cells.size().rows; ++row) {
    const T* const from = read(row);
    for (index_t col = 0; col < cells.size().cols; ++col)
      total += std::abs(static_cast<double>(from[col]));
  }
  return total;
}

template <class Grid>
window_sum<sum_t<Grid>> extreme_rect(const Grid& grid, bool greatest) {
  using T = tables::summand<cell_t<Grid>>;
  require_ieee_arithmetic<T>();
  const auto& terms = tables::summands(grid);
  const row_source<T> cells(terms);
  if (is_empty(cells.size()))
    fail<std::invalid_argument>("the ", cells.size(), " grid holds no rectangle");
  const auto in = [&]<class Sum>(Sum /*tag*/) -> window_sum<sum_t<Grid>> {
    const auto found = rect_search<Sum>(cells, greatest).run();
    if (!found) fail<std::invalid_argument>("every cell of the ", cells.size(), " grid is NaN");
    return {found->where, tables::to_sum_type<sum_t<Grid>>(found->sum, found->where)};
  };
  if constexpr (integer_cell<T>) {
    const double total = rectangles::total_magnitude(cells);
    return total < 0x1p31 ? in(std::int32_t{}) : total < 0x1p62 ? in(std::int64_t{}) : in(int128{});
  } else {
    return in(tables::by_kind<T, T, double, T>{});
  }
}

}  // namespace gridalg::detail::rectangles
