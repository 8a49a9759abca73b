// One rectangle of any grid, as a view.
#pragma once

#include <gridalg/detail/grid/held.hpp>
#include <gridalg/grid/grid_interface.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <utility>

namespace gridalg {

/// Borrows its grid if Grid is a reference, and else owns it.
template <class Grid>
class subgrid_view : public grid_interface<subgrid_view<Grid>> {
 public:
  subgrid_view(Grid&& cells, const rect& area)
      : grid_interface<subgrid_view>({area.rows, area.cols}),
        source_(std::forward<Grid>(cells)),
        corner_{area.row, area.col} {
    detail::require_inside(gridalg::shape_of(base()), area);
  }

  [[nodiscard]] auto& base() noexcept { return *source_; }
  [[nodiscard]] auto& base() const noexcept { return *source_; }

  /// Where cell (0, 0) lies in base().
  [[nodiscard]] cell corner() const noexcept { return corner_; }

 private:
  friend grid_interface<subgrid_view>;
  friend detail::internals;

  static constexpr bool contiguous_rows = detail::always_contiguous<Grid>;

  static decltype(auto) get(auto& self, index_t row, index_t col) {
    return detail::cell_at(self.base(), self.corner_.row + row, self.corner_.col + col);
  }

  template <class Self>
    requires detail::has_layout<detail::viewed<Self>>
  static auto memory_layout(Self& self) {
    auto layout = detail::layout_of(self.base());
    layout.first = memory_row(self, 0).first;
    return layout;
  }

  template <class Self>
    requires detail::rows_in_memory<detail::viewed<Self>>
  static auto memory_row(Self& self, index_t row) {
    return detail::row_in_memory(self.base(), self.corner_.row + row).from(self.corner_.col);
  }

  detail::held<Grid> source_;
  cell corner_;
};

/// The cells of one rectangle.
/// @throws std::out_of_range if the rectangle is not inside the grid.
template <grid_argument Grid>
[[nodiscard]] auto subgrid(Grid&& cells, const rect& area) -> subgrid_view<Grid> {
  return {std::forward<Grid>(cells), area};
}

}  // namespace gridalg
