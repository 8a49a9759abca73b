// Which cells can be summed, and in what type.
#pragma once

#include <cstdint>
#include <gridalg/detail/numeric/cell_types.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <type_traits>

namespace gridalg {

/// Specialise this to sum cells of your own type:
///
///     template <> struct gridalg::sum_traits<money> { using sum_type = money; };
///
/// A sum_type needs exact + and -, and sum_type{} must be zero. A cell becomes a sum_type by
/// static_cast, or by a `static sum_type to_sum(const T&)` if the specialisation has one.
template <class T>
struct sum_traits {};

/// Signed where it can be, so that the difference of two sums is right.
template <detail::integer_cell T>
struct sum_traits<T> {
  using sum_type =
      std::conditional_t<std::is_unsigned_v<T> && sizeof(T) == 8, std::uint64_t, std::int64_t>;
};

template <detail::float_cell T>
struct sum_traits<T> {
  using sum_type = double;
};

template <class T>
concept summable = requires { typename sum_traits<T>::sum_type; };

namespace detail {

template <class T>
struct require_summable {
  static_assert(!character<T>,
                "gridalg: characters would add as their codes. Use transformed(text, [](char c) { "
                "return c - '0'; }) or read_digits");
  static_assert(summable<T> || character<T>,
                "gridalg: these cells cannot be summed. Take one channel(image, i), use "
                "transformed, or specialise gridalg::sum_traits");
  using type = typename sum_traits<std::conditional_t<summable<T>, T, int>>::sum_type;
};

/// The type of a sum of cells of type T. Naming it checks that T can be summed.
template <class T>
using sum_of = typename require_summable<T>::type;

}  // namespace detail

/// The type of a sum of a grid's cells.
template <class Grid>
using sum_t = detail::sum_of<cell_t<Grid>>;

}  // namespace gridalg
