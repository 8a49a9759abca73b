// Any grid with its rows as columns, as a view.
#pragma once

#include <gridalg/detail/grid/held.hpp>
#include <gridalg/grid/grid_interface.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <utility>

namespace gridalg {

/// Borrows its grid if Grid is a reference, and else owns it.
template <class Grid>
class transposed_view : public grid_interface<transposed_view<Grid>> {
 public:
  explicit transposed_view(Grid&& cells)
      : grid_interface<transposed_view>(swapped(gridalg::shape_of(cells))),
        source_(std::forward<Grid>(cells)) {}

  [[nodiscard]] auto& base() noexcept { return *source_; }
  [[nodiscard]] auto& base() const noexcept { return *source_; }

 private:
  friend grid_interface<transposed_view>;
  friend detail::internals;

  static shape swapped(shape size) { return {size.cols, size.rows}; }

  static decltype(auto) get(auto& self, index_t row, index_t col) {
    return detail::cell_at(self.base(), col, row);  // NOLINT(*-suspicious-call-argument)
  }

  template <class Self>
    requires detail::has_layout<detail::viewed<Self>>
  static auto memory_layout(Self& self) {
    auto layout = detail::layout_of(self.base());
    std::swap(layout.row_step, layout.col_step);
    return layout;
  }

  detail::held<Grid> source_;
};

/// The grid with its rows as columns.
template <grid_argument Grid>
[[nodiscard]] auto transposed(Grid&& cells) -> transposed_view<Grid> {
  return transposed_view<Grid>(std::forward<Grid>(cells));
}

}  // namespace gridalg
