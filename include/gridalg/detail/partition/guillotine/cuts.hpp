// What the exact guillotine searches share. A rectangle splits into j parts by a cut that leaves
// two sides, which split into i and j - i; a search decides each rectangle once for each j.
#pragma once

#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/partition/common/rules.hpp>
#include <gridalg/detail/state_table.hpp>

namespace gridalg::detail::partition::guillotine {

/// A rectangle to split into a number of parts.
struct subproblem {
  rect area;
  index_t parts;
};

struct guillotine_cut {
  axis along = axis::rows;
  index_t parts_before = 0;  ///< 0 for no cut
  index_t offset = 0;

  [[nodiscard]] subproblem side(const subproblem& whole, bool second) const {
    return {side_of(whole.area, along, offset, second),
            second ? whole.parts - parts_before : parts_before};
  }
};

/// The members of a range from its middle outwards.
inline index_t from_middle(index_range range, index_t index) {
  const index_t middle = range.first + (range.last - range.first) / 2;
  return index % 2 == 0 ? middle - index / 2 : middle + (index + 1) / 2;
}

/// Goes through the divisions of a subproblem: each axis and number of parts before the cut, the
/// most even first.
struct division {
  subproblem whole;
  guillotine_cut cut{};
  index_range offsets{1, 0};  ///< those that are left to this division
  index_t index = -1;

  [[nodiscard]] index_t parts_after() const { return whole.parts - cut.parts_before; }
  /// The side with fewer parts is the quicker to decide.
  [[nodiscard]] bool second_is_smaller() const { return parts_after() < cut.parts_before; }

  /// Returns false after the last.
  GRIDALG_SHARED bool next(const part_rules& rules) {
    const auto& [area, parts] = whole;
    const axis longer = area.rows > area.cols ? axis::rows : axis::cols;
    // The parts of a strip lie in a line, so its first cut may as well follow the first of them.
    const bool strip = rules.capacity(area, other(longer)) == 1;
    if (++index == (strip ? 1 : 2 * (parts - 1))) return false;
    cut = {index % 2 == 0 ? longer : other(longer),
           strip ? 1 : from_middle({1, parts - 1}, index / 2)};
    offsets = rules.offsets(area, cut.along, cut.parts_before, parts_after());
    return true;
  }
};

/// What a search asks about sums. It hides their type, so that the search is compiled once.
class cut_filter {
 public:
  /// Drops offsets that give a side too much or too little: all such, if the loads are monotone.
  virtual void narrow_offsets(division& cuts) const = 0;
  /// The first index from `tried` on whose offset, from the middle, gives both sides a fitting sum;
  /// or the number of offsets.
  [[nodiscard]] virtual index_t first_fit(const division& cuts, index_t tried) const = 0;

 protected:
  ~cut_filter() = default;
};

/// Numbers the subproblems, and keeps the cut that was chosen for each.
class cut_memo {
 public:
  /// With rules, only a rectangle's shape tells it from another, and not its place.
  explicit cut_memo(budget& work, const part_rules* by_shape = nullptr)
      : by_shape_(by_shape), subproblems_(work), chosen_(work), pending_(work) {}

  GRIDALG_SHARED state_table::entry look_up(const subproblem& wanted) {
    chosen_.work().spend(10);
    rect key = wanted.area;
    if (by_shape_ != nullptr) {
      key = by_shape_->in_cells(key);
      key.row = key.col = 0;
    }
    const state_table::entry found = subproblems_.insert({wanted.parts, &key, 1});
    if (found.is_new) chosen_.push_back({});
    return found;
  }

  guillotine_cut& operator[](std::size_t number) { return chosen_[number]; }

  void clear() {
    subproblems_.clear();
    chosen_.clear();
  }

  /// Follows the chosen cuts down to the parts, the first side first.
  GRIDALG_SHARED void collect(const subproblem& whole, metered_vector<rect>& parts) {
    parts.clear();
    pending_.push_back(whole);
    while (!pending_.empty()) {
      const subproblem next = pending_.back();
      pending_.pop_back();
      if (next.parts == 1) {
        parts.push_back(next.area);
      } else {
        const guillotine_cut& cut = chosen_[look_up(next).number];
        pending_.push_back(cut.side(next, true));
        pending_.push_back(cut.side(next, false));
      }
    }
  }

 private:
  const part_rules* by_shape_;
  state_table subproblems_;
  metered_vector<guillotine_cut> chosen_;
  metered_vector<subproblem> pending_;
};

}  // namespace gridalg::detail::partition::guillotine
