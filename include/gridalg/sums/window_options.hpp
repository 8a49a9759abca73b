// The options of the window calls.
#pragma once

#include <gridalg/grid/geometry.hpp>
#include <gridalg/grid/optional_grid.hpp>
#include <gridalg/sums/border.hpp>
#include <gridalg/sums/no_data_value.hpp>
#include <gridalg/sums/optional_number.hpp>
#include <optional>

namespace gridalg {

/// Options for a window call on cells of type T.
///
/// Every such call takes O(rows * cols) time whatever the size of a rectangular window, and that
/// for each rectangle of a footprint. Beyond its output it takes O(cols) memory for integers,
/// O(sqrt(window rows) * cols) for floats, and O(window rows * cols) for minima and maxima. It
/// throws
///  - std::invalid_argument for a window side, .stride or .threads below 1, an .anchor outside the
///    window, a negative .min_count or .ddof, a .fill that the output cannot hold, or an output or
///    .ignore of the wrong shape;
///  - std::out_of_range for a .region that is not inside the output;
///  - std::overflow_error for a result that the output's integer type cannot hold, or a window with
///    no value where there is nothing to fill it with.
template <class T>
struct window_options {
  /// Along an axis with any rule but `valid`, the output is as long as the grid.
  border_pair border{};
  /// Cells with this value, which may be NaN, are absent: they add nothing and do not count.
  no_data_value<T> no_data{};
  /// Compute only this rectangle of the output, which .stride has thinned. Its cells are the same,
  /// bit for bit, as those of the whole output.
  std::optional<rect> region{};
  /// The most threads to use, the caller's among them. The output does not depend on it.
  int threads = 1;
  /// The window's cell that lies on the output cell, along each axis whose border is not `valid`.
  /// By default it is (rows / 2, cols / 2).
  std::optional<cell> anchor{};
  /// Keep every nth row and column of the output, from the first.
  shape stride{1, 1};
  /// The cells where this is true are absent too.
  optional_grid<bool> ignore{};
  /// A window with fewer cells that count has no value. Only sums and counts have one of no cells.
  index_t min_count = 0;
  /// Written where there is no value. By default NaN, or for an integer output .no_data.
  optional_number fill{};
  /// Variances and covariances divide by the count less this, and have no value unless it is more.
  index_t ddof = 0;
};

}  // namespace gridalg
