// The concept that every algorithm takes, and the questions that any grid answers.
#pragma once

#include <gridalg/detail/grid/access.hpp>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/grid/geometry.hpp>
#include <type_traits>

namespace gridalg {
/// A rectangle of cells: a grid or view of ours, a range of equally long rows (vector<vector<T>>,
/// vector<string>, T[R][C], nested std::array), an mdspan, a cv::Mat_<T>, or anything with rows(),
/// cols() and (row, col), as Eigen's matrices have.
template <class G>
concept grid_like = detail::or_else(
    detail::is_grid<G>,
    "gridalg: this is not a grid. Use grid_view for flat memory, view_as<T> for a cv::Mat, "
    "std::string for rows of text, and .eval() for rows that are Eigen expressions");

/// grid_like, as the library's calls ask for it. Some types that are nearly grids, such as cv::Mat,
/// stop the compiler at once with advice. So to choose between overloads, use grid_like.
template <class G>
concept grid_argument = detail::advice_for<std::remove_cvref_t<G>>::given && grid_like<G>;

/// The type of a grid's cells.
template <class G>
using cell_t = typename detail::access<G>::cell_type;

/// A grid whose cells can be assigned.
template <class G>
concept writable_grid = grid_like<G> && requires(G& cells, const cell_t<G>& value) {
  detail::access<G>::at(cells, 0, 0) = value;
  requires std::is_lvalue_reference_v<decltype(detail::access<G>::at(cells, 0, 0))> ||
               !std::is_same_v<decltype(detail::access<G>::at(cells, 0, 0)), cell_t<G>>;
};

/// Takes O(rows) time for a range of rows, and O(1) for other grids.
/// @throws std::invalid_argument if the rows are ragged or a size is negative.
template <grid_argument Grid>
[[nodiscard]] shape shape_of(const Grid& cells) {
  const shape size = detail::access<Grid>::size(cells);
  detail::checked_area(size);
  return size;
}

/// The rectangle that holds every cell.
template <grid_argument Grid>
[[nodiscard]] rect bounds_of(const Grid& cells) {
  const shape size = gridalg::shape_of(cells);
  return {0, 0, size.rows, size.cols};
}

}  // namespace gridalg
