// The search's best packing so far. Its candidates never overlap or pass a most supply.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/packing/call_limits.hpp>
#include <gridalg/detail/packing/component.hpp>
#include <gridalg/detail/packing/instance.hpp>
#include <gridalg/limits.hpp>
#include <optional>
#include <utility>

namespace gridalg::detail::packing {

class incumbent {
 public:
  explicit incumbent(const instance& task)
      : task_(task), laid_(task.work), covered_(task.work), used_(task.worths.size(), task.work) {}

  /// Call once the instance has its candidates.
  void make_room() {
    covered_.resize(static_cast<std::size_t>(task_.model.positions()));
    laid_.resize(task_.candidates.size());
  }

  [[nodiscard]] bool has_room() const { return !laid_.empty(); }
  [[nodiscard]] const int128& value() const { return value_; }
  [[nodiscard]] bool holds(id index) const { return laid_[index] != 0; }
  [[nodiscard]] supply left_of(std::size_t piece) const {
    return task_.stock.of(piece).after(used_[piece]);
  }
  [[nodiscard]] bool meets_least_supplies() const { return task_.meets_least_supplies(used_); }

  [[nodiscard]] std::size_t size() const {
    index_t count = 0;
    for (const index_t copies : used_) count += copies;
    return static_cast<std::size_t>(count);
  }

  [[nodiscard]] bool fits(id index) const {
    const char* first = &covered_[task_.candidates[index].position];
    for (const index_t offset : task_.offsets_of(index)) {
      if (first[offset] != 0) return false;
    }
    return true;
  }

  GRIDALG_SHARED void list_laid(id_range some, metered_vector<id>& laid) const {
    laid.clear();
    for (const id index : some) {
      task_.work.pace(task_.orientation_of(index).offsets.size());
      if (holds(index)) laid.push_back(index);
    }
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
    for (const bool owed_only : {true, false}) {
      if (owed_only && given.stock.empty()) continue;
      for (std::int64_t level = top_level(); level >= (owed_only ? 0 : 1);)
        level = fill_at(level, given, owed_only);
    }
    if (!given.stock.empty() && !meets_least_supplies()) return;
    int128 total = 0;
    for (const id index : given.candidates) {
      if (holds(index)) total += task_.value_of(index);
    }
    given.value = total;
  }

  /// Packs the component with those of these candidates that fit, and fills it up, if that is no
  /// worse.
  GRIDALG_SHARED void offer(component& given, id_range some) {
    metered_vector<id> old(task_.work);
    list_laid(given.candidates, old);
    const std::optional<int128> before = std::exchange(given.value, std::nullopt);
    const auto undo = [&] {
      lift(given.candidates);
      lay(old);
      given.value = before;
    };
    lift(old);
    for (const id index : some) {
      if (left_of(task_.orientation_of(index).piece).most > 0 && fits(index)) set(index, 1);
    }
    try {
      fill(given);
    } catch (const limit_exceeded&) {
      undo();
      throw;
    }
    if (!given.value || (before && *given.value < *before)) undo();
  }

 private:
  static constexpr std::size_t cells_between_checks = 1 << 16;
  /// Densities within about a sixteenth of each other are laid in one pass.
  static constexpr int blurred_digits = 21;

  void set(id index, char laid) {
    char* first = &covered_[task_.candidates[index].position];
    for (const index_t offset : task_.offsets_of(index)) first[offset] = laid;
    laid_[index] = laid;
    used_[task_.orientation_of(index).piece] += laid != 0 ? 1 : -1;
    value_ = laid != 0 ? value_ + task_.value_of(index) : value_ - task_.value_of(index);
  }

  /// 0 for what is worth nothing.
  [[nodiscard]] std::int64_t level_of(std::int64_t value, index_t area) const {
    return value <= 0 ? 0 : (task_.grade(value, area) >> blurred_digits) + 1;
  }

  [[nodiscard]] std::int64_t top_level() const {
    std::int64_t top = 0;
    for (const worth& each : task_.worths) top = (std::max)(top, level_of(each.highest, each.area));
    return top;
  }

  /// Lays the candidates of one level, and returns the next lower level, or -1.
  std::int64_t fill_at(std::int64_t level, const component& given, bool owed_only) {
    std::int64_t next = -1;
    worth last{.area = 0};
    std::int64_t own = 0;
    for (const id index : given.candidates) {
      const oriented_piece& lying = task_.orientation_of(index);
      if (is_overdue_after(lying.offsets.size())) return -1;
      const std::int64_t value = task_.value_of(index);
      if (value != last.highest || std::ssize(lying.offsets) != last.area) {
        last = {value, value, std::ssize(lying.offsets)};
        own = level_of(value, last.area);
      }
      if (own < level) {
        next = (std::max)(next, own);
      } else if (const supply left = left_of(lying.piece);
                 own == level && (owed_only ? left.least : left.most) > 0 && fits(index)) {
        set(index, 1);
      }
    }
    return next;
  }

  bool is_overdue_after(std::size_t cells) {
    unchecked_ += cells;
    if (unchecked_ < cells_between_checks) return overdue_;
    unchecked_ = 0;
    task_.work.watch_clock();
    return overdue_ = task_.work.is_overdue(grace_for(task_.model.positions()));
  }

  const instance& task_;
  metered_vector<char> laid_;
  metered_vector<char> covered_;
  metered_vector<index_t> used_;
  int128 value_ = 0;
  std::size_t unchecked_ = 0;
  bool overdue_ = false;
};

}  // namespace gridalg::detail::packing
