// The table that balance reads: each rectangle's load, and how coarse that load is.
//
// A part cannot be filled more finely than its cells allow, so a region of heavy cells needs more
// spare capacity than one of light cells. Its grain estimates how much: the sum of the squares of
// its cells, over a part's load. Loads are integers here; floats and huge integers are rounded,
// which can only affect which cuts are chosen.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/partition/cell_survey.hpp>
#include <gridalg/partition/rules.hpp>
#include <gridalg/sums/corner_table.hpp>

namespace gridalg::detail::cutting {

struct weight {
  std::int64_t load;
  std::int64_t grain;  // on a scale of its own

  friend weight operator+(weight a, weight b) { return {a.load + b.load, a.grain + b.grain}; }
  friend weight operator-(weight a, weight b) { return {a.load - b.load, a.grain - b.grain}; }
  weight& operator+=(weight other) { return *this = *this + other; }
};

/// A grid whose cells are what a function returns.
template <class Function>
struct computed_grid {
  shape size;
  Function function;

  [[nodiscard]] index_t rows() const { return size.rows; }
  [[nodiscard]] index_t cols() const { return size.cols; }
  auto operator()(index_t row, index_t col) const { return function(row, col); }
};

class balance_loads {
 public:
  /// Whether the loads are the caller's own numbers.
  bool exact = false;
  /// The caller's load for each one here, nearly.
  double scale = 1;
  /// Turns a grain into a load.
  double grain_scale = 0;
  rect heaviest_unit{0, 0, 1, 1};

  /// The total is at most about 2^52, and `parts` times it fits 63 bits.
  template <class Grid>
  balance_loads(const Grid& cells, const part_rules& rules, index_t parts, budget& work) {
    using T = cell_t<Grid>;
    const shape units = rules.units();
    work.reserve(static_cast<std::size_t>(units.rows + 1),
                 static_cast<std::size_t>(units.cols + 1) * sizeof(weight));
    const row_source<T> source(cells);
    const cell_range<T> range = cutting::range_of(source);
    if (range.least != T{}) fail_on_negative(source);

    const double room = (std::min)(0x1p52, 0x1p62 / static_cast<double>(parts));
    exact = std::is_integral_v<T> && range.largest_sum(source.size()) <= room;
    if (exact || range.most == T{}) {
      std::int64_t total = 0;
      cutting::for_each_cell(
          source, [&](index_t, index_t, T value) { total += static_cast<std::int64_t>(value); });
      fill(cells, rules, static_cast<double>(total), parts,
           [](T value) { return static_cast<std::int64_t>(value); });
      return;
    }
    const auto most = static_cast<double>(range.most);
    double shares = 0;
    cutting::for_each_cell(
        source, [&](index_t, index_t, T value) { shares += static_cast<double>(value) / most; });
    const double top = room / shares;
    scale = most / top;
    fill(cells, rules, room, parts, [=](T value) {
      // However light, a cell with load keeps some, since cover::nonzero must not leave it out.
      return (std::max)(static_cast<std::int64_t>(static_cast<double>(value) / most * top),
                        std::int64_t{value != T{}});
    });
  }

  [[nodiscard]] weight of(const rect& area) const { return table_.sum(area); }

  /// The weights of a rectangle's first rows or columns, with what they share worked out once.
  class profile {
   public:
    profile(const corner_table<weight>& table, const rect& area, axis along)
        : first_(table.row(area.row) + area.col),
          step_(along == axis::rows ? table.stride() : 1),
          across_(along == axis::rows ? area.cols : area.rows * table.stride()),
          before_(first_[across_] - first_[0]) {}

    weight operator()(index_t offset) const {
      return first_[offset * step_ + across_] - first_[offset * step_] - before_;
    }

   private:
    const weight* first_;
    index_t step_;
    index_t across_;
    weight before_;
  };

  [[nodiscard]] profile along(const rect& area, axis direction) const {
    return {table_, area, direction};
  }

 private:
  template <class T>
  static void fail_on_negative(const row_source<T>& cells) {
    cutting::for_each_cell(cells, [](index_t row, index_t col, T value) {
      if (value < T{})
        fail<std::invalid_argument>("cell ", cell{row, col}, " has the negative load ", +value);
    });
  }

  template <class Grid, class Round>
  void fill(const Grid& cells, const part_rules& rules, double total, index_t parts,
            Round rounded) {
    const double part_load = (std::max)(total, 1.0) / static_cast<double>(parts);
    // Beyond this, a heavier cell wastes no greater share of its part.
    const double coarsest = part_load / 20;
    const double grain_unit = 0x1p60 / (coarsest * (std::max)(total, 1.0));
    grain_scale = 1 / (grain_unit * part_load);
    std::int64_t heaviest = 0;
    const auto weigh = [&, aligns = rules.aligns()](index_t row, index_t col) {
      std::int64_t load = 0;
      if (aligns) {
        const rect unit = rules.in_cells({row, col, 1, 1});
        for (index_t r = unit.row; r < unit.row + unit.rows; ++r) {
          for (index_t c = unit.col; c < unit.col + unit.cols; ++c)
            load += rounded(detail::cell_at(cells, r, c));
        }
      } else {
        load = rounded(detail::cell_at(cells, row, col));
      }
      if (load > heaviest) {
        heaviest = load;
        heaviest_unit = {row, col, 1, 1};
      }
      const auto real = static_cast<double>(load);
      return weight{load,
                    static_cast<std::int64_t>(real * (std::min)(real, coarsest) * grain_unit)};
    };
    const computed_grid<decltype(weigh)> weights{rules.units(), weigh};
    table_.assign(row_source<weight>(weights));
  }

  corner_table<weight> table_;
};

}  // namespace gridalg::detail::cutting
