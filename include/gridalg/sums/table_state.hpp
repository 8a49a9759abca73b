// What keeps a table usable after a throw or a move.
#pragma once

#include <gridalg/grid/geometry.hpp>
#include <utility>

namespace gridalg {

/// The options of every table.
struct table_options {
  /// How many threads may build the table. The table is the same for any number.
  int threads = 1;
};

namespace detail {

/// A grid's size, and contents that describe a grid of that size. Where the size is empty the
/// contents may be anything, and are not read.
template <class Contents>
struct table_state {
  shape size;
  Contents contents;

  table_state() = default;
  table_state(const table_state&) = default;
  table_state(table_state&& other) noexcept
      : size(std::exchange(other.size, {})), contents(std::move(other.contents)) {}
  table_state& operator=(table_state other) noexcept {
    size = other.size;
    contents = std::move(other.contents);
    return *this;
  }
  ~table_state() = default;

  /// Calls contents.assign(arguments...). If that throws, the table is left empty.
  template <class... Arguments>
  void assign(shape new_size, const Arguments&... arguments) {
    size = {};
    if (!is_empty(new_size)) contents.assign(arguments...);
    size = new_size;
  }
};

}  // namespace detail
}  // namespace gridalg
