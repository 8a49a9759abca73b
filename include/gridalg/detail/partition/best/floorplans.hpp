// The ways in which a few rectangles can border on one another, whatever their sizes: mosaic
// floorplans, which the Baxter numbers count.
//
// A wall is a whole straight cut. Each plan comes just once from a smaller one, by a new part at
// the bottom right corner that pushes in the last few parts of the right side or of the bottom.
// Wall t comes with part t, so with each wall at its own number the plan is a drawing on a k x k
// grid, in which any parts that make a rectangle are consecutive.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <gridalg/grid/geometry.hpp>

namespace gridalg::detail::partition::best {

inline constexpr std::size_t most_floorplan_parts = 10;

/// Parts that make a rectangle. Its walls are by axis; 0 and k are the edges of the grid.
struct block {
  std::array<std::size_t, 2> first;
  std::array<std::size_t, 2> last;
  index_t parts = 1;

  [[nodiscard]] std::size_t area() const { return (last[0] - first[0]) * (last[1] - first[1]); }
};

class floorplan {
 public:
  explicit floorplan(std::size_t parts) : total_(parts) { parts_[0] = {{0, 0}, {parts, parts}}; }

  /// Calls visit(plan) for each plan of all the parts that grows from this one, until it returns
  /// true.
  template <class Visit>
  bool find(Visit& visit) const {
    if (laid_ == total_) return visit(*this);
    for (const std::size_t along : {0U, 1U}) {
      for (std::size_t pushed = 0; pushed < laid_; ++pushed) {
        if (parts_[pushed].last[along] == total_ &&
            grown(along, parts_[pushed].first[1 - along]).find(visit))
          return true;
      }
    }
    return false;
  }

  /// Writes the parts and then the larger blocks, the whole last, and returns their end. If each of
  /// the latter is two blocks, the plan is guillotine, and it returns the start.
  block* blocks_unless_guillotine(block* blocks) const {
    std::array<std::array<bool, most_floorplan_parts + 1>, most_floorplan_parts + 1> is_block{};
    std::array<block, most_floorplan_parts> boxes = parts_;
    std::array<std::size_t, most_floorplan_parts> areas{};
    block* end = blocks;
    bool guillotine = true;
    for (std::size_t count = 1; count <= total_; ++count) {
      for (std::size_t from = 0, to = count; to <= total_; ++from, ++to) {
        block& box = boxes[from];
        const block& added = parts_[to - 1];
        for (const std::size_t along : {0U, 1U}) {
          box.first[along] = (std::min)(box.first[along], added.first[along]);
          box.last[along] = (std::max)(box.last[along], added.last[along]);
        }
        areas[from] += added.area();
        if (areas[from] != box.area()) continue;
        is_block[from][to] = true;
        *end++ = {box.first, box.last, static_cast<index_t>(count)};
        bool splits = count == 1;
        for (std::size_t cut = from + 1; cut < to; ++cut)
          splits = splits || (is_block[from][cut] && is_block[cut][to]);
        guillotine = guillotine && splits;
      }
    }
    return guillotine ? blocks : end;
  }

 private:
  // The new part reaches from the wall `from` of the other axis to the corner.
  [[nodiscard]] floorplan grown(std::size_t along, std::size_t from) const {
    floorplan next = *this;
    for (std::size_t i = 0; i < laid_; ++i) {
      block& part = next.parts_[i];
      if (part.last[along] == total_ && part.first[1 - along] >= from) part.last[along] = laid_;
    }
    block& added = next.parts_[next.laid_++] = {{from, from}, {total_, total_}};
    added.first[along] = laid_;
    return next;
  }

  std::array<block, most_floorplan_parts> parts_{};
  std::size_t laid_ = 1;
  std::size_t total_;
};

}  // namespace gridalg::detail::partition::best
