// The options of the window calls.
#pragma once

#include <concepts>
#include <gridalg/detail/checked.hpp>
#include <gridalg/grid/geometry.hpp>
#include <optional>
#include <type_traits>

namespace gridalg {
namespace detail {

/// Whether a float can be cast to Integer. False for NaN.
template <std::integral Integer, std::floating_point Real>
constexpr bool within_range_of(Real value) {
  constexpr auto top_bit = highest<Integer> / 2 + 1;
  return value >= static_cast<Real>(lowest<Integer>) && value < static_cast<Real>(top_bit) * 2;
}

}  // namespace detail

/// What a window finds beyond the edge of the row `a b c`.
enum class border {
  valid,        ///< nothing: there is output only where the window fits
  shrink,       ///< absent cells: a mean divides by the cells inside
  zero,         ///< `0 0`
  replicate,    ///< `c c`
  symmetric,    ///< `c b`: SciPy's "reflect" and OpenCV's BORDER_REFLECT
  reflect_101,  ///< `b a`: SciPy's "mirror" and OpenCV's default
  wrap,         ///< `a b`
};

/// The value that marks a cell as absent, if there is one. A number that no T can equal marks no
/// cell: -9999 does not become 241 for 8-bit cells.
template <class T>
class no_data_value {
 public:
  no_data_value() = default;
  no_data_value(std::nullopt_t /*none*/) {}

  template <std::convertible_to<T> Value>
    requires std::equality_comparable<T>
  no_data_value(const Value& value) {
    if (representable(value)) value_.emplace(static_cast<T>(value));
  }

  template <std::convertible_to<T> Value>
  no_data_value(const std::optional<Value>& value) {
    if (value) *this = *value;
  }

  [[nodiscard]] const std::optional<T>& value() const { return value_; }

 private:
  template <class Value>
  static bool representable(const Value& value) {
    if constexpr (std::integral<T> && std::is_arithmetic_v<Value>) {
      if constexpr (std::floating_point<Value>) {
        if (!detail::within_range_of<T>(value)) return false;
      }
      const auto cell = static_cast<T>(value);
      return static_cast<Value>(cell) == value && (cell > T{}) == (value > Value{});
    } else {
      return true;
    }
  }

  std::optional<T> value_;
};

/// Options for a window call on cells of type T.
template <class T>
struct window_options {
  /// With any but `valid`, the output is as large as the grid, and the window's cell
  /// (rows / 2, cols / 2) lies on the output cell.
  gridalg::border border = gridalg::border::valid;
  /// Cells with this value, which may be NaN, add nothing and do not count.
  no_data_value<T> no_data{};
  /// Compute only this rectangle of the output. Its cells are the same, bit for bit, as those of
  /// the whole output.
  std::optional<rect> region{};
  /// The most threads to use, the caller's among them. The output does not depend on it.
  int threads = 1;
};

}  // namespace gridalg
