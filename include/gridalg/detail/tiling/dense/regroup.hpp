// From the results of half a row to the layout for the other half.
//
// A result's mask is the next far part and the seam. The results of one program with one seam make
// a block, whose local parts are that seam beside each of the program's old far parts. Blocks that
// share a far part join in a group.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/dense/layout.hpp>
#include <gridalg/detail/tiling/dense/program.hpp>

namespace gridalg::detail::tiling::dense {

/// The bits of a mask, and what they belong to.
struct keyed {
  word key;
  std::uint32_t first;
  std::uint32_t second;
};

/// A stable merge sort that starts from the ascending runs, of which these lists have few.
GRIDALG_SHARED inline void sort_by_key(metered_vector<keyed>& items, metered_vector<keyed>& spare) {
  const auto before = [](const keyed& a, const keyed& b) { return a.key < b.key; };
  spare.resize(items.size());
  for (;; items.swap(spare)) {
    items.work().spend(items.size());
    keyed* out = spare.begin();
    for (keyed* first = items.begin(); first != items.end();) {
      keyed* const middle = std::is_sorted_until(first, items.end(), before);
      if (first == items.begin() && middle == items.end()) return;
      keyed* const last = std::is_sorted_until(middle, items.end(), before);
      out = std::merge(first, middle, middle, last, out, before);
      first = last;
    }
    if (items.empty()) return;
  }
}

class regrouping {
 public:
  explicit regrouping(budget& work) : blocks_(work), results_(work), items_(work), spare_(work) {}

  void start() {
    blocks_.clear();
    results_.clear();
  }

  /// Takes a program's results, whose weights are their slots.
  GRIDALG_SHARED void add(std::size_t program, const sweep::weighted_run<recorder::weight>& results,
                          word far_bits) {
    items_.resize(results.size);
    for (std::uint32_t i = 0; i < results.size; ++i)
      items_[i] = {*results.mask(i) & ~far_bits, i, 0};
    sort_by_key(items_, spare_);
    for (const keyed& item : items_) {
      const auto number = static_cast<std::uint32_t>(blocks_.size());
      if (&item == items_.begin() || item.key != blocks_.back().seam)
        blocks_.push_back({item.key, program, number});
      results_.push_back({*results.mask(item.first) & far_bits, blocks_.back().leader,
                          static_cast<slot>(results.weight(item.first))});
    }
  }

  /// Lays out the results, and tells each program where to write. The old far parts have moved on
  /// by so many cells.
  GRIDALG_SHARED void finish(const layout& before, index_t cells, program* programs,
                             layout& after) {
    sort_by_key(results_, spare_);
    for (std::size_t i = 1; i < results_.size(); ++i) {
      if (results_[i].key == results_[i - 1].key)
        blocks_[leader_of(results_[i].first)].leader = leader_of(results_[i - 1].first);
    }
    number_far_parts(before, after);
    for (const block& each : blocks_) {
      const layout::group& from = before.groups[each.program];
      const layout::group& to = after.groups[each.group];
      word* const local = &after.local_parts[to.first_local + each.first_tile * tile_side];
      for (std::size_t i = 0; i < from.strips * tile_side; ++i) {
        const word part = before.far_parts[from.first_far + i];
        local[i] = part == padding ? padding : part << cells | each.seam;
      }
      program& writer = programs[each.program];
      blocks_.work().spend((from.strips + to.strips) * tile_side);
      for (std::size_t strip = 0; strip < to.strips; ++strip)
        writer.targets.push_back(to.first_tile + strip * to.depth + each.first_tile);
    }
    place_results(programs, after);
  }

 private:
  static constexpr std::size_t none = highest<std::size_t>;

  struct block {
    word seam;
    std::size_t program;
    std::uint32_t leader;  // another block of its group, or itself: a union-find forest
    std::size_t group = none;
    std::size_t first_tile = 0;    // within each strip of that group
    std::size_t first_result = 0;  // among its program's
  };

  std::uint32_t leader_of(std::uint32_t number) {
    while (blocks_[number].leader != number)
      number = blocks_[number].leader = blocks_[blocks_[number].leader].leader;
    return number;
  }

  /// Numbers the groups by their least far parts, so that like sets of states lie alike.
  void number_far_parts(const layout& before, layout& after) {
    for (const keyed& result : results_) {
      std::size_t& group = blocks_[leader_of(result.first)].group;
      if (group == none) {
        group = after.groups.size();
        after.groups.push_back({});
      }
      blocks_[result.first].group = group;
      if (is_first_with_its_key(result)) ++after.groups[group].strips;
    }
    for (block& each : blocks_) {
      std::size_t& depth = after.groups[each.group].depth;
      each.first_tile = std::exchange(depth, depth + before.groups[each.program].strips);
    }
    std::size_t far_parts = 0;
    std::size_t local_parts = 0;
    for (layout::group& each : after.groups) {
      each = {far_parts, local_parts, after.tiles, ceil_div(each.strips, tile_side), each.depth};
      far_parts += each.strips * tile_side;
      local_parts += each.depth * tile_side;
      after.tiles += each.strips * each.depth;
    }
    after.far_parts.resize(far_parts, padding);
    after.local_parts.resize(local_parts);
  }

  /// A far part that a block lacks is written from slot 0.
  void place_results(program* programs, layout& after) {
    for (block& each : blocks_) {
      metered_vector<slot>& results = programs[each.program].results;
      each.first_result = results.size();
      results.resize(results.size() + after.groups[each.group].strips * tile_side);
    }
    metered_vector<std::size_t> lanes(after.groups.size(), blocks_.work());
    for (const keyed& result : results_) {
      const block& owner = blocks_[result.first];
      if (is_first_with_its_key(result)) ++lanes[owner.group];
      const std::size_t lane = lanes[owner.group] - 1;
      after.far_parts[after.groups[owner.group].first_far + lane] = result.key;
      programs[owner.program].results[owner.first_result + lane] = result.second;
    }
  }

  [[nodiscard]] bool is_first_with_its_key(const keyed& result) const {
    return &result == results_.begin() || (&result)[-1].key != result.key;
  }

  metered_vector<block> blocks_;
  metered_vector<keyed> results_;  // the far part, the block and the slot of each
  metered_vector<keyed> items_;
  metered_vector<keyed> spare_;
};

}  // namespace gridalg::detail::tiling::dense
