// Lets the sweep charge a state for what it leaves unused of a cut.
//
// Whole counts would multiply the states. But a state can carry one bit for a cut, outside its
// mask, that each of the cut's spots flips. If the count has the wrong parity once the last spot
// has been offered, at least one unit is unused, and its price is lost.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/packing/overlaps.hpp>
#include <gridalg/detail/packing/puzzle.hpp>

namespace gridalg::detail::pack {

struct audit {
  id cell;  ///< after which it falls due
  std::uint64_t bit;
  bool odd;  ///< whether the count must be, to use the cut up
  std::int64_t price;
};

struct audit_plan {
  list<audit> audits;         ///< in the order of their cells
  list<std::uint64_t> flips;  ///< for each spot

  /// A cut for which no bit is free goes unaudited, which errs on the safe side.
  audit_plan(const part& given, const overlaps& graph, budget& work)
      : audits(work), flips(graph.spots(), work) {
    list<std::array<id, 3>> spans(work);  // the last cell, the first, and the quota
    for (id index = 0; index < given.quotas.size(); ++index) {
      const quota& row = given.quotas[index];
      if (!row.is_cut || row.price == 0) continue;
      auto& [last, first, cut] = spans.push_back(std::array{id{0}, none, index});
      for (const id spot : row.spots) {
        first = (std::min)(first, graph.cells_of[spot].front());
        last = (std::max)(last, graph.cells_of[spot].front());
      }
    }
    std::sort(spans.begin(), spans.end());
    std::array<id, 64> free_from{};
    for (const auto& [last, first, cut] : spans) {
      std::size_t slot = 0;
      while (slot < free_from.size() && free_from[slot] > first) ++slot;
      if (slot == free_from.size()) continue;
      free_from[slot] = last + 1;
      const quota& row = given.quotas[cut];
      audits.push_back({last, std::uint64_t{1} << slot, row.allowed.most % 2 != 0, row.price});
      for (const id spot : row.spots) flips[spot] ^= audits.back().bit;
    }
  }
};

}  // namespace gridalg::detail::pack
