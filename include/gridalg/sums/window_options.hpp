// The options of the window calls.
#pragma once

#include <gridalg/grid/geometry.hpp>
#include <gridalg/sums/border.hpp>
#include <gridalg/sums/no_data_value.hpp>
#include <optional>

namespace gridalg {

/// Options for a window call on cells of type T.
///
/// Every such call takes O(rows * cols) time whatever the window's size. Beyond its output it takes
/// O(cols) memory for integers, and O(sqrt(window rows) * cols) for floats. Every call throws
///  - std::invalid_argument for a window side or .threads below 1, or an output of the wrong shape;
///  - std::out_of_range for a .region that is not inside the output;
///  - std::overflow_error for a result that the output's integer type cannot hold.
template <class T>
struct window_options {
  /// With any but `valid`, the output is as large as the grid, and the window's cell
  /// (rows / 2, cols / 2) lies on the output cell.
  gridalg::border border = gridalg::border::valid;
  /// Cells with this value, which may be NaN, add nothing and do not count.
  no_data_value<T> no_data{};
  /// Compute only this rectangle of the output. Its cells are the same, bit for bit, as those of
  /// the whole output.
  std::optional<rect> region{};
  /// The most threads to use, the caller's among them. The output does not depend on it.
  int threads = 1;
};

}  // namespace gridalg
