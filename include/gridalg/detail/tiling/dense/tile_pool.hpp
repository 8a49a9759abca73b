// Tiles of one size, which are used again. So the dense form works in place, although its layout
// changes with every half row.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>

namespace gridalg::detail::tiling::dense {

class tile_pool {
 public:
  tile_pool(std::size_t tile_bytes, budget& work)
      : bytes_(tile_bytes), blocks_(work), vacant_(work) {}

  /// So many tiles side by side, which are not cleared, and which start at a cache line.
  GRIDALG_SHARED char* allocate(std::size_t tiles) {
    constexpr std::size_t line = 64;
    metered_vector<char>& block = blocks_.push_back(blocks_.work());
    if (tiles > blocks_.work().bytes_left() / bytes_)
      blocks_.work().out_of_memory(static_cast<double>(tiles) * static_cast<double>(bytes_));
    block.reserve(tiles * bytes_ + line);
    return block.data() + (0 - reinterpret_cast<std::uintptr_t>(block.data())) % line;
  }

  /// Makes sure that so many can be taken.
  GRIDALG_SHARED void provide(std::size_t tiles) {
    if (tiles <= vacant_.size()) return;
    std::size_t more = tiles - vacant_.size();
    char* const first = allocate(more);
    vacant_.reserve(tiles);
    while (more-- > 0) give_back(first + more * bytes_);
  }

  char* take() {
    char* const tile = vacant_.back();
    vacant_.pop_back();
    return tile;
  }

  void give_back(char* tile) {
    vacant_.work().pace();
    vacant_.push_back(tile);
  }

 private:
  std::size_t bytes_;
  metered_vector<metered_vector<char>> blocks_;
  metered_vector<char*> vacant_;
};

}  // namespace gridalg::detail::tiling::dense
