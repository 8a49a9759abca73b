// The input that the pattern benchmarks share.
#pragma once

#include <cstdint>
#include <gridalg/pattern/checkerboard.hpp>
#include "support/random.hpp"

namespace boards {

inline constexpr gridalg::shape large{2000, 2000};

inline gridalg::pattern<std::uint8_t> chess() { return gridalg::checkerboard<std::uint8_t>(0, 1); }

template <class T = std::uint8_t>
gridalg::grid<T> noise(gridalg::shape size, T most = 1) {
  return support::random_source(1).grid<T>(size, 0, most);
}

}  // namespace boards
