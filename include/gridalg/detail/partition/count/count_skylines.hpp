// Counts partitions under any rules, by the skyline walk: the ways to finish a skyline are counted
// once, and added again whenever it is reached again.
#pragma once

#include <cstdint>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/numeric/natural.hpp>
#include <gridalg/detail/partition/common/state_table.hpp>
#include <gridalg/detail/partition/enumerate/skyline_walk.hpp>

namespace gridalg::detail::cutting {

class skyline_counter : public open_guide {
 public:
  skyline_counter(part_count parts, budget& work)
      : parts_(parts), work_(work), known_(work), open_(1, unfinished{}, work) {}

  natural run(const part_rules& rules) {
    skyline_walk(rules, parts_, work_).run(*this);
    return open_.back().total();
  }

  bool enter(std::span<const cell> skyline, std::size_t placed) {
    const index_t parts_after =
        parts_.fixed() ? parts_.value() - static_cast<index_t>(placed) : highest<index_t>;
    if (!worth_remembering(placed, parts_after)) {
      ++open_.back().passing;
      return true;
    }
    const auto [entry, is_new] = known_.insert(skyline, parts_after);
    if (is_new) {
      open_.push_back({entry});
      ++work_.status.states;
    } else {
      open_.back().from_others += known_[entry];
    }
    return is_new;
  }

  void leave() {
    if (open_.back().passing-- > 0) return;
    natural& count = known_[open_.back().entry] = open_.back().total();
    known_.charge(count.heap_bytes());
    open_.pop_back();
    open_.back().from_others += count;
  }

  bool complete(std::span<const rect> /*parts*/) {
    ++open_.back().completed;
    return true;
  }

 private:
  // A skyline whose count is to be remembered.
  struct unfinished {
    std::size_t entry = 0;
    index_t passing = 0;  // the skylines entered since, which are not
    std::uint64_t completed = 0;
    natural from_others{};

    [[nodiscard]] natural total() const { return natural(completed) += from_others; }
  };

  part_count parts_;
  budget& work_;
  state_table<natural> known_;
  metered_vector<unfinished> open_;
};

}  // namespace gridalg::detail::cutting
