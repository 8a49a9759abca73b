// Prefix sums over units: entry (r, c) is the sum of all above unit row r and left of unit column
// c.
//
// One pass converts the cells, merges them into units and shows each unit to the caller, with no
// copy of the grid. The search outweighs that pass, so it has no use for the vector kernels and
// threads of the tables in sums/, which would not fit in a judge's one file.
#pragma once

#include <algorithm>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/partition/common/rules.hpp>

namespace gridalg::detail::cutting {

template <class Entry>
class unit_table {
 public:
  /// A unit's load is the sum of to_load(value) over its cells, and its entry is
  /// to_entry(load, the unit).
  template <class T, class ToLoad, class ToEntry>
  GRIDALG_INLINE void assign(const row_source<T>& cells, const part_rules& rules, budget& work,
                             ToLoad to_load, ToEntry to_entry) {
    using Load = decltype(to_load(T{}));
    const auto [rows, cols] = rules.units();
    work.reserve(static_cast<std::size_t>(cells.contiguous() ? 0 : cells.size().cols), sizeof(T));
    stride_ = cols + 1;
    entries_ = buffer<Entry>((rows + 1) * stride_);
    std::fill_n(entries_.data(), stride_, Entry{});
    metered_vector<Load> loads(static_cast<std::size_t>(rules.aligns() ? cols : 0), Load{}, work);
    row_reader<T> read(cells);
    for (index_t row = 0; row < rows; ++row) {
      const auto add_row = [&, width = cols](auto load_at) {
        const Entry* above = entries_.data() + row * stride_;
        Entry* below = entries_.data() + (row + 1) * stride_;
        Entry running = below[0] = Entry{};
        for (index_t col = 0; col < width; ++col)
          below[col + 1] = above[col + 1] + (running += to_entry(load_at(col), cell{row, col}));
      };
      if (rules.aligns()) {
        merge_row(read, rules, row, loads.data(), to_load);
        add_row([&](index_t col) { return std::exchange(loads.data()[col], Load{}); });
      } else {
        add_row([&, values = read(row)](index_t col) { return to_load(values[col]); });
      }
    }
  }

  /// Counts the table against the memory limit. It must come before assign, and is best done
  /// before any other pass over the cells.
  static void reserve(shape units, budget& work) {
    work.reserve(static_cast<std::size_t>(units.rows * units.cols), sizeof(Entry));
    work.reserve(static_cast<std::size_t>(units.rows + units.cols + 1), sizeof(Entry));
  }

  /// The sums of a rectangle's first rows or columns, with what they share worked out once.
  class profile {
   public:
    profile(const unit_table& table, const rect& area, axis along)
        : first_(table.entries_.data() + area.row * table.stride_ + area.col),
          step_(along == axis::rows ? table.stride_ : 1),
          across_(along == axis::rows ? area.cols : area.rows * table.stride_),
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

  [[nodiscard]] profile along(const rect& area, axis direction) const {
    return {*this, area, direction};
  }
  [[nodiscard]] Entry sum(const rect& area) const { return along(area, axis::rows)(area.rows); }

 private:
  template <class T, class Load, class ToLoad>
  static void merge_row(row_reader<T>& read, const part_rules& rules, index_t unit_row, Load* loads,
                        ToLoad to_load) {
    const ruler& down = rules.on(axis::rows);
    const ruler& across = rules.on(axis::cols);
    for (index_t row = down.position(unit_row); row < down.position(unit_row + 1); ++row) {
      const T* values = read(row);
      for (index_t unit = 0, col = 0; unit < across.units; ++unit) {
        for (const index_t end = across.position(unit + 1); col < end; ++col)
          loads[unit] += to_load(values[col]);
      }
    }
  }

  index_t stride_ = 0;
  buffer<Entry> entries_;
};

}  // namespace gridalg::detail::cutting
