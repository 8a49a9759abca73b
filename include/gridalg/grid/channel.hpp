// One colour of an interleaved image, as a view.
#pragma once

#include <gridalg/grid/views.hpp>
#include <stdexcept>
#include <tuple>
#include <type_traits>
#include <utility>

namespace gridalg {
namespace detail {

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

/// Element `index` of each pixel; or, where the cells are the samples themselves, each `spacing`th
/// cell of a row from cell `index` on.
template <class G, bool OfPixels>
struct channel_view : grid_interface<channel_view<G, OfPixels>>,
                      view_memory<channel_view<G, OfPixels>> {
  held<G> source;
  index_t index;
  index_t spacing;

  channel_view(G&& cells, shape size, index_t which, index_t cells_apart)
      : grid_interface<channel_view>(size),
        source(std::forward<G>(cells)),
        index(which),
        spacing(cells_apart) {}

  static decltype(auto) get(auto& self, index_t row, index_t col) {
    if constexpr (OfPixels) {
      auto&& pixel = detail::cell_at(*self.source, row, col);
      auto& sample = *(&pixel[0] + self.index);
      if constexpr (std::is_lvalue_reference_v<decltype(pixel)>) {
        return sample;
      } else {
        return std::remove_cvref_t<decltype(sample)>(sample);
      }
    } else {
      return detail::cell_at(*self.source, row, col * self.spacing + self.index);
    }
  }

  template <class Self>
    requires has_layout<viewed<Self>>
  static auto view_layout(Self& self) {
    const auto [first, step] = view_row(self, 0);
    return grid_layout<std::remove_reference_t<decltype(*first)>>{
        first, access<G>::layout(*self.source).row_step, step};
  }

  template <class Self>
    requires rows_in_memory<viewed<Self>>
  static auto view_row(Self& self, index_t row) {
    auto& first = get(self, row, 0);
    return row_layout<std::remove_reference_t<decltype(first)>>{
        &first, detail::row_in_memory(*self.source, row).step * self.spacing};
  }
};

}  // namespace detail

/// Channel `index` of a grid of pixels, such as std::array<T, 3> or cv::Vec3b.
/// @throws std::out_of_range if the pixels have no such channel.
template <grid_like Grid>
[[nodiscard]] auto channel(Grid&& pixels, index_t index) -> detail::channel_view<Grid, true> {
  constexpr index_t channels = detail::channels_in<cell_t<Grid>>();
  static_assert(channels > 0,
                "gridalg: these cells are not pixels. For rows of interleaved samples, use "
                "channel(samples, index, channels)");
  detail::require_channel(index, channels);
  const shape size = gridalg::shape_of(pixels);
  return {std::forward<Grid>(pixels), size, index, 1};
}

/// Channel `index` of a grid whose rows hold samples in turn, as in R G B R G B.
/// @throws std::out_of_range unless 0 <= index < channels.
/// @throws std::invalid_argument if a row does not hold whole pixels.
template <grid_like Grid>
[[nodiscard]] auto channel(Grid&& samples, index_t index, index_t channels)
    -> detail::channel_view<Grid, false> {
  detail::require_channel(index, channels);
  const shape size = gridalg::shape_of(samples);
  if (size.cols % channels != 0) {
    detail::fail<std::invalid_argument>("a row of ", size.cols, " samples is not whole pixels of ",
                                        channels, " channels");
  }
  return {std::forward<Grid>(samples), {size.rows, size.cols / channels}, index, channels};
}

}  // namespace gridalg
