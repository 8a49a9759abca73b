// All that find_tiling can try. The searches of any_tiling.hpp settle easy boards by themselves,
// and the others join them once they have spent about what it takes to set each one up.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/detail/tiling/search/any_tiling.hpp>
#include <gridalg/detail/tiling/search/colourings.hpp>
#include <gridalg/detail/tiling/search/exact_cover.hpp>
#include <gridalg/detail/tiling/search/rooms.hpp>

namespace gridalg::detail::tiling::find {

/// Roughly, and no more than 2^60.
inline std::uint64_t cells_of_candidates(const problem& task) {
  constexpr std::uint64_t most = 1 << 30;
  std::uint64_t of_pieces = 0;
  for (const oriented_piece& lying : task.orientations) of_pieces += lying.offsets.size();
  return (std::min)(of_pieces, most) * (std::min)(static_cast<std::uint64_t>(task.area()), most);
}

template <std::same_as<problem> Problem>  // so that only programs that search compile it
class every_search : public search::tiling_search<Problem> {
 public:
  GRIDALG_SHARED explicit every_search(const Problem& task, bool is_one_room = true)
      : search::tiling_search<Problem>(task) {
    using namespace search;
    const auto cells = static_cast<std::uint64_t>(task.is_rectangle() ? 0 : task.positions());
    const std::uint64_t listing = cells_of_candidates(task);
    const bool is_puzzle = !task.stock.empty() || task.has_allowed();
    const int unless_puzzle = is_puzzle ? 0 : 1;

    join<colouring_proof<Problem>>(cells, 3);
    if (!is_one_room && !task.is_uniform())
      join<room_search<every_search>>(static_cast<std::uint64_t>(task.positions()),
                                      task.stock.empty() ? 0 : 2);
    if (is_puzzle || !task.is_rectangle())
      join<exact_cover_search<Problem>>(head_start(task) + listing, unless_puzzle);
  }

 private:
  template <class Search>
  void join(std::uint64_t wait, int halvings) {
    constexpr std::uint64_t least_wait = 1 << 12;  // an easy board is settled sooner
    this->template add<Search>({least_wait + wait, halvings, true});
  }
};

}  // namespace gridalg::detail::tiling::find
