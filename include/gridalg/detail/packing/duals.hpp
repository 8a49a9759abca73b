// A dual solution of the relaxation as an exact bound.
//
// Give each cell a dual of at least 0, so that the duals of every candidate's cells add up to at
// least its value; the excess is its reduced cost. A packing is then worth the total of all duals
// less its loss: the duals of its bare cells and the reduced costs of its candidates. Loss only
// grows along the sweep, so it both ranks states and rules them out. The bound is true for any such
// duals; the relaxation only makes it tight. Constraint rows have duals too. What a packing leaves
// unused of one is loss as well, of which parity_checks.hpp finds most.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/packing/component.hpp>
#include <gridalg/detail/packing/conflict_graph.hpp>
#include <gridalg/detail/packing/fixed_point.hpp>
#include <gridalg/detail/packing/parity_checks.hpp>
#include <gridalg/detail/packing/relaxation.hpp>

namespace gridalg::detail::packing {

/// Many states lose alike, so the penalty adds to the loss a charge for going against the
/// relaxation's primal values, which foretells loss that is still to come.
struct reduced_cost {
  std::int64_t loss;
  std::int64_t penalty;
};

struct dual_solution {
  fixed_point scale;
  metered_vector<reduced_cost> bare;    ///< for each cell
  metered_vector<reduced_cost> placed;  ///< for each candidate
  parity_plan parities;
  std::int64_t total = 0;  ///< with the dual of each row, times what the row allows

  GRIDALG_SHARED dual_solution(const instance& task, const component& given,
                               const conflict_graph& graph, const relaxation& relaxed)
      : scale(relaxed.scale),
        bare(graph.cells(), task.work),
        placed(graph.candidates(), task.work),
        parities(given, graph) {
    task.work.spend(graph.cells_of.items.size());
    for (id local = 0; local < graph.candidates(); ++local) {
      task.work.pace();
      placed[local].loss = -scale.to_fixed(given.value_of(task, local));
    }
    for (const constraint_row& row : given.rows) {
      task.work.pace(row.candidates.size());
      total += std::int64_t{row.dual} * (row.dual > 0 ? row.allowed.most : row.allowed.least);
      for (const id local : row.candidates) placed[local].loss += row.dual;
    }
    for (id cell = 0; cell < graph.cells(); ++cell) raise(graph, cell, relaxed.dual_of(cell));
    make_feasible(graph);
    add_penalties(graph, relaxed);
  }

 private:
  /// Of a primal value, the part that is charged for going against it.
  static constexpr std::int64_t penalty_divisor = 4;

  void raise(const conflict_graph& graph, id cell, std::int64_t amount) {
    bare.work().pace(graph.candidates_at[cell].size());
    total += amount;
    bare[cell].loss += amount;
    for (const id local : graph.candidates_at[cell]) placed[local].loss += amount;
  }

  /// Each dual moves to the least that covers its candidates. After one pass all are covered, and a
  /// second takes back what the first overdid.
  void make_feasible(const conflict_graph& graph) {
    for (int pass = 0; pass < 2; ++pass) {
      for (id cell = 0; cell < graph.cells(); ++cell) {
        std::int64_t spare = bare[cell].loss;
        for (const id local : graph.candidates_at[cell])
          spare = (std::min)(spare, placed[local].loss);
        raise(graph, cell, -spare);
      }
    }
  }

  void add_penalties(const conflict_graph& graph, const relaxation& relaxed) {
    for (reduced_cost& each : bare) each.penalty = each.loss;
    for (id local = 0; local < graph.candidates(); ++local) {
      bare.work().pace(graph.cells_of[local].size());
      const std::int64_t primal = relaxed.primal_of(local);
      placed[local].penalty = placed[local].loss + (scale.one - primal) / penalty_divisor;
      for (const id cell : graph.cells_of[local]) bare[cell].penalty += primal / penalty_divisor;
    }
  }
};

}  // namespace gridalg::detail::packing
