// One round on a component: order its cells, bound it by the duals of its relaxation, and sweep.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/packing/beam.hpp>
#include <gridalg/detail/packing/cell_order.hpp>
#include <gridalg/detail/packing/component.hpp>
#include <gridalg/detail/packing/conflict_graph.hpp>
#include <gridalg/detail/packing/constraint_rows.hpp>
#include <gridalg/detail/packing/duals.hpp>
#include <gridalg/detail/packing/relaxation.hpp>
#include <gridalg/detail/packing/schedule.hpp>
#include <gridalg/detail/packing/zero_half_cuts.hpp>
#include <utility>

namespace gridalg::detail::packing {

class component_solver {
 public:
  explicit component_solver(instance& task) : task_(task), beam_(task) {}

  /// Tightens the component's bound. If it finds a better packing, it sets the component's value
  /// and `found`, and returns true.
  GRIDALG_SHARED bool solve(component& given, const effort& allowed, metered_vector<id>& found) {
    if (given.settled()) return false;
    conflict_graph graph(task_, given.candidates);
    graph.drop_implied_cells();
    const rect box = task_.box_of(given.candidates);
    const double most_states =
        graph.cells() > many_cells ? states_of_a_vast_front : highest<double>;
    cell_order order =
        choose_order(task_, graph, box, allowed.cell_orders, allowed.backwards, most_states);
    given.widest = order.widest;
    const bool has_order = !order.cells.empty();
    if (has_order) graph.renumber(order.cells);

    if (allowed.may_skip_duals && given.stock.empty() &&
        order.states <= few_states_per_cell * graph.cells()) {
      return beam_.run(given, graph, nullptr, width_without_duals, found);
    }
    const index_t iterations = allowed.first_iterations * (has_order ? 1 : longer_without_beam);
    const dual_solution duals = find_duals(given, graph, box, allowed, iterations);
    return !given.settled() && has_order &&
           beam_.run(given, graph, &duals, allowed.beam_width, found);
  }

 private:
  /// A component that is both so large and hundreds of cells wide is left to the local search, and
  /// its bound to the relaxation.
  static constexpr id many_cells = 20'000;
  static constexpr double states_of_a_vast_front = 0x1p128;
  static constexpr index_t longer_without_beam = 4;
  /// A component with no more is swept whole in less time than its relaxation would take.
  static constexpr double few_states_per_cell = 8;
  static constexpr std::size_t width_without_duals = 1024;

  /// Tightens the component's bound. Cuts and duals are found in turn, and the best duals returned.
  GRIDALG_SHARED dual_solution find_duals(component& given, const conflict_graph& graph,
                                          const rect& box, const effort& allowed,
                                          index_t first_iterations) {
    relaxation relaxed(task_, given, graph, box);
    dual_solution best = iterate(relaxed, first_iterations, given, graph);
    const std::uint64_t end = task_.work.spent() + allowed.steps_for_cuts;
    while (!given.settled() && task_.work.spent() < end) {
      opaque(renew_cuts)(given, zero_half_separator(given, graph, relaxed, rough_primals).find());
      dual_solution next = iterate(relaxed, allowed.iterations_after_cuts, given, graph);
      if (next.total < best.total) best = std::move(next);
    }
    relaxed.leave_with(given);
    return best;
  }

  GRIDALG_SHARED dual_solution iterate(relaxation& relaxed, index_t iterations, component& given,
                                       const conflict_graph& graph) {
    relaxed.run(iterations);
    dual_solution duals(task_, given, graph, relaxed);
    given.tighten(duals.scale.to_bound(duals.total));
    return duals;
  }

  instance& task_;
  beam beam_;  // most components are tiny, and so share its memory
};

}  // namespace gridalg::detail::packing
