// Partitions and tilings in letters, such that regions which touch differ.
//
// Colouring is greedy: region i takes colour i % colours unless an earlier neighbour has it, and
// then the next that none has. Regions are drawn in order, so the text itself shows which colours
// lie around a region, and whether it overlaps another.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/grid/fill_run.hpp>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/detail/partition/common/paint.hpp>
#include <gridalg/detail/tiling/model/footprint.hpp>
#include <gridalg/detail/tiling/model/read_board.hpp>
#include <span>
#include <string>
#include <string_view>

namespace gridalg::detail::draw {

inline constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
inline constexpr char bare_cell = '.';
inline constexpr char blocked_cell = '#';

/// Of all that a picture holds, only letters have this bit.
inline constexpr unsigned char letter_bit = 0x40;

/// Chooses a letter for one region after another.
class greedy_letters {
 public:
  explicit greedy_letters(std::size_t colours) : colours_(colours) {}

  /// The next region touches this character.
  void avoid(unsigned char neighbour) { taken_ |= bit_of(neighbour); }

  unsigned char next() {
    std::size_t colour = turn_;
    while ((taken_ & bit_of(letter(colour))) != 0) {
      colour = after(colour);
      if (colour == turn_) break;
    }
    turn_ = after(turn_);
    taken_ = 0;
    return letter(colour);
  }

 private:
  static unsigned char letter(std::size_t colour) {
    return static_cast<unsigned char>(alphabet[colour]);
  }
  static std::uint64_t bit_of(unsigned char c) {
    return std::uint64_t{c} / letter_bit << c % letter_bit;
  }
  [[nodiscard]] std::size_t after(std::size_t colour) const {
    return colour + 1 < colours_ ? colour + 1 : 0;
  }

  std::size_t colours_;
  std::size_t turn_ = 0;
  std::uint64_t taken_ = 0;
};

/// Lines of bare cells.
GRIDALG_SHARED inline std::string bare_picture(shape size) {
  const auto area = static_cast<std::size_t>(checked_area(size));
  if (area == 0) return {};
  std::string text(area + static_cast<std::size_t>(size.rows), bare_cell);
  char* const first = text.data();
  for (index_t row = 1; row <= size.rows; ++row) first[row * (size.cols + 1) - 1] = '\n';
  return text;
}

/// Lines of bare and blocked cells.
template <board_like Board>
GRIDALG_SHARED std::string board_picture(const Board& board) {
  const shape size = tiling::shape_of_board(board);
  const limits defaults;
  budget(defaults).reserve(static_cast<std::size_t>(checked_area(size)));
  std::string text = bare_picture(size);
  if constexpr (requires { requires std::same_as<cell_t<Board>, bool>; }) {
    const row_source<bool> source(board);
    buffer<bool> scratch = source.scratch(size.cols);
    for (index_t row = 0; size.cols > 0 && row < size.rows; ++row) {
      const auto* free =
          reinterpret_cast<const unsigned char*>(source.read({row, 0}, size.cols, scratch.data()));
      fill_run<simd::baseline>(text.data() + row * (size.cols + 1), size.cols, [free](index_t col) {
        return free[col] != 0 ? bare_cell : blocked_cell;
      });
    }
  }
  return text;
}

GRIDALG_SHARED inline std::string partition_picture(shape size, std::span<const rect> parts) {
  std::string text = bare_picture(size);
  auto* const picture = reinterpret_cast<unsigned char*>(text.data());
  greedy_letters letters(alphabet.size());
  for (std::size_t number = 0; number < parts.size(); ++number) {
    const auto [row, col, rows, cols] = parts[number];
    require_inside(size, parts[number]);
    if (rows == 0 || cols == 0) {
      letters.next();
      continue;
    }
    const index_t pitch = size.cols + 1;
    unsigned char* const first = picture + row * pitch + col;
    const auto avoid_side = [&](const unsigned char* from, index_t step, index_t count) {
      for (index_t i = 0; i < count; ++i) letters.avoid(from[i * step]);
    };
    if (row > 0) avoid_side(first - pitch, 1, cols);
    if (col > 0) avoid_side(first - 1, pitch, rows);
    if (row + rows < size.rows) avoid_side(first + rows * pitch, 1, cols);
    avoid_side(first + cols, pitch, rows);
    if (!partition::paint<simd::baseline>(first, pitch, {rows, cols}, letters.next(),
                                          std::uint8_t{bare_cell})) {
      partition::fail_overlap(parts, number);
    }
  }
  return text;
}

/// Draws the placements on a board's picture, in the first so many letters.
GRIDALG_SHARED inline void draw_placements(std::string& text, shape size,
                                           std::span<const placement> placements,
                                           std::span<const piece> pieces, std::size_t colours) {
  auto* const picture = reinterpret_cast<unsigned char*>(text.data());
  const index_t end = std::ssize(text);
  const index_t pitch = text.empty() ? 0 : size.cols + 1;
  greedy_letters letters(colours);
  for (std::size_t number = 0; number < placements.size(); ++number) {
    const tiling::footprint print(placements[number], pieces, size, pitch);
    for (const cell part : print.cells) {
      const index_t at = print.index_of(part);
      if ((picture[at] & letter_bit) != 0)
        tiling::fail_overlap(placements, pieces, size, pitch, number, at);
      if (at >= pitch) letters.avoid(picture[at - pitch]);
      if (at > 0) letters.avoid(picture[at - 1]);
      if (at + pitch < end) letters.avoid(picture[at + pitch]);
      letters.avoid(picture[at + 1]);
    }
    const unsigned char letter = letters.next();
    for (const cell part : print.cells) picture[print.index_of(part)] = letter;
  }
}

}  // namespace gridalg::detail::draw
