// The private side of patterns and of their options, which are friends of this type.
#pragma once

#include <gridalg/detail/grid/option_internals.hpp>

namespace gridalg::detail::patterns {

struct pattern_internals : option_internals {
  template <class Pattern>
  static const auto& symmetry(const Pattern& wanted) {
    return wanted.symmetry_;
  }

  /// A cost_function's std::function, which takes a run of cells.
  template <class CostFunction>
  static const auto& on_run(const CostFunction& option) {
    return option.on_run_;
  }

  /// Whether a cost_function writes small amounts, and not costs.
  template <class CostFunction>
  static bool is_small(const CostFunction& option) {
    return option.is_small_;
  }
};

}  // namespace gridalg::detail::patterns
