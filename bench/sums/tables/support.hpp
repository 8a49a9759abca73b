// Seeded images and rectangles for the table benchmarks.
#pragma once

#include <cmath>
#include <gridalg/grid.hpp>
#include <type_traits>
#include <vector>
#include "support/harness.hpp"
#include "support/random.hpp"

namespace support {

using gridalg::grid;
using gridalg::rect;
using gridalg::shape;

inline constexpr shape full_hd{1080, 1920};
inline constexpr shape four_k{2160, 3840};

/// Integers over their whole range, or floats from 0 to 1 that use all their digits.
template <class T>
grid<T> noise(shape size) {
  random_source random(1);
  if constexpr (std::is_floating_point_v<T>) {
    return random.grid<T>(size, 0, 1);
  } else {
    return random.grid<T>(size, gridalg::detail::lowest<T>, gridalg::detail::highest<T>);
  }
}

/// Too many for a branch predictor to learn, and none empty.
inline std::vector<rect> random_rects(shape size, index_t longest_side) {
  random_source random(2);
  std::vector<rect> areas(1 << 16);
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

inline bool nearly_equal(double a, double b) { return std::abs(a - b) <= 1e-7 * std::abs(b); }

}  // namespace support
