// The type of a sum of cells, with advice where they have none.
#pragma once

#include <gridalg/detail/numeric/cell_types.hpp>
#include <gridalg/sums/sum_traits.hpp>
#include <type_traits>

namespace gridalg::detail::tables {

template <class T>
struct require_summable {
  static_assert(!character<T>,
                "gridalg: characters would add as their codes. Use transformed(text, [](char c) { "
                "return c - '0'; }) or read_digits");
  static_assert(
      summable<T> || character<T>,
      "gridalg: these cells cannot be summed. Take one channel(image, i), give pixels to a "
      "window's _into call, use transformed, or specialise gridalg::sum_traits");
  using type = typename sum_traits<std::conditional_t<summable<T>, T, int>>::sum_type;
};

/// The type of a sum of cells of type T. Naming it checks that T can be summed.
template <class T>
using sum_of = typename require_summable<T>::type;

}  // namespace gridalg::detail::tables
