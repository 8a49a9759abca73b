// The best packing that comes without a list of candidates, and the bound by area that may prove
// it.
//
// The plain layouts take a few passes over the board, whatever the pieces' areas. The other ways
// have no such end, and so take turns with the search.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/packing/area_bounds.hpp>
#include <gridalg/detail/packing/as_tiling.hpp>
#include <gridalg/detail/packing/draft.hpp>
#include <gridalg/detail/packing/five_blocks.hpp>
#include <gridalg/detail/packing/instance.hpp>
#include <gridalg/detail/packing/offsets.hpp>
#include <gridalg/detail/packing/shifted_rows.hpp>
#include <gridalg/detail/sort.hpp>
#include <gridalg/detail/tiling/search/random_choice.hpp>
#include <optional>
#include <utility>

namespace gridalg::detail::packing {

class layouts {
 public:
  metered_vector<candidate> best;
  std::optional<int128> value;  ///< of the best, once one has the least supplies
  int128 bound;                 ///< on all packings; the search may tighten it

  GRIDALG_SHARED layouts(const instance& task, aim wanted)
      : best(task.work),
        bound(bound_by_area(task, task.model.area(), task.stock)),
        task_(task),
        densest_first_(task.work),
        largest_first_(task.work),
        wanted_(wanted) {}

  GRIDALG_SHARED ~layouts() = default;

  [[nodiscard]] bool is_proven() const { return value && *value >= bound; }
  [[nodiscard]] bool has_plain() const { return has_plain_; }

  /// First fit, shifted rows and shifted columns.
  GRIDALG_SHARED void try_plain() {
    if (is_pallet()) {
      const marked_lines offsets = normal_offsets(task_);
      const shape used{last_marked(offsets.rows), last_marked(offsets.cols)};
      bound = (std::min)(bound, bound_by_area(task_, coverable_cells(task_, used), task_.stock));
    }
    rank_pieces();
    draft sheet(task_);
    try {
      finish(sheet, densest_first_);
      if (!is_proven() && task_.worths.size() > 1) finish(sheet, largest_first_);
      const metered_vector<id> boxes = boxes_for_strips(sheet);
      for (const bool as_columns : {false, true}) {
        if (is_proven() || boxes.empty()) break;
        for (const id piece : largest_first_) {
          if (piece != task_.orientations[boxes[0]].piece) sheet.lay_first_fit(piece, true);
        }
        shifted_rows(sheet, boxes, as_columns).lay();
        finish(sheet, densest_first_);
      }
    } catch (const limit_exceeded&) {
      keep_if_better(sheet);
      throw;
    }
    has_plain_ = true;
    blocks_may_gain_ = suits_blocks();
    // Whoever aims for every cell has those searches already.
    may_tile_ = wanted_ != aim::every_cell && !task_.values_vary();
  }

  /// Each way that suits the problem gets about so many steps. The plain layouts come first.
  GRIDALG_SHARED void take_turn(std::uint64_t steps) {
    const bool may_reorder = !task_.stock.empty() && task_.worths.size() > 1;
    if (is_proven() || !(blocks_may_gain_ || may_reorder)) return;
    draft sheet(task_);
    if (blocks_may_gain_) try_blocks(sheet, steps);
    if (may_reorder) try_other_orders(sheet, steps);
  }

  /// The same for a tiling, while the bound still leaves room for one.
  GRIDALG_SHARED void try_tiling(std::uint64_t steps) {
    may_tile_ = may_tile_ && !is_proven() && bound == bound_by_all_cells_;
    try {
      if (may_tile_) {
        if (!tiling_) tiling_.emplace(task_);
        draft sheet(task_);
        may_tile_ = tiling_->resume(task_.work.spent() + steps, sheet);
        if (!sheet.placed.empty()) finish(sheet, densest_first_);
      }
    } catch (const limit_exceeded& stop) {
      if (stop.which() != limit::memory) throw;
      may_tile_ = false;
    }
    if (!may_tile_) tiling_.reset();
  }

  /// Frees the memory of the search for a tiling.
  void give_up_tiling() {
    may_tile_ = false;
    tiling_.reset();
  }

 private:
  /// More orientations make the strips slower, and seldom better.
  static constexpr std::size_t most_boxes = 4;
  /// A piece whose supply cannot cover this part of the board is not worth a pattern.
  static constexpr index_t plentiful_share = 4;

  [[nodiscard]] bool is_pallet() const {
    return task_.model.is_rectangle() && task_.is_uniform() && has_only_rectangles(task_);
  }

  [[nodiscard]] bool is_plentiful(std::size_t piece) const {
    return task_.stock.of(piece).most >
           task_.model.area() / plentiful_share / task_.worths[piece].area;
  }

  /// Of pieces that are as dense, the largest comes first.
  GRIDALG_SHARED void rank_pieces() {
    largest_first_.clear();
    for (id piece = 0; piece < task_.worths.size(); ++piece) largest_first_.push_back(piece);
    for (const bool by_density : {false, true}) {
      metered_vector<std::int64_t> keys(task_.work);
      for (id rank = 0; rank < largest_first_.size(); ++rank) {
        const worth& each = task_.worths[largest_first_[rank]];
        const id merit =
            by_density ? task_.grade(each.highest, each.area) : static_cast<id>(each.area);
        keys.push_back(paired_key(~merit, rank));
      }
      sort_keys(keys.begin(), keys.end(), task_.work);
      densest_first_.clear();
      for (const std::int64_t key : keys)
        densest_first_.push_back(largest_first_[halves_of(key).low]);
      if (!by_density) largest_first_ = densest_first_;
    }
  }

  [[nodiscard]] metered_vector<id> boxes_for_strips(const draft& sheet) const {
    metered_vector<id> boxes(task_.work);
    for (const id piece : densest_first_) {
      for (const id orientation : sheet.orientations_of(piece)) {
        if (is_plentiful(piece) && boxes.size() < most_boxes) boxes.push_back(orientation);
      }
    }
    return boxes;
  }

  /// Adds by first fit what is owed and then the rest, keeps the result if it is the best, and
  /// clears the sheet. Returns the place in `order` of the first piece that is left short of what
  /// it must, or else may, have.
  GRIDALG_SHARED std::size_t finish(draft& sheet, const metered_vector<id>& order,
                                    std::size_t choice = 0) {
    const auto way_of = [&](id piece) { return choice * (piece + 1) >> 4 & 0xff; };
    for (const id piece : largest_first_) sheet.lay_first_fit(piece, true, way_of(piece));
    for (const id piece : order) sheet.lay_first_fit(piece, false, way_of(piece));
    const bool owes = !sheet.meets_least_supplies();
    std::size_t rank = 0;
    for (; rank < order.size(); ++rank) {
      const supply left = sheet.left_of(order[rank]);
      if (sheet.orientations_of(order[rank]).size() == 0) continue;
      if (owes ? left.least > 0 : left.most > 0 && left.most != supply::endless) break;
    }
    keep_if_better(sheet);
    sheet.clear();
    return rank;
  }

  GRIDALG_SHARED void keep_if_better(draft& sheet) {
    if (!sheet.meets_least_supplies() || (value && *value >= sheet.value)) return;
    value = sheet.value;
    best.swap(sheet.placed);
  }

  [[nodiscard]] bool suits_blocks() const {
    for (const oriented_piece& lying : task_.orientations) {
      if (!is_plentiful(lying.piece)) return false;
    }
    return is_pallet() && task_.dearest() < five_blocks::dearest &&
           next_densest(task_, nullptr) != nullptr;
  }

  GRIDALG_SHARED void try_blocks(draft& sheet, std::uint64_t steps) {
    metered_vector<candidate> places(task_.work);
    blocks_may_gain_ = five_blocks(task_).solve(steps, places);
    sheet.lay_all(places, false);
    finish(sheet, densest_first_);
  }

  /// A piece that found no room goes earlier the next time (squeaky wheel optimisation).
  GRIDALG_SHARED void try_other_orders(draft& sheet, std::uint64_t steps) {
    for (const std::uint64_t end = task_.work.spent() + steps;
         !is_proven() && task_.work.spent() < end;) {
      task_.work.spend(4 * largest_first_.size());
      std::size_t rank = finish(sheet, largest_first_, random_.below(1 << 16));
      if (rank == largest_first_.size()) return;
      if (rank == 0) rank = largest_first_.size() - 1;
      for (const auto earlier = random_.below(rank); rank > earlier; --rank)
        std::swap(largest_first_[rank], largest_first_[rank - 1]);
    }
  }

  const instance& task_;
  metered_vector<id> densest_first_;
  metered_vector<id> largest_first_;  ///< until other orders are tried
  aim wanted_;
  tiling::search::random_choice random_;
  bool has_plain_ = false;
  bool blocks_may_gain_ = false;
  bool may_tile_ = false;
  int128 bound_by_all_cells_ = bound;
  std::optional<as_tiling> tiling_;
};

}  // namespace gridalg::detail::packing
