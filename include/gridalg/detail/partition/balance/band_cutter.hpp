// The best lines of one axis while those of the other are held: the step of Nicol's method.
//
// Under a bound on the load, each line limits how far the next may lie, and how near. Both limits
// rise with the line, so of all the solutions one has every line furthest on, and lowering lines
// from above until they agree finds it. A tighter bound only lowers them further.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/partition/balance/balance_loads.hpp>

namespace gridalg::detail::partition::balance {

/// From 0 to the units of an axis.
using band_lines = metered_vector<index_t>;

class band_cutter {
 public:
  /// The loads of parts that it has looked up.
  std::int64_t effort = 0;

  band_cutter(const balance_loads& loads, const part_rules& rules, budget& work)
      : loads_(loads), rules_(rules), work_(work), held_(work), furthest_(work), trial_(work) {}

  /// It pushes the lines towards the far edge, or if `backwards` the near one. Within, they are
  /// counted from the edge that they leave.
  GRIDALG_SHARED void hold(axis along, const band_lines& across, bool backwards) {
    along_ = along;
    backwards_ = backwards;
    const index_t stride = loads_.table.stride();
    step_ = along == axis::rows ? stride : 1;
    held_.clear();
    index_range widths{highest<index_t>, 0};
    for (std::size_t i = 1; i < across.size(); ++i) {
      held_.push_back(across[i] * (along == axis::rows ? 1 : stride));
      const index_t width = rules_.on(other(along)).position(across[i]) -
                            rules_.on(other(along)).position(across[i - 1]);
      widths = {(std::min)(widths.first, width), (std::max)(widths.last, width)};
    }
    lengths_ = rules_.lengths_beside(widths, along);
  }

  /// Moves the lines as little as makes them meet the rules, and returns whether it could.
  bool settle(band_lines& lines) {
    trial_ = lines;
    turn(trial_);
    if (!lower(highest<std::int64_t>)) return false;
    turn(trial_);
    lines.swap(trial_);
    return true;
  }

  /// The lines must meet the rules. It makes their heaviest part as light as it can be, down to
  /// `floor`, and returns its load.
  GRIDALG_SHARED std::int64_t cut(band_lines& lines, std::int64_t floor) {
    trial_ = lines;
    turn(trial_);
    std::int64_t reached = heaviest();
    furthest_.assign(lines.size(), units());
    furthest_[0] = 0;
    // Most lines are at or near their best, so the bounds start just below, and go back there after
    // a failure.
    std::int64_t stride = 0;
    bool moved = false;
    while (reached > floor) {
      const std::int64_t bound = reached - 1 - (std::min)(stride, (reached - 1 - floor) / 2);
      trial_ = furthest_;
      if (lower(bound)) {
        const std::int64_t found = heaviest();
        stride = stride == 0 && moved ? reached : 3 * (reached - found);
        reached = found;
        moved = true;
        furthest_.swap(trial_);
      } else {
        floor = bound + 1;
        stride = 0;
      }
    }
    if (!moved) {
      trial_ = furthest_;
      lower(reached);
      furthest_.swap(trial_);
    }
    turn(furthest_);
    lines.swap(furthest_);
    return reached;
  }

 private:
  [[nodiscard]] index_t units() const { return rules_.on(along_).units; }

  void turn(band_lines& lines) const {
    if (!backwards_) return;
    std::reverse(lines.begin(), lines.end());
    for (index_t& line : lines) line = units() - line;
  }

  // The two lines of the table, in order.
  [[nodiscard]] index_range between(index_t from, index_t to) const {
    return backwards_ ? index_range{units() - to, units() - from} : index_range{from, to};
  }

  [[nodiscard]] index_t cells_between(index_t from, index_t to) const {
    const auto [first, last] = between(from, to);
    return rules_.on(along_).position(last) - rules_.on(along_).position(first);
  }

  // Of a band, up to a held line.
  [[nodiscard]] std::int64_t load_to(index_t held, index_t from, index_t to) const {
    const auto [first, last] = between(from, to);
    const weight* const entries = loads_.table.row(0) + held;
    return entries[last * step_].load - entries[first * step_].load;
  }

  void count_pass() {
    const std::size_t parts = trial_.size() * (held_.size() + 8);
    effort += static_cast<std::int64_t>(parts);
    work_.spend(parts);
  }

  std::int64_t heaviest() {
    count_pass();
    std::int64_t most = 0;
    for (std::size_t band = 1; band < trial_.size(); ++band) {
      std::int64_t before = 0;
      for (const index_t held : held_) {
        const std::int64_t load = load_to(held, trial_[band - 1], trial_[band]);
        most = (std::max)(most, load - before);
        before = load;
      }
    }
    return most;
  }

  // Up to `to`, for a band that is neither too long nor too heavy.
  [[nodiscard]] index_t furthest_end(index_t from, index_t to, std::int64_t bound) const {
    if (cells_between(from, to) > lengths_.last)
      to = first_where({from, to},
                       [&](index_t end) { return cells_between(from, end) > lengths_.last; }) -
           1;
    std::int64_t before = 0;
    index_t previous = 0;
    for (const index_t held : held_) {
      if (load_to(held, from, to) - before > bound) [[unlikely]] {
        to = first_around({from, to - 1}, to - 1,
                          [&](index_t end) {
                            return load_to(held, from, end) - load_to(previous, from, end) > bound;
                          }) -
             1;
      }
      before = load_to(held, from, to);
      previous = held;
    }
    return to;
  }

  // Lowers trial_ to the furthest solution below it, if there is one.
  GRIDALG_SHARED bool lower(std::int64_t bound) {
    const std::size_t last = trial_.size() - 1;
    for (bool lowered = true; lowered;) {
      count_pass();
      for (std::size_t i = 0; i < last; ++i)
        trial_[i + 1] = furthest_end(trial_[i], trial_[i + 1], bound);
      if (trial_[last] < units()) return false;
      lowered = false;
      for (std::size_t i = last; i-- > 0;) {
        const index_t to = trial_[i + 1];
        const auto is_short = [&](index_t from) {
          return cells_between(from, to) < lengths_.first;
        };
        if (trial_[i] < to && !is_short(trial_[i])) continue;
        trial_[i] = first_around({0, to}, to, is_short) - 1;
        if (i == 0 || trial_[i] < 0) return false;
        lowered = true;
      }
    }
    return true;
  }

  const balance_loads& loads_;
  const part_rules& rules_;
  budget& work_;
  axis along_ = axis::rows;
  bool backwards_ = false;
  index_t step_ = 0;              // from one line's entry in the table to the next's
  index_range lengths_{};         // of a band, in cells
  metered_vector<index_t> held_;  // where each held line's entries start, after the first
  band_lines furthest_;           // under the tightest bound that has been met
  band_lines trial_;
};

}  // namespace gridalg::detail::partition::balance
