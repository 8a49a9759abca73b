// The .cost option of the pattern calls. Its type is erased, so that the options can be written in
// braces.
#pragma once

#include <concepts>
#include <functional>
#include <gridalg/detail/grid/as_cost.hpp>
#include <gridalg/detail/grid/fill_run.hpp>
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
  cost_function(Function function) {
    using given =
        std::remove_cvref_t<std::invoke_result_t<const Function&, const Cell&, const Wanted&>>;
    using amount = detail::amount_of<given, Cost>;
    on_run_ = [function](const Cell* cells, const Wanted* wanted, index_t count, void* amounts) {
      detail::fill_run<detail::widest_for_users>(
          static_cast<amount*>(amounts), count, [&function, cells, wanted](index_t i) {
            return detail::as_cost<amount>{}(function(cells[i], wanted[i]));
          });
    };
    is_small_ = !std::same_as<amount, Cost>;
    from_unsigned_ = std::is_unsigned_v<given>;
  }

 private:
  friend detail::option_internals;
  friend detail::patterns::pattern_internals;

  std::function<void(const Cell*, const Wanted*, index_t, void*)> on_run_;
  bool is_small_ = false;
  bool from_unsigned_ = false;
};

}  // namespace gridalg
