// One message of a halo exchange.
#pragma once

#include <gridalg/grid/geometry.hpp>

namespace gridalg {

struct halo_copy {
  index_t from = 0;  ///< an index into the parts
  index_t to = 0;
  rect source;  ///< within part `from`
  rect target;  ///< of the same size, in the halo of part `to`; off the grid where that wraps

  friend constexpr bool operator==(const halo_copy&, const halo_copy&) = default;
};

}  // namespace gridalg
