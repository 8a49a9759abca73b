// The three ways in which pattern_cost answers for a rectangle, each in bounded memory.
#pragma once

#include <algorithm>
#include <gridalg/detail/grid/make_grid.hpp>
#include <gridalg/detail/pattern/cell_costs.hpp>
#include <gridalg/sums/prefix_sum_2d.hpp>
#include <memory>
#include <vector>

namespace gridalg::detail {

/// The cost of a rectangle that is inside and not empty, in the phase with this number.
template <class Cost>
struct cost_tables {
  virtual ~cost_tables() = default;
  [[nodiscard]] virtual cost_total<Cost> total(const rect& area, index_t phase) const = 0;
};

/// The mismatches in one phase, as a lazy grid.
template <class Cell, class Wanted>
struct phase_marks : grid_interface<phase_marks<Cell, Wanted>> {
  const mismatches<Cell, Wanted>& problem;
  marker<Cell, Wanted> mark;
  cell phase;

  phase_marks(const mismatches<Cell, Wanted>& given, const pattern<Wanted>& wanted, cell which)
      : grid_interface<phase_marks>(given.cells.size()),
        problem(given),
        mark(wanted, this->cols()),
        phase(which) {}

  void write_run(cell first, index_t count, bool* to) const {
    auto* marks = reinterpret_cast<std::uint8_t*>(to);
    buffer<Cell> cells = problem.cells.scratch(count);
    mark(problem.cells.read(first, count, cells.data()), first, count, phase, marks);
    if (problem.ignored == nullptr) return;
    buffer<bool> ignored = problem.ignored->scratch(count);
    clear_ignored(marks, count, problem.ignored->read(first, count, ignored.data()));
  }

  static bool get(const phase_marks& self, index_t row, index_t col) {
    bool differs = false;
    self.write_run({row, col}, 1, &differs);
    return differs;
  }
};

/// A prefix table of the costs against one pattern in one phase: of bits where they are counts.
template <class Cost>
class cost_table {
 public:
  /// arrange(grid) gives the grid to sum.
  template <class Cell, class Wanted, class Arrange>
  cost_table(const cost_model<Cell, Wanted, Cost>& model, const pattern<Wanted>& wanted, cell phase,
             int threads, const Arrange& arrange)
      : only_counts_(model.only_counts()) {
    if (only_counts_) {
      counts_.assign(arrange(phase_marks<Cell, Wanted>(model.counted, wanted, phase)),
                     {.threads = threads});
    } else {
      const tiled_motif<Wanted> motif(wanted, model.size().cols);
      costs_.assign(arrange(phase_costs<Cell, Wanted, Cost>(model, motif, phase)),
                    {.threads = threads});
    }
  }

  [[nodiscard]] cost_total<Cost> sum(const rect& area) const {
    if (only_counts_) return static_cast<cost_total<Cost>>(counts_.sum(area));
    try {
      return costs_.sum(area);
    } catch (const std::overflow_error&) {
      return static_cast<cost_total<Cost>>(too_dear);
    }
  }

 private:
  bool only_counts_;
  prefix_sum_2d<bool> counts_;
  prefix_sum_2d<cost_total<Cost>> costs_;
};

template <class Cost>
class table_per_phase final : public cost_tables<Cost> {
 public:
  template <class Model>
  table_per_phase(const Model& model, int threads) {
    for (index_t i = 0; i < model.counted.phases.size(); ++i) {
      tables_.emplace_back(model, model.counted.wanted, model.counted.phases[i], threads,
                           std::identity{});
    }
  }

  [[nodiscard]] cost_total<Cost> total(const rect& area, index_t phase) const override {
    return tables_.begin()[phase].sum(area);
  }

 private:
  std::vector<cost_table<Cost>> tables_;
};

/// Sorts the positions along one side by their remainder modulo the period.
struct by_remainder {
  index_t length;
  index_t period;

  /// Where the first position from `from` on with this remainder goes.
  [[nodiscard]] index_t place(index_t remainder, index_t from) const {
    return length / period * remainder + (std::min)(remainder, length % period) +
           (from + period - 1 - remainder) / period;
  }
};

/// In any phase, cells a whole period apart want one colour. With the rows and columns sorted by
/// remainder, such cells of a rectangle form a rectangle, so one table for each colour will do.
template <class Cost>
class table_per_colour final : public cost_tables<Cost> {
 public:
  /// `colour_of` gives each cell of one period its index in `colours`.
  template <class Model, class Wanted>
  table_per_colour(const Model& model, const std::vector<Wanted>& colours, grid<index_t> colour_of,
                   int threads)
      : rows_{model.size().rows, colour_of.rows()},
        cols_{model.size().cols, colour_of.cols()},
        phases_(model.counted.phases),
        colour_of_(std::move(colour_of)) {
    for (const Wanted& colour : colours) {
      tables_.emplace_back(model, pattern<Wanted>(grid<Wanted>(1, 1, colour)), cell{}, threads,
                           [this](const auto& costs) { return this->sorted(costs); });
    }
  }

  [[nodiscard]] cost_total<Cost> total(const rect& area, index_t phase) const override {
    const cell shift = phases_[phase];
    cost_total<Cost> sum{};
    for (index_t row = area.row; row < area.row + (std::min)(area.rows, rows_.period); ++row) {
      const index_t top = rows_.place(row % rows_.period, row);
      const index_t height = ceil_div(area.row + area.rows - row, rows_.period);
      const index_t* colours = &colour_of_((row + shift.row) % rows_.period, 0);
      for (index_t col = area.col; col < area.col + (std::min)(area.cols, cols_.period); ++col) {
        const rect alike{top, cols_.place(col % cols_.period, col), height,
                         ceil_div(area.col + area.cols - col, cols_.period)};
        sum = add_costs<Cost>(
            sum, tables_.begin()[colours[(col + shift.col) % cols_.period]].sum(alike));
      }
    }
    return sum;
  }

 private:
  template <class Costs>
  [[nodiscard]] grid<cell_t<Costs>> sorted(const Costs& costs) const {
    grid<cell_t<Costs>> result = grid_for_overwrite<cell_t<Costs>>(shape_of(costs));
    row_reader read{row_source(costs)};
    for (index_t row = 0; !result.empty() && row < result.rows(); ++row) {
      const auto* from = read(row);
      auto* to = &result(rows_.place(row % rows_.period, row), 0);
      for (index_t remainder = 0; remainder < (std::min)(cols_.period, cols_.length); ++remainder) {
        for (index_t col = remainder; col < cols_.length; col += cols_.period) *to++ = from[col];
      }
    }
    return result;
  }

  by_remainder rows_;
  by_remainder cols_;
  phase_set phases_;
  grid<index_t> colour_of_;
  std::vector<cost_table<Cost>> tables_;
};

/// For patterns with too many colours for tables: keeps a copy of the input, and adds up each time.
template <class Cell, class Wanted, class Cost>
class no_table final : public cost_tables<Cost> {
 public:
  template <class Grid>
  no_table(const Grid& cells, const pattern<Wanted>& wanted,
           const pattern_options<Cell, Wanted, Cost>& options)
      : cells_(cells),
        wanted_(wanted),
        options_{options.phase, options.ignore.copy(), options.weights.copy(), options.cost},
        model_(cells_, wanted_, options_),
        motif_(wanted_, cells_.cols()) {}

  [[nodiscard]] cost_total<Cost> total(const rect& area, index_t phase) const override {
    buffer<cost_total<Cost>> costs(area.cols);
    cost_total<Cost> sum{};
    for (index_t row = area.row; row < area.row + area.rows; ++row) {
      model_.write(motif_, model_.counted.phases[phase], {row, area.col}, area.cols, costs.data());
      cost_total<Cost> in_row{};
      for (index_t i = 0; i < area.cols; ++i) in_row = add_costs<Cost>(in_row, costs[i]);
      sum = add_costs<Cost>(sum, in_row);
    }
    return sum;
  }

 private:
  grid<Cell> cells_;
  pattern<Wanted> wanted_;
  pattern_options<Cell, Wanted, Cost> options_;
  cost_model<Cell, Wanted, Cost> model_;
  tiled_motif<Wanted> motif_;
};

template <class Grid, class Wanted, class Cost>
std::shared_ptr<const cost_tables<Cost>> make_cost_tables(
    const Grid& cells, const pattern<Wanted>& wanted,
    const options_for<Grid, Wanted, Cost>& options) {
  constexpr index_t few_phases = 4;
  constexpr index_t most_tables = 16;
  const cost_model model(cells, wanted, options);
  std::vector<Wanted> colours;
  grid<index_t> colour_of(wanted.period());
  for (index_t i = 0; i < colour_of.rows() * colour_of.cols() && std::ssize(colours) <= most_tables;
       ++i) {
    const Wanted& colour = wanted.motif()(i / colour_of.cols(), i % colour_of.cols());
    const auto known = std::find_if(colours.begin(), colours.end(), [&](const Wanted& other) {
      return detail::same_colour(colour, other);
    });
    colour_of.data()[i] = known - colours.begin();
    if (known == colours.end()) colours.push_back(colour);
  }
  if (model.counted.phases.size() <=
      std::clamp<index_t>(std::ssize(colours), few_phases, most_tables)) {
    return std::make_shared<table_per_phase<Cost>>(model, options.threads);
  }
  if (std::ssize(colours) <= most_tables) {
    return std::make_shared<table_per_colour<Cost>>(model, colours, std::move(colour_of),
                                                    options.threads);
  }
  return std::make_shared<no_table<cell_t<Grid>, Wanted, Cost>>(cells, wanted, options);
}

}  // namespace gridalg::detail
