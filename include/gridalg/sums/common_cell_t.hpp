// The type in which the cells of two grids meet.
#pragma once

#include <gridalg/detail/sums/windows/pixel_cell.hpp>
#include <gridalg/grid/grid_like.hpp>

namespace gridalg {

/// The cell type of both grids if they have one. Else it is the narrowest signed integer or float
/// that holds the numbers of both, or double if none does.
template <class First, class Second>
using common_cell_t = typename detail::windows::common_cell<cell_t<First>, cell_t<Second>>::type;

}  // namespace gridalg
