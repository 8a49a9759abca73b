// Each cell's cost in one phase, as a grid that the tables and windows of the sums part add up.
#pragma once

#include <algorithm>
#include <gridalg/detail/grid/make_grid.hpp>
#include <gridalg/detail/pattern/mismatches.hpp>
#include <gridalg/grid/grid_interface.hpp>

namespace gridalg::detail::patterns {

/// Calls visit(strip, the rows of the area that are loaded in it), from the top down. Model is
/// `mismatches` or a cost_model.
template <class Model, class Marker, class Visit>
void for_each_strip(const Model& model, const Marker& mark, const rect& area, const Visit& visit) {
  typename Model::strip_type strip(model, mark, area);
  for (index_t row = area.row, end = area.row + area.rows; row < end; row += mark.strip()) {
    const index_t rows = (std::min)(mark.strip(), end - row);
    strip.load(row, rows);
    visit(strip, rect{row, area.col, rows, area.cols});
  }
}

/// Works out the costs as they are read. The model and the marker of single rows must outlive it.
template <class Model, class Marker>
class cost_grid : public grid_interface<cost_grid<Model, Marker>> {
  using cost = typename Model::value_type;

 public:
  cost_grid(const Model& model, const Marker& mark, cell phase)
      : grid_interface<cost_grid>(model.size()), model_(model), mark_(mark), phase_(phase) {}

  void write_run(cell first, index_t count, cost* to) const {
    patterns::for_each_strip(model_, mark_, {first.row, first.col, 1, count},
                             [&](auto& strip, const rect& /*rows*/) { strip.write(phase_, to); });
  }

  static cost get(const cost_grid& self, index_t row, index_t col) {
    cost found{};
    self.write_run({row, col}, 1, &found);
    return found;
  }

 private:
  const Model& model_;
  const Marker& mark_;
  cell phase_;
};

/// Returns use(the costs against a pattern in one phase), for a grid that is not empty. A narrow
/// grid's are worked out beforehand, since its rows are too short to be asked for one by one.
template <class Model, class Wanted, class Use>
auto with_cost_grid(const Model& model, const pattern<Wanted>& wanted, cell phase, const Use& use) {
  const rect whole{0, 0, model.size().rows, model.size().cols};
  const auto mark = model.prepare(wanted, model.strips_of(whole, whole.cols, only_phase(phase)));
  if (mark.strip() == 1) return use(cost_grid(model, mark, phase));
  auto costs = grid_for_overwrite<typename Model::value_type>(model.size());
  patterns::for_each_strip(model, mark, whole, [&](auto& strip, const rect& rows) {
    strip.write(phase, &costs(rows.row, 0));
  });
  return use(costs);
}

}  // namespace gridalg::detail::patterns
