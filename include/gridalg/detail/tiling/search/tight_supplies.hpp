// The supplies that a tiling must keep to, given that the areas of its pieces add up to the
// board's. The 35 hexominoes, at most once each, must all be used to cover 210 cells.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/model/inventory.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/tiling/placement.hpp>
#include <span>

namespace gridalg::detail::tiling::search {

/// One for each piece, none of them endless; or empty if the problem's stock is. Just the same
/// tilings keep to them.
GRIDALG_SHARED inline inventory tight_supplies(const problem& task) {
  constexpr int passes = 2;  // the mosts raise the leasts, which lower the mosts
  inventory tight(task.work);
  if (task.stock.empty()) return tight;
  for (const piece& kind : task.pieces) {
    const index_t least = (std::min)(kind.at_least(), task.area() / kind.area() + 1);
    tight.push_back({least, least});
  }
  for (const oriented_piece& lying : task.orientations) {
    const index_t room = task.area() / std::ssize(lying.offsets);
    supply& each = tight[lying.piece];
    each.most = (std::max)(each.least, (std::min)(task.stock[lying.piece].most, room));
  }
  for (int pass = 0; pass < passes; ++pass) {
    task.work.spend(tight.size());
    index_t spare = task.area();     // beyond the leasts
    index_t surplus = -task.area();  // of the mosts
    for (std::size_t number = 0; const supply each : tight) {
      const index_t area = task.pieces[number++].area();
      spare = (std::max)(spare - each.least * area, index_t{0});
      surplus = (std::min)(surplus + each.most * area, task.area());
    }
    for (std::size_t number = 0; supply & each : tight) {
      const index_t area = task.pieces[number++].area();
      const index_t most = (std::min)(each.most, each.least + spare / area);
      each = {std::clamp(each.most - surplus / area, each.least, most), most};
    }
  }
  return tight;
}

/// For a tiling that was found without regard to them.
GRIDALG_SHARED inline bool keeps_to_supplies(const problem& task,
                                             std::span<const placement> tiling) {
  if (task.stock.empty()) return true;
  metered_vector<index_t> used(task.pieces.size(), task.work);
  for (const placement& placed : tiling) ++used[static_cast<std::size_t>(placed.piece)];
  for (std::size_t number = 0; const piece& kind : task.pieces) {
    const index_t copies = used[number++];
    if (copies < kind.at_least() || copies > kind.at_most()) return false;
  }
  return true;
}

}  // namespace gridalg::detail::tiling::search
