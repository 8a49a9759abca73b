// The cells whose channels a window call takes each by itself.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/grid/pixels.hpp>
#include <gridalg/detail/numeric/cell_types.hpp>
#include <gridalg/sums/sum_traits.hpp>
#include <limits>
#include <type_traits>
#include <utility>

namespace gridalg::detail::windows {

/// A type that has sum_traits is summed whole, even if it has channels.
template <class T>
concept pixel_cell = !summable<T> && channels_in<T>() > 0 &&
                     number_cell<std::remove_cvref_t<decltype(std::declval<T&>()[0])>>;

template <class T>
struct sample_in : std::type_identity<T> {};
template <pixel_cell T>
struct sample_in<T> : std::remove_cvref<decltype(std::declval<T&>()[0])> {};

/// Any other cell is its own one sample.
template <class T>
using sample_of = typename sample_in<T>::type;

template <class T>
inline constexpr index_t samples_in = pixel_cell<T> ? channels_in<T>() : 1;

template <class A, class B>
struct common_cell {
  static constexpr int digits =
      (std::max)(std::numeric_limits<A>::digits, std::numeric_limits<B>::digits);
  using integer = std::conditional_t<digits <= 15, std::int16_t,
                                     std::conditional_t<digits <= 31, std::int32_t, std::int64_t>>;
  using real = std::conditional_t<digits <= std::numeric_limits<float>::digits, float, double>;
  using number =
      std::conditional_t<integer_cell<A> && integer_cell<B> && digits <= 63, integer, real>;
  using type =
      std::conditional_t<number_cell<A> && number_cell<B> && !std::is_same_v<A, B>, number, A>;
};

/// Whether pixels that lie side by side are an array of samples.
template <class T>
inline constexpr bool is_packed = sizeof(T) == samples_in<T> * sizeof(sample_of<T>);

}  // namespace gridalg::detail::windows
