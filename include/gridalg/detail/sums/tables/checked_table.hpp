// What prefix_sum_2d, variance_table and dynamic_sum_2d do between a caller and a table's contents:
// check the arguments, and convert the cells and the totals.
#pragma once

#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/sums/tables/sum_of.hpp>
#include <gridalg/detail/sums/tables/summands.hpp>
#include <gridalg/detail/sums/tables/table_state.hpp>
#include <gridalg/detail/sums/tables/wrapped_sum.hpp>
#include <gridalg/detail/threads.hpp>
#include <type_traits>

namespace gridalg::detail::tables {

/// Contents has assign(row_source, threads), and sum(rect) for a rectangle that is not empty.
template <class Cell, class Contents>
class checked_table : public table_state<Contents> {
  using sum_type = sum_of<Cell>;

 public:
  template <class Grid>
  void assign(const Grid& cells, int threads) {
    static_assert(std::is_same_v<cell_t<Grid>, Cell>,
                  "gridalg: the table and the grid have different cell types. Let the table's "
                  "type be deduced, or convert the cells with transformed");
    require_ieee_arithmetic<summand<Cell>>();
    const auto& terms = tables::summands(cells);
    const row_source source(terms);
    const auto [rows, cols] = source.size();
    const auto bands = threads == 1 ? 1 : static_cast<int>(band_count(threads, rows, cols));
    this->rebuild(source.size(), [&](Contents& fresh) { fresh.assign(source, bands); });
  }

  [[nodiscard]] GRIDALG_INLINE sum_type sum(const rect& area) const {
    if (!this->holds_cells(area)) [[unlikely]]
      return sum_type{};
    if constexpr (has_direct_sums) {
      if (this->contents.is_direct(area)) [[likely]]
        return this->contents.direct_sum(area);
      return indirect_sum(area);
    } else {
      return tables::to_sum_type<sum_type>(this->contents.sum(area), area);
    }
  }

  [[nodiscard]] GRIDALG_INLINE double mean(const rect& area) const {
    if (!this->holds_cells(area)) [[unlikely]]
      return quiet_nan;
    if constexpr (has_direct_sums) {
      if (this->contents.is_direct(area)) [[likely]]
        return tables::to_mean(this->contents.direct_sum(area), area.rows * area.cols);
    }
    return indirect_mean(area);
  }

  [[nodiscard]] sum_type sum_wrapped(const rect& area) const {
    require_no_negative_side(area);
    if (is_empty(this->size)) return sum_type{};
    return tables::to_sum_type<sum_type>(
        tables::wrapped_sum<unbounded_total<Cell>>(this->contents, this->size, area), area);
  }

 private:
  static constexpr bool has_direct_sums =
      number_cell<Cell> && requires(const Contents& table) { table.direct_sum(rect{}); };

  // Out of line, so that the direct path needs few registers.
  [[nodiscard]] GRIDALG_SHARED sum_type indirect_sum(const rect& area) const {
    return tables::to_sum_type<sum_type>(this->contents.sum(area), area);
  }

  [[nodiscard]] GRIDALG_SHARED double indirect_mean(const rect& area) const {
    return tables::to_mean(this->contents.sum(area), area.rows * area.cols);
  }
};

}  // namespace gridalg::detail::tables
