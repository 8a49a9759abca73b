// The sum of any rectangle of a grid, in constant time.
#pragma once

#include <gridalg/sums/exact_sums.hpp>
#include <gridalg/sums/integer_table.hpp>
#include <gridalg/sums/sum_traits.hpp>
#include <gridalg/sums/table_state.hpp>

namespace gridalg {

template <class Cell>
class prefix_sum_2d {
 public:
  using sum_type = detail::sum_of<Cell>;

  prefix_sum_2d() = default;

  template <grid_like Grid>
  explicit prefix_sum_2d(const Grid& cells, const table_options& options = {}) {
    assign(cells, options);
  }

  template <grid_like Grid>
  void assign(const Grid& cells, const table_options& options = {}) {
    const detail::row_source<Cell> source(cells);
    state_.assign(source.size(), source, options.threads);
  }

  [[nodiscard]] index_t rows() const noexcept { return state_.size.rows; }
  [[nodiscard]] index_t cols() const noexcept { return state_.size.cols; }

  [[nodiscard]] sum_type sum(const rect& area) const {
    detail::require_inside(state_.size, area);
    if (area.rows == 0 || area.cols == 0) return 0;
    return detail::narrow_sum<sum_type>(detail::int128(state_.contents.total(area)), area);
  }

  [[nodiscard]] double mean(const rect& area) const {
    return static_cast<double>(sum(area)) / static_cast<double>(area.rows * area.cols);
  }

 private:
  detail::table_state<detail::integer_table<Cell>> state_;
};

template <grid_like Grid>
prefix_sum_2d(const Grid&, const table_options& = {}) -> prefix_sum_2d<cell_t<Grid>>;

}  // namespace gridalg
