// Types to count in.
#pragma once

#include <cstdint>
#include <gridalg/tiling/modular.hpp>
#include <memory>
#include <stdexcept>

namespace puzzles {

using prime = gridalg::modular<1'000'000'007>;

/// A user's number with the least that counting asks for. It lives on the heap, counts modulo the
/// same prime, and throws when it runs out of sums.
struct boxed {
  static inline std::int64_t sums_left = 0;
  std::shared_ptr<prime> number;

  explicit boxed(int value) : boxed(prime(value)) {}
  explicit boxed(prime value) : number(std::make_shared<prime>(value)) {}
  friend boxed operator*(const boxed& a, const boxed& b) { return boxed(*a.number * *b.number); }
  friend boxed operator+(const boxed& a, const boxed& b) {
    if (--sums_left == 0) throw std::range_error("no sums left");
    return boxed(*a.number + *b.number);
  }
};

}  // namespace puzzles
