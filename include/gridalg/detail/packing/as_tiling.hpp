// Looks for a packing that meets the bound by area, with the searches for a tiling.
//
// Such a packing uses up the densest pieces, fills the rest of the board with those of the next
// density, and has of the others just their least supplies. A few cells may have to stay bare, and
// a piece of one cell stands for them.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/packing/area_bounds.hpp>
#include <gridalg/detail/packing/draft.hpp>
#include <gridalg/detail/packing/instance.hpp>
#include <gridalg/detail/tiling/model/tiling_problem.hpp>
#include <gridalg/detail/tiling/search/any_tiling.hpp>
#include <gridalg/detail/tiling/search/restated_pieces.hpp>
#include <gridalg/tiling/piece.hpp>
#include <numeric>
#include <vector>

namespace gridalg::detail::packing {

/// For a model that heads down, and values that do not vary.
class as_tiling {
 public:
  GRIDALG_SHARED explicit as_tiling(const instance& task)
      : task_(task),
        stock_(task.work),
        bare_(choose_supplies()),
        restated_(task.model,
                  [this](std::size_t piece) -> piece_options {
                    return {.at_least = stock_[piece].least, .at_most = stock_[piece].most};
                  }),
        pieces_(with_bare_cells()),
        model_(
            tiling::tiling_problem(task.model.free(), {pieces_.data(), pieces_.size()}, task.work)),
        search_(model_) {}

  GRIDALG_SHARED ~as_tiling() = default;

  /// Lays the tiling if it finds one. Returns whether it has more to try.
  GRIDALG_SHARED bool resume(std::uint64_t pause_at, draft& sheet) {
    using tiling::search::search_outcome;
    const search_outcome outcome = search_.resume(pause_at);
    if (outcome != search_outcome::found) return outcome == search_outcome::paused;
    const std::vector<placement> tiles = search_.tiling();
    metered_vector<candidate> places(task_.work);
    for (const placement& placed : tiles) {
      task_.work.pace(8);
      if (placed.piece == std::ssize(stock_)) continue;
      for (const id way : sheet.orientations_of(static_cast<id>(placed.piece))) {
        const oriented_piece& lying = task_.orientations[way];
        if (lying.original->quarter_turns != placed.quarter_turns ||
            lying.original->flipped != placed.flipped)
          continue;
        const index_t corner = placed.origin.row * task_.model.width() + placed.origin.col;
        places.push_back({static_cast<id>(corner + lying.first_col), way});
      }
    }
    task_.work.release(tiles.size() * sizeof(placement));
    sheet.lay_all(places, false);
    return false;
  }

 private:
  /// Returns how many cells stay bare.
  index_t choose_supplies() {
    index_t left = task_.model.area();
    for (std::size_t piece = 0; piece < task_.worths.size(); ++piece) {
      const index_t least = task_.stock.of(piece).least;
      stock_.push_back({least, least});
      left -= least * task_.worths[piece].area;
    }
    const worth* filler = nullptr;  // the first that could cover all that is left
    index_t divisor = 0;
    for (const worth* each = nullptr; (each = next_densest(task_, each)) != nullptr;) {
      if (filler != nullptr && compare_densities(*each, *filler) < 0) break;
      const auto piece = static_cast<std::size_t>(each - task_.worths.data());
      const supply given = task_.stock.of(piece);
      stock_[piece] = given;
      if (filler == nullptr && given.most - given.least >= ceil_div(left, each->area))
        filler = each;
      if (filler != nullptr) {
        divisor = std::gcd(divisor, each->area);
      } else {
        left -= (given.most - given.least) * each->area;
      }
    }
    // Pieces as dense as the filler may take its place, and denser ones must be used up.
    for (std::size_t piece = 0; piece < stock_.size(); ++piece) {
      if (filler == nullptr || compare_densities(task_.worths[piece], *filler) > 0)
        stock_[piece].least = stock_[piece].most;
    }
    return filler == nullptr ? left : left % divisor;
  }

  metered_vector<piece> with_bare_cells() {
    restated_.corner = {task_.model.box().row, task_.model.box().col};
    metered_vector<piece> all(task_.work);
    all.append(restated_.all());
    if (bare_ > 0) all.push_back({"#", turning::none, {.at_most = bare_}});
    return all;
  }

  const instance& task_;
  inventory stock_;
  index_t bare_;
  tiling::search::restated_pieces restated_;
  metered_vector<piece> pieces_;
  problem model_;
  tiling::search::tiling_search<problem> search_;
};

}  // namespace gridalg::detail::packing
