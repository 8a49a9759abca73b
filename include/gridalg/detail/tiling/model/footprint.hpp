// Where a placement's cells lie in a grid that is held row by row.
//
// Flipping and turning only swap and reverse the axes. So a cell's index is a linear function of
// its row and column in the piece as it was written, and no turned copy is needed.
#pragma once

#include <cstddef>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/error.hpp>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/tiling/piece.hpp>
#include <gridalg/tiling/placement.hpp>
#include <span>
#include <stdexcept>

namespace gridalg::detail::tiling {

/// The placement's piece as it was written. Throws as gridalg::cells does.
inline const orientation& as_written(const placement& placed, std::span<const piece> pieces) {
  if (placed.piece < 0 || placed.piece >= std::ssize(pieces)) {
    fail<std::out_of_range>("a placement names piece ", placed.piece, " in a list of ",
                            pieces.size());
  }
  if (placed.quarter_turns < 0 || placed.quarter_turns > 3) {
    fail<std::invalid_argument>("a placement has ", placed.quarter_turns,
                                " quarter turns, not 0 to 3");
  }
  return pieces[static_cast<std::size_t>(placed.piece)].orientations()[0];
}

class footprint {
 public:
  std::span<const cell> cells;  ///< as written

  /// The grid's rows are `pitch` apart. Throws std::out_of_range if the placement leaves it.
  GRIDALG_INLINE footprint(const placement& placed, std::span<const piece> pieces, shape size,
                           index_t pitch) {
    const orientation& written = as_written(placed, pieces);
    const auto [rows, cols] = written.size;
    const bool on_its_side = placed.quarter_turns % 2 != 0;
    const rect box{placed.origin.row, placed.origin.col, on_its_side ? cols : rows,
                   on_its_side ? rows : cols};
    if (!contains(size, box))
      fail<std::out_of_range>("a placement in rect ", box, " lies outside the ", size, " grid");
    cells = written.cells;
    first_ = box.row * pitch + box.col;
    row_step_ = on_its_side ? 1 : pitch;
    col_step_ = on_its_side ? pitch : 1;
    if (placed.quarter_turns == 1 || placed.quarter_turns == 2) reverse(row_step_, rows);
    if ((placed.quarter_turns >= 2) != placed.flipped) reverse(col_step_, cols);
  }

  [[nodiscard]] index_t index_of(cell written) const {
    return first_ + written.row * row_step_ + written.col * col_step_;
  }

 private:
  void reverse(index_t& step, index_t length) {
    first_ += (length - 1) * step;
    step = -step;
  }

  index_t first_;
  index_t row_step_;
  index_t col_step_;
};

/// For a placement that covers the same index as an earlier one.
[[noreturn]] GRIDALG_COLD inline void fail_overlap(std::span<const placement> placements,
                                                   std::span<const piece> pieces, shape size,
                                                   index_t pitch, std::size_t later,
                                                   index_t index) {
  for (std::size_t earlier = 0;; ++earlier) {
    const footprint print(placements[earlier], pieces, size, pitch);
    for (const cell part : print.cells) {
      if (print.index_of(part) != index) continue;
      fail<std::invalid_argument>("placements ", earlier, " and ", later, " both cover cell ",
                                  cell{index / pitch, index % pitch});
    }
  }
}

}  // namespace gridalg::detail::tiling
