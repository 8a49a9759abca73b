// Looks at the clock in a tight loop that spends no steps.
#pragma once

#include <gridalg/detail/budget.hpp>
#include <gridalg/grid/geometry.hpp>

namespace gridalg::detail::partition {

/// Unlike budget::pace it lives in a register, and a loop of a few milliseconds never looks. So a
/// small problem gets past its set-up under any limit.
class pacer {
 public:
  /// `cost` is about the nanoseconds from one tick to the next.
  pacer(budget& work, index_t cost)
      : work_(&work), interval_(time_between_looks / cost), left_(interval_) {}

  GRIDALG_INLINE void tick(index_t times = 1) {
    left_ -= times;
    if (left_ > 0) [[likely]]
      return;
    left_ = interval_;
    work_->watch_clock();
  }

 private:
  static constexpr index_t time_between_looks = index_t{1} << 23;

  budget* work_;
  index_t interval_;
  index_t left_;
};

}  // namespace gridalg::detail::partition
