// A grid of pixels as the window engines read it: rows of samples, as in R G B R G B.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/grid/pixels.hpp>
#include <gridalg/detail/grid/read_run.hpp>
#include <gridalg/detail/sums/windows/cells.hpp>
#include <gridalg/detail/sums/windows/pixel_cell.hpp>
#include <gridalg/grid/grid_interface.hpp>
#include <type_traits>
#include <utility>

namespace gridalg::detail::windows {

/// Borrows its grid.
template <class Grid>
class sample_view : public grid_interface<sample_view<Grid>> {
  using Pixel = cell_t<Grid>;
  using T = sample_of<Pixel>;
  static constexpr index_t channels = samples_in<Pixel>;

 public:
  static constexpr bool contiguous_rows = always_contiguous<Grid> && is_packed<Pixel>;

  explicit sample_view(const Grid& pixels)
      : grid_interface<sample_view>(in_samples(gridalg::shape_of(pixels))), pixels_(pixels) {}

  static T get(const sample_view& self, index_t row, index_t col) {
    const auto& pixel = detail::cell_at(self.pixels_, row, col / channels);
    return *(&pixel[0] + col % channels);
  }

  static grid_layout<const T> memory_layout(const sample_view& self)
    requires contiguous_rows && has_layout<const Grid>
  {
    const auto layout = detail::layout_of(self.pixels_);
    return {&(*layout.first)[0], layout.row_step};
  }

  static row_layout<const T> memory_row(const sample_view& self, index_t row)
    requires contiguous_rows
  {
    return {&detail::row_in_memory(self.pixels_, row)[0][0]};
  }

  void write_run(cell first, index_t count, T* to) const {
    if constexpr (rows_in_memory<const Grid> && is_packed<Pixel>) {
      if (const auto row = detail::row_in_memory(pixels_, first.row); row.contiguous()) {
        std::copy_n(&row[first.col / channels][0] + first.col % channels, count, to);
        return;
      }
    }
    for (index_t col = first.col / channels, skipped = first.col % channels; count > 0; ++col) {
      const auto& pixel = detail::cell_at(pixels_, first.row, col);
      const index_t taken = (std::min)(channels - skipped, count);
      to = std::copy_n(&pixel[0] + std::exchange(skipped, 0), taken, to);
      count -= taken;
    }
  }

 private:
  static shape in_samples(shape size) {
    return {size.rows, checked_area({size.cols, channels}, "row of samples")};
  }

  const Grid& pixels_;
};

/// The samples with `blank` for each absent one; or with Marks, 1 for each absent one and 0 for the
/// rest.
template <class Samples, bool Marks>
class masked_view : public grid_interface<masked_view<Samples, Marks>> {
  using T = cell_t<Samples>;
  using Result = std::conditional_t<Marks, std::uint8_t, T>;

 public:
  /// `no_data` has the value for each sample of a row.
  masked_view(const Samples& samples, const buffer<T>& no_data, T blank)
      : grid_interface<masked_view>(gridalg::shape_of(samples)),
        samples_(samples),
        no_data_(no_data),
        blank_(blank) {}

  static Result get(const masked_view& self, index_t row, index_t col) {
    return masked(self.samples_(row, col), self.no_data_[col], self.blank_);
  }

  void write_run(cell first, index_t count, Result* to) const {
    buffer<T> scratch(always_contiguous<Samples> ? 0 : count);
    const T* const from = detail::read_run<false>(samples_, first, count, scratch.data());
    fill_run<simd::avx2>(to, count,
                         [from, blank = blank_, no_data = no_data_.data() + first.col](index_t i) {
                           return masked(from[i], no_data[i], blank);
                         });
  }

 private:
  static Result masked(T sample, T no_data, [[maybe_unused]] T blank) {
    if constexpr (Marks) {
      return is_no_data(sample, no_data);
    } else {
      return is_no_data(sample, no_data) ? blank : sample;
    }
  }

  const Samples& samples_;
  const buffer<T>& no_data_;
  T blank_;
};

/// As window_input, for pixels.
template <class Grid>
class pixel_input {
  using Pixel = cell_t<Grid>;
  using T = sample_of<Pixel>;

 public:
  pixel_input(const Grid& pixels, const no_data_value<Pixel>& no_data, T blank = T{})
      : samples_(pixels), terms_(samples_, no_data_, blank) {
    if (!no_data.value() || samples_.empty()) return;
    no_data_ = buffer<T>(samples_.cols());
    for (index_t col = 0; col < no_data_.size(); col += samples_in<Pixel>) {
      std::copy_n(no_data.value()->data(), samples_in<Pixel>, no_data_.data() + col);
    }
  }
  pixel_input(const pixel_input&) = delete;
  pixel_input& operator=(const pixel_input&) = delete;

  [[nodiscard]] window_cells<T> rows() const {
    if (no_data_.size() == 0) return {row_source<T>(samples_)};
    return {row_source<T>(terms_), row_source<std::uint8_t>(absent_)};
  }

 private:
  sample_view<Grid> samples_;
  buffer<T> no_data_;
  masked_view<sample_view<Grid>, false> terms_;
  masked_view<sample_view<Grid>, true> absent_{samples_, no_data_, T{}};
};

}  // namespace gridalg::detail::windows
