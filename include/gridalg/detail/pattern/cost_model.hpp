// What a cell costs under the options.
#pragma once

#include <gridalg/detail/grid/fill_run.hpp>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/pattern/cost_total.hpp>
#include <gridalg/detail/pattern/internals.hpp>
#include <gridalg/detail/pattern/mismatches.hpp>
#include <gridalg/detail/pattern/screen.hpp>
#include <gridalg/detail/pattern/tiled_motif.hpp>
#include <gridalg/pattern/pattern_options.hpp>
#include <optional>
#include <type_traits>

namespace gridalg::detail::patterns {

/// A grid beside a pattern, with checked options, all of which must outlive it.
template <class Cell, class Wanted, class Cost>
class cost_model {
  using inside = pattern_internals;

 public:
  using value_type = cost_cell<Cost>;
  using prepared_motif = tiled_motif<Wanted>;

  /// The whole problem, if only_counts().
  mismatches<Cell, Wanted> counted;

  template <class Grid>
  cost_model(const Grid& cells, const pattern<Wanted>& wanted,
             const pattern_options<Cell, Wanted, Cost>& options)
      : counted(cells, wanted), options_(options) {
    require_ieee_arithmetic<Cost>();
    if (const std::optional<cell>& pinned = options.phase) {
      require_phase(shape_of(wanted.motif()), *pinned);
      counted.phases = {{pinned->row, pinned->col, 1, 1}};
    }
    weights_ = inside::rows(options.weights, size(), ".weights");
    counted.ignored = inside::rows(options.ignore, size(), ".ignore");
  }

  [[nodiscard]] shape size() const { return counted.size(); }
  [[nodiscard]] bool only_counts() const {
    return weights_ == nullptr && !inside::on_run(options_.cost);
  }

  /// The costs of `count` cells from `first` on.
  void write(const prepared_motif& motif, cell phase, cell first, index_t count,
             value_type* to) const {
    auto* costs = reinterpret_cast<Cost*>(to);
    write_unweighted(motif, phase, first, count, costs);
    buffer<bool> mask(counted.ignored != nullptr ? count : 0);
    const bool* ignored =
        counted.ignored != nullptr ? counted.ignored->read(first, count, mask.data()) : nullptr;
    const bool modest_costs =
        screen(costs, ignored, first, count, costs, "cost", inside::from_unsigned(options_.cost));
    if (weights_ == nullptr) return;

    buffer<Cost> scratch(count);
    Cost* weights = scratch.data();
    const bool modest_weights = screen(weights_->read(first, count, weights), ignored, first, count,
                                       weights, "weight", inside::from_unsigned(options_.weights));
    if (modest_costs && modest_weights) {
      return fill_run(costs, count, [=](index_t i) { return costs[i] * weights[i]; });
    }
    for (index_t i = 0; i < count; ++i)
      to[i] = weighted(to[i], static_cast<value_type>(weights[i]));
  }

 private:
  void write_unweighted(const prepared_motif& motif, cell phase, cell first, index_t count,
                        Cost* costs) const {
    buffer<Cell> scratch = counted.cells.scratch(count);
    const Cell* cells = counted.cells.read(first, count, scratch.data());
    const auto& function = inside::on_run(options_.cost);
    const auto write_run = [&](index_t done, const Wanted* wanted, index_t length) {
      if (function) return function(cells + done, wanted, length, costs + done);
      detail::fill_run(costs + done, length, [found = cells + done, wanted](index_t i) {
        return patterns::same_colour(found[i], wanted[i]) ? Cost{0} : Cost{1};
      });
    };
    motif.for_each_run(first, count, phase, write_run);
  }

  static value_type weighted(value_type cost, value_type weight) {
    if (cost == 0 || weight == 0) return 0;  // and not NaN beside an infinity
    return to_cell(to_total(cost) * to_total(weight));
  }

  const pattern_options<Cell, Wanted, Cost>& options_;
  const row_source<Cost>* weights_ = nullptr;
};

}  // namespace gridalg::detail::patterns
