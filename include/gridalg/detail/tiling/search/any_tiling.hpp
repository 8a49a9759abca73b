// One tiling, by the searches that cost little to set up and to compile.
//
// Repair is quick where tilings abound, bands where a large rectangle's are rigid, and the
// depth-first search where they are rare or absent.
#pragma once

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

/// The steps that the depth-first search has to itself where there are supplies: enough
/// to go straight through the board, and much more on a narrow one, such as the
/// pentominoes' boxes, where it is hard to beat.
inline std::uint64_t head_start(const problem& task) {
  constexpr index_t narrow = 8;
  constexpr std::uint64_t long_wait = 1 << 21;
  constexpr std::uint64_t steps_per_cell = 8;
  if (task.stock.empty()) return 0;
  return (task.width() <= narrow ? long_wait : 0) +
         steps_per_cell * static_cast<std::uint64_t>(task.area());
}

template <std::same_as<problem> Problem>  // so that only programs that search compile it
class tiling_search : public portfolio {
 public:
  GRIDALG_SHARED explicit tiling_search(const Problem& task) : portfolio(task) {
    const terms later{.wait = head_start(task), .is_optional = !task.stock.empty()};
    if (suits_pairing(task)) add<pairing_search<Problem>>();
    add<repair_search<Problem>>({later.wait, task.stock.empty() ? 0 : 1, later.is_optional});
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
