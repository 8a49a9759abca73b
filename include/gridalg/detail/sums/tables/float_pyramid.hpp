// A pyramid of floats of any magnitude. Its nodes are plain doubles, and the rare cells that could
// overflow those lie scaled down in a second pyramid.
#pragma once

#include <atomic>
#include <cmath>
#include <gridalg/detail/sums/tables/float_sum.hpp>
#include <gridalg/detail/sums/tables/sum_pyramid.hpp>
#include <utility>

namespace gridalg::detail::tables {

template <class Float>
class float_pyramid {
 public:
  void assign(const row_source<Float>& cells, int threads) {
    std::atomic<bool> found = false;
    ordinary_.assign(cells, threads, [&found](Float value) -> double {
      if (!is_huge(value)) [[likely]]
        return value;
      found.store(true, std::memory_order_relaxed);
      return 0;
    });
    if (std::exchange(has_huge_, found.load()) && !has_huge_) scaled_ = {};
    if constexpr (sizeof(Float) > 4) {
      if (has_huge_)
        scaled_.assign(cells, threads, [](double value) { return scaled_part(value); });
    }
  }

  [[nodiscard]] Float at(cell where) const {
    const bool huge = has_huge_ && scaled_.at(where) != 0;
    return static_cast<Float>(huge ? scaled_.at(where) * float_sum::scale : ordinary_.at(where));
  }

  /// Takes O(log rows * log cols) time; but O(rows * cols) for the first huge value.
  void set(cell where, Float value) {
    if (is_huge(value) && !has_huge_) [[unlikely]] {
      scaled_.assign_zeros(ordinary_.size());
      has_huge_ = true;
    }
    ordinary_.set(where, ordinary_part(value));
    if (has_huge_) scaled_.set(where, scaled_part(value));
  }

  [[nodiscard]] float_sum sum(const rect& area) const {
    const float_sum ordinary(ordinary_.sum(area));
    return has_huge_ ? ordinary + float_sum::of_scaled(scaled_.sum(area)) : ordinary;
  }

 private:
  static bool is_huge(double value) {
    return sizeof(Float) > 4 && std::abs(value) >= float_sum::huge && is_finite(value);
  }
  static double ordinary_part(double value) { return is_huge(value) ? 0 : value; }
  static double scaled_part(double value) { return is_huge(value) ? value / float_sum::scale : 0; }

  bool has_huge_ = false;
  sum_pyramid<double> ordinary_;
  sum_pyramid<double> scaled_;
};

}  // namespace gridalg::detail::tables
