// Which spots of a part share which cells. Both are numbered from 0 within the part.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridalg/detail/packing/puzzle.hpp>
#include <numeric>
#include <span>
#include <utility>

namespace gridalg::detail::pack {

/// Lists of ids, end to end.
struct lists {
  list<id> items;
  list<id> starts;

  explicit lists(budget& work) : items(work), starts(work) {}

  [[nodiscard]] id size() const { return static_cast<id>(starts.size() - 1); }

  std::span<const id> operator[](id index) const {
    return {items.data() + starts[index], items.data() + starts[index + 1]};
  }

  /// Makes list j, of `count`, hold each i in order for which from[i] holds j.
  void invert(const lists& from, std::size_t count) {
    starts.assign(count + 1, 0);
    items.resize(from.items.size());
    for (const id item : from.items) ++starts[item];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (id index = from.size(); index-- > 0;) {
      for (const id item : from[index]) items[--starts[item]] = index;
    }
  }

  /// Becomes the lists of `from` that are named, in that order.
  void select(const lists& from, std::span<const id> named) {
    items.clear();
    starts.assign(1, 0);
    for (const id index : named) {
      for (const id item : from[index]) items.push_back(item);
      starts.push_back(static_cast<id>(items.size()));
    }
  }
};

struct overlaps {
  list<id> positions;  ///< of each cell
  lists cells_of;
  lists spots_at;

  overlaps(puzzle& task, std::span<const id> spots)
      : positions(task.work), cells_of(task.work), spots_at(task.work) {
    std::size_t covered = 0;
    for (const id each : spots) covered += task.form_of(each).offsets.size();
    task.work.spend(covered);
    // All room is taken first, so that nothing throws while the puzzle's scratch is in use.
    task.cell_names.resize(task.positions(), none);
    positions.reserve((std::min)(covered, task.cell_names.size()));
    cells_of.items.reserve(covered);
    cells_of.starts.reserve(spots.size() + 1);
    cells_of.starts.push_back(0);
    for (const id each : spots) {
      for (const id offset : task.form_of(each).offsets) {
        const id position = task.spots[each].origin + offset;
        id& name = task.cell_names[position];
        if (name == none) {
          name = cells();
          positions.push_back(position);
        }
        cells_of.items.push_back(name);
      }
      cells_of.starts.push_back(static_cast<id>(cells_of.items.size()));
    }
    for (const id position : positions) task.cell_names[position] = none;
    spots_at.invert(cells_of, cells());
  }

  [[nodiscard]] id spots() const { return cells_of.size(); }
  [[nodiscard]] id cells() const { return static_cast<id>(positions.size()); }

  /// Keeps just these cells, and numbers them in this order.
  void renumber(list<id> order) {
    const id count = spots();
    cells_of.select(spots_at, order);
    std::swap(cells_of, spots_at);
    cells_of.invert(spots_at, count);
    for (id& cell : order) cell = positions[cell];
    positions = std::move(order);
  }

  /// Drops each cell whose spots all share another cell too, which already keeps them apart.
  void drop_implied_cells(budget& work) {
    list<id> kept(work);
    kept.reserve(cells());
    for (id cell = 0; cell < cells(); ++cell) {
      const auto ours = spots_at[cell];
      const auto implies = [&](id other) {
        const auto theirs = spots_at[other];
        work.spend();
        return (theirs.size() > ours.size() || (theirs.size() == ours.size() && other < cell)) &&
               std::includes(theirs.begin(), theirs.end(), ours.begin(), ours.end());
      };
      const auto others = cells_of[ours.front()];
      if (std::none_of(others.begin(), others.end(), implies)) kept.push_back(cell);
    }
    renumber(std::move(kept));
  }
};

}  // namespace gridalg::detail::pack
