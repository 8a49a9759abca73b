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

}  // namespace gridalg
