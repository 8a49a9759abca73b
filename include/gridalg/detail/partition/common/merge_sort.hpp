// A stable sort that a limit can stop.
#pragma once

#include <cstddef>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/compiler.hpp>

namespace gridalg::detail::partition {

/// Sorts by key_of(item), least first. `scratch` has room for half the items. If it throws, items
/// may be lost; but a sort of a millisecond or so spends no steps, so it still works after a stop.
template <class Item, class KeyOf>
GRIDALG_SHARED void merge_sort(Item* items, std::size_t count, KeyOf key_of, Item* scratch,
                               budget& work) {
  constexpr std::size_t most_by_insertion = 16;
  constexpr std::size_t most_for_free = 1 << 14;
  if (count <= most_by_insertion) {
    for (std::size_t next = 1; next < count; ++next) {
      const Item item = items[next];
      std::size_t place = next;
      for (; place > 0 && key_of(item) < key_of(items[place - 1]); --place)
        items[place] = items[place - 1];
      items[place] = item;
    }
    return;
  }
  const std::size_t half = count / 2;
  partition::merge_sort(items, half, key_of, scratch, work);
  partition::merge_sort(items + half, count - half, key_of, scratch, work);
  for (std::size_t i = 0; i < half; ++i) scratch[i] = items[i];
  for (std::size_t left = 0, right = half, next = 0; left < half; ++next) {
    if (count > most_for_free) work.spend();
    const bool takes_right = right < count && key_of(items[right]) < key_of(scratch[left]);
    items[next] = takes_right ? items[right++] : scratch[left++];
  }
}

}  // namespace gridalg::detail::partition
