// The twelve pentominoes by their letters, as Golomb named them.
#pragma once

#include <cstddef>
#include <gridalg/detail/error.hpp>
#include <gridalg/tiling/piece.hpp>
#include <gridalg/tiling/polyominoes.hpp>
#include <stdexcept>
#include <string_view>

namespace gridalg {

/// The letter of each piece of polyominoes(5), in that order.
inline constexpr std::string_view pentomino_letters = "ILYNPUVTFWZX";

/// The piece of polyominoes(5) that has this letter, in either case.
///
/// @throws std::invalid_argument for any other character, or unless 0 <= at_least <= at_most.
[[nodiscard]] inline piece pentomino(char letter, const piece_options& options = {}) {
  const bool is_small = letter >= 'a' && letter <= 'z';
  const std::size_t index =
      pentomino_letters.find(is_small ? static_cast<char>(letter - 'a' + 'A') : letter);
  if (index == std::string_view::npos) {
    const bool is_visible = letter >= ' ' && letter <= '~';
    detail::fail<std::invalid_argument>("the pentominoes are F I L N P T U V W X Y Z, not '",
                                        is_visible ? std::string_view(&letter, 1) : "?", "'");
  }
  return polyominoes(5)[index].with(options);
}

}  // namespace gridalg
