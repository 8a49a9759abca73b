// Tiles the rooms of a board one by one. A room is a set of cells that candidates join, so no piece
// lies in two: a wall parts rooms, and so does a gap too narrow for any piece. Forced pieces are
// laid first, and are then like walls.
//
// If one room has no tiling, the board has none. Least supplies bind only the whole, so the rooms
// are searched without them, and their tilings together may fail to keep to the supplies.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/sort.hpp>
#include <gridalg/detail/tiling/model/bit_grid.hpp>
#include <gridalg/detail/tiling/model/tiling_problem.hpp>
#include <gridalg/detail/tiling/search/forced_pieces.hpp>
#include <gridalg/detail/tiling/search/reservation.hpp>
#include <gridalg/detail/tiling/search/restated_pieces.hpp>
#include <gridalg/detail/tiling/search/search_outcome.hpp>
#include <gridalg/detail/tiling/search/tight_supplies.hpp>
#include <gridalg/tiling/placement.hpp>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace gridalg::detail::tiling::search {

/// Union-find. Each candidate joins each of its cells to the next, and as there are few distances
/// between those, the joins are first gathered in a plane of bits for each distance.
class room_map {
 public:
  struct room {
    index_t first;  ///< position
    index_t area;
  };

  static constexpr index_t nowhere = -1;  ///< the room of a cell that is not open

  metered_vector<room> rooms;  ///< in the order of their first cells

  GRIDALG_SHARED room_map(const problem& task, const forced_pieces& forced)
      : rooms(task.work), links_(static_cast<std::size_t>(task.positions()), task.work) {
    for (index_t position = 0; index_t & link : links_) link = position++;
    for (const join& each : joins_of(task, forced)) {
      for (index_t position = 0; position < task.positions(); ++position) {
        if (position % word_bits == 0) task.work.spend(word_bits / 2);
        if (each.starts[position]) unite(position, position + each.distance);
      }
    }
    // Links lead to earlier cells, so one pass turns them all into the numbers of rooms.
    for (index_t position = 0; position < task.positions(); ++position) {
      task.work.spend();
      if (!task.free()[position] || forced.covered[position]) {
        link(position) = nowhere;
        continue;
      }
      const bool is_first = link(position) == position;
      link(position) = is_first ? std::ssize(rooms) : link(link(position));
      if (is_first) rooms.push_back({position, 0});
      ++rooms.data()[link(position)].area;
    }
  }

  [[nodiscard]] index_t room_at(index_t position) const { return links_.data()[position]; }

 private:
  struct join {
    index_t distance;
    bit_grid starts;
  };

  static metered_vector<join> joins_of(const problem& task, const forced_pieces& forced) {
    metered_vector<join> joins(task.work);
    metered_vector<word> fitting(task.work);
    for (const oriented_piece& lying : task.orientations) {
      fitting.clear();
      for (index_t start = 0; start < task.positions(); start += word_bits) {
        task.work.spend(2 * lying.offsets.size());
        fitting.push_back(forced.fits_beside(task, lying, start));
      }
      for (const index_t* offset = lying.offsets.begin(); offset + 1 != lying.offsets.end();
           ++offset) {
        task.work.pace(joins.size() + fitting.size());
        join* same = joins.begin();
        while (same != joins.end() && same->distance != offset[1] - offset[0]) ++same;
        if (same == joins.end())
          same = &joins.push_back({offset[1] - offset[0], {task.free().size(), false, task.work}});
        for (index_t start = *offset; const word bits : fitting) {
          if (bits != 0) same->starts.add(start, bits);
          start += word_bits;
        }
      }
    }
    return joins;
  }

  index_t& link(index_t position) { return links_.data()[position]; }

  index_t root_of(index_t position) {
    while (link(position) != position) position = link(position) = link(link(position));
    return position;
  }

  void unite(index_t a, index_t b) {
    a = root_of(a);
    b = root_of(b);
    link((std::max)(a, b)) = (std::min)(a, b);
  }

  metered_vector<index_t> links_;
};

/// `Search` is what tiles one room.
template <class Search>
class room_search {
 public:
  GRIDALG_SHARED explicit room_search(const problem& task)
      : task_(task),
        pieces_(task,
                [&](std::size_t number) -> piece_options {
                  return {.at_most = task.pieces[number].at_most()};
                }),
        cells_(task.work),
        ends_(task.work),
        placed_(task.work) {
    forced_pieces forced(task);
    const room_map map(task, forced);
    is_ruled_out_ = forced.overlap;
    if (map.rooms.size() < (forced.placed.empty() ? 2U : 1U)) return;
    placed_.swap(forced.placed);
    for (const room_map::room& each : map.rooms) {
      task.work.spend(task.pieces.size());
      is_ruled_out_ = is_ruled_out_ || area_rules_out(each.area, pieces_.all());
    }
    if (!is_ruled_out_) list_cells(map);
  }

  /// Stays paused on a board of one room, or if the tiling misses the supplies.
  GRIDALG_SHARED search_outcome resume(std::uint64_t pause_at) {
    if (is_ruled_out_) return search_outcome::exhausted;
    while (tiled_ < ends_.size() && task_.work.spent() <= pause_at) {
      if (!current_) enter(tiled_);
      const search_outcome outcome = current_->search.resume(pause_at);
      if (outcome != search_outcome::found) return outcome;
      const std::vector<placement> found = current_->search.tiling();
      for (const placement& placed : found) placed_.push_back(pieces_.on_whole_board(placed));
      task_.work.release(found.capacity() * sizeof(placement));
      current_.reset();
      if (++tiled_ == ends_.size() && keeps_to_supplies(task_, tiling()))
        return search_outcome::found;
    }
    return search_outcome::paused;
  }

  [[nodiscard]] std::span<const placement> tiling() const {
    return {placed_.data(), placed_.size()};
  }

 private:
  struct open_room {
    problem task;
    Search search{task};
  };

  /// The smallest rooms come first, as they are the soonest settled.
  void list_cells(const room_map& map) {
    const auto count = static_cast<std::int64_t>(map.rooms.size());
    const std::int64_t large = highest<std::int64_t> / count - 1;
    metered_vector<std::int64_t> order(task_.work);
    for (const room_map::room& each : map.rooms)
      order.push_back((std::min)(std::int64_t{each.area}, large) * count + std::ssize(order));
    sort_keys(order.begin(), order.end(), task_.work);
    metered_vector<index_t> next(order.size(), task_.work);
    for (index_t end = 0; const std::int64_t key : order) {
      next.data()[key % count] = end;
      ends_.push_back(end += map.rooms.data()[key % count].area);
    }
    cells_.resize(static_cast<std::size_t>(task_.area()));
    for (index_t position = 0; position < task_.positions(); ++position) {
      task_.work.pace();
      if (map.room_at(position) != room_map::nowhere)
        cells_.data()[next.data()[map.room_at(position)]++] = position;
    }
  }

  GRIDALG_SHARED void enter(std::size_t number) {
    constexpr std::uint64_t steps_to_set_up = 256;
    const std::span<const index_t> cells(cells_.data() + (number == 0 ? 0 : ends_[number - 1]),
                                         cells_.data() + ends_[number]);
    const auto cell_at = [&](index_t position) {
      task_.work.spend();
      return task_.turned(task_.cell_at(position));
    };
    cell first = cell_at(cells[0]);
    cell last = first;
    for (const index_t position : cells) {
      const auto [row, col] = cell_at(position);
      first = {(std::min)(first.row, row), (std::min)(first.col, col)};
      last = {(std::max)(last.row, row), (std::max)(last.col, col)};
    }
    const shape size{last.row - first.row + 1, last.col - first.col + 1};
    bit_grid board(size, false, task_.work);
    for (const index_t position : cells) {
      const auto [row, col] = cell_at(position);
      board.add((row - first.row) * size.cols + col - first.col, top_bit);
    }
    task_.work.spend(steps_to_set_up);
    pieces_.corner = {task_.box().row + first.row, task_.box().col + first.col};
    current_.reset(new open_room{tiling_problem(std::move(board), pieces_.all(), task_.work)});
  }

  const problem& task_;
  restated_pieces pieces_;
  bool is_ruled_out_ = false;
  metered_vector<index_t> cells_;  // positions, room after room
  metered_vector<index_t> ends_;   // of each room's
  std::size_t tiled_ = 0;          // rooms
  reservation heap_{task_.work, 1, sizeof(open_room)};
  std::unique_ptr<open_room> current_;
  metered_vector<placement> placed_;
};

}  // namespace gridalg::detail::tiling::search
