// The type of a grid's sums.
#pragma once

#include <gridalg/detail/sums/tables/sum_of.hpp>
#include <gridalg/grid/grid_like.hpp>

namespace gridalg {

/// The type of a sum of a grid's cells.
template <class Grid>
using sum_t = detail::tables::sum_of<cell_t<Grid>>;

}  // namespace gridalg
