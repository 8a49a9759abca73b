// What prefix_sum_2d, variance_table and dynamic_sum_2d do between a caller and a table's contents:
// check the arguments, and convert the cells and the totals.
#pragma once

#include <cstdint>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/detail/grid/source_view.hpp>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/sums/tables/integer_table.hpp>
#include <gridalg/detail/sums/tables/many_rects.hpp>
#include <gridalg/detail/sums/tables/no_data.hpp>
#include <gridalg/detail/sums/tables/sum_of.hpp>
#include <gridalg/detail/sums/tables/summands.hpp>
#include <gridalg/detail/sums/tables/table_state.hpp>
#include <gridalg/detail/sums/tables/wrapped_sum.hpp>
#include <gridalg/detail/threads.hpp>
#include <gridalg/sums/table_options.hpp>
#include <limits>
#include <optional>
#include <span>
#include <stdexcept>
#include <type_traits>
#include <utility>

// Clang finds a query of floats just too long to inline, and then it takes twice the time. GCC
// needs no telling, and would refuse to inline it into a user's function for another processor.
#if GRIDALG_GNU && defined(__clang__)
#define GRIDALG_QUERY [[gnu::always_inline]]
#else
#define GRIDALG_QUERY
#endif

namespace gridalg::detail::tables {

/// Contents has assign(row_source, threads), and sum(rect) for a rectangle that is not empty. Voids
/// is such a table too, of a 1 for each absent cell.
template <class Cell, class Contents, class Voids = integer_table<std::uint8_t>>
class checked_table : public table_state<Contents> {
  using sum_type = sum_of<Cell>;
  using term = summand<Cell>;

 public:
  struct absent_cells {
    std::conditional_t<number_cell<Cell>, Cell, bool> no_data;
    Voids voids;
  };

  std::optional<absent_cells> absent;  ///< if the table was given a .no_data

  checked_table() = default;
  checked_table(const checked_table&) = default;
  checked_table(checked_table&&) noexcept = default;
  /// By value, so that a copy that fails leaves the contents and the voids in step.
  checked_table& operator=(checked_table other) noexcept {
    absent = std::move(other.absent);
    table_state<Contents>::operator=(std::move(other));
    return *this;
  }
  ~checked_table() = default;

  template <class Grid>
  void assign(const Grid& cells) {
    with_terms(cells, [&](const row_source<term>& terms) { assign_all(terms, 1); });
  }

  template <class Grid>
  void assign(const Grid& cells, const table_options& options) {
    with_terms(cells, [&](const row_source<term>& terms) {
      const auto bands =
          static_cast<int>(band_count(options.threads, terms.size().rows, terms.size().cols));
      if constexpr (number_cell<Cell>) {
        if (const auto no_data = options.no_data.as<Cell>())
          return assign_present(terms, bands, *no_data);
      } else if (options.no_data.has_value()) {
        fail<std::invalid_argument>("a table's .no_data needs integer or float cells");
      }
      assign_all(terms, bands);
    });
  }

  /// The cells that are not absent.
  [[nodiscard]] GRIDALG_INLINE index_t count(const rect& area) const {
    if (!this->holds_cells(area)) return 0;
    return area.rows * area.cols - (absent ? count_voids(area) : 0);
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
      if (is_direct(area) && !absent) [[likely]]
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

  [[nodiscard]] sum_type sum_clipped(const rect& area) const {
    require_no_negative_side(area);
    const auto [row, rows] = clipped(area.row, area.rows, this->size.rows);
    const auto [col, cols] = clipped(area.col, area.cols, this->size.cols);
    return sum({row, col, rows, cols});
  }

  GRIDALG_SHARED void sums(std::span<const rect> areas, std::span<sum_type> out) const {
    if (areas.size() != out.size())
      fail<std::invalid_argument>("there are ", areas.size(), " rects but room for ", out.size(),
                                  " sums");
    const rect bound = require_all_inside(this->size, areas);
    sum_type* to = out.data();
    if constexpr (has_direct_sums && integer_cell<Cell>) {
      if (!is_empty(this->size) && this->contents.is_direct(bound)) {
        for (const rect& area : areas) *to++ = this->contents.direct_sum(area);
        return;
      }
    }
    for (const rect& area : areas) *to++ = sum(area);
  }

 private:
  template <class Grid, class Use>
  static void with_terms(const Grid& cells, const Use& use) {
    static_assert(std::is_same_v<cell_t<Grid>, Cell>,
                  "gridalg: the table and the grid have different cell types. Let the table's "
                  "type be deduced, or convert the cells with transformed");
    require_ieee_arithmetic<term>();
    const auto& terms = tables::summands(cells);
    use(row_source(terms));
  }

  void assign_all(const row_source<term>& terms, int bands) {
    absent.reset();
    this->rebuild(terms.size(), [&](Contents& fresh) { fresh.assign(terms, bands); });
  }

  GRIDALG_SHARED void assign_present(const row_source<term>& cells, int bands, term no_data) {
    const auto with_voids_as = [&](term blank) {
      return gridalg::transformed(source_view(cells), [=](term value) {
        return is_no_data(value, no_data) ? blank : value;
      });
    };
    const auto marks = gridalg::transformed(source_view(cells),
                                            [=](term value) { return is_no_data(value, no_data); });
    const auto terms = with_voids_as(0);
    this->rebuild(cells.size(), [&](Contents& fresh) {
      if (!absent) absent = absent_cells{no_data, {}};
      absent->no_data = no_data;
      absent->voids.assign(row_source(marks), bands);
      if constexpr (requires { Contents::takes_gaps; }) {
        const auto gapped = with_voids_as(std::numeric_limits<term>::quiet_NaN());
        const row_source gapped_rows(gapped);
        fresh.assign(row_source(terms), bands, &gapped_rows);
      } else {
        fresh.assign(row_source(terms), bands);
      }
    });
  }

  [[nodiscard]] GRIDALG_SHARED index_t count_voids(const rect& area) const {
    return static_cast<index_t>(absent->voids.sum(area));
  }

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
    const index_t cells = count(area);
    return cells == 0 ? quiet_nan : tables::to_mean(this->contents.sum(area), cells);
  }
};

}  // namespace gridalg::detail::tables
