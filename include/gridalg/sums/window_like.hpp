// What a window call takes for its window.
#pragma once

#include <concepts>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/sums/footprint.hpp>

namespace gridalg {

/// A shape, for a rectangle, or a footprint.
template <class Window>
concept window_like = std::convertible_to<const Window&, shape> || std::same_as<Window, footprint>;

}  // namespace gridalg
