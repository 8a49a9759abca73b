// Exactly uniform numbers from any random engine. The standard's distributions would give other
// numbers with each library.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <gridalg/tiling/random_engine.hpp>
#include <utility>

namespace gridalg::detail::tiling::sample {

template <random_engine Engine>
class random_bits {
 public:
  explicit random_bits(Engine& engine) : engine_(engine) {}

  /// Up to 63 bits.
  std::uint64_t take(int count) {
    std::uint64_t bits = 0;
    while (count > 0) {
      if (left_ == 0) refill();
      const int part = (std::min)(count, left_);
      bits = bits << part | (store_ & ((std::uint64_t{1} << part) - 1));
      store_ >>= part;
      left_ -= part;
      count -= part;
    }
    return bits;
  }

  /// 64 bits, none of which are left over from before.
  std::uint64_t take_word() {
    std::uint64_t bits = 0;
    for (int taken = 0; taken < 64; taken += std::exchange(left_, 0)) {
      refill();
      bits = bits << whole_bits % 64 | store_;
    }
    return bits;
  }

  /// For a bound from 1 to 2^63.
  std::uint64_t below(std::uint64_t bound) {
    for (;;) {
      const std::uint64_t number = take(64 - std::countl_zero(bound - 1));
      if (number < bound) return number;
    }
  }

 private:
  static constexpr std::uint64_t least = (Engine::min)();
  static constexpr std::uint64_t values = (Engine::max)() - least + 1;  // 0 for 2^64
  static constexpr int whole_bits = values == 0 ? 64 : 63 - std::countl_zero(values);

  void refill() {
    do {
      store_ = engine_() - least;
    } while (store_ >> (whole_bits - 1) > 1);
    left_ = whole_bits;
  }

  Engine& engine_;
  std::uint64_t store_ = 0;
  int left_ = 0;
};

}  // namespace gridalg::detail::tiling::sample
