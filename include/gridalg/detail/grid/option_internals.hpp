// The private side of an optional_grid, which is a friend of this type.
#pragma once

#include <gridalg/detail/grid/checks.hpp>
#include <stdexcept>

namespace gridalg::detail::inline grids {

struct option_internals {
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

  /// The memory that an optional_grid<bool> reads.
  template <class OptionalGrid>
  static auto hull(const OptionalGrid& option) {
    return option.hull_;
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

}  // namespace gridalg::detail::inline grids
