// Improves a packing that is too wide to prove, one strip at a time.
//
// The pieces that start in a strip are lifted, and the gap is packed as a board of its own. A
// result that is merely as good is kept too: it moves the bare cells, so that a later strip, cut
// another way, can bring them together.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/packing/attack.hpp>
#include <gridalg/detail/packing/layout.hpp>
#include <gridalg/detail/packing/overlaps.hpp>
#include <gridalg/detail/packing/puzzle.hpp>
#include <gridalg/detail/packing/reduce.hpp>
#include <span>

namespace gridalg::detail::pack {

class strip_search {
 public:
  strip_search(puzzle& task, layout& board, attacker& solver)
      : task_(task), board_(board), solver_(solver) {}

  /// Cuts a part that has a value into strips, and repacks each.
  void improve(part& given) {
    const lists strips = cut(given);
    const worth before = *given.value;
    bool all_proven = true;
    for (id strip = 0; strip < strips.size() && !given.settled(); ++strip) {
      if (!repack(given, strips[strip])) all_proven = false;
    }
    // Strips are best about as thick as can still be proven.
    if (all_proven && *given.value == before) {
      thickness_ = (std::min)(thickness_ + thickness_ / 6 + 1, task_.size.rows + task_.size.cols);
    }
  }

 private:
  /// Strips lie across and down in turn, and start at a new place each time.
  lists cut(const part& given) {
    const rect box = box_of(task_, given.spots);
    const index_t length = 6 * thickness_;
    const shape strip = ++cuts_ % 2 == 0 ? shape{thickness_, length} : shape{length, thickness_};
    const index_t scatter = cuts_ * 0x9e37'79b9 >> 8;
    const cell shift{box.rows > strip.rows ? scatter % strip.rows : 0,
                     box.cols > strip.cols ? scatter % strip.cols : 0};
    const index_t per_row = (box.cols + shift.col) / strip.cols + 1;
    lists homes(task_.work);
    homes.starts.push_back(0);
    for (const id each : given.spots) {
      const auto [row, col] = task_.cell_at(task_.spots[each].origin);
      homes.items.push_back(static_cast<id>((row - box.row + shift.row) / strip.rows * per_row +
                                            (col - box.col + shift.col) / strip.cols));
      homes.starts.push_back(static_cast<id>(homes.items.size()));
    }
    task_.work.spend(4 * given.spots.size());
    lists strips(task_.work);
    strips.invert(homes,
                  std::size_t{1} + *std::max_element(homes.items.begin(), homes.items.end()));
    for (id& each : strips.items) each = given.spots[each];
    return strips;
  }

  /// Returns whether the strip's best packing was found for certain.
  bool repack(part& given, std::span<const id> strip) {
    list<id> old(task_.work);
    part gap{list<id>(task_.work), given.stock};
    gap.spots.reserve(strip.size());
    for (const id spot : strip) {
      if (board_.holds(spot)) old.push_back(spot);
    }
    const worth old_value = board_.value_of(old);
    board_.lift(old);
    for (const id spot : strip) {
      if (board_.fits(spot)) gap.spots.push_back(spot);
    }
    for (id piece = 0; piece < gap.stock.size(); ++piece) gap.stock[piece] = board_.left_of(piece);
    board_.lay(old);  // so that the packing is whole if a limit is met below

    list<id> fresh(task_.work);
    bool proven = true;
    for (part& each : reducer(task_, gap).split(fresh)) {
      list<id> best(task_.work);
      for (int round = 0; round < 2; ++round) {
        if (auto found = solver_.attack(each, round)) best = std::move(*found);
      }
      if (!each.value) return false;
      proven = proven && each.settled();
      fresh.append(best);
    }
    worth gain = -old_value;
    for (const id spot : fresh) gain = add(gain, task_.form_of(spot).value);
    if (gain >= 0) {
      given.value = add(*given.value, gain);
      board_.lift(old);
      board_.lay(fresh);
    }
    return proven;
  }

  puzzle& task_;
  layout& board_;
  attacker& solver_;
  index_t thickness_ = 16;
  std::uint32_t cuts_ = 0;
};

}  // namespace gridalg::detail::pack
