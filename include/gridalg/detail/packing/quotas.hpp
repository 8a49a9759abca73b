// Rows of the relaxation beside those of the cells: the supply of each limited piece, and cuts.
//
// A quota's price is charged to each of its spots, and the bound grows by the price times what the
// quota allows. Prices are in the fixed point of price_scale.hpp.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/packing/puzzle.hpp>
#include <utility>

namespace gridalg::detail::pack {

/// Moves a price one step, given the sum of the shares of its spots. Returns how much it rose.
inline std::int32_t move_price(quota& row, std::int64_t demand, std::int64_t one) {
  const auto moved = [&](index_t count) {
    return row.price + (demand - count * one) / row.inertia;
  };
  const auto [least, most] = row.allowed;
  std::int64_t next =
      most == supply::endless ? 0 : std::clamp<std::int64_t>(moved(most), 0, 2 * one);
  if (next == 0 && least > 0) next = std::clamp<std::int64_t>(moved(least), -4 * one, 0);
  const auto rise = static_cast<std::int32_t>(next - row.price);
  row.price += rise;
  return rise;
}

/// Gives a part that has no quotas one for each limited piece.
inline void add_supplies(const puzzle& task, part& given) {
  if (given.stock.empty() || !given.quotas.empty()) return;
  for (const supply left : given.stock) given.quotas.push_back({list<id>(task.work), left});
  for (id spot = 0; spot < given.spots.size(); ++spot) {
    const id piece = task.form_of(given.spots[spot]).piece;
    if (!given.stock[piece].limited()) continue;
    given.quotas[piece].spots.push_back(spot);
    ++given.quotas[piece].inertia;
  }
}

/// Drops the cuts that have no price, and adds the shortest of these, but few on any one spot.
inline void renew_cuts(part& given, list<quota> cuts, budget& work) {
  constexpr id most_load = 32;  // price_scale leaves room for so many prices
  given.quotas.erase_if([](const quota& row) { return row.is_cut && row.price == 0; });
  list<id> loads(given.spots.size(), work);
  for (const quota& row : given.quotas) {
    for (const id spot : row.spots) ++loads[spot];
  }
  const list<id> old_loads = loads;
  list<std::pair<std::size_t, std::size_t>> by_length(work);
  for (const quota& cut : cuts) by_length.push_back({cut.spots.size(), by_length.size()});
  std::sort(by_length.begin(), by_length.end());
  for (const auto& [length, index] : by_length) {
    quota& cut = cuts[index];
    std::size_t new_load = 0;
    for (const id spot : cut.spots) new_load += loads[spot] - old_loads[spot];
    if (new_load > 2 * length) continue;
    id heaviest = 0;
    for (const id spot : cut.spots) heaviest = (std::max)(heaviest, ++loads[spot]);
    if (heaviest <= most_load) given.quotas.push_back(std::move(cut));
  }
  // Cuts that share spots push them together, so each must step the more gently.
  for (quota& row : given.quotas) {
    if (!row.is_cut) continue;
    row.inertia = 1;
    for (const id spot : row.spots) row.inertia += loads[spot];
  }
}

}  // namespace gridalg::detail::pack
