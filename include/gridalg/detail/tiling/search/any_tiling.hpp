// One tiling, by the searches that cost little to set up and to compile.
//
// Repair is quick where tilings abound, bands where a large rectangle's are rigid, and the
// depth-first search where they are rare or absent.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/detail/tiling/search/bands.hpp>
#include <gridalg/detail/tiling/search/depth_first.hpp>
#include <gridalg/detail/tiling/search/pairing.hpp>
#include <gridalg/detail/tiling/search/portfolio.hpp>
#include <gridalg/detail/tiling/search/repair.hpp>
#include <gridalg/tiling/placement.hpp>
#include <optional>
#include <vector>

namespace gridalg::detail::tiling::search {

/// Roughly, and no more than 2^56.
inline std::uint64_t cells_of_candidates(const problem& task) {
  constexpr std::uint64_t most = 1 << 28;
  std::uint64_t of_pieces = 0;
  for (const oriented_piece& lying : task.orientations) of_pieces += lying.offsets.size();
  return (std::min)(of_pieces, most) * (std::min)(static_cast<std::uint64_t>(task.area()), most);
}

/// The steps that the depth-first search has to itself where there are supplies: enough to go
/// straight through the board. A narrow one, such as a box of pentominoes, suits it so well that it
/// has more for each cell of a candidate, up to a few milliseconds.
inline std::uint64_t head_start(const problem& task) {
  constexpr std::uint64_t steps_per_cell = 8;
  constexpr index_t narrow = 8;
  constexpr std::uint64_t if_narrow = 256;
  constexpr std::uint64_t most_cells = 1 << 14;
  if (task.stock.empty()) return 0;
  const std::uint64_t straight = steps_per_cell * static_cast<std::uint64_t>(task.area());
  if (task.width() > narrow) return straight;
  return straight + if_narrow * (std::min)(cells_of_candidates(task), most_cells);
}

template <std::same_as<problem> Problem>  // so that only programs that search compile it
class tiling_search : public portfolio {
 public:
  GRIDALG_SHARED explicit tiling_search(const Problem& task) : portfolio(task) {
    const terms later{.wait = head_start(task), .is_optional = !task.stock.empty()};
    if (suits_pairing(task)) add<pairing_search<Problem>>();
    add<repair_search<Problem>>(
        {later.wait, task.stock.empty() ? share::full : share::half, later.is_optional});
    if (suits_bands(task)) {
      add<band_search<Problem>, heading::down>(later);
      add<band_search<Problem>, heading::across>(later);
    }
    add<depth_first<Problem>>();
  }
};

template <std::same_as<problem> Problem>
std::optional<std::vector<placement>> any_tiling(const Problem& task) {
  return tiling_search<Problem>(task).answer();
}

}  // namespace gridalg::detail::tiling::search
