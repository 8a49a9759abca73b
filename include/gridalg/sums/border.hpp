// The rules for windows that reach over the edge of a grid.
#pragma once

namespace gridalg {

/// What a window finds beyond the edge of the row `a b c`.
enum class border {
  valid,        ///< nothing: there is output only where the window fits
  shrink,       ///< absent cells: a mean divides by the cells inside
  zero,         ///< `0 0`
  replicate,    ///< `c c`
  symmetric,    ///< `c b`: SciPy's "reflect" and OpenCV's BORDER_REFLECT
  reflect_101,  ///< `b a`: SciPy's "mirror" and OpenCV's default
  wrap,         ///< `a b`
};

/// A rule for each axis, or one for both. A cell beyond a `shrink` edge is absent, also in a
/// corner.
struct border_pair {
  border rows;  ///< above and below
  border cols;  ///< left and right

  constexpr border_pair(border both = border::valid) : rows(both), cols(both) {}
  constexpr border_pair(border above_and_below, border left_and_right)
      : rows(above_and_below), cols(left_and_right) {}
  friend constexpr bool operator==(const border_pair&, const border_pair&) = default;
};

}  // namespace gridalg
