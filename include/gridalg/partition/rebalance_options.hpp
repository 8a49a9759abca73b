// How well rebalance must balance, and which partitions it may return.
#pragma once

#include <cstdint>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/limits.hpp>
#include <gridalg/partition/balance_options.hpp>
#include <limits>

namespace gridalg {

/// All but the first are as in balance_options.
struct rebalance_options {
  /// `max_load` may pass `lower_bound` by this share of it.
  double tolerance = 0.05;
  shape min_size{1, 1};
  double max_aspect = std::numeric_limits<double>::infinity();
  shape align{1, 1};
  gridalg::cover cover = cover::all;
  gridalg::limits limits{};
  shape max_size{PTRDIFF_MAX, PTRDIFF_MAX};
};

}  // namespace gridalg
