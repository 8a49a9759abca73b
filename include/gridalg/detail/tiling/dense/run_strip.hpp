// The inner loops of the dense form: a strip's tiles are transposed into slots, a program runs on
// all their lanes at once, and its results are written as the rows of new tiles.
//
// Lanes is a semiring on a slot at a time. It has:
//   weight                                  a trivially copyable type
//   zero(), one(), is_zero(weight)          the last may be false where it cannot tell
//   has_costs                               whether the moves cost their pieces' values
//   merge<Bytes>(to, costs, terms...)       of two or three terms, one of which may be `to`
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/simd/vec.hpp>
#include <gridalg/detail/tiling/dense/layout.hpp>
#include <gridalg/detail/tiling/dense/program.hpp>

namespace gridalg::detail::tiling::dense {

struct strip_job {
  const program* steps;
  char* const* tiles;  ///< to read; they may be written once all have been
  std::size_t depth;
  char* const* next_tiles;  ///< which the program's targets index
  char* first_slot;
};

constexpr int same_lane(int lane) { return lane; }

/// Zips the lower or upper halves of each 16 bytes of two vectors, of Few lanes.
template <int N, int Few, int Half>
constexpr int zipped_locally(int lane) {
  return lane / Few * Few + Half * Few / 2 + lane % Few / 2 + lane % 2 * N;
}

/// 16 bytes from each of one or two rows of a tile, which lie as many rows apart as those have
/// lanes.
template <int N, class Bits, int Few = simd::lanes<Bits, simd::baseline>>
GRIDALG_INLINE simd::vec<Bits, N> load_stacked(const Bits* from) {
  if constexpr (N == Few) {
    return simd::load<N>(from);
  } else {
    return simd::shuffle<same_lane>(simd::load<Few>(from), simd::load<Few>(from + Few * tile_side),
                                    simd::lane_indices<N>());
  }
}

template <int Bytes, std::size_t Size>
GRIDALG_INLINE void transpose_tile(const char* tile, char* first_slot) {
  if constexpr (Size == 4 || Size == 8) {
    using Bits = simd::unsigned_of_size<Size>;
    constexpr int n = simd::lanes<Bits, Bytes>;
    constexpr int few = simd::lanes<Bits, simd::baseline>;
    constexpr auto lower = zipped_locally<n, few, 0>;
    constexpr auto upper = zipped_locally<n, few, 1>;
    for (std::size_t row = 0; row < tile_side; row += n) {
      GRIDALG_UNROLL
      for (std::size_t col = 0; col < tile_side; col += few) {
        const Bits* from = reinterpret_cast<const Bits*>(tile) + row * tile_side + col;
        Bits* to = reinterpret_cast<Bits*>(first_slot) + col * tile_side + row;
        const auto store_zipped = [&](const auto& a, const auto& b) GRIDALG_KERNEL {
          simd::store(to, simd::shuffle<lower>(a, b));
          simd::store(to + tile_side, simd::shuffle<upper>(a, b));
          to += 2 * tile_side;
        };
        const auto first = load_stacked<n>(from);
        const auto second = load_stacked<n>(from + tile_side);
        if constexpr (few == 2) {
          store_zipped(first, second);
        } else {
          const auto third = load_stacked<n>(from + 2 * tile_side);
          const auto fourth = load_stacked<n>(from + 3 * tile_side);
          store_zipped(simd::shuffle<lower>(first, third), simd::shuffle<lower>(second, fourth));
          store_zipped(simd::shuffle<upper>(first, third), simd::shuffle<upper>(second, fourth));
        }
      }
    }
  } else {
    for (std::size_t i = 0; i < tile_side * tile_side; ++i)
      std::memcpy(first_slot + i * Size, tile + (i % tile_side * tile_side + i / tile_side) * Size,
                  Size);
  }
}

template <int Bytes, std::size_t Size>
GRIDALG_INLINE void copy_slot(const char* from, char* to) {
  if constexpr (Size * tile_side % Bytes == 0) {
    GRIDALG_UNROLL
    for (std::size_t i = 0; i < Size * tile_side; i += Bytes)
      simd::store(to + i, simd::load<Bytes>(from + i));
  } else {
    std::memcpy(to, from, Size * tile_side);
  }
}

// No wider than AVX2: a slot is two vectors, and fused multiply-adds would change a user's sums.
template <class Lanes>
void run_strip(const void* semiring, const strip_job& job) {
  using weight = typename Lanes::weight;
  constexpr std::size_t slot_bytes = tile_side * sizeof(weight);
  simd::dispatch<simd::avx2>(
      [lanes = *static_cast<const Lanes*>(semiring), job]<int Bytes>() GRIDALG_KERNEL {
        for (std::size_t i = 0; i < job.depth; ++i)
          transpose_tile<Bytes, sizeof(weight)>(job.tiles[i],
                                                job.first_slot + (1 + i * tile_side) * slot_bytes);

        auto* const first_slot = reinterpret_cast<weight*>(job.first_slot);
        const std::int64_t* costs = job.steps->costs.data();
        for (const auto [to, first, second, third] : job.steps->sums) {
          if (third == 0) {
            lanes.template merge<Bytes>(first_slot + to, costs, first_slot + first,
                                        first_slot + second);
          } else {
            lanes.template merge<Bytes>(first_slot + to, costs, first_slot + first,
                                        first_slot + second, first_slot + third);
          }
          if constexpr (Lanes::has_costs) costs += 2;
        }

        const slot* result = job.steps->results.data();
        for (const std::size_t target : job.steps->targets) {
          char* const tile = job.next_tiles[target];
          GRIDALG_UNROLL
          for (std::size_t row = 0; row < tile_side; ++row)
            copy_slot<Bytes, sizeof(weight)>(job.first_slot + *result++ * sizeof(weight),
                                             tile + row * slot_bytes);
        }
      });
}

}  // namespace gridalg::detail::tiling::dense
