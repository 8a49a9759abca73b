// A round wafer.
#pragma once

#include <gridalg/grid.hpp>

namespace support {

/// The cells whose centres lie on a disc so many cells across.
inline gridalg::grid<bool> disc(gridalg::index_t across) {
  using gridalg::index_t;
  gridalg::grid<bool> free(across, across);
  for (index_t row = 0; row < across; ++row) {
    for (index_t col = 0; col < across; ++col) {
      const index_t down = 2 * row + 1 - across;
      const index_t right = 2 * col + 1 - across;
      free(row, col) = down * down + right * right <= across * across;
    }
  }
  return free;
}

}  // namespace support
