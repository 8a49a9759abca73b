// A problem's pieces with other values and supplies, for a second problem on a part of its board.
// Their .allowed looks up the first problem's answers, so that the caller is not asked again.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/detail/tiling/search/reservation.hpp>
#include <gridalg/tiling/piece.hpp>
#include <gridalg/tiling/placement.hpp>
#include <span>

namespace gridalg::detail::tiling::search {

class restated_pieces {
 public:
  cell corner;  ///< of the second problem's board, on the caller's

  /// options_of(number) gives each piece's value and supply.
  template <class Options>
  restated_pieces(const problem& task, Options options_of)
      : task_(task), ways_(task.pieces.size(), task.work), pieces_(task.work) {
    for (const oriented_piece& lying : task.orientations) {
      const orientation* first = task.pieces[lying.piece].orientations().data();
      ways_[lying.piece][static_cast<std::size_t>(lying.original - first)] = &lying;
    }
    pieces_.reserve(task.pieces.size());
    for (std::size_t number = 0; const piece& kind : task.pieces) {
      task.work.spend(steps_for_a_piece);
      piece_options options = options_of(number);
      if (kind.options().allowed) {
        options.allowed = [this, number](std::span<const cell> cells) {
          return is_allowed(number, cells);
        };
      }
      pieces_.push_back(kind.with(options));
      ++number;
    }
  }

  restated_pieces(const restated_pieces&) = delete;
  restated_pieces& operator=(const restated_pieces&) = delete;

  [[nodiscard]] std::span<const piece> all() const { return {pieces_.data(), pieces_.size()}; }

  /// From the second problem's board to the caller's.
  [[nodiscard]] placement on_whole_board(placement placed) const {
    placed.origin = {placed.origin.row + corner.row, placed.origin.col + corner.col};
    return placed;
  }

 private:
  static constexpr std::size_t heap_of_a_piece = 128;  // bytes, for its options
  static constexpr std::size_t steps_for_a_piece = 32;

  [[nodiscard]] bool is_allowed(std::size_t number, std::span<const cell> cells) const {
    for (const oriented_piece* lying : ways_[number]) {
      if (lying == nullptr) continue;
      const cell* written = lying->original->cells.data();
      const cell origin{cells[0].row - written->row, cells[0].col - written->col};
      const auto lies_so = [&](cell given, cell part) {
        return given == cell{origin.row + part.row, origin.col + part.col};
      };
      if (!std::equal(cells.begin(), cells.end(), written, lies_so)) continue;
      const auto [row, col] = task_.turned(cell{corner.row + origin.row - task_.box().row,
                                                corner.col + origin.col - task_.box().col});
      return task_.fits(*lying, {row, col + lying->first_col});
    }
    return false;
  }

  const problem& task_;
  metered_vector<std::array<const oriented_piece*, 8>> ways_;  // of each piece; some are null
  metered_vector<piece> pieces_;
  reservation heap_{task_.work, task_.pieces.size(), heap_of_a_piece};
};

}  // namespace gridalg::detail::tiling::search
