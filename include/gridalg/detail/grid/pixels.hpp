// Cells that hold several channels.
#pragma once

#include <gridalg/detail/error.hpp>
#include <gridalg/grid/geometry.hpp>
#include <stdexcept>
#include <type_traits>
#include <utility>

namespace gridalg::detail::inline grids {

/// The number of channels in a std::array, a C array or a cv::Vec; 0 for other types.
template <class Pixel>
constexpr index_t channels_in() {
  if constexpr (!requires(Pixel& pixel) { &pixel[0]; }) {
    return 0;
  } else if constexpr (requires { Pixel::channels; }) {
    return Pixel::channels;
  } else if constexpr (requires { std::tuple_size<Pixel>::value; }) {
    return std::tuple_size_v<Pixel>;
  } else {
    return std::extent_v<Pixel>;
  }
}

inline void require_channel(index_t index, index_t channels) {
  if (index < 0 || index >= channels) {
    fail<std::out_of_range>("there is no channel ", index, " among ", channels, " channels");
  }
}

}  // namespace gridalg::detail::inline grids
