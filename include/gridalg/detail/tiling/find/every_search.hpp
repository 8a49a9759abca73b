// All that find_tiling can try. The searches of any_tiling.hpp settle easy boards by themselves,
// and the others join them once they have spent about what it takes to set each one up.
#pragma once

#include <concepts>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/tiling/find/full_packing.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/detail/tiling/search/any_tiling.hpp>
#include <gridalg/detail/tiling/search/colourings.hpp>
#include <gridalg/detail/tiling/search/exact_cover.hpp>
#include <gridalg/detail/tiling/search/rooms.hpp>

namespace gridalg::detail::tiling::find {

enum class extent { whole_board, one_room };

template <std::same_as<problem> Problem>  // so that only programs that search compile it
class every_search : public search::tiling_search<Problem> {
 public:
  GRIDALG_SHARED explicit every_search(const Problem& task, extent given = extent::one_room)
      : search::tiling_search<Problem>(task) {
#ifndef GRIDALG_SMALL_BUNDLE  // which scripts/bundle.py sets as its last resort
    using namespace search;
    constexpr std::uint64_t before_packing = 16;  // its first round takes several times as many
    const auto cells = static_cast<std::uint64_t>(task.positions());
    const std::uint64_t listing = cells_of_candidates(task);
    const bool has_supplies = !task.stock.empty();
    const bool is_plain = task.is_uniform() && !has_supplies;

    // The first few colourings are cheap, and the rest seldom tell.
    join<colouring_proof<Problem>>(task.is_rectangle() ? 0 : cells, share::eighth);
    if (given == extent::whole_board && !task.is_uniform())
      join<room_search<every_search>>(cells, has_supplies ? share::quarter : share::full);
    if (!is_plain) {
      join<exact_cover_search<Problem>>(
          head_start(task) + listing,
          has_supplies || task.has_allowed() ? share::full : share::half);
    }
    join<full_packing>(head_start(task) + before_packing * listing,
                       is_plain ? share::half : share::full);
#endif
  }

 private:
  template <class Search>
  void join(std::uint64_t wait, search::share part) {
    constexpr std::uint64_t least_wait = 1 << 12;  // an easy board is settled sooner
    this->template add<Search>({.wait = least_wait + wait, .part = part, .is_optional = true});
  }
};

}  // namespace gridalg::detail::tiling::find
