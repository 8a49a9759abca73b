// Finds a guillotine partition whose sums all lie in a window, or proves that there is none.
//
// A rectangle splits into j parts if some cut leaves two sides that split into i and j - i. Only
// cuts that give each side a sum which its parts can have are tried, and each rectangle is decided
// once for each j. When just one end of the window binds, a side that fails would also fail if it
// were larger (or smaller), so the cut is found by bisection.
#pragma once

#include <algorithm>
#include <array>
#include <gridalg/partition/exact_loads.hpp>
#include <gridalg/partition/state_table.hpp>
#include <gridalg/partition/sum_windows.hpp>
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
    if (*answer) collect(whole, found);
    return *answer;
  }

 private:
  struct task {
    rect area;
    index_t parts;
  };

  struct cut {
    axis along = axis::rows;
    index_t parts_before = 0;  // 0 for no cut
    index_t offset = 0;

    [[nodiscard]] task side(const task& whole, bool second) const {
      return {split(whole.area, along, offset)[second],
              second ? whole.parts - parts_before : parts_before};
    }
  };

  // A task that waits for the answer about one side of its cut.
  struct frame {
    task whole;
    std::size_t entry;  // in known_
    index_t divisions_tried = 0;
    cut trying{};
    index_range offsets{1, 0};  // of this division; without bisection, all of them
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

  // The members of a range from its middle outwards.
  static index_t from_middle(index_range range, index_t index) {
    const index_t middle = range.first + (range.last - range.first) / 2;
    return index % 2 == 0 ? middle - index / 2 : middle + (index + 1) / 2;
  }

  std::pair<std::size_t, bool> look_up(const task& wanted) {
    const auto [row, col, rows, cols] = wanted.area;
    return known_.insert(std::array{cell{row, col}, cell{rows, cols}}, wanted.parts);
  }

  // The answer if it is at hand; otherwise starts a frame for it.
  std::optional<bool> ask(const task& wanted) {
    if (!rules_.may_hold(wanted.area, wanted.parts)) return false;
    if (wanted.parts == 1) return true;
    const auto [entry, is_new] = look_up(wanted);
    if (!is_new) return known_[entry].parts_before != 0;
    frames_.push_back({wanted, entry});
    return std::nullopt;
  }

  // Gives a frame the answer that it waits for, if any. Returns an answer for the top frame.
  std::optional<bool> resume(frame& top, std::optional<bool> side_splits) {
    if (side_splits == true && !top.other_side_done) {
      top.other_side_done = true;
      top.on_second = !top.on_second;
      return ask(top.trying.side(top.whole, top.on_second));
    }
    if (side_splits == true) {
      known_[top.entry] = top.trying;
      frames_.pop_back();
      return true;
    }
    if (side_splits == false && harder_ != harder::unknown) {
      if (top.on_second == (harder_ == harder::when_larger)) {
        top.offsets.first = top.trying.offset + 1;
      } else {
        top.offsets.last = top.trying.offset - 1;
      }
      top.offsets_tried = 0;
    }
    if (!next_cut(top)) {
      frames_.pop_back();
      return false;
    }
    // The side with fewer parts is the quicker to fail.
    top.on_second = 2 * top.trying.parts_before > top.whole.parts;
    top.other_side_done = false;
    return ask(top.trying.side(top.whole, top.on_second));
  }

  bool next_cut(frame& top) {
    const Sum total = loads_.sum(top.whole.area);
    while (true) {
      work_.spend();
      if (top.offsets_tried > top.offsets.last - top.offsets.first) {
        if (!next_division(top, total)) return false;
        continue;
      }
      top.trying.offset = from_middle(top.offsets, top.offsets_tried++);
      if (loads_.monotone || window_before(top, total).holds(sum_before(top, top.trying.offset)))
        return true;
    }
  }

  // Moves to the next axis and number of parts before the cut, and finds its offsets.
  bool next_division(frame& top, const Sum& total) {
    const auto& [area, parts] = top.whole;
    const index_t index = top.divisions_tried++;
    const axis longer = area.rows > area.cols ? axis::rows : axis::cols;
    // The parts of a strip lie in a line, so its first cut may as well follow the first of them.
    const bool strip = rules_.capacity(area, other(longer)) == 1;
    if (index == (strip ? 1 : 2 * (parts - 1))) return false;
    cut& next = top.trying;
    next.along = index % 2 == 0 ? longer : other(longer);
    next.parts_before = strip ? 1 : from_middle({1, parts - 1}, index / 2);
    top.offsets = rules_.offsets(area, next.along, next.parts_before, parts - next.parts_before);
    top.offsets_tried = 0;
    if (loads_.monotone) {
      work_.spend(8);
      const sum_window<Sum> window = window_before(top, total);
      top.offsets =
          narrowed(top.offsets, window, [&](index_t offset) { return sum_before(top, offset); });
    }
    return true;
  }

  [[nodiscard]] sum_window<Sum> window_before(const frame& top, const Sum& total) const {
    return windows_.share(total, top.trying.parts_before,
                          top.whole.parts - top.trying.parts_before);
  }

  [[nodiscard]] Sum sum_before(const frame& top, index_t offset) const {
    return loads_.sum(split(top.whole.area, top.trying.along, offset)[0]);
  }

  void collect(const task& whole, metered_vector<rect>& found) {
    found.clear();
    metered_vector<task> pending(1, whole, work_);
    while (!pending.empty()) {
      const task next = pending.back();
      pending.pop_back();
      if (next.parts == 1) {
        found.push_back(next.area);
        continue;
      }
      const cut chosen = known_[look_up(next).first];
      pending.push_back(chosen.side(next, true));
      pending.push_back(chosen.side(next, false));
    }
  }

  const exact_loads<Sum>& loads_;
  const part_rules& rules_;
  budget& work_;
  harder harder_ = harder::unknown;
  group_windows<Sum> windows_;
  state_table<cut> known_;
  metered_vector<frame> frames_;
};

}  // namespace gridalg::detail::cutting
