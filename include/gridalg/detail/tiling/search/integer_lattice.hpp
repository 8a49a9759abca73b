// Tells whether one vector is a sum of whole multiples of others, negative ones too.
//
// The vectors so far are kept as a triangular basis, by Euclid's algorithm on its rows (Hermite's
// normal form). All is done modulo a fixed number, so that nothing overflows: a "no" holds for the
// integers too.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>

namespace gridalg::detail::tiling::search {

class integer_lattice {
 public:
  using vector = metered_vector<std::int64_t>;

  /// Arguments about tilings count modulo powers of small primes. Its square fits 63 bits.
  static constexpr std::int64_t modulus = std::int64_t{256} * 81 * 25 * 7 * 11 * 13;

  explicit integer_lattice(budget& work) : target_(work), basis_(work) {}

  /// Starts anew with no vectors.
  GRIDALG_SHARED void aim_at(const vector& target) {
    target_ = target;
    wrap(target_);
    size_ = target.size();
    settled_ = 0;
    basis_.assign(size_ * size_, 0);
    for (std::size_t i = 0; i < size_; ++i) basis_[i * size_ + i] = modulus;
    approach_target();
  }

  /// Leaves the vector zero.
  GRIDALG_SHARED void add(vector& added) {
    wrap(added);
    for (std::size_t i = 0; i < size_; ++i) {
      while (!reduce(added, i)) std::swap_ranges(&added[i], added.end(), &basis_[i * size_ + i]);
    }
    approach_target();
  }

  [[nodiscard]] bool holds_target() const { return settled_ == size_; }

 private:
  static void wrap(vector& numbers) {
    numbers.work().spend(numbers.size());
    for (std::int64_t& number : numbers) number = (number % modulus + modulus) % modulus;
  }

  /// Takes row i of the basis as often as it goes into entry i, and returns whether that is now 0.
  bool reduce(vector& numbers, std::size_t i) {
    if (numbers[i] == 0) return true;
    const std::int64_t* row = &basis_[i * size_];
    const std::int64_t times = modulus - numbers[i] / row[i];
    numbers[i] %= row[i];
    numbers.work().spend(size_ - i);
    for (std::size_t j = i + 1; j < size_; ++j)
      numbers[j] = (numbers[j] + times * row[j]) % modulus;
    return numbers[i] == 0;
  }

  void approach_target() {
    while (settled_ < size_ && reduce(target_, settled_)) ++settled_;
  }

  vector target_;  // less some of the basis
  vector basis_;   // row i starts with i zeros
  std::size_t size_ = 0;
  std::size_t settled_ = 0;  // the zeros that the target starts with
};

}  // namespace gridalg::detail::tiling::search
