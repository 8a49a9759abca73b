// Whether a partition can be made by guillotine cuts. Any cut right across a guillotine partition
// leaves two guillotine partitions, so the check takes whatever cuts it finds and never backtracks.
#pragma once

#include <algorithm>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/partition/common/merge_sort.hpp>
#include <gridalg/detail/partition/common/rules.hpp>
#include <gridalg/partition/part_count.hpp>
#include <span>

namespace gridalg::detail::partition::enumerate {

inline constexpr index_t parts_of_a_pinwheel = 5;

/// Whether `.cuts` makes a difference: a pinwheel needs three rows and three columns.
inline bool pinwheels_fit(shape units, part_count parts) {
  return units.rows >= 3 && units.cols >= 3 &&
         (!parts.fixed() || parts.value() >= parts_of_a_pinwheel);
}

class guillotine_check {
 public:
  explicit guillotine_check(budget& work) : parts_(work), scratch_(work), groups_(work) {}

  GRIDALG_SHARED bool operator()(std::span<const rect> parts) {
    parts_.assign(parts);
    if (scratch_.size() < parts.size() / 2) scratch_.resize(parts.size() / 2);
    groups_.clear();
    keep({0, static_cast<index_t>(parts.size()) - 1});
    while (!groups_.empty()) {
      const index_range group = groups_.back();
      groups_.pop_back();
      if (!cut(group, axis::rows) && !cut(group, axis::cols)) return false;
    }
    return true;
  }

 private:
  void keep(index_range group) {
    if (group.last - group.first + 1 >= parts_of_a_pinwheel) groups_.push_back(group);
  }

  // Divides a group at every line that none of its parts crosses. Returns whether there was one.
  GRIDALG_SHARED bool cut(index_range group, axis along) {
    rect* const parts = parts_.data();
    const auto count = static_cast<std::size_t>(group.last - group.first + 1);
    parts_.work().spend(4 * count);
    merge_sort(
        parts + group.first, count, [=](const rect& part) { return start(part, along); },
        scratch_.data(), parts_.work());
    index_t first = group.first;
    index_t reach = 0;
    for (index_t i = group.first; i <= group.last; ++i) {
      if (i > first && start(parts[i], along) == reach) {
        keep({first, i - 1});
        first = i;
      }
      reach = (std::max)(reach, start(parts[i], along) + extent(parts[i], along));
    }
    if (first > group.first) keep({first, group.last});
    return first > group.first;
  }

  metered_vector<rect> parts_;
  metered_vector<rect> scratch_;
  metered_vector<index_range> groups_;  // the runs of parts_ that are still to be cut
};

}  // namespace gridalg::detail::partition::enumerate
