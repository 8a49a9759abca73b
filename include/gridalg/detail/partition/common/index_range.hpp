// Runs of indices, and searches in them.
#pragma once

#include <algorithm>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/grid/geometry.hpp>

namespace gridalg::detail::partition {

/// The integers from `first` to `last`.
struct index_range {
  index_t first;
  index_t last;

  [[nodiscard]] bool empty() const { return first > last; }
  [[nodiscard]] bool holds(index_t index) const { return first <= index && index <= last; }
  void raise_to(index_t least) { first = (std::max)(first, least); }
  void lower_to(index_t most) { last = (std::min)(last, most); }
};

/// The first index for which `holds` is true, or one past the last. Once true, it must stay true.
template <class Predicate>
GRIDALG_INLINE index_t first_where(index_range range, Predicate holds) {
  while (!range.empty()) {
    const index_t middle = range.first + (range.last - range.first) / 2;
    if (holds(middle)) {
      range.last = middle - 1;
    } else {
      range.first = middle + 1;
    }
  }
  return range.first;
}

/// As first_where, by galloping: quick if the answer is close to the guess. The range must not be
/// empty.
template <class Predicate>
GRIDALG_INLINE index_t first_around(index_range range, index_t guess, Predicate holds) {
  guess = std::clamp(guess, range.first, range.last);
  index_t stride = 1;
  if (holds(guess)) {
    for (; guess - stride >= range.first && holds(guess - stride); stride *= 2) guess -= stride;
    range = {(std::max)(guess - stride + 1, range.first), guess - 1};
  } else {
    for (; guess + stride <= range.last && !holds(guess + stride); stride *= 2) guess += stride;
    range = {guess + 1, (std::min)(guess + stride - 1, range.last)};
  }
  return partition::first_where(range, holds);
}

}  // namespace gridalg::detail::partition
