// Lets the sweep charge a state for what it leaves unused of a cut.
//
// Whole counts would multiply the states. But a state can carry one bit for a cut, outside its
// mask, that each of the cut's candidates flips. If the count has the wrong parity once the last
// has been offered, at least one unit is unused, and its dual is lost.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/packing/component.hpp>
#include <gridalg/detail/packing/conflict_graph.hpp>
#include <gridalg/detail/sort.hpp>

namespace gridalg::detail::packing {

struct parity_check {
  id cell;  ///< after which it falls due
  std::uint64_t bit;
  bool odd;  ///< whether the count must be, to use the cut up
  std::int64_t dual;
};

struct parity_plan {
  metered_vector<parity_check> checks;  ///< in the order of their cells
  metered_vector<std::uint64_t> flips;  ///< for each candidate

  /// A cut for which no bit is free goes unchecked, which errs on the safe side.
  GRIDALG_SHARED parity_plan(const component& given, const conflict_graph& graph)
      : checks(given.rows.work()), flips(graph.candidates(), given.rows.work()) {
    budget& work = flips.work();
    metered_vector<std::int64_t> by_last_cell(work);
    metered_vector<id> first_cells(given.rows.size(), none, work);
    for (id index = 0; index < given.rows.size(); ++index) {
      const constraint_row& row = given.rows[index];
      if (!row.is_cut || row.dual == 0) continue;
      work.pace(row.candidates.size());
      id last = 0;
      for (const id local : row.candidates) {
        first_cells[index] = (std::min)(first_cells[index], graph.cells_of[local].front());
        last = (std::max)(last, graph.cells_of[local].front());
      }
      by_last_cell.push_back(paired_key(last, index));
    }
    sort_keys(by_last_cell.begin(), by_last_cell.end(), work);

    std::array<id, 64> free_from{};
    for (const std::int64_t key : by_last_cell) {
      const auto [last, index] = halves_of(key);
      const constraint_row& row = given.rows[index];
      work.pace(free_from.size() + row.candidates.size());
      std::size_t slot = 0;
      while (slot < free_from.size() && free_from[slot] > first_cells[index]) ++slot;
      if (slot == free_from.size()) continue;
      free_from[slot] = last + 1;
      const std::uint64_t bit = std::uint64_t{1} << slot;
      checks.push_back({last, bit, row.allowed.most % 2 != 0, row.dual});
      for (const id local : row.candidates) flips[local] ^= bit;
    }
  }
};

}  // namespace gridalg::detail::packing
