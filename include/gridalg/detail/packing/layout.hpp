// The spots that lie on the board so far. They never overlap or pass a most supply.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridalg/detail/packing/puzzle.hpp>
#include <numeric>
#include <span>
#include <utility>

namespace gridalg::detail::pack {

class layout {
 public:
  explicit layout(const puzzle& task)
      : task_(task),
        laid_(task.spots.size(), task.work),
        covered_(task.positions(), task.work),
        used_(task.pieces.size(), task.work) {}

  [[nodiscard]] bool holds(id spot) const { return laid_[spot] != 0; }
  [[nodiscard]] supply left_of(id piece) const { return task_.stock.of(piece).after(used_[piece]); }

  [[nodiscard]] std::size_t count() const {
    return static_cast<std::size_t>(std::reduce(used_.begin(), used_.end()));
  }

  [[nodiscard]] bool meets_least_supplies() const {
    for (id piece = 0; piece < task_.stock.size(); ++piece) {
      if (left_of(piece).least > 0) return false;
    }
    return true;
  }

  /// For reports of progress.
  [[nodiscard]] double rough_value() const {
    double value = 0;
    for (id piece = 0; piece < used_.size(); ++piece) {
      value += static_cast<double>(used_[piece]) * static_cast<double>(task_.value_of(piece));
    }
    return value;
  }

  [[nodiscard]] bool fits(id spot) const {
    const list<id>& offsets = task_.form_of(spot).offsets;
    const char* origin = &covered_[task_.spots[spot].origin];
    return std::none_of(offsets.begin(), offsets.end(), [&](id offset) { return origin[offset]; });
  }

  void lay(std::span<const id> spots) {
    for (const id spot : spots) set(spot, 1);
  }

  /// Passes over spots that are not laid.
  void lift(std::span<const id> spots) {
    for (const id spot : spots) {
      if (holds(spot)) set(spot, 0);
    }
  }

  /// Adds whatever still fits of a part: first what must be used, then the most value for its area.
  /// Gives the part a value if that meets its least supplies. Allocates nothing.
  void fill(part& given) {
    const auto key = [&](id spot) { return std::pair(-task_.form_of(spot).density, spot); };
    const auto before = [&](id a, id b) { return key(a) < key(b); };
    if (!std::is_sorted(given.spots.begin(), given.spots.end(), before)) {
      std::sort(given.spots.begin(), given.spots.end(), before);
      given.quotas.clear();
    }
    for (const bool needed_only : {true, false}) {
      if (needed_only && given.stock.empty()) continue;
      for (const id spot : given.spots) {
        const supply left = left_of(task_.form_of(spot).piece);
        if ((needed_only ? left.least : left.most) > 0 && fits(spot)) set(spot, 1);
      }
    }
    if (given.stock.empty() || meets_least_supplies()) given.value = value_of(given.spots);
  }

  /// Of those among these spots that are laid.
  [[nodiscard]] worth value_of(std::span<const id> spots) const {
    worth value = 0;
    for (const id spot : spots) value = add(value, holds(spot) ? task_.form_of(spot).value : 0);
    return value;
  }

 private:
  void set(id spot, char laid) {
    const form& lying = task_.form_of(spot);
    char* origin = &covered_[task_.spots[spot].origin];
    for (const id offset : lying.offsets) origin[offset] = laid;
    laid_[spot] = laid;
    used_[lying.piece] += laid != 0 ? 1 : -1;
  }

  const puzzle& task_;
  list<char> laid_;
  list<char> covered_;
  list<index_t> used_;
};

}  // namespace gridalg::detail::pack
