// A domino tiling as bits, and the flips that lead from any tiling of a board without holes to any
// other: two dominoes that fill a 2x2 square, a plaquette, turn together.
//
// Plaquettes take the two colours of a chessboard, and every domino lies along one side of one
// plaquette of each colour. So a tiling is four planes of bits, the sides of the plaquettes of one
// colour, and all of those can flip at once. The other colour's planes are the same ones, shifted.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/simd/vec.hpp>
#include <gridalg/detail/tiling/model/bit_grid.hpp>
#include <gridalg/grid/geometry.hpp>

namespace gridalg::detail::tiling::sample {

/// Where the bits lie. A tiling is `words()` words, whose margins stay clear.
class plaquettes {
 public:
  /// The pitch leaves a gap between rows, and is odd, so that a cell's number tells its colour.
  explicit plaquettes(shape size)
      : pitch_((size.cols + 1) | 1),
        margin_(pitch_ / 2 / word_bits + 2),
        coins_(((size.rows + 1) * pitch_ / 2 / word_bits / block + 1) * block) {}

  [[nodiscard]] std::size_t words() const {
    return static_cast<std::size_t>(sides * plane() + margin_);
  }
  /// The words of coins that one colour takes.
  [[nodiscard]] std::size_t coins() const { return static_cast<std::size_t>(coins_); }

  /// The position of the bit for the domino that begins at this cell, among the black plaquettes.
  [[nodiscard]] index_t bit_of(cell first, bool upright) const {
    const index_t number = (first.row + 1) * pitch_ + first.col;
    const bool is_near = number % 2 == 0;  // on the top or the left
    const index_t corner = is_near ? number : number - (upright ? 1 : pitch_);
    return (((upright ? left : top) + (is_near ? 0 : 1)) * plane() + margin_) * word_bits +
           corner / 2;
  }

  [[nodiscard]] bool has(const word* tiling, cell first, bool upright) const {
    return bits_from(tiling, bit_of(first, upright)) >= top_bit;
  }

  /// Each plaquette that can flip ends flat where its coin is 1, and upright where it is 0: first
  /// the white ones, by the first coins, and then the black. `spare` is another tiling's room.
  void flip_all(word* tiling, word* spare, const word* coins) const {
    simd::dispatch<simd::avx2>([=, *this]<int Bytes>() GRIDALG_KERNEL {
      flip<simd::lanes<word, Bytes>>(tiling, spare, coins, 1);
      flip<simd::lanes<word, Bytes>>(spare, tiling, coins + coins_, 0);
    });
  }

 private:
  enum : index_t { top, bottom, left, right, sides };
  static constexpr index_t block = 4;

  [[nodiscard]] index_t plane() const { return margin_ + coins_; }

  /// Plaquette i of this colour has its top-left corner at cell 2 * i + colour.
  template <int N>
  GRIDALG_INLINE void flip(const word* from, word* to, const word* coins, index_t colour) const {
    for (index_t i = 0; i < coins_; i += N) {
      const auto read = [&](index_t side, index_t shift) GRIDALG_KERNEL {
        const word* const first = from + side * plane() + margin_ + i + (shift >> 6);
        const auto bits = static_cast<int>(shift & 63);
        return simd::load<N>(first) << bits | simd::load<N>(first + 1) >> 1 >> (63 - bits);
      };
      const auto above = read(bottom, colour - (pitch_ + 1) / 2);
      const auto below = read(top, colour + pitch_ / 2);
      const auto before = read(right, colour - 1);
      const auto after = read(left, colour);
      const auto flat = above & below;
      const auto upright = before & after;
      const auto ends_flat = (flat | upright) & simd::load<N>(coins + i);
      const auto ends_upright = (flat | upright) - ends_flat;
      word* const first = to + margin_ + i;
      simd::store(first + top * plane(), (above - flat) | ends_flat);
      simd::store(first + bottom * plane(), (below - flat) | ends_flat);
      simd::store(first + left * plane(), (before - upright) | ends_upright);
      simd::store(first + right * plane(), (after - upright) | ends_upright);
    }
  }

  index_t pitch_;
  index_t margin_;
  index_t coins_;
};

}  // namespace gridalg::detail::tiling::sample
