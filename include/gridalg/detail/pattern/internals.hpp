// The private side of patterns and of their options, which are friends of this type.
#pragma once

#include <gridalg/detail/grid/checks.hpp>
#include <stdexcept>

namespace gridalg::detail::patterns {

struct pattern_internals {
  template <class Pattern>
  static const auto& symmetry(const Pattern& wanted) {
    return wanted.symmetry_;
  }

  /// The rows of an optional_grid, or null. Throws unless it has this size; `name` is the option's.
  template <class OptionalGrid>
  static const auto* rows(const OptionalGrid& option, shape size, const char* name) {
    return checked(option.source_.get(), size, name);
  }

  /// The same for one that holds small amounts.
  template <class OptionalGrid>
  static const auto* small_rows(const OptionalGrid& option, shape size, const char* name) {
    return checked(option.small_.get(), size, name);
  }

  /// An optional_grid with the same cells in memory of their own.
  template <class OptionalGrid>
  static OptionalGrid copy(const OptionalGrid& option) {
    return option.copy();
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

  /// Whether an optional_grid or a cost_function was given unsigned numbers. One that seems
  /// negative as a cost is then too large.
  template <class Option>
  static bool from_unsigned(const Option& option) {
    return option.from_unsigned_;
  }

 private:
  template <class Source>
  static const Source* checked(const Source* source, shape size, const char* name) {
    if (source != nullptr && source->size() != size) {
      fail<std::invalid_argument>(name, " is ", source->size(), " but the grid is ", size);
    }
    return source;
  }
};

}  // namespace gridalg::detail::patterns
