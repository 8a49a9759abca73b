// What a window call works out.
#pragma once

#include <algorithm>
#include <gridalg/detail/sums/windows/plan.hpp>

namespace gridalg::detail::windows {

enum class statistic { sum, count, mean, variance, covariance, minimum, maximum };

inline const char* name_of(statistic wanted) {
  constexpr const char* names[]{"sum",        "count",   "mean",   "variance",
                                "covariance", "minimum", "maximum"};
  return names[static_cast<int>(wanted)];
}

constexpr bool is_second_moment(statistic wanted) {
  return wanted == statistic::variance || wanted == statistic::covariance;
}

constexpr bool divides_by_count(statistic wanted) {
  return wanted == statistic::mean || is_second_moment(wanted);
}

constexpr bool is_extreme(statistic wanted) {
  return wanted == statistic::minimum || wanted == statistic::maximum;
}

/// The fewest cells that give a window a value.
inline index_t least_count(statistic wanted, const window_plan& plan) {
  if (wanted == statistic::sum || wanted == statistic::count) return plan.min_count;
  const index_t spent = is_second_moment(wanted) ? (std::min)(plan.ddof, highest<index_t> - 1) : 0;
  return (std::max)(plan.min_count, spent + 1);
}

/// The fewest cells that a search's window counts.
inline index_t least_to_choose(const window_plan& plan) {
  return (std::max)(plan.min_count, index_t{1});
}

}  // namespace gridalg::detail::windows
