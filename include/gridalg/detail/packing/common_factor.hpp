// Shrinks a board and its pieces by the factors that all their edges share.
//
// Cut the board into blocks of that size. However a piece lies, each of its own blocks covers the
// last cell of just one of the board's, and that block is then free, since no edge that faces down
// or right runs through it. So the last cells make a small board that has the same packings.
#pragma once

#include <cstddef>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/packing/offsets.hpp>
#include <gridalg/detail/packing/room.hpp>
#include <gridalg/detail/tiling/model/bit_grid.hpp>
#include <gridalg/tiling/piece.hpp>
#include <gridalg/tiling/placement.hpp>
#include <numeric>
#include <span>
#include <string>

namespace gridalg::detail::packing {

class common_factor {
 public:
  /// The pieces must outlive it.
  common_factor(std::span<const piece> given, budget& work) : given_(given), shrunk_(work) {}
  GRIDALG_SHARED ~common_factor() = default;

  /// Shrinks the board, if there is a factor, and makes pieces to match.
  GRIDALG_SHARED void shrink(tiling::bit_grid& board) {
    if (tiling::has_allowed(given_) || tiling::has_value_at(given_)) return;
    budget& work = shrunk_.work();
    shape factor;
    metered_vector<rect> boxes(work);
    bool turns = false;
    for (const piece& kind : given_) {
      add_boxes(kind.orientations()[0], boxes);
      turns = turns || kind.orientations().size() > 1;
    }
    for (const rect& box : boxes) {
      factor = {divisor(divisor(factor.rows, box.row), box.rows),
                divisor(divisor(factor.cols, box.col), box.cols)};
    }
    if (factor.rows * factor.cols <= 1) return;
    const rect box = board.free_box();
    const marked_lines edges = leading_edges(board, work);
    factor = {divisor(factor.rows, edges.rows, box.row), divisor(factor.cols, edges.cols, box.col)};
    if (turns) factor.rows = factor.cols = divisor(factor.rows, factor.cols);
    if (factor.rows * factor.cols == 1) return;
    factor_ = factor;
    corner_ = {box.row, box.col};
    for (const piece& kind : given_) shrunk_.push_back(shrunk(kind));
    board = last_cells(board, {box.rows / factor.rows, box.cols / factor.cols});
  }

  [[nodiscard]] std::span<const piece> pieces() const {
    return shrunk_.empty() ? given_ : std::span<const piece>(shrunk_.data(), shrunk_.size());
  }

  /// From the small board to the caller's.
  void enlarge(std::span<placement> placements) const {
    if (shrunk_.empty()) return;
    for (placement& placed : placements) placed.origin = enlarged(placed.origin);
  }

 private:
  GRIDALG_SHARED static index_t divisor(index_t a, index_t b) { return std::gcd(a, b); }

  static index_t divisor(index_t factor, const metered_vector<char>& edges, index_t first) {
    for (index_t line = first; factor > 1 && line < std::ssize(edges); ++line) {
      if (edges.data()[line] != 0) factor = divisor(factor, line - first);
    }
    return factor;
  }

  [[nodiscard]] cell enlarged(cell block) const {
    return {corner_.row + block.row * factor_.rows, corner_.col + block.col * factor_.cols};
  }

  [[nodiscard]] piece shrunk(const piece& kind) const {
    const orientation& written = kind.orientations()[0];
    const index_t pitch = written.size.cols / factor_.cols + 1;
    std::string outline(static_cast<std::size_t>(written.size.rows / factor_.rows * pitch - 1),
                        '.');
    for (index_t end = pitch - 1; end < std::ssize(outline); end += pitch)
      outline.data()[end] = '/';
    for (const cell part : written.cells) {
      shrunk_.work().pace(4);
      outline.data()[part.row / factor_.rows * pitch + part.col / factor_.cols] = '#';
    }
    const turning turns = kind.orientations().size() == 1      ? turning::none
                          : kind.orientations().back().flipped ? turning::rotate_and_flip
                                                               : turning::rotate;
    return {outline, turns, kind.options()};
  }

  [[nodiscard]] tiling::bit_grid last_cells(const tiling::bit_grid& board, shape size) const {
    tiling::bit_grid blocks(size, board.is_full(), shrunk_.work());
    for (index_t row = 0; !board.is_full() && row < size.rows; ++row) {
      for (index_t col = 0; col < size.cols; ++col) {
        shrunk_.work().pace();
        const cell beyond = enlarged({row + 1, col + 1});
        if (board[(beyond.row - 1) * board.size().cols + beyond.col - 1])
          blocks.add(row * size.cols + col, tiling::top_bit);
      }
    }
    return blocks;
  }

  std::span<const piece> given_;
  metered_vector<piece> shrunk_;
  shape factor_{1, 1};
  cell corner_;
};

}  // namespace gridalg::detail::packing
