// What keeps a table usable after a throw or a move: it is then the table of a 0x0 grid.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/grid/geometry.hpp>
#include <utility>

namespace gridalg::detail::tables {

/// Whether a range is not empty and lies on an axis of this length.
inline bool lies_within(index_t first, index_t length, index_t axis) {
  const auto begin = static_cast<std::size_t>(first);
  const auto end = begin + static_cast<std::size_t>(length);
  return begin < end && end <= static_cast<std::size_t>(axis);
}

/// The first and the length of what lies on an axis, of a range whose length is not negative.
inline std::pair<index_t, index_t> clipped(index_t first, index_t length, index_t axis) {
  const index_t begin = std::clamp(first, index_t{0}, axis);
  return {begin, std::clamp(first < 0 ? length + first : length, index_t{0}, axis - begin)};
}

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

  /// Whether a rectangle is inside and not empty, in as few instructions as can be: queries that
  /// miss the cache overlap only as far as the processor can look ahead.
  [[nodiscard]] GRIDALG_INLINE bool encloses(const rect& area) const {
    return lies_within(area.row, area.rows, size.rows) &&
           lies_within(area.col, area.cols, size.cols);
  }

  /// Checks a caller's rectangle, and returns whether it is not empty.
  [[nodiscard]] GRIDALG_INLINE bool holds_cells(const rect& area) const {
    if (encloses(area)) [[likely]]
      return true;
    require_inside(size, area);
    return false;
  }
};

}  // namespace gridalg::detail::tables
