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

// Clang finds a query of floats just too long to inline, and then it takes twice the time. GCC
// needs no telling, and would refuse to inline it into a user's function for another processor.
#if GRIDALG_GNU && defined(__clang__)
#define GRIDALG_QUERY [[gnu::always_inline]]
#else
#define GRIDALG_QUERY
#endif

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
    if constexpr (has_direct_sums) {
      if (is_direct(area)) [[likely]]
        return this->contents.direct_sum(area);
    }
    return checked_sum(area);
  }

  [[nodiscard]] GRIDALG_INLINE double mean(const rect& area) const {
    if constexpr (has_direct_sums) {
      if (is_direct(area)) [[likely]]
        return tables::to_mean(this->contents.direct_sum(area), area.rows * area.cols);
    }
    return checked_mean(area);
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

  [[nodiscard]] GRIDALG_INLINE bool is_direct(const rect& area) const {
    return this->encloses(area) && this->contents.is_direct(area);
  }

  // Out of line, so that the direct path is short enough to be inlined.
  [[nodiscard]] GRIDALG_SHARED sum_type checked_sum(const rect& area) const {
    if (!this->holds_cells(area)) return sum_type{};
    return tables::to_sum_type<sum_type>(this->contents.sum(area), area);
  }

  [[nodiscard]] GRIDALG_SHARED double checked_mean(const rect& area) const {
    if (!this->holds_cells(area)) return quiet_nan;
    return tables::to_mean(this->contents.sum(area), area.rows * area.cols);
  }
};

}  // namespace gridalg::detail::tables
