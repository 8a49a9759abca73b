// Finds the best partition by parametric search: each probe asks for a partition whose sums all lie
// in an interval.
//
// Narrow intervals are the cheapest to decide, so the search starts at the bound that the mean
// gives and widens. Guillotine cuts go first, since their search is far quicker; the floorplans or
// the skyline walk then only have to rule out better pinwheels. The product has its own searches,
// from an even partition.
#pragma once

#include <algorithm>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/partition/best/guillotine_product.hpp>
#include <gridalg/detail/partition/best/skyline_product.hpp>
#include <gridalg/detail/partition/best/skyline_search.hpp>
#include <gridalg/detail/partition/guillotine/search.hpp>
#include <gridalg/partition/objective.hpp>
#include <gridalg/partition/partition_options.hpp>

namespace gridalg::detail::partition::best {

/// What an objective minimises, given the smallest and largest sums. For the product it is only a
/// start: a partition without small sums.
template <class Sum>
Sum cost_of(const interval<Sum>& sums, objective goal) {
  return (goal == objective::min_largest || goal == objective::min_spread ? sums.high : 0) -
         (goal == objective::min_largest ? 0 : sums.low);
}

template <class Sum>
class parametric_search {
 public:
  /// `best` must be empty. It gets the parts, in units, unless no partition meets the rules.
  parametric_search(const exact_loads<Sum>& loads, const part_rules& rules, index_t parts,
                    objective goal, metered_vector<rect>& best, budget& work)
      : loads_(loads),
        rules_(rules),
        parts_(parts),
        goal_(goal),
        work_(work),
        filter_(loads, parts, work),
        guillotine_(&filter_, loads.monotone, rules, work),
        skyline_(filter_, rules, parts, work),
        found_(work),
        best_(best) {}

  void run(cuts allowed) {
    const bool pinwheels = enumerate::pinwheels_fit(rules_.units(), parts_);
    const bool product =
        goal_ == objective::max_product && parts_ > 1 && loads_.nonzero_units >= parts_;
    find_bounds();
    improve();
    bool needs_walk = true;
#ifndef GRIDALG_SMALL_BUNDLE  // which scripts/bundle.py sets as its last resort
    needs_walk = !loads_.monotone;
    if (product && loads_.monotone && !best_.empty() && best_sums_.low > 0)
      improve_guillotine_product();
#endif
    past_guillotine_ = pinwheels && allowed == cuts::any;
    if (past_guillotine_) improve();
    if (product && (past_guillotine_ || needs_walk) && !best_.empty())
      improve_product(pinwheels && !past_guillotine_);
  }

 private:
  // The end of the sums that a bisection moves.
  enum class end : bool { largest, smallest };

  /// The first probe is above the bound by one part in this many of a mean sum.
  static constexpr index_t first_stride_divisor = 1 << 14;

  [[nodiscard]] GRIDALG_SHARED Sum cost(const interval<Sum>& sums) const {
    return best::cost_of(sums, goal_);
  }

  void find_bounds() {
    bounds_ = {best::floor_div(loads_.total, parts_), -best::floor_div(-loads_.total, parts_)};
    if (loads_.nonzero_units < parts_) widen(bounds_, 0);
    if (loads_.monotone && parts_ > 1) {
      widen(bounds_, loads_.heaviest, best::floor_div(loads_.total - loads_.heaviest, parts_ - 1));
    }
  }

  static void widen(interval<Sum>& sums, const Sum& sum) { widen(sums, sum, sum); }
  GRIDALG_SHARED static void widen(interval<Sum>& sums, const Sum& up_to, const Sum& down_to) {
    if (down_to < sums.low) sums.low = down_to;
    if (up_to > sums.high) sums.high = up_to;
  }

  [[nodiscard]] guillotine::harder failures_in(const interval<Sum>& sums) const {
    using guillotine::harder;
    if (!loads_.monotone || rules_.limits_aspect()) return harder::unknown;
    if (sums.high >= loads_.reach && !rules_.caps_size()) return harder::when_smaller;
    return sums.low <= 0 && !rules_.limits_size() ? harder::when_larger : harder::unknown;
  }

  bool find(const interval<Sum>& sums) {
    if (!past_guillotine_) return guillotine_.find(parts_, failures_in(sums), found_);
#ifndef GRIDALG_SMALL_BUNDLE
    if (suits_floorplans()) return floorplan_search(filter_, rules_, parts_, found_).find();
#endif
    return skyline_.find(found_);
  }

  // On a small grid, the walk is over before the plans are listed.
  [[nodiscard]] bool suits_floorplans() const {
    return loads_.monotone && parts_ <= index_t{most_floorplan_parts} &&
           rules_.units().rows * rules_.units().cols >= index_t{4} << parts_;
  }

  // Looks for a partition with such sums, and keeps it if it is the best yet.
  GRIDALG_SHARED bool probe(const interval<Sum>& sums) {
    if (!filter_.confine_to(sums) || !find(sums)) return false;
    found_sums_ = {loads_.reach, -loads_.reach};
    for (const rect& part : found_) {
      work_.spend(2 * steps_of<Sum>);
      widen(found_sums_, loads_.sum(part));
    }
    if (best_.empty() || cost(found_sums_) < cost(best_sums_)) {
      best_.swap(found_);
      best_sums_ = found_sums_;
      if (goal_ != objective::max_product) {
        work_.status.best = shown(best_sums_);
        work_.status.bound = shown(bounds_);
      }
    }
    return true;
  }

  [[nodiscard]] GRIDALG_SHARED double shown(const interval<Sum>& sums) const {
    return best::to_double(goal_ == objective::max_smallest ? sums.low : cost(sums), loads_.scale);
  }

  // Minimises the largest sum, or the negative of the smallest, within a range, while the other end
  // is held. Returns whether any probe succeeded; found_sums_ are then those of the last that did.
  // Every other failure is just below the best, since such a failure ends the search.
  GRIDALG_SHARED bool minimise(end moved, interval<Sum> range, const Sum& held) {
    bool reached = false;
    Sum stride = best::floor_div(best::floor_div(loads_.reach, parts_), first_stride_divisor);
#ifndef GRIDALG_SMALL_BUNDLE
    // A probe of the floorplans costs much the same at any width, and few beat the best so far.
    if (past_guillotine_ && suits_floorplans()) stride = loads_.reach;
#endif
    for (bool failed = false; range.low <= range.high;) {
      Sum trial = (std::min)(range.low + stride, range.high);
      if (reached) trial = failed ? range.high : best::floor_div(range.low + range.high, 2);
      failed =
          !probe(moved == end::largest ? interval<Sum>{held, trial} : interval<Sum>{-trial, held});
      if (failed) {
        range.low = trial + 1;
        stride = (std::min)(stride + stride + 1, loads_.reach);
      } else {
        reached = true;
        range.high = (moved == end::largest ? found_sums_.high : -found_sums_.low) - 1;
      }
    }
    return reached;
  }

  // Raises the smallest sum above `low`, among partitions with no sum above `high`.
  GRIDALG_SHARED void raise_smallest(const Sum& low, const Sum& high) {
    minimise(end::smallest, {-bounds_.low, -low - 1}, high);
  }

  // Walks up through the largest sums that can still win, with the best smallest sum for each.
  void narrow_spread() {
    for (Sum high = bounds_.high;; high += 1) {
      const Sum spread = cost(best_sums_) - 1;
      if (!minimise(end::largest, {high, bounds_.low + spread}, high - spread)) return;
      high = (std::max)(high, found_sums_.high);
      raise_smallest(high - cost(best_sums_), high);
    }
  }

  GRIDALG_SHARED void improve() {
    const Sum least = -loads_.reach;
    if ((best_.empty() && !probe({least, loads_.reach})) || parts_ == 1) return;
    if (goal_ == objective::min_largest) {
      minimise(end::largest, {bounds_.high, best_sums_.high - 1}, least);
    } else if (goal_ == objective::min_spread) {
      narrow_spread();
    } else if (goal_ == objective::max_smallest || !past_guillotine_) {
      raise_smallest(best_sums_.low, loads_.reach);
    }
  }

  void improve_guillotine_product() {
    const exact_factors<Sum> sums(loads_);
    guillotine_product(sums, loads_.log_tolerance(parts_), 16 * steps_of<Sum>, rules_, work_)
        .improve(best_);
  }

  void improve_product(bool guillotine_only) {
    skyline_product<Sum> search(loads_, filter_, guillotine_only, best_, work_);
    skyline_.walk().run(search, search);
  }

  const exact_loads<Sum>& loads_;
  const part_rules& rules_;
  index_t parts_;
  objective goal_;
  budget& work_;
  interval_filter<Sum> filter_;
  guillotine::guillotine_search guillotine_;
  skyline_search skyline_;
  bool past_guillotine_ = false;
  interval<Sum> bounds_{};  // the smallest and largest sums lie no further in
  metered_vector<rect> found_;
  metered_vector<rect>& best_;
  interval<Sum> found_sums_{};  // the smallest and the largest
  interval<Sum> best_sums_{};
};

}  // namespace gridalg::detail::partition::best
