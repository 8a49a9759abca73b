// Seeded images for the table benchmarks.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <gridalg/grid.hpp>
#include <type_traits>
#include <vector>
#include "support/harness.hpp"
#include "support/random.hpp"

namespace support {

using gridalg::grid;
using gridalg::rect;
using gridalg::shape;

inline constexpr shape four_k{2160, 3840};

/// Integers of up to 32 bits over their whole range; or floats from -1 to 2, of which even the
/// smallest uses all its digits.
template <class T>
grid<T> noise(shape size) {
  random_source random(1);
  if constexpr (std::is_floating_point_v<T>) {
    grid<T> cells(size);
    for (T& value : cells) {
      const auto bits = random.between<std::int64_t>(INT64_MIN / 2, INT64_MAX);
      value = static_cast<T>(static_cast<double>(bits) * 0x1.fedcba987p-63);
    }
    return cells;
  } else {
    using drawn = std::conditional_t<sizeof(T) == 8, std::int32_t, T>;
    return random.grid<T>(size, gridalg::detail::lowest<drawn>, gridalg::detail::highest<drawn>);
  }
}

/// Too many for a branch predictor to learn, and none empty.
inline std::vector<rect> random_rects(shape size, index_t longest_side,
                                      std::size_t count = 1 << 16) {
  random_source random(2);
  std::vector<rect> areas(count);
  for (rect& area : areas) {
    area.row = random.between(0, size.rows - 1);
    area.col = random.between(0, size.cols - 1);
    area.rows = random.between(1, std::min(longest_side, size.rows - area.row));
    area.cols = random.between(1, std::min(longest_side, size.cols - area.col));
  }
  return areas;
}

/// Work that adds up query(rect) over the rectangles.
template <class Query>
auto over_all(const std::vector<rect>& areas, Query query) {
  return [&areas, query] {
    decltype(query(rect{})) total = 0;
    for (const rect& area : areas) total += query(area);
    return total;
  };
}

template <class A, class B>
bool nearly_equal(A a, B b) {
  return std::abs(static_cast<double>(a) - static_cast<double>(b)) <=
         1e-7 * std::abs(static_cast<double>(b));
}

}  // namespace support
