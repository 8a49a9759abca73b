// Sorting and selection that look at the clock. Callers pack what they sort into integers, so that
// a program compiles one sort.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/compiler.hpp>

namespace gridalg::detail {

/// Two numbers as one key, which sorts by the high one first.
constexpr std::int64_t paired_key(std::uint32_t high, std::uint32_t low) {
  return (std::int64_t{high} - 0x8000'0000) * 0x1'0000'0000 + low;
}

struct key_halves {
  std::uint32_t high;
  std::uint32_t low;
};

constexpr key_halves halves_of(std::int64_t key) {
  return {static_cast<std::uint32_t>((key >> 32) + 0x8000'0000), static_cast<std::uint32_t>(key)};
}

/// If it throws, the keys are lost.
template <std::integral Key>
GRIDALG_SHARED void sort_keys(Key* first, Key* last, budget& work) {
  std::sort(first, last, [&work](Key a, Key b) {
    work.pace();
    return a < b;
  });
}

template <class Key>
struct ranked_key {
  Key key;
  std::size_t equal_before;  ///< how many of the keys that rank before it are equal to it
};

/// The key that a sort would put at this index, by quickselect without branches. Spoils the keys.
template <std::integral Key>
ranked_key<Key> select_key(Key* keys, std::size_t count, std::size_t index, budget& work) {
  for (;;) {
    work.pace(count);
    const Key pivot = keys[count / 2];
    std::size_t less = 0;
    std::size_t greater = 0;
    for (std::size_t i = 0; i < count; ++i) {
      less += keys[i] < pivot ? 1 : 0;
      greater += keys[i] > pivot ? 1 : 0;
    }
    const bool lies_below = index < less;
    if (!lies_below && index < count - greater) return {pivot, index - less};
    if (!lies_below) index -= count - greater;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const Key key = keys[kept] = keys[i];
      kept += (lies_below ? key < pivot : key > pivot) ? 1 : 0;
    }
    count = kept;
  }
}

}  // namespace gridalg::detail
