// Sums of costs, which are never negative. A whole cost that does not fit is an error only if it is
// the answer, so those saturate.
#pragma once

#include <cstdint>
#include <gridalg/detail/error.hpp>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/numeric/saturating.hpp>
#include <gridalg/detail/numeric/wide_int.hpp>
#include <gridalg/grid/geometry.hpp>
#include <stdexcept>
#include <type_traits>
#include <utility>

namespace gridalg::detail::patterns {

using whole_cost = saturating<std::int64_t>;

template <class Cost>
using cost_total = std::conditional_t<std::is_integral_v<Cost>, whole_cost, double>;

/// A cost_total as the cell of a grid that kernels add up. Whole costs from 2^63 on are too large.
template <class Cost>
using cost_cell = std::conditional_t<std::is_integral_v<Cost>, std::uint64_t, double>;

template <class Cost>
inline constexpr cost_cell<Cost> dearest_cell = highest<std::uint64_t>;
template <>
inline constexpr double dearest_cell<double> = plus_infinity;

inline double to_cell(double total) { return total; }
inline std::uint64_t to_cell(whole_cost total) {
  return static_cast<std::uint64_t>(total.value()) + (total.too_large() ? 1 : 0);
}

/// From a cost_cell, or an exact sum of them.
template <class Sum>
auto to_total(const Sum& sum) {
  if constexpr (std::is_integral_v<Sum>) {
    return whole_cost(sum);
  } else if constexpr (std::is_same_v<Sum, int128>) {
    return sum.template fits<std::int64_t>() ? whole_cost(static_cast<std::int64_t>(sum))
                                             : whole_cost::overflowed();
  } else {
    return static_cast<double>(sum);
  }
}

inline double to_cost(double total, const rect& /*area*/) { return total; }
inline std::int64_t to_cost(whole_cost total, const rect& area) {
  if (total.too_large()) {
    fail<std::overflow_error>("the cost of rect ", area, " does not fit std::int64_t");
  }
  return total.value();
}

/// Adds up any number of costs, one at a time.
template <class Cost>
class cost_sum {
 public:
  void add(std::uint64_t more) { total_ += more; }
  void add(whole_cost more) { add(to_cell(more)); }
  [[nodiscard]] whole_cost total() const { return to_total(total_); }

 private:
  int128 total_{};  // exact, which takes fewer steps than saturating each time
};

template <>
class cost_sum<double> {
 public:
  void add(double more) {
    batch_ += more;
    if (++count_ % longest_chain == 0) total_ += std::exchange(batch_, 0);
  }
  [[nodiscard]] double total() const { return total_ + batch_; }

 private:
  double batch_ = 0;
  double total_ = 0;
  std::uint32_t count_ = 0;
};

}  // namespace gridalg::detail::patterns
