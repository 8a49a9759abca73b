// The cells of a disc.
#pragma once

#include <cmath>
#include <gridalg/detail/error.hpp>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/sums/footprint.hpp>
#include <stdexcept>

namespace gridalg::detail::windows {

/// How far the disc reaches above and below its centre, so many columns beside it; or -1.
inline index_t half_chord(double radius, index_t beside) {
  const double room = radius * radius - static_cast<double>(beside * beside);
  if (radius < 0 || room < 0) return -1;
  const auto root = static_cast<index_t>(std::sqrt(room));
  return static_cast<double>(root * root) > room ? root - 1 : root;
}

inline double checked_radius(double radius) {
  constexpr index_t longest = footprint::longest_side / 2;
  if (is_nan(radius) || radius < 0 || radius >= longest + 1)
    fail<std::invalid_argument>("a radius must be from 0 to ", longest, ", but it is ", radius);
  return radius;
}

/// The outer disc less the inner, which is empty if its radius is negative. Real is a parameter
/// only so that including this header instantiates nothing.
template <class Real>
footprint between_circles(Real outer, Real inner) {
  const auto centre = static_cast<index_t>(outer);
  const auto runs_in = [=](index_t col, index_t /*rows*/, const auto& add_run) {
    const index_t reach = half_chord(outer, col - centre);
    const index_t hole = half_chord(inner, col - centre);
    if (hole < 0) return add_run(centre - reach, centre + reach + 1);
    add_run(centre - reach, centre - hole);
    add_run(centre + hole + 1, centre + reach + 1);
  };
  return internals::make<footprint>(shape{2 * centre + 1, 2 * centre + 1}, runs_in);
}

}  // namespace gridalg::detail::windows
