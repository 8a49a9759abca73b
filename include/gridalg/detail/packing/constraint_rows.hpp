// Rows of the relaxation beside those of the cells: the supply of each limited piece, and cuts.
//
// A row's dual is charged to each of its candidates, and the bound grows by the dual times what the
// row allows. Duals are in fixed point.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/packing/component.hpp>
#include <gridalg/detail/sort.hpp>
#include <utility>

namespace gridalg::detail::packing {

/// Moves a dual one step, given the sum of its candidates' primal values. Returns how much it rose.
inline std::int32_t move_dual(constraint_row& row, std::int64_t demand, std::int64_t one) {
  const auto moved = [&](index_t count) { return row.dual + (demand - count * one) / row.inertia; };
  const auto [least, most] = row.allowed;
  std::int64_t next =
      most == supply::endless ? 0 : std::clamp<std::int64_t>(moved(most), 0, 2 * one);
  if (next == 0 && least > 0) next = std::clamp<std::int64_t>(moved(least), -4 * one, 0);
  const auto rise = static_cast<std::int32_t>(next - row.dual);
  row.dual += rise;
  return rise;
}

/// Gives a component that has no rows one for each limited piece.
GRIDALG_COLD inline void add_supply_rows(const instance& task, component& given) {
  if (given.stock.empty() || !given.rows.empty()) return;
  for (const supply left : given.stock) given.rows.push_back({task.work, left});
  for (id local = 0; local < given.candidates.size(); ++local) {
    task.work.pace();
    const std::size_t piece = task.orientation_of(given.candidates[local]).piece;
    if (!given.stock[piece].limited()) continue;
    given.rows[piece].candidates.push_back(local);
    ++given.rows[piece].inertia;
  }
}

/// Drops the cuts that have no dual, and adds the shortest of these, but few on any one candidate.
GRIDALG_COLD inline void renew_cuts(component& given, metered_vector<constraint_row> cuts) {
  constexpr id most_load = 32;  // fixed_point leaves room for so many duals
  constexpr std::size_t most_new_load =
      2;  // on the average candidate of a cut, or it repeats others
  budget& work = cuts.work();
  given.rows.erase_if([](const constraint_row& row) { return row.is_cut && row.dual == 0; });
  metered_vector<id> loads(given.candidates.size(), work);
  for (const constraint_row& row : given.rows) {
    work.pace(row.candidates.size());
    for (const id local : row.candidates) ++loads[local];
  }
  const metered_vector<id> old_loads = loads;

  metered_vector<std::int64_t> by_length(work);
  for (id index = 0; index < cuts.size(); ++index) {
    by_length.push_back(paired_key(static_cast<id>(cuts[index].candidates.size()), index));
  }
  sort_keys(by_length.begin(), by_length.end(), work);
  for (const std::int64_t key : by_length) {
    constraint_row& cut = cuts[halves_of(key).low];
    work.pace(cut.candidates.size());
    std::size_t new_load = 0;
    for (const id local : cut.candidates) new_load += loads[local] - old_loads[local];
    if (new_load > most_new_load * cut.candidates.size()) continue;
    id heaviest = 0;
    for (const id local : cut.candidates) heaviest = (std::max)(heaviest, ++loads[local]);
    if (heaviest <= most_load) given.rows.push_back(std::move(cut));
  }

  // Cuts that share candidates push them together, so each must step the more gently.
  for (constraint_row& row : given.rows) {
    if (!row.is_cut) continue;
    work.pace(row.candidates.size());
    row.inertia = 1;
    for (const id local : row.candidates) row.inertia += loads[local];
  }
}

}  // namespace gridalg::detail::packing
