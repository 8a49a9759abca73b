// The .no_data option of the window calls.
#pragma once

#include <algorithm>
#include <array>
#include <concepts>
#include <gridalg/detail/numeric/conversions.hpp>
#include <gridalg/detail/sums/windows/pixel_cell.hpp>
#include <optional>
#include <type_traits>

namespace gridalg {

/// The value that marks a cell as absent, if there is one. A number that no T can equal marks no
/// cell: -9999 does not become 241 for 8-bit cells, nor 1e-60 become 0 for floats. Within a float's
/// range a number marks the nearest float, so that -9999.9 marks -9999.9F.
template <class T>
class no_data_value {
 public:
  no_data_value() = default;
  no_data_value(std::nullopt_t /*none*/) {}

  template <std::convertible_to<T> Value>
    requires std::equality_comparable<T>
  no_data_value(const Value& value) {
    if constexpr (std::is_arithmetic_v<T> &&
                  requires { requires std::is_arithmetic_v<decltype(+value)>; }) {
      if (!detail::can_stand_for<T>(+value)) return;
    }
    if constexpr (std::is_floating_point_v<T>) {
      value_.emplace(detail::without_excess(static_cast<T>(value)));
    } else {
      value_.emplace(static_cast<T>(value));
    }
  }

  template <std::convertible_to<T> Value>
  no_data_value(const std::optional<Value>& value) {
    if (value) *this = *value;
  }

  [[nodiscard]] const std::optional<T>& value() const { return value_; }

 private:
  std::optional<T> value_;
};

/// For pixels: one number for all the channels, or a pixel that has one for each. A sample is
/// absent if it has its channel's value, whatever the pixel's other samples are.
template <class Pixel>
  requires detail::windows::pixel_cell<Pixel>
class no_data_value<Pixel> {
 public:
  using sample = std::remove_cvref_t<decltype(std::declval<Pixel&>()[0])>;
  using samples = std::array<sample, static_cast<std::size_t>(detail::channels_in<Pixel>())>;

  no_data_value() = default;

  no_data_value(const Pixel& pixel) {
    std::copy_n(&pixel[0], std::tuple_size_v<samples>, value_.emplace().data());
  }

  template <std::convertible_to<no_data_value<sample>> Value>
  no_data_value(const Value& value) {
    if (const no_data_value<sample> each = value; each.value())
      value_.emplace().fill(*each.value());
  }

  [[nodiscard]] const std::optional<samples>& value() const { return value_; }

 private:
  std::optional<samples> value_;
};

}  // namespace gridalg
