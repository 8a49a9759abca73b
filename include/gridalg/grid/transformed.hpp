// A function of each cell of any grid, as a lazy view.
#pragma once

#include <concepts>
#include <gridalg/detail/grid/held.hpp>
#include <gridalg/grid/grid_interface.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <utility>

namespace gridalg {

/// Borrows its grid if Grid is a reference, and else owns it.
template <class Grid, class Function>
class transformed_view : public grid_interface<transformed_view<Grid, Function>> {
 public:
  transformed_view(Grid&& cells, Function given)
      : grid_interface<transformed_view>(gridalg::shape_of(cells)),
        source_(std::forward<Grid>(cells)),
        function_(std::move(given)) {}

  [[nodiscard]] const auto& base() const noexcept { return *source_; }
  [[nodiscard]] const Function& function() const noexcept { return function_; }

 private:
  friend grid_interface<transformed_view>;

  // By value, since the function may return a reference into a cell that was made on demand.
  static auto get(const transformed_view& self, index_t row, index_t col) {
    const cell_t<Grid>& value = detail::cell_at(self.base(), row, col);
    return self.function_(value);
  }

  detail::held<Grid> source_;
  Function function_;
};

/// function(cell) in place of each cell. The function may be called many times for one cell, and
/// from each thread that a call is given.
template <grid_argument Grid, class Function>
  requires std::regular_invocable<const Function&, const cell_t<Grid>&>
[[nodiscard]] auto transformed(Grid&& cells, Function function)
    -> transformed_view<Grid, Function> {
  return {std::forward<Grid>(cells), std::move(function)};
}

}  // namespace gridalg
