// Finds the best partition by asking for one whose sums all lie in a window.
//
// Narrow windows are the cheapest to decide, so the search starts at the bound that the mean gives
// and widens. Guillotine cuts go first, since their search is far quicker; the skyline walk then
// only has to rule out better pinwheels. The product has its own searches, from an even partition.
#pragma once

#include <algorithm>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/partition/best/guillotine_product.hpp>
#include <gridalg/detail/partition/best/guillotine_search.hpp>
#include <gridalg/detail/partition/best/skyline_product.hpp>
#include <gridalg/detail/partition/best/window_guide.hpp>
#include <optional>
#include <vector>

namespace gridalg::detail::cutting {

/// What an objective minimises, given the smallest and largest sums. For the product it is only a
/// start: a partition without small sums.
template <class Sum>
Sum cost_of(const sum_window<Sum>& sums, objective goal) {
  if (goal == objective::min_largest) return sums.high;
  return goal == objective::min_spread ? sums.high - sums.low : -sums.low;
}

template <class Sum>
class optimiser {
 public:
  optimiser(const exact_loads<Sum>& loads, const part_rules& rules, index_t parts, objective goal,
            budget& work)
      : loads_(loads),
        rules_(rules),
        parts_(parts),
        goal_(goal),
        work_(work),
        guillotine_(loads, rules, work),
        found_(work),
        best_(work) {
    const Sum total = loads.sum(rules.whole());
    limit_ = {floor_div(total, parts), -floor_div(-total, parts)};
    if (loads.nonzero_units < parts)
      limit_ = {(std::min)(limit_.low, Sum{}), (std::max)(limit_.high, Sum{})};
    if (loads.monotone && parts > 1) {
      limit_.high = (std::max)(limit_.high, loads.heaviest);
      limit_.low = (std::min)(limit_.low, floor_div(total - loads.heaviest, parts - 1));
    }
  }

  /// The parts in units and in row order; none if no partition meets the rules.
  std::vector<rect> run(cuts allowed) {
    const bool pinwheels = pinwheels_fit(rules_.units(), parts_);
    const bool product =
        goal_ == objective::max_product && parts_ > 1 && loads_.nonzero_units >= parts_;
    if (probe({-loads_.reach, loads_.reach}) && parts_ > 1) improve();
    if (product && loads_.monotone && best_sums_.low > 0)
      guillotine_product<Sum>(loads_, rules_, work_).improve(best_);
    if (pinwheels && allowed == cuts::any) {
      skyline_.emplace(loads_, rules_, parts_, work_);
      if (best_.empty()) probe({-loads_.reach, loads_.reach});
      if (goal_ != objective::max_product && !best_.empty()) improve();
    }
    if (product && (skyline_ || !loads_.monotone) && !best_.empty()) {
      skyline_product<Sum> search(loads_, rules_, pinwheels && !skyline_, best_, work_);
      skyline_walk(rules_, parts_, work_).run(search);
    }
    std::sort(best_.begin(), best_.end(), in_row_order);
    return {best_.begin(), best_.end()};
  }

 private:
  [[nodiscard]] Sum cost(const sum_window<Sum>& sums) const { return cost_of(sums, goal_); }

  // Looks for a partition in the window, and keeps it if it is the best yet.
  bool probe(const sum_window<Sum>& window) {
    if (!(skyline_ ? skyline_->find(window, found_) : guillotine_.find(window, parts_, found_)))
      return false;
    found_sums_ = {loads_.reach, -loads_.reach};
    for (const rect& part : found_) {
      const Sum sum = loads_.sum(part);
      found_sums_ = {(std::min)(found_sums_.low, sum), (std::max)(found_sums_.high, sum)};
    }
    if (best_.empty() || cost(found_sums_) < cost(best_sums_)) {
      best_.swap(found_);
      best_sums_ = found_sums_;
      report();
    }
    return true;
  }

  void report() {
    if (goal_ == objective::max_product) return;
    const auto shown = [&](const sum_window<Sum>& sums) {
      return loads_.shown(goal_ == objective::max_smallest ? sums.low : cost(sums));
    };
    work_.status.best = shown(best_sums_);
    work_.status.bound = shown(limit_);
  }

  // The least value in a range that `attempt` reaches. attempt(v) gives a value up to v, if there
  // is one. Every other failure is just below the best, since such a failure ends the search.
  template <class Attempt>
  std::optional<Sum> least(sum_window<Sum> range, Attempt attempt) {
    std::optional<Sum> best;
    Sum stride = floor_div(floor_div(loads_.reach, parts_), 1 << 14);
    for (bool failed = false; range.low <= range.high;) {
      Sum trial = (std::min)(range.low + stride, range.high);
      if (best) trial = failed ? range.high : floor_div(range.low + range.high, 2);
      const std::optional<Sum> value = attempt(trial);
      failed = !value;
      if (failed) {
        range.low = trial + 1;
        stride = (std::min)(stride + stride + 1, loads_.reach);
      } else {
        best = value;
        range.high = *value - 1;
      }
    }
    return best;
  }

  // The least largest sum in a range, among partitions with no sum below `low`.
  std::optional<Sum> lower_largest(const sum_window<Sum>& range, const Sum& low) {
    return least(range, [&](const Sum& high) {
      return probe({low, high}) ? std::optional(found_sums_.high) : std::nullopt;
    });
  }

  // Raises the smallest sum from `low` up, among partitions with no sum above `high`.
  void raise_smallest(const Sum& low, const Sum& high) {
    least({-limit_.low, -low}, [&](const Sum& negated) {
      return probe({-negated, high}) ? std::optional<Sum>(-found_sums_.low) : std::nullopt;
    });
  }

  // Walks up through the largest sums that can still win, with the best smallest sum for each.
  void narrow_spread() {
    for (Sum high = limit_.high;; high += 1) {
      const Sum spread = cost(best_sums_) - 1;
      const std::optional<Sum> largest = lower_largest({high, limit_.low + spread}, high - spread);
      if (!largest) return;
      high = (std::max)(high, *largest);
      raise_smallest(high - cost(best_sums_) + 1, high);
    }
  }

  void improve() {
    if (goal_ == objective::min_largest) {
      lower_largest({limit_.high, best_sums_.high - 1}, -loads_.reach);
    } else if (goal_ == objective::min_spread) {
      narrow_spread();
    } else {
      raise_smallest(best_sums_.low + 1, loads_.reach);
    }
  }

  const exact_loads<Sum>& loads_;
  const part_rules& rules_;
  index_t parts_;
  objective goal_;
  budget& work_;
  guillotine_search<Sum> guillotine_;
  std::optional<skyline_search<Sum>> skyline_;  // once there, it takes the probes
  sum_window<Sum> limit_{};                     // the smallest and largest sums lie no further in
  metered_vector<rect> found_;
  metered_vector<rect> best_;
  sum_window<Sum> found_sums_{};  // the smallest and the largest
  sum_window<Sum> best_sums_{};
};

}  // namespace gridalg::detail::cutting
