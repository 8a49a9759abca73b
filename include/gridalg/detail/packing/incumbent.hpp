// The best packing so far. Its candidates never overlap or pass a most supply.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/packing/component.hpp>
#include <gridalg/detail/packing/instance.hpp>
#include <gridalg/tiling/placement.hpp>
#include <vector>

namespace gridalg::detail::packing {

class incumbent {
 public:
  explicit incumbent(const instance& task)
      : task_(task),
        laid_(task.candidates.size(), task.work),
        covered_(static_cast<std::size_t>(task.positions()), task.work),
        used_(task.pieces.size(), task.work) {}

  [[nodiscard]] bool holds(id index) const { return laid_[index] != 0; }
  [[nodiscard]] supply left_of(std::size_t piece) const {
    return task_.stock.of(piece).after(used_[piece]);
  }

  [[nodiscard]] bool meets_least_supplies() const {
    for (std::size_t piece = 0; piece < task_.stock.size(); ++piece) {
      if (left_of(piece).least > 0) return false;
    }
    return true;
  }

  [[nodiscard]] GRIDALG_SHARED int128 value() const {
    int128 total = 0;
    for (std::size_t piece = 0; piece < used_.size(); ++piece)
      total += int128(task_.value_of_piece(piece)) * used_[piece];
    return total;
  }

  [[nodiscard]] bool fits(id index) const {
    const char* first = &covered_[task_.candidates[index].position];
    for (const index_t offset : task_.orientation_of(index).offsets) {
      if (first[offset] != 0) return false;
    }
    return true;
  }

  GRIDALG_SHARED void lay(id_range some) {
    for (const id index : some) set(index, 1);
  }

  /// Passes over candidates that are not laid.
  GRIDALG_SHARED void lift(id_range some) {
    for (const id index : some) {
      if (holds(index)) set(index, 0);
    }
  }

  /// Greedily adds whatever still fits of a component: first what must be used, then the most value
  /// for its area. Gives the component a value if that meets its least supplies. Allocates nothing,
  /// and once the call has been stopped, goes on only for a moment.
  GRIDALG_SHARED void fill(component& given) {
    int128 total = 0;
    for (const bool needed_only : {true, false}) {
      if (needed_only && given.stock.empty()) continue;
      for (double density = task_.highest_density(); density >= 0;)
        density = fill_at(density, given, needed_only, total);
    }
    if (given.stock.empty() || meets_least_supplies()) given.value = total;
  }

  [[nodiscard]] GRIDALG_SHARED std::vector<placement> placements() const {
    index_t count = 0;
    for (const index_t copies : used_) count += copies;
    std::vector<placement> placed = task_.room_for_placements(static_cast<std::size_t>(count));
    for (id index = 0; index < laid_.size(); ++index) {
      if (!holds(index)) continue;
      placed.push_back(task_.placement_of(task_.orientation_of(index),
                                          task_.cell_at(task_.candidates[index].position)));
    }
    return placed;
  }

 private:
  /// How long filling may overrun a limit: most of the 50 ms that docs/limits.md allows, and the
  /// time of a pass over the board.
  static constexpr std::chrono::duration<double> grace{0.025};
  static constexpr std::chrono::duration<double> grace_per_cell{10e-9};
  static constexpr std::size_t cells_between_checks = 1 << 16;

  void set(id index, char laid) {
    const oriented_piece& lying = task_.orientation_of(index);
    char* first = &covered_[task_.candidates[index].position];
    for (const index_t offset : lying.offsets) first[offset] = laid;
    laid_[index] = laid;
    used_[lying.piece] += laid != 0 ? 1 : -1;
  }

  /// Lays the candidates of one density, and sets `total` to the value of those that are seen laid.
  /// Returns the next lower density, or -1.
  double fill_at(double density, const component& given, bool needed_only, int128& total) {
    if (overdue_) return -1;
    double next = -1;
    total = 0;
    for (const id index : given.candidates) {
      const oriented_piece& lying = task_.orientation_of(index);
      if (is_overdue_after(lying.offsets.size())) return -1;
      const double own = task_.density_of(lying);
      if (own < density) {
        next = (std::max)(next, own);
      } else if (const supply left = left_of(lying.piece);
                 own == density && (needed_only ? left.least : left.most) > 0 && fits(index)) {
        set(index, 1);
      }
      if (holds(index)) total += task_.value_of(lying);
    }
    return next;
  }

  bool is_overdue_after(std::size_t cells) {
    unchecked_ += cells;
    if (unchecked_ < cells_between_checks) return false;
    unchecked_ = 0;
    task_.work.watch_clock();
    return overdue_ = task_.work.is_overdue(grace + grace_per_cell * task_.positions());
  }

  const instance& task_;
  metered_vector<char> laid_;
  metered_vector<char> covered_;
  metered_vector<index_t> used_;
  std::size_t unchecked_ = 0;
  bool overdue_ = false;
};

}  // namespace gridalg::detail::packing
