// The baselines, for a full rectangle with few columns, as a good contestant would write them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridalg/grid.hpp>
#include <gridalg/tiling/piece_list.hpp>
#include <gridalg/tiling/placement.hpp>
#include <span>
#include <vector>

namespace textbook {

inline constexpr std::uint32_t prime = 1'000'000'007;

/// Counts modulo `prime` in two flat arrays, which the mask of the next row's cells indexes.
class flat_sweep {
 public:
  explicit flat_sweep(gridalg::shape size)
      : size_(size), counts_(std::size_t{1} << size.cols), next_(counts_) {}

  std::uint32_t dominoes();
  std::uint32_t monomers_and_dominoes();

 private:
  template <bool Monomers>
  std::uint32_t count();

  gridalg::shape size_;
  std::vector<std::uint32_t> counts_;
  std::vector<std::uint32_t> next_;
};

/// For each cell, the masks of the pieces that can begin there. The low bits of a mask are the
/// cells from that one on, and the high bits mark the pieces that may be used once.
using mask_table = std::vector<std::vector<std::uint64_t>>;

mask_table masks_at(gridalg::shape size, const gridalg::piece_list& pieces);

/// Counts modulo `prime` in a hash map, for pieces whose masks are too long to index an array.
std::uint32_t count_in_hash_map(const mask_table& masks);

/// Backtracks to each of the first `most` tilings, with its pieces' masks in `chosen`, and returns
/// how many there were.
std::uint64_t list_tilings(const mask_table& masks, std::uint64_t* chosen, std::uint64_t most);

/// Writes each placement's index into its cells, and checks nothing.
void label(std::span<const gridalg::placement> tiling, const gridalg::piece_list& pieces,
           gridalg::grid<int>& numbers);

}  // namespace textbook
