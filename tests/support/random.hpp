// Seeded input for tests and benchmarks. No std distribution is used, so that a seed gives the same
// input with every standard library.
#pragma once

#include <cstdint>
#include <gridalg/grid.hpp>
#include <random>
#include <type_traits>

namespace support {

using gridalg::index_t;

class random_source {
 public:
  explicit random_source(std::uint64_t seed) : engine_(seed) {}

  /// From low to high; for integers both are included.
  template <class T = index_t>
  T between(std::type_identity_t<T> low, std::type_identity_t<T> high) {
    if constexpr (std::is_floating_point_v<T>) {
      return static_cast<T>(low + (high - low) * static_cast<T>(unit()));
    } else {
      const auto first = static_cast<std::uint64_t>(low);
      const std::uint64_t values = static_cast<std::uint64_t>(high) - first + 1;
      return static_cast<T>(first + (values == 0 ? engine_() : engine_() % values));
    }
  }

  bool chance(double probability) { return unit() < probability; }

  template <class T>
  gridalg::grid<T> grid(gridalg::shape size, std::type_identity_t<T> low,
                        std::type_identity_t<T> high) {
    gridalg::grid<T> cells(size);
    for (T& value : cells) value = between<T>(low, high);
    return cells;
  }

  /// Each cell is true with this probability.
  gridalg::grid<bool> mask(gridalg::shape size, double probability) {
    gridalg::grid<bool> cells(size);
    for (bool& value : cells) value = chance(probability);
    return cells;
  }

  /// A rectangle inside the grid, perhaps empty.
  gridalg::rect rect(gridalg::shape size) {
    const index_t row = between(0, size.rows);
    const index_t col = between(0, size.cols);
    return {row, col, between(0, size.rows - row), between(0, size.cols - col)};
  }

 private:
  double unit() { return static_cast<double>(engine_() >> 11) * 0x1p-53; }

  std::mt19937_64 engine_;
};

}  // namespace support
