// Round footprints.
#pragma once

#include <gridalg/detail/sums/windows/circles.hpp>
#include <gridalg/sums/footprint.hpp>
#include <type_traits>

namespace gridalg {

/// The offsets from the centre with row^2 + col^2 <= radius^2. The radius may have a fraction.
/// @throws std::invalid_argument if it is negative, or the footprint too large.
template <class Radius>
  requires std::is_arithmetic_v<Radius>
[[nodiscard]] footprint disc(Radius radius) {
  using namespace detail::windows;
  return between_circles(checked_radius(static_cast<double>(radius)), -1.0);
}

/// disc(outer) less disc(inner).
/// @throws std::invalid_argument also if that leaves no cell.
template <class Outer, class Inner>
  requires std::is_arithmetic_v<Outer> && std::is_arithmetic_v<Inner>
[[nodiscard]] footprint annulus(Outer outer, Inner inner) {
  using namespace detail::windows;
  return between_circles(checked_radius(static_cast<double>(outer)),
                         checked_radius(static_cast<double>(inner)));
}

}  // namespace gridalg
