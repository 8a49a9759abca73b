// A number among the options of a call, whose type the options do not know.
#pragma once

#include <cstdint>
#include <gridalg/detail/numeric/conversions.hpp>
#include <optional>
#include <type_traits>

namespace gridalg {

/// Any built-in number, or none. Integers of 64 bits stay exact.
class optional_number {
 public:
  optional_number() = default;
  optional_number(std::nullopt_t /*none*/) {}

  template <class Number>
    requires std::is_arithmetic_v<Number>
  optional_number(Number value) : real_(static_cast<double>(value)), kind_(kind::real) {
    if constexpr (std::is_integral_v<Number>) {
      integer_ = static_cast<std::uint64_t>(+value);
      kind_ = real_ < 0 ? kind::negative : kind::natural;
    }
  }

  template <class Number>
    requires std::is_arithmetic_v<Number>
  optional_number(const std::optional<Number>& value) {
    if (value) *this = *value;
  }

  [[nodiscard]] bool has_value() const { return kind_ != kind::none; }

  /// None unless an integer T can equal it, or it lies within the range of a floating-point T.
  template <class T>
    requires std::is_arithmetic_v<T>
  [[nodiscard]] std::optional<T> as() const {
    if (kind_ == kind::none) return std::nullopt;
    if (kind_ == kind::real || std::is_floating_point_v<T>) return converted<T>(real_);
    return kind_ == kind::natural ? converted<T>(integer_)
                                  : converted<T>(static_cast<std::int64_t>(integer_));
  }

 private:
  enum class kind { none, real, natural, negative };

  template <class T, class From>
  static std::optional<T> converted(From value) {
    if (!detail::can_stand_for<T>(value)) return std::nullopt;
    if constexpr (std::is_floating_point_v<T>) return detail::without_excess(static_cast<T>(value));
    return static_cast<T>(value);
  }

  double real_ = 0;
  std::uint64_t integer_ = 0;
  kind kind_ = kind::none;
};

}  // namespace gridalg
