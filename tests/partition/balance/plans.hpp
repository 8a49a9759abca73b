// What every plan of balance and balance_weighted must meet, and a load to try them on.
#pragma once

#include <cmath>
#include <cstdint>
#include <gridalg/partition/labels.hpp>
#include "partition/naive.hpp"
#include "support/property.hpp"

namespace plans {

using namespace gridalg;
using loads = grid<std::int64_t>;

/// Whether the parts meet the options, cover what they must just once, and have these sums.
template <class T, class Plan>
void check_parts(const grid<T>& cells, const Plan& plan, index_t parts,
                 const balance_options& options) {
  EXPECT(std::ssize(plan.parts) == parts);
  EXPECT(std::ssize(plan.sums) == parts);
  const grid<int> owners = labels(shape_of(cells), plan.parts);
  bool covered = true;
  naive::for_each_cell(bounds_of(cells), [&](index_t row, index_t col) {
    covered = covered &&
              (owners(row, col) >= 0 || (options.cover == cover::nonzero && cells(row, col) == 0));
  });
  EXPECT(covered);
  for (std::size_t i = 0; i < plan.parts.size(); ++i) {
    const auto sum = naive::sum<sum_t<grid<T>>>(cells, plan.parts[i]);
    const bool right = std::is_integral_v<T> ? plan.sums[i] == sum
                                             : std::abs(static_cast<double>(plan.sums[i] - sum)) <=
                                                   1e-12 * static_cast<double>(sum);
    EXPECT(right);
    EXPECT(naive::allowed(plan.parts[i], shape_of(cells), options));
  }
  EXPECT(plan.lower_bound <= plan.max_load);
}

template <class Plan>
double excess(const Plan& plan) {
  return static_cast<double>(plan.max_load) / static_cast<double>(plan.lower_bound) - 1;
}

inline std::vector<rect> equal_blocks(shape size, shape bands) {
  std::vector<rect> blocks;
  naive::for_each_cell({0, 0, bands.rows, bands.cols}, [&](index_t i, index_t j) {
    const cell first{size.rows * i / bands.rows, size.cols * j / bands.cols};
    blocks.push_back({first.row, first.col, size.rows * (i + 1) / bands.rows - first.row,
                      size.cols * (j + 1) / bands.cols - first.col});
  });
  return blocks;
}

inline std::int64_t heaviest(const loads& cells, const std::vector<rect>& parts) {
  std::int64_t most = 0;
  for (const rect& part : parts) most = std::max(most, naive::sum<std::int64_t>(cells, part));
  return most;
}

inline loads hill(shape size, std::uint64_t seed) {
  support::random_source random(seed);
  loads cells(size);
  naive::for_each_cell(bounds_of(cells), [&](index_t row, index_t col) {
    cells(row, col) = random.between(0, 100'000) /
                      (20 + std::abs(row - size.rows / 3) + std::abs(col - size.cols / 4));
  });
  return cells;
}

}  // namespace plans
