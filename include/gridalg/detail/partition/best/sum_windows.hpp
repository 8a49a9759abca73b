// Windows on the sums of parts, which is what the exact searches are asked to meet.
#pragma once

#include <algorithm>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/partition/common/rules.hpp>

namespace gridalg::detail::cutting {

/// The sums from `low` to `high`.
template <class Sum>
struct sum_window {
  Sum low;
  Sum high;

  [[nodiscard]] bool holds(const Sum& sum) const { return low <= sum && sum <= high; }
};

/// The indices whose sums lie in the window, where sum_at never falls as its index grows.
template <class Sum, class SumAt>
index_range narrowed(index_range range, const sum_window<Sum>& window, SumAt sum_at) {
  range.last = first_where(range, [&](index_t i) { return sum_at(i) > window.high; }) - 1;
  if (range.empty() || sum_at(range.last) < window.low) return {1, 0};
  range.first = first_where(range, [&](index_t i) { return sum_at(i) >= window.low; });
  return range;
}

/// What a group of parts can sum to, if each part's sum must lie in a window.
template <class Sum>
class group_windows {
 public:
  explicit group_windows(budget& work) : windows_(work) {}

  /// The window's ends must be within 2 * reach + 2 of zero.
  void assign(const sum_window<Sum>& each, index_t parts, const Sum& reach) {
    const auto bounded = [&](const Sum& sum) {
      return std::clamp<Sum>(sum, -reach - 1, reach + 1);
    };
    windows_.assign(static_cast<std::size_t>(parts) + 1, {0, 0});
    for (std::size_t i = 1; i < windows_.size(); ++i) {
      windows_[i] = {bounded(windows_[i - 1].low + each.low),
                     bounded(windows_[i - 1].high + each.high)};
    }
  }

  const sum_window<Sum>& operator[](index_t parts) const {
    return windows_[static_cast<std::size_t>(parts)];
  }

  /// What a group of `parts` can sum to, if with `others` more parts it sums to `total`.
  [[nodiscard]] sum_window<Sum> share(const Sum& total, index_t parts, index_t others) const {
    return {(std::max)((*this)[parts].low, total - (*this)[others].high),
            (std::min)((*this)[parts].high, total - (*this)[others].low)};
  }

 private:
  metered_vector<sum_window<Sum>> windows_;
};

}  // namespace gridalg::detail::cutting
