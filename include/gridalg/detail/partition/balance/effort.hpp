// The work that a balance has done, by which it rations its search. It is a count and no time, so
// the same load always gives the same parts.
#pragma once

#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/grid/geometry.hpp>

namespace gridalg::detail::partition::balance {

/// It also holds all that work to the call's limits, after a head start of about ten milliseconds
/// in which most problems get their first tree.
class effort {
 public:
  /// Only `.max_aspect` can make a first tree a long search, so only then does it cost steps.
  effort(bool limits_aspect, budget& work)
      : work_(work),
        costs_steps_(limits_aspect),
        next_look_(limits_aspect ? slow_head_start : head_start) {}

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
