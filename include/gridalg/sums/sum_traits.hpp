// Which cells can be summed, and in what type.
#pragma once

#include <cstdint>
#include <gridalg/detail/numeric/cell_types.hpp>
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

}  // namespace gridalg
