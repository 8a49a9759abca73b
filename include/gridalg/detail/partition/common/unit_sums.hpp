// The summed-area table of a grid's units. One pass converts the cells, merges them into units and
// shows each unit to the caller, with no copy of the grid.
#pragma once

#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/partition/common/cells.hpp>
#include <gridalg/detail/partition/common/pacer.hpp>
#include <gridalg/detail/partition/common/rules.hpp>
#include <gridalg/detail/sums/tables/summed_area_table.hpp>
#include <utility>

namespace gridalg::detail::partition {

template <class Entry>
using unit_sums = tables::summed_area_table<Entry>;

/// The size of a table, which may be past what any integer holds.
inline double table_bytes(shape units, std::size_t entry_size) {
  return (static_cast<double>(units.rows) + 1) * (static_cast<double>(units.cols) + 1) *
         static_cast<double>(entry_size);
}

/// Throws unless a table would fit. It is best asked before any pass over the cells.
inline void require_room_for_table(shape units, std::size_t entry_size, budget& work) {
  const double bytes = table_bytes(units, entry_size);
  if (bytes > static_cast<double>(work.bytes_left())) work.out_of_memory(bytes);
}

/// Adds to_load(value) for each cell of a row of units to its unit's load.
template <class T, class Load, class ToLoad>
GRIDALG_INLINE void merge_cells(row_reader<T>& read, const part_rules& rules, index_t unit_row,
                                Load* loads, const ToLoad& to_load, pacer& pace) {
  const axis_units& down = rules.on(axis::rows);
  const axis_units& across = rules.on(axis::cols);
  for (index_t row = down.position(unit_row); row < down.position(unit_row + 1); ++row) {
    const T* values = read(row);
    for (index_t unit = 0, col = 0; unit < across.units; ++unit) {
      for (const index_t end = across.position(unit + 1); col < end; ++col, pace.tick())
        loads[unit] += to_load(values[col]);
    }
  }
}

/// A unit's load is the sum of to_load(value) over its cells, and the table sums
/// to_entry(load, the unit).
template <class Entry, class T, class ToLoad, class ToEntry>
GRIDALG_INLINE void sum_units(unit_sums<Entry>& table, const row_source<T>& cells,
                              const part_rules& rules, budget& work, ToLoad to_load,
                              ToEntry to_entry) {
  using Load = decltype(to_load(T{}));
  constexpr index_t cols_between_ticks = 1
                                         << 10;  // a tick for each would slow the table by a tenth
  const shape units = rules.units();
  require_room_for_table(units, sizeof(Entry), work);
  work.reserve(unit_sums<Entry>::entries_for(units), sizeof(Entry));
  metered_vector<Load> merged(static_cast<std::size_t>(rules.aligns() ? units.cols : 0), work);
  row_reader<T> read(cells);
  pacer pace(work, cost_of_a_cell + bytes_of<Entry>);
  table.assign_rows(units, [&, loads = merged.data()](index_t row) {
    pace.tick(units.cols % cols_between_ticks);
    const T* values = nullptr;
    if (loads == nullptr) {
      values = read(row);
    } else {
      partition::merge_cells(read, rules, row, loads, to_load, pace);
    }
    const auto entry_at = [&, loads, values, row](index_t col) {
      if ((~col & (cols_between_ticks - 1)) == 0) [[unlikely]]
        pace.tick(cols_between_ticks);
      return to_entry(loads == nullptr ? to_load(values[col]) : std::exchange(loads[col], Load{}),
                      cell{row, col});
    };
    return tables::computed_row<decltype(entry_at)>{entry_at};
  });
}

/// The sums of a rectangle's first rows or columns, with what they share worked out once.
template <class Entry>
class prefix_sums {
 public:
  prefix_sums(const unit_sums<Entry>& table, const rect& area, axis along)
      : first_(table.row(area.row) + area.col),
        step_(along == axis::rows ? table.stride() : 1),
        across_(along == axis::rows ? area.cols : area.rows * table.stride()),
        before_(first_[across_] - first_[0]) {}

  Entry operator()(index_t offset) const {
    return first_[offset * step_ + across_] - first_[offset * step_] - before_;
  }

 private:
  const Entry* first_;
  index_t step_;
  index_t across_;
  Entry before_;
};

}  // namespace gridalg::detail::partition
