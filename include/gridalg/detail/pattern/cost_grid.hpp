// Each cell's cost in one phase, as a lazy grid that the tables and windows of the sums part add
// up.
#pragma once

#include <gridalg/grid/grid_interface.hpp>
#include <gridalg/pattern/pattern.hpp>

namespace gridalg::detail::patterns {

/// Model is `mismatches` or a cost_model, and must outlive it.
template <class Model>
class cost_grid : public grid_interface<cost_grid<Model>> {
  using cost = typename Model::value_type;

 public:
  cell phase;

  /// Runs that are read may be up to `cols` long at full speed.
  template <class Wanted>
  cost_grid(const Model& model, const pattern<Wanted>& wanted, cell first_phase, index_t cols)
      : grid_interface<cost_grid>(model.size()),
        phase(first_phase),
        model_(model),
        motif_(wanted, cols) {}

  void write_run(cell first, index_t count, cost* to) const {
    model_.write(motif_, phase, first, count, to);
  }

  static cost get(const cost_grid& self, index_t row, index_t col) {
    cost found{};
    self.write_run({row, col}, 1, &found);
    return found;
  }

 private:
  const Model& model_;
  typename Model::prepared_motif motif_;
};

}  // namespace gridalg::detail::patterns
