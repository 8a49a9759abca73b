// What balance and its kin share: from the caller's cells to a search, and back to parts
// and sums in the caller's terms.
#pragma once

#include <algorithm>
#include <gridalg/detail/partition/balance/planner.hpp>
#include <gridalg/detail/sums/tables/exact_sums.hpp>
#include <gridalg/detail/sums/tables/sum_of.hpp>
#include <gridalg/partition/balance_result.hpp>
#include <type_traits>
#include <utility>
#include <vector>

namespace gridalg::detail::partition::balance {

/// The total of the sums over two divisors, of which the first is at least 1. The total need not
/// fit a double.
template <class Sum>
double total_over(const std::vector<Sum>& sums, double first, double second) {
  double total = 0;
  double quotient = 0;
  for (const Sum sum : sums) {
    total += static_cast<double>(sum);
    quotient += static_cast<double>(sum) / first / second;
  }
  // Quotients alone would lose the digits of subnormal sums.
  return is_finite(total) ? total / first / second : quotient;
}

/// The mean, rounded up for integers. The total need not fit.
template <class Sum>
Sum mean_of(const std::vector<Sum>& sums) {
  const auto count = static_cast<Sum>(sums.size());
  if constexpr (std::is_integral_v<Sum>) {
    Sum mean = 0;
    Sum rest = 0;
    for (const Sum sum : sums) {
      mean += sum / count;
      rest += sum % count;
    }
    return mean + ceil_div(rest, count);
  } else {
    return balance::total_over(sums, count, 1);
  }
}

template <class T>
class balancer {
 public:
  using Sum = tables::sum_of<T>;

  /// The caller may hold so many results at once.
  template <class Options>
  balancer(const row_source<T>& cells, index_t parts, const Options& options, std::size_t results,
           budget& work)
      : cells_(cells), work_(work), planner_(cells.size(), parts, options, work) {
    work.reserve(static_cast<std::size_t>(parts), results * (sizeof(rect) + sizeof(Sum)));
    partition::reserve_reader(cells, work);
  }

  /// What search(planner) returns once the table is made. If a limit stops it and
  /// the caller accepts that, what stand_in(planner) returns. All are in units.
  template <class Search, class StandIn>
  std::vector<rect> parts_by(Search search, StandIn stand_in) {
    std::vector<rect> parts;
    try {
      if (work_.stopped()) work_.spend();  // throws the limit again
      planner_.loads.assign(cells_, planner_.rules, planner_.parts, work_);
      planner_.has_loads = true;
      parts = search(planner_);
    } catch (const limit_exceeded& stop) {
      if (planner_.accepts_blocks_after(stop)) parts = stand_in(planner_);
      if (parts.empty()) throw;
    }
    if (parts.empty()) planner_.fail_to_find();
    return parts;
  }

  /// The parts of a first search, or even blocks if it finds none in time.
  GRIDALG_SHARED std::vector<rect> first_parts(const double* speeds) {
    return parts_by([=](planner& job) { return job.search(speeds); },
                    [](planner& job) { return job.blocks(); });
  }

  [[nodiscard]] const part_rules& rules() const { return planner_.rules; }

  /// As planner::search.
  std::vector<rect> search_again(const double* speeds) { return planner_.search(speeds); }

  /// Puts the parts in cells, and returns their sums.
  GRIDALG_SHARED std::vector<Sum> sum_parts(std::vector<rect>& parts) {
    std::vector<Sum> sums(parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i) {
      sums[i] = sum_of_units(parts[i]);
      parts[i] = planner_.rules.in_cells(parts[i]);
    }
    return sums;
  }

  /// Some part of every partition has this much. It must come after sum_parts.
  [[nodiscard]] Sum heaviest_unit() {
    return planner_.has_loads ? sum_of_units(planner_.loads.heaviest_unit)
                              : static_cast<Sum>(heaviest_cell_);
  }

  /// The parts, with what equal workers need to know of them.
  GRIDALG_SHARED balance_result<Sum> result_for(std::vector<rect> parts) {
    balance_result<Sum> plan{std::move(parts), {}};
    plan.sums = sum_parts(plan.parts);
    for (const Sum sum : plan.sums) plan.max_load = (std::max)(plan.max_load, sum);
    // Floats can round the bound past the load.
    plan.lower_bound =
        (std::min)((std::max)(balance::mean_of(plan.sums), heaviest_unit()), plan.max_load);
    return plan;
  }

  GRIDALG_SHARED Sum sum_of_cells(const rect& part) {
    if constexpr (std::is_integral_v<T>) {
      int128 sum{};
      for_each_load(part, [&](T value) { sum += value; });
      return tables::narrow_sum<Sum>(sum, part);
    } else {
      const double sum = scaled_sum(part, 1);
      if (is_finite(sum)) return sum;
      // Rounding alone may have carried it past the largest double.
      const bool nearly_fits = scaled_sum(part, 0.5) <= highest<double> / 2 * (1 + 1e-12);
      return nearly_fits ? highest<double> : finite_sum(sum, part);
    }
  }

 private:
  GRIDALG_SHARED Sum sum_of_units(const rect& area) {
    return planner_.has_loads && planner_.loads.exact
               ? static_cast<Sum>(planner_.loads.sum(area).load)
               : sum_of_cells(planner_.rules.in_cells(area));
  }

  // From the part's own cells, so that no other can disturb its digits. It adds in pairs, but for
  // batches at the bottom, which keeps the rounding of a sum of any length small.
  GRIDALG_SHARED double scaled_sum(const rect& part, double factor) {
    constexpr index_t longest_batch = 1 << 12;
    constexpr index_t most_cells = longest_batch * longest_batch;
    if (part.rows * part.cols > most_cells) {
      const axis along = part.rows > 1 ? axis::rows : axis::cols;
      const index_t half = extent(part, along) / 2;
      return scaled_sum(side_of(part, along, half, false), factor) +
             scaled_sum(side_of(part, along, half, true), factor);
    }
    double sum = 0;
    double batch = 0;
    index_t count = 0;
    for_each_load(part, [&](T value) {
      batch += static_cast<double>(value) * factor;
      if (++count % longest_batch == 0) sum += std::exchange(batch, 0);
    });
    return without_excess(sum + batch);
  }

  // If a limit has stopped the table, this is the one pass over all the cells, so it checks them.
  template <class Use>
  GRIDALG_INLINE void for_each_load(const rect& part, Use use) {
    T heaviest = heaviest_cell_;
    partition::for_each_cell(cells_, part, [&](T value, cell where) {
      balance::take_load(value, where, heaviest);
      use(value);
    });
    heaviest_cell_ = heaviest;
  }

  row_source<T> cells_;
  budget& work_;
  planner planner_;
  T heaviest_cell_{};  // of those that have been summed
};

template <class T>
GRIDALG_SHARED balance_result<tables::sum_of<T>> among_equals(const row_source<T>& cells,
                                                              index_t parts,
                                                              const balance_options& options) {
  budget work(options.limits);
  balancer<T> balancing(cells, parts, options, 1, work);
  return balancing.result_for(balancing.first_parts(nullptr));
}

}  // namespace gridalg::detail::partition::balance
