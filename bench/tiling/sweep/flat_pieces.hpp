// The contest programs for any pieces two rows tall: two flat arrays, which the mask of the cells
// ahead indexes.
#pragma once

#include <cstdint>
#include <gridalg/grid.hpp>
#include <gridalg/tiling/piece_list.hpp>
#include <vector>

namespace textbook {

class flat_pieces {
 public:
  /// The board's rows must be short. To keep the choices takes a byte for each cell and mask.
  flat_pieces(const gridalg::grid<bool>& board, const gridalg::piece_list& pieces,
              bool keeps_choices);

  /// Modulo `prime`.
  std::uint32_t count();
  /// The value of the cheapest tiling, added up along the way back through the choices.
  std::int64_t cheapest();

 private:
  struct move {
    std::uint32_t cells;
    std::uint32_t cost;
  };

  std::vector<std::vector<move>> moves_;  // at each cell
  std::vector<std::uint32_t> now_;
  std::vector<std::uint32_t> next_;
  std::vector<std::uint8_t> choices_;
};

}  // namespace textbook
