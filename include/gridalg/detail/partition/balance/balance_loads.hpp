// The table that balance reads: each rectangle's load, and how coarse that load is.
//
// A part cannot be filled more finely than its cells allow, so a region of heavy cells needs more
// spare capacity than one of light cells. Its grain estimates how much: the sum of the squares of
// its cells, over a part's load. Loads are integers here; floats and huge integers are rounded,
// which can only affect which cuts are chosen.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/partition/common/cells.hpp>
#include <gridalg/detail/partition/common/unit_sums.hpp>
#include <vector>

namespace gridalg::detail::partition::balance {

struct weight {
  std::int64_t load;
  std::int64_t grain;  ///< on a scale of its own

  friend weight operator+(weight a, weight b) { return {a.load + b.load, a.grain + b.grain}; }
  friend weight operator-(weight a, weight b) { return {a.load - b.load, a.grain - b.grain}; }
};

/// Checks a load, and keeps the heaviest so far.
template <class T>
GRIDALG_INLINE void take_load(T value, cell where, T& heaviest) {
  const bool is_load = value == T{} || value > T{};
  if (is_load && value <= heaviest) [[likely]]
    return;
  partition::require_finite(value, where);
  if (!is_load) fail<std::invalid_argument>("cell ", where, " has the negative load ", +value);
  heaviest = value;
}

/// The total load is exact as a double, and fits 63 bits when multiplied by the number of parts.
class balance_loads {
 public:
  unit_sums<weight> table;
  /// Whether the loads are the caller's own numbers.
  bool exact = false;
  /// The caller's load for each one here, nearly.
  double scale = 1;
  /// Turns a grain into a load.
  double grain_scale = 0;
  rect heaviest_unit{0, 0, 1, 1};

  template <class T>
  GRIDALG_SHARED void assign(const row_source<T>& cells, const part_rules& rules, index_t parts,
                             budget& work) {
    T heaviest{};
    std::uint64_t total = 0;  // may wrap unless the loads prove exact
    pacer pace(work, cost_of_a_cell);
    partition::for_each_cell(cells, [&](T value, cell where) {
      pace.tick();
      balance::take_load(value, where, heaviest);
      if constexpr (std::is_integral_v<T>) total += static_cast<std::uint64_t>(value);
    });
    const auto most = static_cast<double>(heaviest);
    const double room = (std::min)(0x1p52, 0x1p62 / static_cast<double>(parts));
    const bool wrapped = most * static_cast<double>(cells.size().rows * cells.size().cols) > 0x1p63;
    exact = most == 0 || (std::is_integral_v<T> && !wrapped && static_cast<double>(total) <= room);
    const double top = exact ? 0 : room / shares_of(most, cells, work);
    if (!exact) scale = most / top;
    fill(cells, rules, exact ? (std::max)(static_cast<double>(total), 1.0) : room, parts, work,
         [most, top, as_given = exact](T value) {
           if (as_given) return static_cast<std::int64_t>(value);
           // However light, a cell with load keeps some, since cover::nonzero must not leave it
           // out.
           return (std::max)(static_cast<std::int64_t>(static_cast<double>(value) / most * top),
                             std::int64_t{value != T{}});
         });
    total_ = sum(rules.whole()).load;
  }

  [[nodiscard]] weight sum(const rect& area) const { return table.sum(area); }

  /// The heaviest of so many parts has at least this.
  [[nodiscard]] std::int64_t floor(index_t parts) const {
    return (std::max)(ceil_div(total_, std::int64_t{parts}), sum(heaviest_unit).load);
  }

  [[nodiscard]] std::int64_t heaviest(const std::vector<rect>& parts) const {
    std::int64_t most = 0;
    for (const rect& part : parts) most = (std::max)(most, sum(part).load);
    return most;
  }

 private:
  /// A cell that is heavier than this share of a part wastes no more of it.
  static constexpr double cells_in_coarsest_part = 20;

  // The total over the heaviest cell, which cannot overflow.
  template <class T>
  GRIDALG_SHARED static double shares_of(double most, const row_source<T>& cells, budget& work) {
    double shares = 0;
    pacer pace(work, cost_of_a_cell);
    partition::for_each_cell(cells, [&](T value, cell /*where*/) {
      pace.tick();
      shares += static_cast<double>(value) / most;
    });
    return shares;
  }

  template <class T, class ToLoad>
  GRIDALG_SHARED void fill(const row_source<T>& cells, const part_rules& rules, double total,
                           index_t parts, budget& work, ToLoad to_load) {
    const double part_load = total / static_cast<double>(parts);
    const double coarsest = part_load / cells_in_coarsest_part;
    const double grain_unit = 0x1p60 / (coarsest * total);
    grain_scale = 1 / (grain_unit * part_load);
    std::int64_t heaviest = 0;
    partition::sum_units(table, cells, rules, work, to_load, [&](std::int64_t load, cell unit) {
      if (load > heaviest) [[unlikely]] {
        heaviest = load;
        heaviest_unit = {unit.row, unit.col, 1, 1};
      }
      const auto real = static_cast<double>(load);
      return weight{load,
                    static_cast<std::int64_t>(real * (std::min)(real, coarsest) * grain_unit)};
    });
  }

  std::int64_t total_ = 0;
};

}  // namespace gridalg::detail::partition::balance
