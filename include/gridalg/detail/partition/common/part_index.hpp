// Finds the rectangles that meet a given one: a tree of bounding boxes, in which each box's
// rectangles are halved by their centres.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/partition/common/pacer.hpp>
#include <span>
#include <utility>

namespace gridalg::detail::partition {

class part_index {
 public:
  /// Takes O(k log k) time. Empty rectangles are left out.
  GRIDALG_SHARED part_index(std::span<const rect> parts, budget& work) : nodes_(work) {
    metered_vector<centre> centres(work);
    centres.reserve(parts.size());
    for (std::size_t i = 0; i < parts.size(); ++i) {
      const auto [row, col, rows, cols] = parts[i];
      if (has_cells(parts[i])) centres.push_back({{row + rows / 2, col + cols / 2}, i});
    }
    nodes_.reserve(2 * centres.size());
    pacer pace(work, cost_of_a_centre);
    if (!centres.empty()) add(centres.begin(), centres.end(), parts, pace);
  }

  /// Calls visit(its index) for each that shares a cell with the area, in a fixed order. The area
  /// must not be empty.
  template <class Visit>
  void for_each_meeting(const rect& area, Visit visit) const {
    const cell end{area.row + area.rows, area.col + area.cols};
    for (const node* at = nodes_.begin(); at != nodes_.end();) {
      const bool meets = at->first.row < end.row && area.row < at->end.row &&
                         at->first.col < end.col && area.col < at->end.col;
      if (meets && at->size == 1) visit(at->part);
      at += meets ? 1 : at->size;
    }
  }

 private:
  static constexpr index_t cost_of_a_centre = 16;

  struct centre {
    cell where;
    std::size_t part;
  };

  // A node is followed by the others of its subtree, which has `size` in all.
  struct node {
    cell first;
    cell end;
    std::size_t size;
    std::size_t part;
  };

  static void widen(node& box, cell first, cell end) {
    box.first = {(std::min)(box.first.row, first.row), (std::min)(box.first.col, first.col)};
    box.end = {(std::max)(box.end.row, end.row), (std::max)(box.end.col, end.col)};
  }

  const node& add(centre* first, centre* end, std::span<const rect> parts, pacer& pace) {
    pace.tick(end - first);
    const auto [row, col, rows, cols] = parts[first->part];
    node& box = nodes_.push_back({{row, col},
                                  {row + rows, col + cols},
                                  static_cast<std::size_t>(2 * (end - first) - 1),
                                  first->part});
    if (box.size == 1) return box;
    node spread{first->where, first->where, 0, 0};
    for (const centre* each = first; each != end; ++each) widen(spread, each->where, each->where);
    const auto along = spread.end.row - spread.first.row > spread.end.col - spread.first.col
                           ? &cell::row
                           : &cell::col;
    centre* const middle = first + (end - first) / 2;
    std::nth_element(first, middle, end, [along](const centre& a, const centre& b) {
      return std::pair(a.where.*along, a.part) < std::pair(b.where.*along, b.part);
    });
    for (const node& half : {add(first, middle, parts, pace), add(middle, end, parts, pace)})
      widen(box, half.first, half.end);
    return box;
  }

  metered_vector<node> nodes_;
};

}  // namespace gridalg::detail::partition
