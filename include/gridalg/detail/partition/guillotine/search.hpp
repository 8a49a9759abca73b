// Finds a guillotine partition whose sums all lie in an interval, or proves that there is none.
//
// Only cuts that give each side a sum which its parts can have are tried. When just one end of the
// interval binds, a side that fails would also fail if it were larger (or smaller), so the cut is
// found by bisection.
#pragma once

#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/partition/guillotine/cuts.hpp>

namespace gridalg::detail::partition::guillotine {

/// Which rectangles fail if one does.
enum class harder { unknown, when_larger, when_smaller };

class guillotine_search {
 public:
  /// With no filter, any sums will do.
  guillotine_search(const cut_filter* filter, bool monotone, const part_rules& rules, budget& work)
      : filter_(filter),
        monotone_(monotone),
        rules_(rules),
        work_(work),
        known_(work, filter == nullptr ? &rules : nullptr),
        frames_(work) {}

  GRIDALG_SHARED ~guillotine_search() = default;

  /// If it returns true, `found` holds the parts.
  GRIDALG_SHARED bool find(index_t parts, harder failures, metered_vector<rect>& found) {
    const subproblem whole{rules_.whole(), parts};
    harder_ = failures;
    known_.clear();
    answer last = ask(whole);
    while (!frames_.empty()) last = resume(frames_.back(), last);
    if (last == answer::splits) known_.collect(whole, found);
    return last == answer::splits;
  }

 private:
  enum class answer { pending, splits, fails };

  // A subproblem that waits for the answer about one side of its cut.
  struct frame : division {
    std::size_t number;  // in known_
    index_t offsets_tried = 0;
    bool on_second = false;
    bool other_side_done = false;
  };

  // The answer if it is at hand; otherwise starts a frame for it.
  GRIDALG_SHARED answer ask(const subproblem& wanted) {
    if (!rules_.may_hold(wanted.area, wanted.parts)) return answer::fails;
    if (wanted.parts == 1) return answer::splits;
    const auto [number, is_new] = known_.look_up(wanted);
    if (!is_new) return known_[number].parts_before != 0 ? answer::splits : answer::fails;
    frames_.push_back({{wanted}, number});
    return answer::pending;
  }

  // Gives the top frame the answer that it waits for, and returns one for the frame then on top.
  answer resume(frame& top, answer side) {
    work_.spend();
    if (side == answer::splits && top.other_side_done) {
      known_[top.number] = top.cut;
      frames_.pop_back();
      return answer::splits;
    }
    if (side == answer::fails && harder_ != harder::unknown) bisect(top);
    top.other_side_done = side == answer::splits;
    if (!top.other_side_done && !next_cut(top)) {
      frames_.pop_back();
      return answer::fails;
    }
    top.on_second = top.other_side_done ? !top.on_second : top.second_is_smaller();
    return ask(top.cut.side(top.whole, top.on_second));
  }

  // Drops the offsets that would make the side that has failed still harder.
  void bisect(frame& top) const {
    if (top.on_second == (harder_ == harder::when_larger)) {
      top.offsets.first = top.cut.offset + 1;
    } else {
      top.offsets.last = top.cut.offset - 1;
    }
    top.offsets_tried = 0;
  }

  bool next_cut(frame& top) {
    while (true) {
      work_.spend(4);
      if (!monotone_ && !top.offsets.empty())
        top.offsets_tried = filter_->first_fit(top, top.offsets_tried);
      if (top.offsets_tried <= top.offsets.last - top.offsets.first) break;
      if (!top.next(rules_)) return false;
      top.offsets_tried = 0;
      if (filter_ != nullptr) filter_->narrow_offsets(top);
    }
    top.cut.offset = from_middle(top.offsets, top.offsets_tried++);
    return true;
  }

  const cut_filter* filter_;
  bool monotone_;
  const part_rules& rules_;
  budget& work_;
  harder harder_ = harder::unknown;
  cut_memo known_;
  metered_vector<frame> frames_;
};

}  // namespace gridalg::detail::partition::guillotine
