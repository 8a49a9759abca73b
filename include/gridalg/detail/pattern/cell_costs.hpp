// Each cell's cost under the options, as a lazy grid for each phase, which the sums part adds up.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <gridalg/detail/pattern/cost_total.hpp>
#include <gridalg/detail/pattern/mismatch_columns.hpp>
#include <gridalg/grid/grid_interface.hpp>
#include <gridalg/pattern/options.hpp>
#include <gridalg/pattern/window_cost.hpp>
#include <stdexcept>
#include <type_traits>

namespace gridalg::detail {

/// The greatest bit pattern. A negative number or a NaN is above all that are valid.
template <class Cost>
std::uint64_t greatest_bits(const Cost* values, index_t count) {
  return simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int lanes = simd::lanes<Cost, Bytes>;
    simd::vec<std::uint64_t, lanes> greatest;
    index_t i = 0;
    for (; i + lanes <= count; i += lanes) {
      greatest =
          simd::larger(greatest, simd::reinterpret<std::uint64_t>(simd::load<lanes>(values + i)));
    }
    std::uint64_t found = simd::largest_lane(greatest);
    for (; i < count; ++i) found = (std::max)(found, std::bit_cast<std::uint64_t>(values[i]));
    return found;
  });
}

/// Copies a run with 0 for each ignored cell, and refuses a negative value or a NaN among the rest.
/// Returns whether all are so small that products need no care.
template <class Cost>
bool screen(const Cost* from, const bool* ignored, cell first, index_t count, Cost* to,
            const char* what) {
  if (ignored != nullptr) {
    const auto* skip = reinterpret_cast<const std::uint8_t*>(ignored);
    fill_run(to, count, [=](index_t i) {
      const Cost value = from[i];
      return skip[i] != 0 ? Cost{} : value;
    });
  } else if (from != to) {
    std::copy_n(from, count, to);
  }
  constexpr Cost modest = std::is_integral_v<Cost> ? Cost{1 << 30} : highest<Cost>;
  if (greatest_bits(to, count) <= std::bit_cast<std::uint64_t>(modest)) return true;
  for (index_t i = 0; i < count; ++i) {
    if (to[i] >= 0) continue;
    fail<std::invalid_argument>("the ", what, " of cell ", cell{first.row, first.col + i}, " is ",
                                to[i], ", but must be a number from 0 up");
  }
  return false;
}

/// A grid beside a pattern, with checked options, all of which must outlive it.
template <class Cell, class Wanted, class Cost>
class cost_model {
 public:
  template <class Grid>
  cost_model(const Grid& cells, const pattern<Wanted>& wanted,
             const pattern_options<Cell, Wanted, Cost>& options)
      : counted{row_source<Cell>(cells), wanted, phases_to_try(wanted, options.phase)},
        weights_(options.weights.rows(size(), ".weights")),
        cost_(options.cost) {
    counted.ignored = options.ignore.rows(size(), ".ignore");
  }

  /// The whole problem, if only_counts().
  mismatches<Cell, Wanted> counted;

  [[nodiscard]] shape size() const { return counted.cells.size(); }
  [[nodiscard]] bool only_counts() const { return weights_ == nullptr && !cost_.on_run; }

  /// The costs of `count` cells from `first` on.
  void write(const tiled_motif<Wanted>& motif, cell phase, cell first, index_t count,
             cost_total<Cost>* to) const {
    auto* costs = reinterpret_cast<Cost*>(to);
    buffer<Cell> cell_scratch = counted.cells.scratch(count);
    const Cell* cells = counted.cells.read(first, count, cell_scratch.data());
    motif.for_each_run(first, count, phase,
                       [&](index_t done, const Wanted* wanted, index_t length) {
                         if (cost_.on_run)
                           return cost_.on_run(cells + done, wanted, length, costs + done);
                         fill_run(costs + done, length, [found = cells + done, wanted](index_t i) {
                           return detail::same_colour(found[i], wanted[i]) ? Cost{0} : Cost{1};
                         });
                       });
    buffer<bool> mask_scratch(counted.ignored != nullptr ? count : 0);
    const bool* ignored = counted.ignored != nullptr
                              ? counted.ignored->read(first, count, mask_scratch.data())
                              : nullptr;
    const bool modest_costs = screen(costs, ignored, first, count, costs, "cost");
    if (weights_ == nullptr) return;

    buffer<Cost> scratch(count);
    Cost* weights = scratch.data();
    if (screen(weights_->read(first, count, weights), ignored, first, count, weights, "weight") &&
        modest_costs) {
      return fill_run(costs, count, [=](index_t i) { return costs[i] * weights[i]; });
    }
    for (index_t i = 0; i < count; ++i) to[i] = weighed(costs[i], weights[i]);
  }

 private:
  static cost_total<Cost> weighed(Cost cost, Cost weight) {
    if constexpr (std::is_integral_v<Cost>) {
      return capped(int128(cost) * weight);
    } else {
      return cost == 0 || weight == 0 ? 0 : cost * weight;  // not NaN beside an infinity
    }
  }

  const row_source<Cost>* weights_;
  const cost_function<Cell, Wanted, Cost>& cost_;
};

template <class Cell, class Wanted, class Cost>
struct phase_costs : grid_interface<phase_costs<Cell, Wanted, Cost>> {
  const cost_model<Cell, Wanted, Cost>& model;
  const tiled_motif<Wanted>& motif;
  cell phase;

  phase_costs(const cost_model<Cell, Wanted, Cost>& costs, const tiled_motif<Wanted>& tiled,
              cell which)
      : grid_interface<phase_costs>(costs.size()), model(costs), motif(tiled), phase(which) {}

  void write_run(cell first, index_t count, cost_total<Cost>* to) const {
    model.write(motif, phase, first, count, to);
  }

  static cost_total<Cost> get(const phase_costs& self, index_t row, index_t col) {
    cost_total<Cost> cost{};
    self.write_run({row, col}, 1, &cost);
    return cost;
  }
};

/// Calls visit(phase_costs) for each phase that is to be tried.
template <class Cell, class Wanted, class Cost, class Visit>
void for_each_phase(const cost_model<Cell, Wanted, Cost>& model, const Visit& visit) {
  const tiled_motif<Wanted> motif(model.counted.wanted, model.size().cols);
  for (index_t i = 0; i < model.counted.phases.size(); ++i) {
    visit(phase_costs<Cell, Wanted, Cost>(model, motif, model.counted.phases[i]));
  }
}

}  // namespace gridalg::detail
