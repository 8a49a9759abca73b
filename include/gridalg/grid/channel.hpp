// One colour of an interleaved image, as a view.
#pragma once

#include <gridalg/detail/grid/held.hpp>
#include <gridalg/detail/grid/pixels.hpp>
#include <gridalg/grid/grid_interface.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <stdexcept>
#include <type_traits>
#include <utility>

namespace gridalg {

/// Element `index` of each pixel; or, where the cells are the samples themselves, each `channels`th
/// cell of a row from cell `index` on. Borrows its grid if Grid is a reference, and else owns it.
template <class Grid, bool OfPixels>
class channel_view : public grid_interface<channel_view<Grid, OfPixels>> {
 public:
  channel_view(Grid&& pixels, index_t index)
    requires OfPixels
      : grid_interface<channel_view>(gridalg::shape_of(pixels)),
        source_(std::forward<Grid>(pixels)),
        index_(index),
        spacing_(1) {
    constexpr index_t channels = detail::channels_in<cell_t<Grid>>();
    static_assert(channels > 0,
                  "gridalg: these cells are not pixels. For rows of interleaved samples, use "
                  "channel(samples, index, channels)");
    detail::require_channel(index, channels);
  }

  channel_view(Grid&& samples, index_t index, index_t channels)
    requires(!OfPixels)
      : grid_interface<channel_view>(in_pixels(gridalg::shape_of(samples), index, channels)),
        source_(std::forward<Grid>(samples)),
        index_(index),
        spacing_(channels) {}

  [[nodiscard]] auto& base() noexcept { return *source_; }
  [[nodiscard]] auto& base() const noexcept { return *source_; }

 private:
  friend grid_interface<channel_view>;
  friend detail::internals;

  static shape in_pixels(shape size, index_t index, index_t channels) {
    detail::require_channel(index, channels);
    if (size.cols % channels != 0) {
      detail::fail<std::invalid_argument>(
          "a row of ", size.cols, " samples is not whole pixels of ", channels, " channels");
    }
    return {size.rows, size.cols / channels};
  }

  static decltype(auto) get(auto& self, index_t row, index_t col) {
    if constexpr (OfPixels) {
      auto&& pixel = detail::cell_at(self.base(), row, col);
      auto& sample = *(&pixel[0] + self.index_);
      if constexpr (std::is_lvalue_reference_v<decltype(pixel)>) {
        return sample;
      } else {
        return std::remove_cvref_t<decltype(sample)>(sample);
      }
    } else {
      return detail::cell_at(self.base(), row, col * self.spacing_ + self.index_);
    }
  }

  template <class Self>
    requires detail::has_layout<detail::viewed<Self>>
  static auto memory_layout(Self& self) {
    const auto [first, step] = memory_row(self, 0);
    return detail::grid_layout<std::remove_reference_t<decltype(*first)>>{
        first, detail::layout_of(self.base()).row_step, step};
  }

  template <class Self>
    requires detail::rows_in_memory<detail::viewed<Self>>
  static auto memory_row(Self& self, index_t row) {
    auto& first = get(self, row, 0);
    return detail::row_layout<std::remove_reference_t<decltype(first)>>{
        &first, detail::row_in_memory(self.base(), row).step * self.spacing_};
  }

  detail::held<Grid> source_;
  index_t index_;
  index_t spacing_;
};

/// Channel `index` of a grid of pixels, such as std::array<T, 3> or cv::Vec3b.
/// @throws std::out_of_range if the pixels have no such channel.
template <grid_argument Grid>
[[nodiscard]] auto channel(Grid&& pixels, index_t index) -> channel_view<Grid, true> {
  return {std::forward<Grid>(pixels), index};
}

/// Channel `index` of a grid whose rows hold samples in turn, as in R G B R G B.
/// @throws std::out_of_range unless 0 <= index < channels.
/// @throws std::invalid_argument if a row does not hold whole pixels.
template <grid_argument Grid>
[[nodiscard]] auto channel(Grid&& samples, index_t index, index_t channels)
    -> channel_view<Grid, false> {
  return {std::forward<Grid>(samples), index, channels};
}

}  // namespace gridalg
