// The private side of our own grids and views, which are friends of this type.
//
// A grid that lies in memory has a static memory_layout(self) or memory_row(self, row), which
// serves const and mutable access alike, and may set contiguous_rows. See access.hpp for what they
// mean.
#pragma once

#include <gridalg/grid/geometry.hpp>
#include <utility>

namespace gridalg::detail::inline grids {

struct internals {
  template <class G>
  static auto layout(G& g) -> decltype(G::memory_layout(g)) {
    return G::memory_layout(g);
  }

  template <class G>
  static auto row(G& g, index_t index) -> decltype(G::memory_row(g, index)) {
    return G::memory_row(g, index);
  }

  template <class G, bool Contiguous = G::contiguous_rows>
  static constexpr bool contiguous_rows() {
    return Contiguous;
  }

  template <class G, class... Parts>
  static G make(Parts&&... parts) {
    return G(internals{}, std::forward<Parts>(parts)...);
  }
};

}  // namespace gridalg::detail::inline grids
