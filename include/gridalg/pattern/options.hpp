// The options of the pattern calls. Their grids and functions are type-erased, so that they can be
// written in braces whatever their types.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <functional>
#include <gridalg/detail/grid/fill_run.hpp>
#include <gridalg/detail/grid/held.hpp>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/pattern/pattern.hpp>
#include <memory>
#include <optional>
#include <stdexcept>
#include <type_traits>
#include <utility>

namespace gridalg {

/// Costs are exact whole numbers unless a call is asked for double.
template <class Cost>
concept cost_type = std::same_as<Cost, std::int64_t> || std::same_as<Cost, double>;

namespace detail {

template <class Cost, class Given>
constexpr void require_cost_fits() {
  static_assert(std::is_arithmetic_v<Given>, "gridalg: weights and costs must be numbers");
  static_assert(std::is_floating_point_v<Cost> || !std::is_floating_point_v<Given>,
                "gridalg: these weights or costs have fractions. Ask for costs in double, as in "
                "cheapest_window<double>(...)");
}

/// A grid of numbers as T. Unlike `transformed`, it converts at the processor's full vector width.
template <class T, class G>
struct converted_view : grid_interface<converted_view<T, G>> {
  held<G> source;

  converted_view(G&& cells, shape size)
      : grid_interface<converted_view>(size), source(std::forward<G>(cells)) {}

  void write_run(cell first, index_t count, T* to) const {
    buffer<cell_t<G>> scratch(count);
    const auto* from =
        detail::read_run<false>(std::as_const(*source), first, count, scratch.data());
    fill_run(to, count, [from](index_t i) { return static_cast<T>(from[i]); });
  }

  static T get(const converted_view& self, index_t row, index_t col) {
    return static_cast<T>(detail::cell_at(*self.source, row, col));
  }
};

}  // namespace detail

/// Any grid_like, read as T, or none. Like a view, it borrows an lvalue and owns an rvalue.
template <class T>
class optional_grid {
 public:
  optional_grid() = default;

  template <grid_like Grid>
  optional_grid(Grid&& cells) {  // NOLINT(bugprone-forwarding-reference-overload)
    if constexpr (std::same_as<cell_t<Grid>, T>) {
      const rect whole = gridalg::bounds_of(cells);
      hold(gridalg::subgrid(std::forward<Grid>(cells), whole));
    } else {
      static_assert(!std::same_as<T, bool>,
                    "gridalg: .ignore needs cells of bool, true where a cell does not count. Say "
                    "which with transformed(cells, [](auto c) { return c == ...; })");
      detail::require_cost_fits<T, cell_t<Grid>>();
      const shape size = gridalg::shape_of(cells);
      hold(detail::converted_view<T, Grid>(std::forward<Grid>(cells), size));
    }
  }

  /// Null if there is no grid. Throws unless it has this size; `name` is the option's.
  [[nodiscard]] const detail::row_source<T>* rows(shape size, const char* name) const {
    if (source_ && source_->size() != size) {
      detail::fail<std::invalid_argument>(name, " is ", source_->size(), " but the grid is ", size);
    }
    return source_.get();
  }

  /// The same cells in memory of their own.
  [[nodiscard]] optional_grid copy() const {
    if (!source_) return {};
    grid<T> cells(source_->size());
    detail::row_reader<T> read(*source_);
    for (index_t row = 0; !cells.empty() && row < cells.rows(); ++row)
      std::copy_n(read(row), cells.cols(), &cells(row, 0));
    return optional_grid(std::move(cells));
  }

 private:
  template <class View>
  void hold(View view) {
    struct owner {
      explicit owner(View&& given) : cells(std::move(given)), source(cells) {}
      View cells;
      detail::row_source<T> source;
    };
    const auto held = std::make_shared<owner>(std::move(view));
    source_ = {held, &held->source};
  }

  std::shared_ptr<const detail::row_source<T>> source_;
};

/// Any function(cell, wanted) that returns a number, or none. It is called a row at a time, so that
/// it is inlined and can be vectorised.
template <class Cell, class Wanted, cost_type Cost>
struct cost_function {
  std::function<void(const Cell*, const Wanted*, index_t, Cost*)> on_run;

  cost_function() = default;

  template <class Function>
    requires std::regular_invocable<const Function&, const Cell&, const Wanted&>
  cost_function(Function function)
      : on_run([function](const Cell* cells, const Wanted* wanted, index_t count, Cost* costs) {
          detail::require_cost_fits<Cost,
                                    std::remove_cvref_t<decltype(function(*cells, *wanted))>>();
          detail::fill_run(costs, count, [&function, cells, wanted](index_t i) {
            return static_cast<Cost>(function(cells[i], wanted[i]));
          });
        }) {}
};

/// A cell costs cost(cell, wanted) * weight, or 0 if it is ignored. A call throws
/// std::invalid_argument if either is negative or NaN, if .ignore or .weights is not the grid's
/// shape, or if .threads is below 1; and std::out_of_range if .phase is not a cell of the motif.
template <class Cell, class Wanted = Cell, cost_type Cost = std::int64_t>
struct pattern_options {
  std::optional<cell> phase{};               ///< try only this phase
  optional_grid<bool> ignore{};              ///< true where a cell does not count
  optional_grid<Cost> weights{};             ///< by default 1
  cost_function<Cell, Wanted, Cost> cost{};  ///< by default 1 where they differ, and else 0
  int threads{1};
};

namespace detail {

/// As a parameter, this takes its cell types from the other arguments.
template <class Grid, class Wanted, class Cost>
using options_for = pattern_options<cell_t<Grid>, std::type_identity_t<Wanted>, Cost>;

template <class Wanted>
phase_set phases_to_try(const pattern<Wanted>& wanted, const std::optional<cell>& pinned) {
  if (!pinned) return wanted.symmetry().phases;
  require_phase(shape_of(wanted.motif()), *pinned);
  return {{pinned->row, pinned->col, 1, 1}};
}

}  // namespace detail
}  // namespace gridalg
