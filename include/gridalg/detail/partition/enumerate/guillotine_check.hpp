// Whether a partition can be made by guillotine cuts. Any cut right across a guillotine partition
// leaves two guillotine partitions, so the check takes whatever cuts it finds and never backtracks.
#pragma once

#include <algorithm>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/partition/common/rules.hpp>
#include <span>

namespace gridalg::detail::cutting {

/// Whether `.cuts` makes a difference: a pinwheel has five parts, on three rows and three columns.
inline bool pinwheels_fit(shape units, part_count parts) {
  return units.rows >= 3 && units.cols >= 3 && (!parts.fixed() || parts.value() >= 5);
}

class guillotine_check {
 public:
  explicit guillotine_check(budget& work) : work_(work), parts_(work), groups_(work) {}

  bool operator()(std::span<const rect> parts) {
    parts_.assign(parts);
    groups_.assign(1, parts_);
    while (!groups_.empty()) {
      const std::span<rect> group = groups_.back();
      groups_.pop_back();
      work_.spend(4 * group.size());
      if (group.size() >= 5 && !cut(group, axis::rows) && !cut(group, axis::cols)) return false;
    }
    return true;
  }

 private:
  // Divides a group at every line that none of its parts crosses. Returns whether there was one.
  bool cut(std::span<rect> group, axis along) {
    std::sort(group.begin(), group.end(),
              [&](const rect& a, const rect& b) { return start(a, along) < start(b, along); });
    std::size_t first = 0;
    index_t reach = 0;
    for (std::size_t i = 0; i < group.size(); ++i) {
      if (i > 0 && start(group[i], along) == reach) {
        groups_.push_back(group.subspan(first, i - first));
        first = i;
      }
      reach = (std::max)(reach, start(group[i], along) + extent(group[i], along));
    }
    if (first > 0) groups_.push_back(group.subspan(first));
    return first > 0;
  }

  budget& work_;
  metered_vector<rect> parts_;
  metered_vector<std::span<rect>> groups_;
};

}  // namespace gridalg::detail::cutting
