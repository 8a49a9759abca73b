// Numbers that look random, but are the same in every call and on every machine.
#pragma once

#include <cstdint>
#include <gridalg/detail/state_table.hpp>
#include <gridalg/grid/geometry.hpp>

namespace gridalg::detail::partition {

class draws {
 public:
  /// From 0 up to `count`, which must be positive.
  index_t below(index_t count) {
    state_ = hash_in(state_, 1);
    return static_cast<index_t>((state_ >> 16) % static_cast<std::uint64_t>(count));
  }

  bool coin() { return below(2) == 0; }

 private:
  std::uint64_t state_ = 0;
};

}  // namespace gridalg::detail::partition
