// What checkerboard and stripes share.
#pragma once

#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/grid/make_grid.hpp>
#include <gridalg/pattern/pattern.hpp>
#include <stdexcept>
#include <utility>

namespace gridalg::detail::patterns {

/// The length of `count` bands of this width.
inline index_t span_of_bands(index_t count, index_t width) {
  index_t length = 0;
  if (width < 1 || multiply_overflows(count, width, length)) {
    fail<std::invalid_argument>("a pattern's stripes or squares cannot be ", width, " cells wide");
  }
  return length;
}

template <class T, class Colour>
pattern<T> make_pattern(shape size, Colour colour) {
  index_t next = 0;
  auto cells = buffer<T>::generate(checked_area(size, "motif"), [&] {
    const index_t here = next++;
    return colour(here / size.cols, here % size.cols);
  });
  return pattern<T>(detail::grid_from(std::move(cells), size));
}

}  // namespace gridalg::detail::patterns
