// Finds a guillotine partition whose sums all lie in a window, or proves that there is none.
//
// Only cuts that give each side a sum which its parts can have are tried. When just one end of the
// window binds, a side that fails would also fail if it were larger (or smaller), so the cut is
// found by bisection.
#pragma once

#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/partition/best/guillotine_cuts.hpp>
#include <gridalg/detail/partition/best/sum_windows.hpp>
#include <gridalg/detail/partition/common/exact_loads.hpp>
#include <optional>

namespace gridalg::detail::cutting {

template <class Sum>
class guillotine_search {
 public:
  guillotine_search(const exact_loads<Sum>& loads, const part_rules& rules, budget& work)
      : loads_(loads), rules_(rules), work_(work), windows_(work), known_(work), frames_(work) {}

  /// If it returns true, `found` holds the parts, in no order.
  bool find(const sum_window<Sum>& window, index_t parts, metered_vector<rect>& found) {
    const task whole{rules_.whole(), parts};
    windows_.assign(window, parts, loads_.reach);
    if (!windows_[parts].holds(loads_.sum(whole.area))) return false;
    harder_ = direction_of(window);
    known_.clear();
    std::optional<bool> answer = ask(whole);
    while (!frames_.empty()) answer = resume(frames_.back(), answer);
    if (*answer) known_.collect(whole, found);
    return *answer;
  }

 private:
  // A task that waits for the answer about one side of its cut.
  struct frame : division_cursor {
    std::size_t entry;  // in known_
    sum_window<Sum> window_before{};
    index_t offsets_tried = 0;
    bool on_second = false;
    bool other_side_done = false;
  };

  enum class harder { unknown, when_larger, when_smaller };

  [[nodiscard]] harder direction_of(const sum_window<Sum>& window) const {
    if (!loads_.monotone || rules_.limits_aspect()) return harder::unknown;
    if (window.high >= loads_.reach) return harder::when_smaller;
    return window.low <= 0 && !rules_.limits_size() ? harder::when_larger : harder::unknown;
  }

  // The answer if it is at hand; otherwise starts a frame for it.
  std::optional<bool> ask(const task& wanted) {
    if (!rules_.may_hold(wanted.area, wanted.parts)) return false;
    if (wanted.parts == 1) return true;
    const auto [entry, is_new] = known_.look_up(wanted);
    if (!is_new) return known_[entry].parts_before != 0;
    frames_.push_back({{wanted}, entry});
    return std::nullopt;
  }

  // Gives a frame the answer that it waits for, if any. Returns an answer for the top frame.
  std::optional<bool> resume(frame& top, std::optional<bool> side_splits) {
    if (side_splits == true && !top.other_side_done) {
      top.other_side_done = true;
      top.on_second = !top.on_second;
      return ask(top.cut.side(top.whole, top.on_second));
    }
    if (side_splits == true) {
      known_[top.entry] = top.cut;
      frames_.pop_back();
      return true;
    }
    if (side_splits == false && harder_ != harder::unknown) {
      if (top.on_second == (harder_ == harder::when_larger)) {
        top.offsets.first = top.cut.offset + 1;
      } else {
        top.offsets.last = top.cut.offset - 1;
      }
      top.offsets_tried = 0;
    }
    if (!next_cut(top)) {
      frames_.pop_back();
      return false;
    }
    // The side with fewer parts is the quicker to fail.
    top.on_second = 2 * top.cut.parts_before > top.whole.parts;
    top.other_side_done = false;
    return ask(top.cut.side(top.whole, top.on_second));
  }

  bool next_cut(frame& top) {
    const auto& [area, parts] = top.whole;
    while (true) {
      work_.spend(4);
      if (top.offsets_tried <= top.offsets.last - top.offsets.first) {
        top.cut.offset = from_middle(top.offsets, top.offsets_tried++);
        if (top.window_before.holds(loads_.along(area, top.cut.along)(top.cut.offset))) return true;
      } else if (top.next(rules_)) {
        top.offsets_tried = 0;
        top.window_before =
            windows_.share(loads_.sum(area), top.cut.parts_before, parts - top.cut.parts_before);
        if (loads_.monotone)
          top.offsets = narrowed(top.offsets, top.window_before, loads_.along(area, top.cut.along));
      } else {
        return false;
      }
    }
  }

  const exact_loads<Sum>& loads_;
  const part_rules& rules_;
  budget& work_;
  harder harder_ = harder::unknown;
  group_windows<Sum> windows_;
  task_table<task_cut> known_;
  metered_vector<frame> frames_;
};

}  // namespace gridalg::detail::cutting
