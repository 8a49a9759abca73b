// Which partitions are visited, counted or chosen from.
#pragma once

#include <cstdint>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/limits.hpp>
#include <limits>

namespace gridalg {

enum class cuts {
  any,         ///< every partition, with the pinwheels that first appear at five parts
  guillotine,  ///< those made by cutting right across the grid, then across a piece, and so on
};

struct partition_options {
  gridalg::cuts cuts = cuts::any;
  /// Each part holds this shape.
  shape min_size{1, 1};
  /// A part's longer side over its shorter is at most this.
  double max_aspect = std::numeric_limits<double>::infinity();
  /// Interior cuts lie on multiples of this; the grid's far edges need not.
  shape align{1, 1};
  gridalg::limits limits{};
  /// Each part fits in this shape.
  shape max_size{PTRDIFF_MAX, PTRDIFF_MAX};
};

}  // namespace gridalg
