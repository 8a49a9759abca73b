// The naive sums that every table is held to, and the data that they are tried on.
#pragma once

#include <atomic>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <gridalg/detail/numeric/wide_int.hpp>
#include <gridalg/sums/sum_traits.hpp>
#include <limits>
#include <stdexcept>
#include <vector>
#include "support/grids.hpp"
#include "support/property.hpp"

namespace support {

using gridalg::grid;
using gridalg::rect;
using gridalg::shape;
using gridalg::detail::highest;
using gridalg::detail::int128;
using gridalg::detail::lowest;

inline constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// The sum of term(cell) over a rectangle.
template <class Total, class T, class Term>
Total sum_of_terms(const grid<T>& cells, const rect& area, Term term) {
  Total total{};
  for (index_t r = area.row; r < area.row + area.rows; ++r) {
    for (index_t c = area.col; c < area.col + area.cols; ++c) total += term(cells(r, c));
  }
  return total;
}

template <class T>
int128 exact_sum(const grid<T>& cells, const rect& area) {
  return sum_of_terms<int128>(cells, area, [](T value) { return value; });
}

/// Whether a float is the long double, to within 1e-14 of `magnitude`.
inline bool is_close(double found, long double expected, long double magnitude) {
  if (std::isnan(expected)) return std::isnan(found);
  if (found == static_cast<double>(expected)) return true;
  return std::isfinite(expected) && std::abs(found - expected) <= 1e-14L * magnitude;
}

/// Whether sum() gives the rectangle's sum, or throws just where that does not fit.
template <class T, class Sum>
bool gives_sum(const grid<T>& cells, const rect& area, Sum sum) {
  if constexpr (std::is_floating_point_v<T>) {
    const auto expected = sum_of_terms<long double>(cells, area, [](T value) { return value; });
    const auto magnitude = sum_of_terms<long double>(cells, area, [](T v) { return std::abs(v); });
    return is_close(sum(), expected, magnitude);
  } else {
    const int128 expected = exact_sum(cells, area);
    try {
      return int128(sum()) == expected;
    } catch (const std::overflow_error&) {
      return !expected.fits<decltype(sum())>();
    }
  }
}

template <class Visit>
void for_each_rect(shape size, Visit visit) {
  for (rect area; area.row <= size.rows; ++area.row) {
    for (area.col = 0; area.col <= size.cols; ++area.col) {
      for (area.rows = size.rows - area.row; area.rows >= 0; --area.rows) {
        for (area.cols = size.cols - area.col; area.cols >= 0; --area.cols) visit(area);
      }
    }
  }
}

/// Every rectangle of a small grid; of a larger one, the whole and some at random.
inline std::vector<rect> rects_of(shape size, random_source& random, int count = 40) {
  std::vector<rect> areas{{0, 0, size.rows, size.cols}};
  if (size.rows > 4 || size.cols > 4) {
    while (count-- > 0) areas.push_back(random.rect(size));
    return areas;
  }
  for_each_rect(size, [&](const rect& area) { areas.push_back(area); });
  return areas;
}

template <class Table, class T>
void check_sums(const Table& table, const grid<T>& cells, const std::vector<rect>& areas) {
  REQUIRE(shape{table.rows(), table.cols()} == shape_of(cells));
  for (const rect& area : areas) {
    if (!gives_sum(cells, area, [&] { return table.sum(area); })) {
      throw violation("a wrong sum", to_string(area));
    }
  }
}

/// Assigns the cells to the table, and runs check(table, cells, some rectangles).
template <class Table, class T, class Check>
void check_assigned(Table& table, const grid<T>& given, random_source& random, Check check) {
  const auto seed = random.between<std::uint64_t>(0, highest<std::uint64_t>);
  check_on(given, [&](const grid<T>& cells) {
    random_source replay(seed);
    table.assign(cells);
    check(table, cells, rects_of(shape_of(cells), replay, 30));
  });
}

/// Every shape up to 4x4, and some on either side of the vector widths.
inline std::vector<shape> trial_shapes() {
  std::vector<shape> sizes{{1, 70}, {70, 1}, {9, 16}, {17, 33}, {5, 127}, {3, 128}, {21, 149}};
  for (index_t i = 0; i < 25; ++i) sizes.push_back({i / 5, i % 5});
  return sizes;
}

/// Kinds of float data, from those that need one table of digits to those that need a pyramid.
enum class floats { levels, uniform, offset, filled, holed, spread, wild, extreme };
inline constexpr floats all_floats[]{floats::levels, floats::uniform, floats::offset,
                                     floats::filled, floats::holed,   floats::spread,
                                     floats::wild,   floats::extreme};

template <class Float>
Float random_float(floats kind, random_source& random) {
  using limits = std::numeric_limits<Float>;
  const auto value = random.between<Float>(-1, 1);
  const Float not_finite[]{limits::quiet_NaN(), limits::infinity(), -limits::infinity()};
  const Float ends[]{highest<Float>, lowest<Float>, limits::denorm_min(), 0, value};
  switch (kind) {
    case floats::levels:
      return static_cast<Float>(random.between(0, 4));
    case floats::uniform:
      return value;
    case floats::offset:
      return 1 + 100 * value * limits::epsilon();
    case floats::filled:
      return random.chance(0.02) ? static_cast<Float>(-3.4e38) : value;
    case floats::holed:
      return random.chance(0.02) ? not_finite[random.between(0, 2)] : value;
    case floats::spread:
      return std::ldexp(value, random.between<int>(-50, 50));
    case floats::wild:
      return std::ldexp(
          value, random.between<int>(limits::min_exponent, limits::max_exponent) / 2 * 2 - 2);
    case floats::extreme:
      break;
  }
  return ends[random.between(0, 4)];
}

template <class Float>
grid<Float> float_grid(shape size, floats kind, random_source& random) {
  grid<Float> cells(size);
  for (Float& value : cells) value = random_float<Float>(kind, random);
  return cells;
}

/// Grids that reach the ends of T: one of each kind for floats; for integers, one over the whole
/// range and one of each end alone.
template <class T>
std::vector<grid<T>> trial_grids(shape size, random_source& random) {
  std::vector<grid<T>> grids;
  if constexpr (std::is_floating_point_v<T>) {
    for (const floats kind : all_floats) grids.push_back(float_grid<T>(size, kind, random));
  } else {
    grids.push_back(random.grid<T>(size, lowest<T>, highest<T>));
    grids.emplace_back(size, lowest<T>);
    grids.emplace_back(size, highest<T>);
  }
  return grids;
}

/// A user's number with only + and -, which throw once `operations_left` runs out.
struct money {
  long cents = 0;

  static inline std::atomic<long> operations_left = -1;
  static money counted(long cents) {
    if (operations_left-- == 0) throw std::runtime_error("no more sums");
    return {cents};
  }
  friend money operator+(money a, money b) { return counted(a.cents + b.cents); }
  friend money operator-(money a, money b) { return counted(a.cents - b.cents); }
};

inline grid<money> as_money(const grid<int>& cents) {
  return grid(transformed(cents, [](int value) { return money{value}; }));
}

}  // namespace support

template <>
struct gridalg::sum_traits<support::money> {
  using sum_type = support::money;
};
