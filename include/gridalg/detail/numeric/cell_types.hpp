// The kinds of cell that are numbers.
#pragma once

#include <concepts>

namespace gridalg::detail::inline numeric {

template <class T>
concept character = std::same_as<T, char> || std::same_as<T, wchar_t> || std::same_as<T, char8_t> ||
                    std::same_as<T, char16_t> || std::same_as<T, char32_t>;

/// The integers that have vector kernels, bool among them.
template <class T>
concept integer_cell = std::integral<T> && !character<T> && sizeof(T) <= 8;

template <class T>
concept float_cell = std::same_as<T, float> || std::same_as<T, double>;

template <class T>
concept number_cell = integer_cell<T> || float_cell<T>;

}  // namespace gridalg::detail::inline numeric
