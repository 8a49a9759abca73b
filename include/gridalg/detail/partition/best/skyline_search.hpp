// Finds any partition whose sums all lie in an interval, or proves that there is none. The first
// ends the walk, so a skyline that is reached again has failed before.
#pragma once

#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/partition/enumerate/skyline_walk.hpp>
#include <gridalg/detail/state_table.hpp>
#include <span>

namespace gridalg::detail::partition::best {

class skyline_search final : public enumerate::skyline_guide {
 public:
  GRIDALG_SHARED skyline_search(enumerate::part_filter& filter, const part_rules& rules,
                                index_t parts, budget& work)
      : filter_(filter), parts_(parts), work_(work), walk_(rules, parts, work), failed_(work) {}

  GRIDALG_SHARED ~skyline_search() = default;

  /// If it returns true, `found` holds the parts.
  bool find(metered_vector<rect>& found) {
    failed_.clear();
    found_ = &found;
    return !walk_.run(filter_, *this);
  }

  /// For another guide, between two searches.
  enumerate::skyline_walk& walk() { return walk_; }

  bool enter(std::span<const cell> segments, std::size_t placed) override {
    const index_t parts_after = parts_ - static_cast<index_t>(placed);
    if (!enumerate::worth_remembering(placed, parts_after)) return true;
    if (enumerate::is_full(failed_.bytes(), work_)) failed_.clear();
    return enumerate::remember(failed_, segments, parts_after, work_).is_new;
  }

  bool complete(std::span<const rect> parts) override {
    found_->assign(parts);
    return false;
  }

 private:
  enumerate::part_filter& filter_;
  index_t parts_;
  budget& work_;
  enumerate::skyline_walk walk_;
  state_table failed_;
  metered_vector<rect>* found_ = nullptr;
};

}  // namespace gridalg::detail::partition::best
