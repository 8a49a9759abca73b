// A sum of doubles that cannot overflow on the way, as in max + max - max.
#pragma once

#include <cmath>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/numeric/ieee.hpp>

namespace gridalg::detail::tables {

/// Huge terms, and those that are not finite, are added apart and scaled down. Either part has room
/// for 2^128 terms.
class float_sum {
 public:
  /// The least magnitude that counts as huge.
  static constexpr double huge = 0x1p800;
  /// Huge terms are kept divided by this.
  static constexpr double scale = 0x1p256;

  float_sum() = default;

  explicit float_sum(double term) {
    if (std::abs(term) < huge) {
      ordinary_ = term;
    } else {
      scaled_ = term / scale;
    }
  }

  /// Of huge terms that were divided by `scale` and then added.
  static float_sum of_scaled(double sum) {
    float_sum made;
    made.scaled_ = sum;
    return made;
  }

  friend float_sum operator+(float_sum a, const float_sum& b) {
    a.ordinary_ += b.ordinary_;
    a.scaled_ += b.scaled_;
    return a;
  }

  /// Whether every term was finite.
  [[nodiscard]] bool is_finite() const { return detail::is_finite(scaled_); }

  [[nodiscard]] double divided_by(double count) const {
    const double ordinary = ordinary_ / count;
    if (scaled_ == 0) return ordinary;
    // Rounding alone must not carry a result such as the mean of many maxima to infinity.
    constexpr double last = highest<double> / scale;
    const double scaled = scaled_ / count;
    const bool barely_over = std::abs(scaled) > last && std::abs(scaled) < last * (1 + 0x1p-47);
    return without_excess((barely_over ? std::copysign(last, scaled) : scaled) * scale + ordinary);
  }

  explicit operator double() const { return scaled_ == 0 ? ordinary_ : divided_by(1); }

 private:
  double ordinary_ = 0;
  double scaled_ = 0;
};

}  // namespace gridalg::detail::tables
