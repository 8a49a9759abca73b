// What the exact guillotine searches share. A rectangle splits into j parts by a cut that leaves
// two sides, which split into i and j - i; a search decides each rectangle once for each j.
#pragma once

#include <array>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/partition/common/rules.hpp>
#include <gridalg/detail/partition/common/state_table.hpp>

namespace gridalg::detail::cutting {

/// A rectangle to split into a number of parts.
struct task {
  rect area;
  index_t parts;
};

struct task_cut {
  axis along = axis::rows;
  index_t parts_before = 0;  ///< 0 for no cut
  index_t offset = 0;

  [[nodiscard]] task side(const task& whole, bool second) const {
    return {split(whole.area, along, offset)[second],
            second ? whole.parts - parts_before : parts_before};
  }
};

/// The members of a range from its middle outwards.
inline index_t from_middle(index_range range, index_t index) {
  const index_t middle = range.first + (range.last - range.first) / 2;
  return index % 2 == 0 ? middle - index / 2 : middle + (index + 1) / 2;
}

/// Goes through each axis and number of parts before the cut, the most even first.
struct division_cursor {
  task whole;
  task_cut cut{};
  index_range offsets{1, 0};  ///< those that the rules leave to this division
  index_t index = -1;

  /// Returns false after the last.
  bool next(const part_rules& rules) {
    const auto& [area, parts] = whole;
    const axis longer = area.rows > area.cols ? axis::rows : axis::cols;
    // The parts of a strip lie in a line, so its first cut may as well follow the first of them.
    const bool strip = rules.capacity(area, other(longer)) == 1;
    if (++index == (strip ? 1 : 2 * (parts - 1))) return false;
    cut = {index % 2 == 0 ? longer : other(longer),
           strip ? 1 : from_middle({1, parts - 1}, index / 2)};
    offsets = rules.offsets(area, cut.along, cut.parts_before, parts - cut.parts_before);
    return true;
  }
};

/// What is known of each task. A Value is a task_cut, the chosen one, and perhaps more.
template <class Value>
class task_table : public state_table<Value> {
 public:
  using state_table<Value>::state_table;

  std::pair<std::size_t, bool> look_up(const task& wanted) {
    const auto [row, col, rows, cols] = wanted.area;
    return this->insert(std::array{cell{row, col}, cell{rows, cols}}, wanted.parts);
  }

  /// Follows the chosen cuts down to the parts.
  void collect(const task& whole, metered_vector<rect>& parts) {
    parts.clear();
    metered_vector<task> pending(1, whole, parts.work());
    while (!pending.empty()) {
      const task next = pending.back();
      pending.pop_back();
      if (next.parts == 1) {
        parts.push_back(next.area);
      } else {
        const task_cut& chosen = (*this)[look_up(next).first];
        pending.push_back(chosen.side(next, true));
        pending.push_back(chosen.side(next, false));
      }
    }
  }
};

}  // namespace gridalg::detail::cutting
