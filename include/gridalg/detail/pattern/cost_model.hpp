// What a cell costs under the options.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/grid/fill_run.hpp>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/pattern/amounts.hpp>
#include <gridalg/detail/pattern/cost_total.hpp>
#include <gridalg/detail/pattern/internals.hpp>
#include <gridalg/detail/pattern/mismatches.hpp>
#include <gridalg/detail/pattern/scratch.hpp>
#include <gridalg/detail/pattern/weighed_run.hpp>
#include <gridalg/pattern/pattern_options.hpp>
#include <optional>
#include <type_traits>

namespace gridalg::detail::patterns {

template <class Cell, class Wanted, class Cost, class Lane>
class costed_strip;

/// A grid beside a pattern, with checked options, all of which must outlive it.
template <class Cell, class Wanted, class Cost>
struct cost_model : mismatches<Cell, Wanted> {
  using value_type = cost_cell<Cost>;
  using strip_type = costed_strip<Cell, Wanted, Cost, value_type>;

  weight_source<Cost> weights;
  const cost_function<Cell, Wanted, Cost>& cost;

  template <class Grid>
  cost_model(const Grid& given, const pattern<Wanted>& repeated,
             const pattern_options<Cell, Wanted, Cost>& options)
      : mismatches<Cell, Wanted>(given, repeated),
        weights(options.weights, this->size()),
        cost(options.cost) {
    require_ieee_arithmetic<Cost>();
    if (const std::optional<cell>& pinned = options.phase) {
      require_phase(shape_of(repeated.motif()), *pinned);
      this->phases = only_phase(*pinned);
    }
    this->ignored = pattern_internals::rows(options.ignore, this->size(), ".ignore");
  }

  [[nodiscard]] bool has_function() const { return bool{pattern_internals::on_run(cost)}; }
  [[nodiscard]] bool only_counts() const { return !weights.given() && !has_function(); }
  /// Whether costs are counts, or sums of weights.small_and_whole().
  [[nodiscard]] bool only_small_weights() const {
    return only_counts() || (weights.small_and_whole() != nullptr && !has_function());
  }
  /// The whole problem, if only_counts().
  [[nodiscard]] const mismatches<Cell, Wanted>& counted() const { return *this; }

  [[nodiscard]] marker<Cell, Wanted> prepare(const pattern<Wanted>& repeated,
                                             const motif_use& use) const {
    if (has_function()) return {std::in_place, repeated, use};
    return {repeated, use};
  }
};

/// Multiplies costs by weights, given the bits that screen found in each. Returns a bound on the
/// products.
template <class Lane>
GRIDALG_SHARED std::uint64_t weigh_costs(Lane* costs, std::uint64_t cost_bits, const Lane* weights,
                                         std::uint64_t weight_bits, index_t count) {
  std::uint64_t most = 0;
  const bool needs_care = std::is_integral_v<Lane>
                              ? multiply_overflows(cost_bits, weight_bits, most)
                              : (cost_bits | weight_bits) >> 63 != 0;
  if (!needs_care) {
    fill_run<simd::avx2>(costs, count, [=](index_t i) { return costs[i] * weights[i]; });
    return most;
  }
  if constexpr (sizeof(Lane) == 8) {
    for (index_t i = 0; i < count; ++i) {
      const bool is_free = costs[i] == 0 || weights[i] == 0;  // and not NaN beside an infinity
      costs[i] = is_free ? 0 : to_cell(to_total(costs[i]) * to_total(weights[i]));
    }
  }
  return highest<std::uint64_t>;
}

/// Reads a strip of an area once, and gives its costs in any phase. Lane is a cost_cell, or a
/// narrower integer; one of 16 bits is only for counts.
template <class Cell, class Wanted, class Cost, class Lane>
class costed_strip {
  using inside = pattern_internals;
  static constexpr index_t padding = simd::lanes<Lane, simd::avx2>;
  static constexpr bool may_weigh =
      sizeof(Lane) > 2 && std::is_integral_v<Lane> == std::is_integral_v<Cost>;

 public:
  GRIDALG_SHARED costed_strip(const cost_model<Cell, Wanted, Cost>& model,
                              const marker<Cell, Wanted>& mark, const rect& area)
      : model_(model),
        mark_(mark),
        cells_(model, mark, area),
        read_weights_(model.weights, area, mark.strip()),
        room_(mark.strip() * area.cols + padding),
        marks_(room_),
        weights_(model.weights.given() || !model.has_function() ? room_ : 0),
        costs_(model.has_function() ? room_ : 0),
        returned_(model.has_function() ? room_ : 0) {
    if (model.only_counts()) std::fill_n(weights_.data(), room_, Lane{1});
    if (model.has_function()) std::fill_n(marks_.data(), room_, std::uint8_t{1});
    if constexpr (std::is_floating_point_v<Lane>) {  // stray bits could be slow to add, or trap
      std::fill_n((model.has_function() ? costs_ : weights_).data() + room_ - padding, padding, 0);
    }
  }

  GRIDALG_SHARED void load(index_t row, index_t rows) {
    cells_.load(row, rows);
    if constexpr (may_weigh) {
      if (!model_.weights.given()) return;
      weight_bits_ = read_weights_(cells_.area(), cells_.ignored(), weights_.data());
    }
  }

  /// Lasts until the next call.
  GRIDALG_SHARED weighed_run<Lane> in_phase(cell phase) {
    if constexpr (may_weigh) {
      if (Lane* const costs = costs_.data()) {
        std::uint64_t bound = call_function(phase, costs);
        if (model_.weights.given()) {
          bound = weigh_costs(costs, bound, weights_.data(), weight_bits_, cells_.count());
        }
        return {marks_.data(), costs, bound};
      }
    }
    cells_.mark(phase, marks_.data());
    return {marks_.data(), weights_.data(), weight_bits_};
  }

  void write(cell phase, Lane* costs) { write_run(in_phase(phase), cells_.count(), costs); }

  /// Sets marks to 1 for the cells that have a cost, and else to 0.
  void mark(cell phase, std::uint8_t* marks) {
    if (model_.only_counts()) return cells_.mark(phase, marks);
    fill_run<simd::avx2>(marks, cells_.count(), [run = in_phase(phase)](index_t i) {
      return static_cast<std::uint8_t>(run.marks[i] & (run.amounts[i] != 0 ? 1 : 0));
    });
  }

 private:
  std::uint64_t call_function(cell phase, Lane* costs) {
    const auto screened = [&]<class Amount>(Amount* amounts) {
      mark_.given().for_each_run(cells_.first(), cells_.count(), phase,
                                 [&](index_t done, const Wanted* wanted, index_t length) {
                                   inside::on_run(model_.cost)(cells_.cells() + done, wanted,
                                                               length, amounts + done);
                                 });
      return screen(amounts, cells_.ignored(), cells_.area(), costs, "cost",
                    inside::from_unsigned(model_.cost));
    };
    void* const room = returned_.data();
    if (inside::is_small(model_.cost)) return screened(static_cast<small_amount<Cost>*>(room));
    return screened(static_cast<Cost*>(room));
  }

  const cost_model<Cell, Wanted, Cost>& model_;
  const marker<Cell, Wanted>& mark_;
  compared_strip<Cell, Wanted> cells_;
  weight_reader<Cost> read_weights_;
  index_t room_;
  scratch<std::uint8_t> marks_;
  scratch<Lane> weights_;
  scratch<Lane> costs_;
  scratch<Cost> returned_;  // by the function, perhaps as small amounts
  std::uint64_t weight_bits_ = 1;
};

template <class Grid, class Cell, class Wanted, class Cost>
cost_model(const Grid&, const pattern<Wanted>&, const pattern_options<Cell, Wanted, Cost>&)
    -> cost_model<Cell, Wanted, Cost>;

}  // namespace gridalg::detail::patterns
