// Window statistics by visiting every cell of every window, and the cases to compare them on.
#pragma once

#include <array>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <gridalg/grid.hpp>
#include <gridalg/sums.hpp>
#include <optional>
#include <string>
#include <vector>
#include "support/grids.hpp"
#include "support/property.hpp"
#include "support/vector_paths.hpp"

namespace naive {

using namespace gridalg;

inline constexpr std::array borders{border::valid,     border::shrink,    border::zero,
                                    border::replicate, border::symmetric, border::reflect_101,
                                    border::wrap};

/// Folds a position back, one edge at a time, until it is inside; -1 if it stays outside.
inline index_t fold(index_t at, index_t length, border rule) {
  while (at < 0 || at >= length) {
    const bool before = at < 0;
    if (rule == border::wrap) {
      at += before ? length : -length;
    } else if (rule == border::symmetric) {
      at = before ? -1 - at : 2 * length - 1 - at;
    } else if (rule == border::reflect_101 && length > 1) {
      at = before ? -at : 2 * length - 2 - at;
    } else if (rule == border::replicate || rule == border::reflect_101) {
      at = before ? 0 : length - 1;
    } else {
      return -1;
    }
  }
  return at;
}

template <class T>
struct window_case {
  grid<T> cells;
  shape window;
  window_options<T> options;
  std::optional<grid<bool>> form{};     // of the window, unless that is a whole box
  std::optional<grid<bool>> ignored{};  // what options.ignore holds

  /// Of the whole output.
  [[nodiscard]] shape places() const {
    const auto along = [](border rule, index_t length, index_t side, index_t stride) {
      const index_t all = rule == border::valid ? std::max<index_t>(length - side + 1, 0) : length;
      return (all + stride - 1) / stride;
    };
    return {along(options.border.rows, cells.rows(), window.rows, options.stride.rows),
            along(options.border.cols, cells.cols(), window.cols, options.stride.cols)};
  }

  [[nodiscard]] rect region() const {
    return options.region.value_or(rect{0, 0, places().rows, places().cols});
  }

  [[nodiscard]] rect window_at(index_t row, index_t col) const {
    const cell anchor = options.anchor.value_or(cell{window.rows / 2, window.cols / 2});
    return {(region().row + row) * options.stride.rows -
                (options.border.rows == border::valid ? 0 : anchor.row),
            (region().col + col) * options.stride.cols -
                (options.border.cols == border::valid ? 0 : anchor.col),
            window.rows, window.cols};
  }

  [[nodiscard]] bool absent(T value) const {
    const std::optional<T>& mark = options.no_data.value();
    return mark && (value == *mark || (std::isnan(value) && std::isnan(*mark)));
  }

  /// The cells that count in one window, or those of another grid in their places.
  [[nodiscard]] std::vector<T> values_at(index_t row, index_t col,
                                         const grid<T>* other = nullptr) const {
    const rect area = window_at(row, col);
    std::vector<T> values;
    for (index_t r = 0; r < area.rows; ++r) {
      const index_t from_row = fold(area.row + r, cells.rows(), options.border.rows);
      if (from_row < 0 && options.border.rows == border::shrink) continue;
      for (index_t c = 0; c < area.cols; ++c) {
        const index_t from_col = fold(area.col + c, cells.cols(), options.border.cols);
        if ((form && !(*form)(r, c)) || (from_col < 0 && options.border.cols == border::shrink))
          continue;
        if (from_row < 0 || from_col < 0) {
          values.push_back(T{});
        } else if (!absent(cells(from_row, from_col)) &&
                   !(ignored && (*ignored)(from_row, from_col))) {
          values.push_back((other != nullptr ? *other : cells)(from_row, from_col));
        }
      }
    }
    return values;
  }

  /// statistic(values) for each window of the region.
  template <class Statistic>
  auto each_window(Statistic statistic) const {
    grid<decltype(statistic(std::vector<T>()))> results(region().rows, region().cols);
    for (index_t row = 0; row < results.rows(); ++row) {
      for (index_t col = 0; col < results.cols(); ++col) {
        results(row, col) = statistic(values_at(row, col));
      }
    }
    return results;
  }

  [[nodiscard]] std::string text() const {
    const std::optional<T>& mark = options.no_data.value();
    return detail::concat("window ", window, form ? " of a footprint" : "", ", borders ",
                          static_cast<int>(options.border.rows), " and ",
                          static_cast<int>(options.border.cols), ", at ", window_at(0, 0),
                          ", stride ", options.stride, ", min_count ", options.min_count, ", ddof ",
                          options.ddof, ignored ? ", ignore" : "", ", region ", region(),
                          ", no_data ", mark ? std::to_string(+*mark) : "none");
  }

  /// Requires property(this case), and shrinks the cells if it fails.
  template <class Property>
  void check(const Property& property) const {
    INFO(text());
    support::check_on(cells,
                      [&](const grid<T>& fewer) { property(window_case{fewer, window, options}); });
  }
};

/// Any border; windows from one cell to several times the grid; sometimes no_data and a region.
template <class T>
window_case<T> random_case(support::random_source& random, T low, T high) {
  const std::array<shape, 4> most{{{4, 4}, {3, 140}, {50, 3}, {10, 20}}};
  const shape limit = most[random.between<std::size_t>(0, most.size() - 1)];
  const shape size{random.between(1, limit.rows), random.between(1, limit.cols)};
  const auto side = [&](index_t length) {
    return random.between(1, random.chance(0.15) ? 3 * length + 9 : length);
  };
  window_case<T> made{random.grid<T>(size, low, high), {side(size.rows), side(size.cols)}, {}};
  made.options.border = borders[random.between<std::size_t>(0, borders.size() - 1)];
  if (random.chance(0.3)) {
    const T mark = made.cells(0, 0);
    made.options.no_data = mark;
    for (T& value : made.cells) value = random.chance(0.5) ? mark : value;
  }
  if (random.chance(0.4)) made.options.region = random.rect(made.places());
  return made;
}

/// In two passes and relative to the first value, so that nothing cancels.
template <class T>
double variance(const std::vector<T>& values) {
  const auto count = static_cast<long double>(values.size());
  const auto offset = [&](T value) { return static_cast<long double>(value) - values[0]; };
  long double total = 0;
  for (const T value : values) total += offset(value);
  long double squares = 0;
  for (const T value : values) squares += std::pow(offset(value) - total / count, 2);
  return static_cast<double>(squares / count);
}

/// Checks min_window and max_window on each vector path against the sums of all the windows.
template <class T, class Sum>
void check_search(const window_case<T>& given, const grid<Sum>& sums) {
  std::optional<window_sum<Sum>> least;
  auto greatest = least;
  for (index_t i = 0; i < sums.rows() * sums.cols(); ++i) {
    const cell at{i / sums.cols(), i % sums.cols()};
    const window_sum<Sum> here{given.window_at(at.row, at.col), sums.data()[i]};
    if (std::isnan(here.sum) || given.values_at(at.row, at.col).empty()) continue;
    if (!least || here.sum < least->sum) least = here;
    if (!greatest || here.sum > greatest->sum) greatest = here;
  }
  support::on_each_vector_path([&] {
    if (!least) {
      REQUIRE_THROWS_AS(min_window(given.cells, given.window, given.options),
                        std::invalid_argument);
      return;
    }
    EXPECT(min_window(given.cells, given.window, given.options) == *least);
    EXPECT(max_window(given.cells, given.window, given.options) == *greatest);
    if (given.options.border != border::valid || given.options.no_data.value() ||
        given.options.region)
      return;
    EXPECT(min_window(given.cells, given.window) == *least);
    EXPECT(max_window(given.cells, given.window) == *greatest);
  });
}

/// Whether two grids agree to within a tolerance relative to `scale`, with NaN equal to NaN.
inline bool close(const grid<double>& got, const grid<double>& wanted, double tolerance,
                  const grid<double>& scale) {
  if (shape_of(got) != shape_of(wanted)) return false;
  for (index_t i = 0; i < got.rows() * got.cols(); ++i) {
    const double a = got.data()[i];
    const double b = wanted.data()[i];
    if (a == b || (std::isnan(a) && std::isnan(b))) continue;
    if (std::isfinite(b) && std::abs(a - b) <= tolerance * std::abs(scale.data()[i])) continue;
    UNSCOPED_INFO("cell " << i << " is " << a << " and not " << b);
    return false;
  }
  return true;
}

inline bool close(const grid<double>& got, const grid<double>& wanted, double tolerance = 0) {
  return close(got, wanted, tolerance, wanted);
}

}  // namespace naive
