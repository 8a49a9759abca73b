// Lazy views of any grid. Each borrows an lvalue and owns an rvalue, and passes on the memory
// layout of what it views, so that kernels keep their vector path.
#pragma once

#include <concepts>
#include <gridalg/detail/grid/interface.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <memory>
#include <type_traits>
#include <utility>

namespace gridalg {
namespace detail {

/// What a view holds of its grid: the grid itself, or its address where G is a reference.
template <class G>
struct held {
  std::remove_const_t<G> cells;
  explicit held(G&& given) : cells(std::move(given)) {}
  G& operator*() { return cells; }
  const G& operator*() const { return cells; }
};

template <class G>
struct held<G&> {
  G* cells;
  explicit held(G& given) : cells(std::addressof(given)) {}
  G& operator*() const { return *cells; }
};

/// The grid under a view, as const as the view makes it.
template <class View>
using viewed = std::remove_reference_t<decltype(*std::declval<View&>().source)>;

/// A view says how it moves cells in two static functions, view_layout(self) and view_row(self,
/// row); this spells out their const and mutable forms once.
template <class Derived>
struct view_memory {
  template <class View = Derived>
  auto memory_layout() -> decltype(View::view_layout(std::declval<View&>())) {
    return View::view_layout(static_cast<View&>(*this));
  }
  template <class View = const Derived>
  [[nodiscard]] auto memory_layout() const -> decltype(View::view_layout(std::declval<View&>())) {
    return View::view_layout(static_cast<View&>(*this));
  }
  template <class View = Derived>
  auto memory_row(index_t row) -> decltype(View::view_row(std::declval<View&>(), row)) {
    return View::view_row(static_cast<View&>(*this), row);
  }
  template <class View = const Derived>
  [[nodiscard]] auto memory_row(index_t row) const
      -> decltype(View::view_row(std::declval<View&>(), row)) {
    return View::view_row(static_cast<View&>(*this), row);
  }

 private:
  friend Derived;
  view_memory() = default;
};

template <class G>
struct subgrid_view : grid_interface<subgrid_view<G>>, view_memory<subgrid_view<G>> {
  held<G> source;
  cell corner;

  subgrid_view(G&& cells, const rect& area)
      : grid_interface<subgrid_view>({area.rows, area.cols}),
        source(std::forward<G>(cells)),
        corner{area.row, area.col} {}

  static decltype(auto) get(auto& self, index_t row, index_t col) {
    return detail::cell_at(*self.source, self.corner.row + row, self.corner.col + col);
  }

  template <class Self>
    requires has_layout<viewed<Self>>
  static auto view_layout(Self& self) {
    auto layout = access<G>::layout(*self.source);
    layout.first = view_row(self, 0).first;
    return layout;
  }

  template <class Self>
    requires rows_in_memory<viewed<Self>>
  static auto view_row(Self& self, index_t row) {
    return detail::row_in_memory(*self.source, self.corner.row + row).from(self.corner.col);
  }
};

template <class G>
struct transposed_view : grid_interface<transposed_view<G>>, view_memory<transposed_view<G>> {
  held<G> source;

  transposed_view(G&& cells, shape size)
      : grid_interface<transposed_view>({size.cols, size.rows}), source(std::forward<G>(cells)) {}

  static decltype(auto) get(auto& self, index_t row, index_t col) {
    return detail::cell_at(*self.source, col, row);  // NOLINT(*-suspicious-call-argument)
  }

  template <class Self>
    requires has_layout<viewed<Self>>
  static auto view_layout(Self& self) {
    auto layout = access<G>::layout(*self.source);
    std::swap(layout.row_step, layout.col_step);
    return layout;
  }
};

template <class G, class Function>
struct transformed_view : grid_interface<transformed_view<G, Function>> {
  held<G> source;
  Function function;

  transformed_view(G&& cells, shape size, Function given)
      : grid_interface<transformed_view>(size),
        source(std::forward<G>(cells)),
        function(std::move(given)) {}

  // By value, since the function may return a reference into a cell that was made on demand.
  static auto get(const transformed_view& self, index_t row, index_t col) {
    const cell_t<G>& value = detail::cell_at(std::as_const(*self.source), row, col);
    return self.function(value);
  }
};

}  // namespace detail

/// The cells of one rectangle.
/// @throws std::out_of_range if the rectangle is not inside the grid.
template <grid_like Grid>
[[nodiscard]] auto subgrid(Grid&& cells, const rect& area) -> detail::subgrid_view<Grid> {
  detail::require_inside(gridalg::shape_of(cells), area);
  return {std::forward<Grid>(cells), area};
}

/// The grid with its rows as columns.
template <grid_like Grid>
[[nodiscard]] auto transposed(Grid&& cells) -> detail::transposed_view<Grid> {
  const shape size = gridalg::shape_of(cells);
  return {std::forward<Grid>(cells), size};
}

/// function(cell) in place of each cell. The function may be called many times for one cell, and
/// from each thread that a call is given.
template <grid_like Grid, class Function>
  requires std::regular_invocable<const Function&, const cell_t<Grid>&>
[[nodiscard]] auto transformed(Grid&& cells, Function function)
    -> detail::transformed_view<Grid, Function> {
  const shape size = gridalg::shape_of(cells);
  return {std::forward<Grid>(cells), size, std::move(function)};
}

}  // namespace gridalg
