// The part that each cell lies in.
#pragma once

#include <gridalg/detail/grid/make_grid.hpp>
#include <gridalg/detail/partition/common/label_parts.hpp>
#include <gridalg/grid/grid.hpp>
#include <span>
#include <stdexcept>

namespace gridalg {

/// A grid of each cell's index in `parts`, and -1 where no part lies. Takes O(rows * cols) time.
/// @throws std::out_of_range if a part lies outside the grid.
/// @throws std::invalid_argument if two parts overlap, or for a negative size.
template <class = void>  // so that only a program that calls it compiles its kernel
[[nodiscard]] grid<int> labels(shape size, std::span<const rect> parts) {
  if (std::ssize(parts) > detail::highest<int>) {
    detail::fail<std::invalid_argument>(parts.size(), " parts are too many to label with int");
  }
  grid<int> numbers = detail::grid_for_overwrite<int>(size);
  detail::partition::label_parts(size, parts, reinterpret_cast<unsigned*>(numbers.data()));
  return numbers;
}

}  // namespace gridalg
