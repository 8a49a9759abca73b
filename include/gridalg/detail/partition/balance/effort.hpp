// The work that a balance has done, by which it rations its search. It is a count and no time, so
// the same load always gives the same parts.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/partition/common/rules.hpp>

namespace gridalg::detail::partition::balance {

/// Grows as the time of a bisection that reads the cells at each level would, up to 4000 cells a
/// part, past which more effort finds no better cuts.
inline index_t usual_allowance(const part_rules& rules, index_t parts) {
  const auto levels = static_cast<index_t>(std::bit_width(static_cast<std::size_t>(parts)));
  const index_t cells = (std::min)(rules.units().rows * rules.units().cols, 250'000 + 4000 * parts);
  // The smallest jobs get enough to find their optimum, which takes about 0.1 ms.
  return (std::max)(index_t{3000}, 12 * parts + cells * (6 + levels) / 16);
}

/// For a harder search: ten times that, from milliseconds up to some tenths of a second more.
inline index_t ample_allowance(const part_rules& rules, index_t parts) {
  const index_t usual = usual_allowance(rules, parts);
  return usual + std::clamp(9 * usual, index_t{50'000}, index_t{3'000'000});
}

/// It also holds all that work to the call's limits, after a head start of about ten milliseconds
/// in which most problems get their first tree.
class effort {
 public:
  /// Only `.max_aspect` and `.max_size` can make a first tree a long search, so only then does it
  /// cost steps.
  effort(bool limits_length, budget& work)
      : work_(work),
        costs_steps_(limits_length),
        next_look_(limits_length ? slow_head_start : head_start) {}

  [[nodiscard]] index_t total() const { return total_; }

  void add(index_t amount) {
    total_ += amount;
    if (total_ >= next_look_) [[unlikely]]
      look();
  }

 private:
  // One takes about 20 ns, and several times that under `.max_aspect`.
  static constexpr index_t head_start = 1 << 19;
  static constexpr index_t slow_head_start = 1 << 16;
  static constexpr index_t between_looks = 1 << 12;
  static constexpr std::uint64_t steps_each = 4;

  GRIDALG_COLD void look() {
    next_look_ = total_ + between_looks;
    if (costs_steps_) return work_.spend(steps_each * between_looks);
    work_.watch_clock();
  }

  budget& work_;
  bool costs_steps_;
  index_t total_ = 0;
  index_t next_look_;
};

}  // namespace gridalg::detail::partition::balance
