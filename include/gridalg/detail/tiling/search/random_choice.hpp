// Chance in a search. The generator is fixed (Knuth's MMIX), so that the same input gives the same
// tiling everywhere.
#pragma once

#include <cstddef>
#include <cstdint>

namespace gridalg::detail::tiling::search {

class random_choice {
 public:
  std::size_t below(std::size_t bound) {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<std::size_t>(state_ >> 32) % bound;
  }

 private:
  std::uint64_t state_ = 0;
};

}  // namespace gridalg::detail::tiling::search
