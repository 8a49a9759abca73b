// Parts at random, and their cells numbered one by one.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridalg/grid.hpp>
#include <optional>
#include <utility>
#include <vector>
#include "support/random.hpp"

namespace support {

/// A guillotine partition in row order. At times parts are swapped, or one is moved or left out.
inline std::vector<gridalg::rect> nearly_a_partition(random_source& random, gridalg::shape size) {
  std::vector<gridalg::rect> parts{{0, 0, size.rows, size.cols}};
  const auto any = [&]() -> gridalg::rect& {
    return parts[random.between<std::size_t>(0, parts.size() - 1)];
  };
  for (index_t cuts = random.between(0, random.chance(0.5) ? 8 : 400); cuts > 0; --cuts) {
    gridalg::rect& first = any();
    gridalg::rect second = first;
    const bool across = random.chance(0.5);
    index_t& length = across ? first.rows : first.cols;
    if (length < 2) continue;
    length = random.between(1, length - 1);
    (across ? second.row : second.col) += length;
    (across ? second.rows : second.cols) -= length;
    parts.push_back(second);
  }
  std::sort(parts.begin(), parts.end(), [](const gridalg::rect& a, const gridalg::rect& b) {
    return std::pair(a.row, a.col) < std::pair(b.row, b.col);
  });
  for (int swaps = random.chance(0.3) ? 50 : 0; swaps > 0; --swaps) std::swap(any(), parts.front());
  if (random.chance(0.2)) any().cols = 0;
  if (random.chance(0.2)) any() = random.rect(size);
  if (random.chance(0.2)) parts.pop_back();
  return parts;
}

/// None if two parts overlap.
inline std::optional<gridalg::grid<int>> label_cells(gridalg::shape size,
                                                     const std::vector<gridalg::rect>& parts) {
  gridalg::grid<int> numbers(size, -1);
  for (int number = 0; const gridalg::rect& part : parts) {
    for (index_t i = 0; i < part.rows * part.cols; ++i) {
      int& label = numbers(part.row + i / part.cols, part.col + i % part.cols);
      if (std::exchange(label, number) >= 0) return std::nullopt;
    }
    ++number;
  }
  return numbers;
}

}  // namespace support
