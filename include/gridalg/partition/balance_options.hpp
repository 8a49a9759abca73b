// Which partitions balance and its kin may return.
#pragma once

#include <cstdint>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/limits.hpp>
#include <limits>

namespace gridalg {

enum class cover {
  all,      ///< every cell lies in a part
  nonzero,  ///< cells without load may be left out
};

/// All but `cover` are as in partition_options.
struct balance_options {
  shape min_size{1, 1};
  double max_aspect = std::numeric_limits<double>::infinity();
  shape align{1, 1};
  gridalg::cover cover = cover::all;
  gridalg::limits limits{};
  shape max_size{PTRDIFF_MAX, PTRDIFF_MAX};
};

}  // namespace gridalg
