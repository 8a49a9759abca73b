// The cells whose channels a window call takes each by itself.
#pragma once

#include <gridalg/detail/grid/pixels.hpp>
#include <gridalg/detail/numeric/cell_types.hpp>
#include <gridalg/sums/sum_traits.hpp>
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

/// Whether pixels that lie side by side are an array of samples.
template <class T>
inline constexpr bool is_packed = sizeof(T) == samples_in<T> * sizeof(sample_of<T>);

}  // namespace gridalg::detail::windows
