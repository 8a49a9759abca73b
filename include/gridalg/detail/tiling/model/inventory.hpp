// How many copies of each piece must and may be used.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/tiling/piece.hpp>
#include <span>

namespace gridalg::detail::tiling {

struct supply {
  static constexpr index_t endless = highest<index_t>;

  index_t least = 0;
  index_t most = endless;

  [[nodiscard]] bool limited() const { return least > 0 || most != endless; }

  /// What is left after `used` copies.
  [[nodiscard]] supply after(index_t used) const {
    return {(std::max)(least - used, index_t{0}), most == endless ? most : most - used};
  }
};

/// One for each piece, or empty if none is limited.
struct inventory : metered_vector<supply> {
  using metered_vector::metered_vector;

  [[nodiscard]] supply of(std::size_t piece) const { return empty() ? supply{} : (*this)[piece]; }
};

/// The cells that are left once every piece is used `.at_least` times, or -1 if they are too few.
inline index_t area_beyond_least_supplies(index_t area, std::span<const piece> pieces) {
  for (const piece& kind : pieces) {
    if (kind.at_least() > area / kind.area()) return -1;
    area -= kind.at_least() * kind.area();
  }
  return area;
}

}  // namespace gridalg::detail::tiling
