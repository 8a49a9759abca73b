// A function of each cell of one grid or two, as a lazy view.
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

/// Borrows or owns each grid as transformed_view does.
template <class Left, class Right, class Function>
class transformed_pair_view : public grid_interface<transformed_pair_view<Left, Right, Function>> {
 public:
  transformed_pair_view(Left&& first, Right&& second, Function given)
      : grid_interface<transformed_pair_view>(
            detail::common_shape(gridalg::shape_of(first), gridalg::shape_of(second))),
        left_(std::forward<Left>(first)),
        right_(std::forward<Right>(second)),
        function_(std::move(given)) {}

  [[nodiscard]] const auto& left() const noexcept { return *left_; }
  [[nodiscard]] const auto& right() const noexcept { return *right_; }
  [[nodiscard]] const Function& function() const noexcept { return function_; }

 private:
  friend grid_interface<transformed_pair_view>;

  static auto get(const transformed_pair_view& self, index_t row, index_t col) {
    const cell_t<Left>& first = detail::cell_at(self.left(), row, col);
    const cell_t<Right>& second = detail::cell_at(self.right(), row, col);
    return self.function_(first, second);
  }

  detail::held<Left> left_;
  detail::held<Right> right_;
  Function function_;
};

/// function(left's cell, right's cell) at each place, called as for one grid.
/// @throws std::invalid_argument if the grids differ in shape.
template <grid_argument Left, grid_argument Right, class Function>
  requires std::regular_invocable<const Function&, const cell_t<Left>&, const cell_t<Right>&>
[[nodiscard]] auto transformed(Left&& left, Right&& right, Function function)
    -> transformed_pair_view<Left, Right, Function> {
  return {std::forward<Left>(left), std::forward<Right>(right), std::move(function)};
}

}  // namespace gridalg
