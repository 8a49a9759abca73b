// Counts partitions under any rules, by the skyline walk with a memo: the ways to finish a skyline
// are counted once, and added again whenever it is reached again.
#pragma once

#include <cstdint>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/numeric/natural.hpp>
#include <gridalg/detail/partition/enumerate/skyline_walk.hpp>
#include <gridalg/detail/state_table.hpp>
#include <span>

namespace gridalg::detail::partition::count {

class skyline_counter final : public enumerate::skyline_guide {
 public:
  /// The count must be zero. During the walk it is that of the last unfinished skyline.
  skyline_counter(part_count parts, natural& count, budget& work)
      : parts_(parts), count_(count), work_(work), skylines_(work), counts_(work), open_(work) {}

  void run(const part_rules& rules) {
    open_.push_back({});
    enumerate::skyline_walk(rules, parts_, work_).run(*this);
    count_ += view_of(&open_.back().completed, 1);
  }

  bool enter(std::span<const cell> segments, std::size_t placed) override {
    const index_t parts_after =
        parts_.fixed() ? parts_.value() - static_cast<index_t>(placed) : highest<index_t>;
    if (!enumerate::worth_remembering(placed, parts_after)) {
      ++open_.back().passing;
      return true;
    }
    const auto [number, is_new] = enumerate::remember(skylines_, segments, parts_after, work_);
    if (is_new) {
      counts_.set(open_.back().entry, count_);
      count_.clear();
      open_.push_back({number + 1});
      ++work_.status.states;
    } else {
      count_ += counts_[number + 1];
    }
    return is_new;
  }

  void leave() override {
    if (open_.back().passing-- > 0) return;
    count_ += view_of(&open_.back().completed, 1);
    counts_.set(open_.back().entry, count_);
    open_.pop_back();
    count_ += counts_[open_.back().entry];
  }

  bool complete(std::span<const rect> /*parts*/) override {
    ++open_.back().completed;
    return true;
  }

 private:
  // A skyline whose count is to be remembered.
  struct unfinished {
    std::size_t entry = 0;        // in counts_
    index_t passing = 0;          // the skylines entered since, which are not
    std::uint64_t completed = 0;  // the partitions that are not in its count yet
  };

  part_count parts_;
  natural& count_;
  budget& work_;
  state_table skylines_;
  natural_list counts_;  // the whole grid's, and then by the number of a skyline
  metered_vector<unfinished> open_;
};

}  // namespace gridalg::detail::partition::count
