// The .cost option of the pattern calls. Its type is erased, so that the options can be written in
// braces.
#pragma once

#include <concepts>
#include <functional>
#include <gridalg/detail/grid/fill_run.hpp>
#include <gridalg/detail/pattern/as_cost.hpp>
#include <gridalg/detail/pattern/internals.hpp>
#include <gridalg/pattern/cost_type.hpp>
#include <type_traits>

namespace gridalg {

/// Any function(cell, wanted) that returns a number, or none. It is called a row at a time, so that
/// it is inlined and can be vectorised.
template <class Cell, class Wanted, cost_type Cost>
class cost_function {
 public:
  cost_function() = default;

  template <class Function>
    requires std::regular_invocable<const Function&, const Cell&, const Wanted&>
  cost_function(Function function)
      : on_run_([function](const Cell* cells, const Wanted* wanted, index_t count, Cost* costs) {
          detail::fill_run<detail::widest_for_users>(
              costs, count, [&function, cells, wanted](index_t i) {
                return detail::patterns::as_cost<Cost>{}(function(cells[i], wanted[i]));
              });
        }),
        from_unsigned_(std::is_unsigned_v<std::remove_cvref_t<
                           std::invoke_result_t<const Function&, const Cell&, const Wanted&>>>) {}

 private:
  friend detail::patterns::pattern_internals;

  std::function<void(const Cell*, const Wanted*, index_t, Cost*)> on_run_;
  bool from_unsigned_ = false;
};

}  // namespace gridalg
