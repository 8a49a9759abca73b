// The contract of every for_each_* visitor.
#pragma once

#include <type_traits>

namespace gridalg::detail {

/// Calls the visitor, and returns whether to go on: always, unless it returns false.
template <class Visitor, class Item>
bool visit_and_continue(Visitor& visitor, const Item& item) {
  if constexpr (std::is_void_v<std::invoke_result_t<Visitor&, const Item&>>) {
    visitor(item);
    return true;
  } else {
    return static_cast<bool>(visitor(item));
  }
}

}  // namespace gridalg::detail
