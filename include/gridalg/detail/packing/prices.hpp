// Cell prices as an exact bound.
//
// Give each cell a price of at least 0, so that every spot's cells cost at least its value. A
// packing is then worth the total of all prices less its loss: the prices of its bare cells and
// the overprice of its spots. Loss only grows along the sweep, so it both ranks states and rules
// them out. The bound is true for any such prices; the relaxation only makes it tight. Quotas have
// prices too. What a packing leaves unused of one is loss as well, of which audits.hpp finds most.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/packing/audits.hpp>
#include <gridalg/detail/packing/overlaps.hpp>
#include <gridalg/detail/packing/puzzle.hpp>
#include <gridalg/detail/packing/relaxation.hpp>

namespace gridalg::detail::pack {

/// What a move adds to a state. Many states lose alike, so the penalty adds to the loss a charge
/// for going against the relaxation's shares, which foretells loss that is still to come.
struct toll {
  std::int64_t loss = 0;
  std::int64_t penalty = 0;
};

struct price_list {
  price_scale scale;
  list<toll> bare;    ///< for each cell
  list<toll> placed;  ///< for each spot
  audit_plan plan;
  std::int64_t total = 0;  ///< with the price of each quota, times what it allows

  price_list(const puzzle& task, const part& given, const overlaps& graph, relaxation& relaxed)
      : scale(task),
        bare(graph.cells(), task.work),
        placed(graph.spots(), task.work),
        plan(given, graph, task.work) {
    task.work.spend(graph.cells_of.items.size());
    for (id spot = 0; spot < graph.spots(); ++spot) {
      placed[spot].loss = -scale.to_fixed(task.form_of(given.spots[spot]).value);
    }
    for (const quota& row : given.quotas) {
      total += std::int64_t{row.price} * (row.price > 0 ? row.allowed.most : row.allowed.least);
      for (const id spot : row.spots) placed[spot].loss += row.price;
    }
    for (id cell = 0; cell < graph.cells(); ++cell) {
      raise(graph, cell, relaxed.price_at(graph.positions[cell]));
    }
    // Each price moves to the least that covers its spots. After one pass all spots are covered.
    for (int pass = 0; pass < 2; ++pass) {
      for (id cell = 0; cell < graph.cells(); ++cell) {
        std::int64_t spare = bare[cell].loss;
        for (const id spot : graph.spots_at[cell]) spare = (std::min)(spare, placed[spot].loss);
        raise(graph, cell, -spare);
      }
    }
    for (toll& each : bare) each.penalty = each.loss;
    for (id spot = 0; spot < graph.spots(); ++spot) {
      const std::int64_t share = relaxed.share_of(spot);
      placed[spot].penalty = placed[spot].loss + (scale.one - share) / 4;
      for (const id cell : graph.cells_of[spot]) bare[cell].penalty += share / 4;
    }
  }

 private:
  void raise(const overlaps& graph, id cell, std::int64_t amount) {
    total += amount;
    bare[cell].loss += amount;
    for (const id spot : graph.spots_at[cell]) placed[spot].loss += amount;
  }
};

}  // namespace gridalg::detail::pack
