// What keeps a table usable after a throw or a move: it is then the table of a 0x0 grid.
#pragma once

#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/grid/geometry.hpp>
#include <utility>

namespace gridalg::detail::tables {

/// A grid's size, and contents that describe a grid of that size. While the size is empty the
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

  /// Calls change(contents), which may throw halfway, unless the new size is empty.
  template <class Change>
  void rebuild(shape new_size, const Change& change) {
    size = {};
    if (!is_empty(new_size)) change(contents);
    size = new_size;
  }

  /// Checks a caller's rectangle, and returns whether it is not empty.
  [[nodiscard]] bool holds_cells(const rect& area) const {
    require_inside(size, area);
    return area.rows != 0 && area.cols != 0;
  }
};

}  // namespace gridalg::detail::tables
