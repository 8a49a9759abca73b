// The concept that every algorithm takes, and the questions that any grid answers.
#pragma once

#include <gridalg/detail/grid/access.hpp>
#include <gridalg/grid/geometry.hpp>
#include <type_traits>
#include <utility>

namespace gridalg {
namespace detail {

/// Compilers print the constraint that failed, and with it the advice.
constexpr bool or_else(bool holds, const char* /*advice*/) { return holds; }

template <class G>
inline constexpr bool is_grid = !std::is_void_v<access<G>>;

}  // namespace detail

/// A rectangle of cells: a grid or view of ours, a range of equally long rows (vector<vector<T>>,
/// vector<string>, T[R][C], nested std::array), an mdspan, a cv::Mat_<T>, or anything with rows(),
/// cols() and (row, col), as Eigen's matrices have.
template <class G>
concept grid_like = detail::or_else(
    detail::is_grid<G>,
    "gridalg: this is not a grid. Use grid_view for flat memory, view_as<T> for a cv::Mat, and "
    "std::string for rows of text");

/// The type of a grid's cells.
template <grid_like G>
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
template <grid_like Grid>
[[nodiscard]] shape shape_of(const Grid& cells) {
  const shape size = detail::access<Grid>::size(cells);
  detail::checked_area(size);
  return size;
}

/// The rectangle that holds every cell.
template <grid_like Grid>
[[nodiscard]] rect bounds_of(const Grid& cells) {
  const shape size = gridalg::shape_of(cells);
  return {0, 0, size.rows, size.cols};
}

namespace detail {

/// One cell of any grid, unchecked. Loops over whole rows use row_reader instead.
template <grid_like Grid>
decltype(auto) cell_at(Grid& cells, index_t row, index_t col) {
  return access<Grid>::at(cells, row, col);
}

template <class G>
concept has_layout = requires(G& cells) { access<G>::layout(cells); };

template <class G>
concept rows_in_memory = has_layout<G> || requires(G& cells) { access<G>::row(cells, 0); };

/// The grid must not be empty.
template <rows_in_memory Grid>
auto row_in_memory(Grid& cells, index_t row) {
  if constexpr (has_layout<Grid>) {
    return access<Grid>::layout(cells).row(row);
  } else {
    return access<Grid>::row(cells, row);
  }
}

}  // namespace detail
}  // namespace gridalg
