// The three ways in which pattern_cost answers for a rectangle, each in bounded memory.
#pragma once

#include <algorithm>
#include <functional>
#include <gridalg/detail/grid/make_grid.hpp>
#include <gridalg/detail/pattern/cost_grid.hpp>
#include <gridalg/detail/pattern/cost_model.hpp>
#include <gridalg/detail/sums/tables/prefix_table.hpp>
#include <memory>
#include <utility>
#include <vector>

namespace gridalg::detail::patterns {

template <class Cost>
class cost_table;

template <class Cost>
struct cost_tables {
  phase_set phases;
  /// One for each phase, where costs are counts that need no care; and else null.
  const cost_table<Cost>* counts = nullptr;

  explicit cost_tables(phase_set tried) : phases(tried) {}
  cost_tables(const cost_tables&) = delete;
  cost_tables& operator=(const cost_tables&) = delete;
  virtual ~cost_tables() = default;

  /// The cost of a rectangle that is inside and not empty, in the phase with this number.
  [[nodiscard]] virtual cost_total<Cost> total(const rect& area, index_t phase) const = 0;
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
    const auto [rows, cols] = model.size();
    const auto bands = static_cast<int>(band_count(threads, rows, cols));
    if (is_empty(model.size())) return;
    if (only_counts_) {
      patterns::with_cost_grid(model.counted(), wanted, phase, [&](const auto& marks) {
        counts_.assign(row_source(arrange(marks)), bands);
      });
    } else {
      patterns::with_cost_grid(model, wanted, phase, [&](const auto& costs) {
        costs_.assign(row_source(arrange(costs)), bands);
      });
    }
  }

  [[nodiscard]] GRIDALG_INLINE std::int64_t count(const rect& area) const {
    return counts_.sum(area);
  }

  [[nodiscard]] cost_total<Cost> sum(const rect& area) const {
    return only_counts_ ? static_cast<cost_total<Cost>>(count(area)) : to_total(costs_.sum(area));
  }

 private:
  bool only_counts_;
  tables::prefix_table<bool> counts_;
  tables::prefix_table<cost_cell<Cost>> costs_;
};

template <class Cost>
class table_per_phase final : public cost_tables<Cost> {
 public:
  template <class Model>
  table_per_phase(const Model& model, int threads) : cost_tables<Cost>(model.phases) {
    tables_.reserve(static_cast<std::size_t>(model.phases.size()));
    for (index_t i = 0; i < model.phases.size(); ++i) {
      tables_.emplace_back(model, model.wanted, model.phases[i], threads, std::identity{});
    }
    if (model.only_counts() && !is_empty(model.size())) this->counts = tables_.data();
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
      : cost_tables<Cost>(model.phases),
        rows_{model.size().rows, colour_of.rows()},
        cols_{model.size().cols, colour_of.cols()},
        colour_of_(std::move(colour_of)) {
    for (const Wanted& colour : colours) {
      tables_.emplace_back(model, pattern<Wanted>(grid<Wanted>(1, 1, colour)), cell{}, threads,
                           [this](const auto& costs) { return this->sorted(costs); });
    }
  }

  [[nodiscard]] cost_total<Cost> total(const rect& area, index_t phase) const override {
    const cell shift = this->phases[phase];
    cost_sum<Cost> sum;
    for (index_t row = area.row; row < area.row + (std::min)(area.rows, rows_.period); ++row) {
      const index_t top = rows_.place(row % rows_.period, row);
      const index_t height = ceil_div(area.row + area.rows - row, rows_.period);
      const index_t* colours = &colour_of_((row + shift.row) % rows_.period, 0);
      for (index_t col = area.col; col < area.col + (std::min)(area.cols, cols_.period); ++col) {
        const rect alike{top, cols_.place(col % cols_.period, col), height,
                         ceil_div(area.col + area.cols - col, cols_.period)};
        sum.add(tables_.begin()[colours[(col + shift.col) % cols_.period]].sum(alike));
      }
    }
    return sum.total();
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
  grid<index_t> colour_of_;
  std::vector<cost_table<Cost>> tables_;
};

/// For patterns with too many colours for tables: keeps a copy of the input, and adds up each time.
template <class Cell, class Wanted, class Cost>
class no_table final : public cost_tables<Cost> {
 public:
  template <class Grid>
  no_table(const Grid& cells, const pattern<Wanted>& wanted,
           const pattern_options<Cell, Wanted, Cost>& options, phase_set tried)
      : cost_tables<Cost>(tried),
        cells_(cells),
        wanted_(wanted),
        options_{options.phase, pattern_internals::copy(options.ignore),
                 pattern_internals::copy(options.weights), options.cost},
        model_(cells_, wanted_, options_),
        mark_(model_.prepare(wanted_, {0, cells_.cols(), 1, tried})) {}

  [[nodiscard]] cost_total<Cost> total(const rect& area, index_t phase) const override {
    buffer<cost_cell<Cost>> costs(area.cols);
    cost_sum<Cost> sum;
    patterns::for_each_strip(model_, mark_, area, [&](auto& strip, const rect& /*row*/) {
      strip.write(this->phases[phase], costs.data());
      for (index_t i = 0; i < area.cols; ++i) sum.add(costs[i]);
    });
    return sum.total();
  }

 private:
  grid<Cell> cells_;
  pattern<Wanted> wanted_;
  pattern_options<Cell, Wanted, Cost> options_;
  cost_model<Cell, Wanted, Cost> model_;
  marker<Cell, Wanted> mark_;
};

/// The least of cost(i) from `first` up to `end`, and the first i that has it.
template <class CostOf>
GRIDALG_INLINE auto first_least(index_t first, index_t end, const CostOf& cost) {
  auto least = cost(first);
  index_t best = first;
  for (index_t i = first + 1; i < end; ++i) {
    const auto other = cost(i);
    best = other < least ? i : best;
    least = other < least ? other : least;
  }
  return std::pair(least, best);
}

/// Up to this many phases get a table each, even where fewer tables would do.
inline constexpr index_t few_phases = 4;
/// Keeps the memory to a fixed multiple of the grid's.
inline constexpr index_t most_tables = 16;

template <class Grid, class Wanted, class Cost>
std::shared_ptr<const cost_tables<Cost>> make_cost_tables(
    const Grid& cells, const pattern<Wanted>& wanted,
    const pattern_options<cell_t<Grid>, Wanted, Cost>& options) {
  const cost_model model(cells, wanted, options);
  std::vector<Wanted> colours;
  grid<index_t> colour_of(wanted.period());
  for (index_t i = 0; i < colour_of.rows() * colour_of.cols() && std::ssize(colours) <= most_tables;
       ++i) {
    const Wanted& colour = wanted.motif()(i / colour_of.cols(), i % colour_of.cols());
    const auto known = std::find_if(colours.begin(), colours.end(), [&](const Wanted& other) {
      return patterns::same_colour(colour, other);
    });
    colour_of.data()[i] = known - colours.begin();
    if (known == colours.end()) colours.push_back(colour);
  }
  if (model.phases.size() <= std::clamp<index_t>(std::ssize(colours), few_phases, most_tables)) {
    return std::make_shared<table_per_phase<Cost>>(model, options.threads);
  }
  if (std::ssize(colours) <= most_tables) {
    return std::make_shared<table_per_colour<Cost>>(model, colours, std::move(colour_of),
                                                    options.threads);
  }
  return std::make_shared<no_table<cell_t<Grid>, Wanted, Cost>>(cells, wanted, options,
                                                                model.phases);
}

}  // namespace gridalg::detail::patterns
