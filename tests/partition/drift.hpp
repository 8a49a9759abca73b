// The change of load under which Zoltan's recorded figures were taken.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <gridalg/grid/grid.hpp>

namespace support {

/// A hundred times the load, up or down by as many percent as this in a slanting wave.
inline gridalg::grid<std::int64_t> drifted(gridalg::grid<std::int64_t> load,
                                           gridalg::index_t percent) {
  for (gridalg::index_t row = 0; row < load.rows(); ++row) {
    for (gridalg::index_t col = 0; col < load.cols(); ++col) {
      const auto wave =
          std::abs((row * 400 / load.rows() + col * 600 / load.cols()) % 400 - 200) - 100;
      load(row, col) *= 100 + wave * percent / 100;
    }
  }
  return load;
}

}  // namespace support
