// Confines the sum of every part to an interval, which is what the exact searches are asked to
// meet. A group of j parts must then sum to within j times the interval, and leave such a sum to
// the other parts.
#pragma once

#include <algorithm>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/partition/best/exact_loads.hpp>
#include <gridalg/detail/partition/best/floorplan_search.hpp>
#include <gridalg/detail/partition/enumerate/skyline_walk.hpp>
#include <gridalg/detail/partition/guillotine/cuts.hpp>

namespace gridalg::detail::partition::best {

/// The sums from `low` to `high`.
template <class Sum>
struct interval {
  Sum low;
  Sum high;

  [[nodiscard]] bool holds(const Sum& sum) const { return low <= sum && sum <= high; }
};

template <class Sum>
class interval_filter final : public enumerate::part_filter,
                              public guillotine::cut_filter,
                              public block_filter {
 public:
  interval_filter(const exact_loads<Sum>& loads, index_t parts, budget& work)
      : loads_(loads),
        parts_(parts),
        work_(work),
        group_ends_(2 * static_cast<std::size_t>(parts) + 2, work),
        rest_(static_cast<std::size_t>(parts), work) {
    rest_[0] = loads.total;
  }

  /// Its ends must be within 2 * reach + 2 of zero. During a search it may only shrink. Returns
  /// whether the parts can still have the total.
  GRIDALG_SHARED bool confine_to(const interval<Sum>& each) {
    const Sum most = loads_.reach + 1;
    Sum* ends = group_ends_.data();
    for (index_t i = 2; i < 2 * parts_ + 2; ++i) {
      work_.spend(steps_of<Sum>);
      const Sum sum = ends[i - 2] + (i % 2 == 0 ? each.low : each.high);
      ends[i] = sum > most ? most : (std::max)(sum, -most);
    }
    return share(loads_.total, parts_, 0).holds(loads_.total);
  }

  void narrow_offsets(guillotine::division& cuts) const override {
    if (loads_.monotone)
      cuts.offsets = narrowed(cuts.offsets, first_side(cuts), cuts.whole.area, cuts.cut.along);
  }

  [[nodiscard]] index_t first_fit(const guillotine::division& cuts, index_t tried) const override {
    const interval<Sum> wanted = first_side(cuts);
    const prefix_sums<Sum> sum_to(loads_.table, cuts.whole.area, cuts.cut.along);
    for (; tried <= cuts.offsets.last - cuts.offsets.first; ++tried) {
      work_.spend(2 * steps_of<Sum>);
      if (wanted.holds(sum_to(guillotine::from_middle(cuts.offsets, tried)))) break;
    }
    return tried;
  }

  void narrow(enumerate::part_choices& choices, std::size_t index) override {
    if (!loads_.monotone) return;
    auto& [corner, rows, cols] = choices;
    const interval<Sum> wanted = for_part(index);
    if (rows.first == rows.last) {
      cols = narrowed(cols, wanted, {corner.row, corner.col, rows.first, 0}, axis::cols);
    } else {
      rows.first =
          first_above(rows, wanted.low - 1, {corner.row, corner.col, 0, cols.last}, axis::rows);
      rows.last =
          first_above(rows, wanted.high, {corner.row, corner.col, 0, cols.first}, axis::rows) - 1;
    }
  }

  bool admits(const rect& part, std::size_t index) override {
    const Sum sum = loads_.sum(part);
    rest_[index + 1] = rest_[index] - sum;
    return for_part(index).holds(sum);
  }

  [[nodiscard]] bool is_too_heavy(const rect& block, index_t parts) const override {
    return loads_.sum(block) > share(loads_.total, parts, parts_ - parts).high;
  }

  [[nodiscard]] bool is_too_light(const rect& block, index_t parts) const override {
    return loads_.sum(block) < share(loads_.total, parts, parts_ - parts).low;
  }

  /// The sum of a part that was admitted, or of the last.
  [[nodiscard]] Sum sum_of_part(std::size_t index) const {
    return index + 1 < rest_.size() ? rest_[index] - rest_[index + 1] : rest_[index];
  }

 private:
  // What a group of `parts` can sum to, if with `others` more parts it sums to `total`.
  [[nodiscard]] interval<Sum> share(const Sum& total, index_t parts, index_t others) const {
    const Sum* own = group_ends_.data() + 2 * parts;
    const Sum* other = group_ends_.data() + 2 * others;
    return {(std::max)(own[0], total - other[1]), (std::min)(own[1], total - other[0])};
  }

  [[nodiscard]] GRIDALG_SHARED interval<Sum> first_side(const guillotine::division& cuts) const {
    return share(loads_.sum(cuts.whole.area), cuts.cut.parts_before, cuts.parts_after());
  }

  [[nodiscard]] interval<Sum> for_part(std::size_t index) const {
    return share(rest_[index], 1, parts_ - 1 - static_cast<index_t>(index));
  }

  // The first of these extents along an axis with which an area's sum is above a bound.
  [[nodiscard]] GRIDALG_SHARED index_t first_above(index_range extents, Sum bound, const rect& area,
                                                   axis along) const {
    best::spend_if_wide<Sum>(work_);
    const prefix_sums<Sum> sum_to(loads_.table, area, along);
    return first_where(extents, [&](index_t extent) { return sum_to(extent) > bound; });
  }

  [[nodiscard]] GRIDALG_SHARED index_range narrowed(index_range extents,
                                                    const interval<Sum>& wanted, const rect& area,
                                                    axis along) const {
    best::spend_if_wide<Sum>(work_);
    const prefix_sums<Sum> sum_to(loads_.table, area, along);
    extents.last =
        first_where(extents, [&](index_t extent) { return sum_to(extent) > wanted.high; }) - 1;
    if (extents.empty() || sum_to(extents.last) < wanted.low) return {1, 0};
    return {first_above(extents, wanted.low - 1, area, along), extents.last};
  }

  const exact_loads<Sum>& loads_;
  index_t parts_;
  budget& work_;
  metered_vector<Sum> group_ends_;  // at 2j and 2j + 1, the least and the most that j parts sum to
  metered_vector<Sum> rest_;        // the sum of each part of the walk and of those after it
};

}  // namespace gridalg::detail::partition::best
