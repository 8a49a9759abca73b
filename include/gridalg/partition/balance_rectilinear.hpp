// Shares a grid of loads among a Cartesian grid of workers.
#pragma once

#include <gridalg/detail/partition/balance/rectilinear.hpp>
#include <gridalg/errors.hpp>
#include <gridalg/partition/balance_options.hpp>
#include <gridalg/partition/balance_result.hpp>
#include <gridalg/sums/sum_t.hpp>
#include <gridalg/sums/sum_traits.hpp>

namespace gridalg {

/// As balance, but every cut runs right across the grid, making `bands.rows` bands of rows and
/// `bands.cols` bands of columns. Part `i * bands.cols + j` lies in bands i and j, as
/// MPI_Cart_create numbers its ranks. It is never heavier than equal bands.
///
/// Takes O(rows * cols) time and 16 bytes a cell for a table, and then some tens of milliseconds,
/// or O(parts * log(load)) for very many parts.
/// @throws no_solution if no such bands meet the options.
/// @throws std::invalid_argument for a side of `bands` below 1, and as balance does.
template <grid_argument Grid>
[[nodiscard]] auto balance_rectilinear(const Grid& load, shape bands,
                                       const balance_options& options = {})
    -> balance_result<sum_t<Grid>> {
  detail::partition::require_number_cells<cell_t<Grid>>();
  return detail::partition::balance::in_bands(detail::row_source(load), bands, options);
}

}  // namespace gridalg
