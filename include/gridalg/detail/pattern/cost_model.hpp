// What a cell costs under the options.
#pragma once

#include <gridalg/detail/grid/fill_run.hpp>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/pattern/amounts.hpp>
#include <gridalg/detail/pattern/cost_total.hpp>
#include <gridalg/detail/pattern/internals.hpp>
#include <gridalg/detail/pattern/mismatches.hpp>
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
  /// The whole problem, if only_counts().
  [[nodiscard]] const mismatches<Cell, Wanted>& counted() const { return *this; }

  [[nodiscard]] marker<Cell, Wanted> prepare(const pattern<Wanted>& repeated,
                                             const motif_use& use) const {
    return {repeated, use, has_function()};
  }
};

/// Sets costs to the weights of the marked cells, or to 1 without any, and else to 0.
template <class Lane>
GRIDALG_SHARED void weigh_marks(const std::uint8_t* marks, const Lane* weights, index_t count,
                                Lane* costs) {
  using word = simd::unsigned_of_size<sizeof(Lane)>;
  simd::dispatch<simd::avx2>([=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int lanes = simd::lanes<Lane, Bytes>;
    const auto weigh = [&]<int N>(index_t i, const simd::vec<word, N>& marked) GRIDALG_KERNEL {
      const auto weight =
          weights != nullptr ? simd::load<N>(weights + i) : simd::broadcast<N>(Lane{1});
      const auto all = simd::vec<word, N>() - marked;
      simd::store(costs + i, simd::reinterpret<Lane>(simd::reinterpret<word>(weight) & all));
    };
    index_t i = 0;
    for (; i + lanes <= count; i += lanes) weigh(i, simd::load_as<word, lanes>(marks + i));
    for (; i < count; ++i) weigh(i, simd::broadcast<1>(word{marks[i]}));
  });
}

/// Multiplies costs by weights, given the bits that screen found in each. Returns as write does.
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
  static constexpr bool may_weigh =
      sizeof(Lane) > 2 && std::is_integral_v<Lane> == std::is_integral_v<Cost>;

 public:
  GRIDALG_SHARED costed_strip(const cost_model<Cell, Wanted, Cost>& model,
                              const marker<Cell, Wanted>& mark, const rect& area)
      : model_(model),
        mark_(mark),
        cells_(model, mark, area),
        read_weights_(model.weights, area, mark.strip()),
        weights_(model.weights.given() ? mark.strip() * area.cols : 0),
        scratch_(mark.strip() * area.cols * (model.has_function() ? bytes_of<Cost> : 1)) {}

  GRIDALG_SHARED void load(index_t row, index_t rows) {
    cells_.load(row, rows);
    if constexpr (may_weigh) {
      if (weights_.size() == 0) return;
      weight_bits_ = read_weights_(cells_.area(), cells_.ignored(), weights_.data());
    }
  }

  /// Returns a bound on whole costs. They are right if that fits a Lane.
  GRIDALG_SHARED std::uint64_t write(cell phase, Lane* costs) {
    if constexpr (may_weigh) {
      if (model_.has_function()) {
        const std::uint64_t bits = call_function(phase, costs);
        if (weights_.size() == 0) return bits;
        return weigh_costs(costs, bits, weights_.data(), weight_bits_, cells_.count());
      }
    }
    cells_.mark(phase, scratch_.data());
    weigh_marks(scratch_.data(), weights_.data(), cells_.count(), costs);
    return weight_bits_;
  }

  /// Sets marks to 1 for the cells that have a cost, and else to 0.
  void mark(cell phase, std::uint8_t* marks) {
    if (costs_.size() == 0) costs_ = buffer<Lane>(mark_.strip() * cells_.area().cols);
    write(phase, costs_.data());
    fill_run<simd::avx2>(marks, cells_.count(),
                         [costs = costs_.data()](index_t i) { return costs[i] != 0; });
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
    void* const room = scratch_.data();
    if constexpr (std::is_integral_v<Cost>) {
      if (inside::is_small(model_.cost)) return screened(static_cast<small_amount*>(room));
    }
    return screened(static_cast<Cost*>(room));
  }

  const cost_model<Cell, Wanted, Cost>& model_;
  const marker<Cell, Wanted>& mark_;
  compared_strip<Cell, Wanted> cells_;
  weight_reader<Cost> read_weights_;
  buffer<Lane> weights_;
  buffer<std::uint8_t> scratch_;  // for marks, or for what the function returns
  buffer<Lane> costs_;
  std::uint64_t weight_bits_ = 1;
};

template <class Grid, class Cell, class Wanted, class Cost>
cost_model(const Grid&, const pattern<Wanted>&, const pattern_options<Cell, Wanted, Cost>&)
    -> cost_model<Cell, Wanted, Cost>;

}  // namespace gridalg::detail::patterns
