// Wide integer cells as bytes, so that they are narrowed once and compared in bytes in every phase.
#pragma once

#include <bit>
#include <cstdint>
#include <gridalg/detail/simd/vec.hpp>
#include <gridalg/grid/geometry.hpp>
#include <type_traits>

namespace gridalg::detail::patterns {

/// The code of every value but those from 0 to 254, which are their own.
inline constexpr std::uint8_t other_code = 0xff;

/// For shuffle(a, b): the low half of each pair of lanes.
constexpr int low_halves(int lane) {
  return 2 * lane + (std::endian::native == std::endian::little ? 0 : 1);
}

/// The codes of as many cells as fill a vector of Lane.
template <class Lane, int Bytes, class Cell>
GRIDALG_INLINE auto load_codes(const Cell* cells) {
  constexpr int lanes = simd::lanes<Lane, Bytes>;
  if constexpr (sizeof(Lane) == sizeof(Cell)) {
    return simd::smaller(simd::reinterpret<Lane>(simd::load<lanes>(cells)),
                         simd::broadcast<lanes>(Lane{other_code}));
  } else {
    using wider = simd::unsigned_of_size<2 * sizeof(Lane)>;
    return simd::shuffle<low_halves>(
        simd::reinterpret<Lane>(load_codes<wider, Bytes>(cells)),
        simd::reinterpret<Lane>(load_codes<wider, Bytes>(cells + lanes / 2)));
  }
}

template <class Cell>
GRIDALG_SHARED void write_codes(const Cell* cells, index_t count, std::uint8_t* codes) {
  index_t i = 0;
  if constexpr (sizeof(Cell) <= 8) {
    i = simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL {
      index_t done = 0;
      for (; done + Bytes <= count; done += Bytes) {
        simd::store(codes + done, load_codes<std::uint8_t, Bytes>(cells + done));
      }
      return done;
    });
  }
  for (; i < count; ++i) {
    const auto value = static_cast<std::make_unsigned_t<Cell>>(cells[i]);
    codes[i] = static_cast<std::uint8_t>(value < other_code ? value : other_code);
  }
}

}  // namespace gridalg::detail::patterns
