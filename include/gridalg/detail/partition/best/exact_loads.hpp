// Exact sums of rectangles of units, which is what makes "best" mean proven. A float is an integer
// times a power of two, so all cells become integers on one scale, in a type wide enough for them.
#pragma once

#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/numeric/float_digits.hpp>
#include <gridalg/detail/partition/best/exact_sum.hpp>
#include <gridalg/detail/partition/common/unit_sums.hpp>
#include <type_traits>

namespace gridalg::detail::partition::best {

/// Sum must hold eight times the sum of the cells' magnitudes.
template <class Sum>
struct exact_loads {
  unit_sums<Sum> table;
  Sum total{};
  /// The sum of the units' magnitudes. Those of the parts' sums add up to no more.
  Sum reach{};
  /// If there is no negative unit, a sum grows with its rectangle.
  bool monotone = true;
  /// If monotone, the largest part has at least this.
  Sum heaviest{};
  index_t nonzero_units = 0;
  /// A sum times 2^scale is in the caller's terms.
  int scale;

  template <class T>
  GRIDALG_SHARED exact_loads(const row_source<T>& cells, int binary_scale, const part_rules& rules,
                             budget& work)
      : scale(binary_scale) {
    // Locals stay in registers, where members could be changed by each store to the table.
    Sum magnitudes{};
    Sum most{};
    index_t nonzero = 0;
    const auto to_exact = [=](T value) {
      if constexpr (std::is_integral_v<T>) {
        return static_cast<Sum>(value);
      } else {
        return to_fixed<Sum>(static_cast<double>(value), binary_scale);
      }
    };
    partition::sum_units(table, cells, rules, work, to_exact, [&](const Sum& load, cell /*unit*/) {
      magnitudes += best::magnitude(load);
      most = load > most ? load : most;
      nonzero += load != 0 ? 1 : 0;
      return load;
    });
    total = sum(rules.whole());
    reach = magnitudes;
    monotone = reach == total;
    heaviest = most;
    nonzero_units = nonzero;
  }

  [[nodiscard]] Sum sum(const rect& area) const { return table.sum(area); }

  /// Two logarithms of products of that many sums are in the right order if they differ by more.
  /// Each addition can be off by a rounding of the whole.
  [[nodiscard]] double log_tolerance(index_t parts) const {
    const auto count = static_cast<double>(parts);
    return 4e-16 * count * (count + 16) * (1 + best::log_of(reach + parts));
  }
};

}  // namespace gridalg::detail::partition::best
