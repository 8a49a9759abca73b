// The rectangles that workers must send one another to fill their halos.
#pragma once

#include <gridalg/detail/partition/common/halos.hpp>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/partition/halo_copy.hpp>
#include <gridalg/partition/halo_options.hpp>
#include <span>
#include <vector>

namespace gridalg {

/// Each halo cell that some part owns is in the `target` of exactly one copy. The copies are in
/// order of `to`, then of `from`, then of the rows and columns of their targets. The parts may come
/// in any order and leave gaps.
///
/// Takes about O(k log k) time for k parts, plus the copies, whatever the size of the grid.
/// @throws std::out_of_range if a part lies outside the grid.
/// @throws std::invalid_argument if two parts overlap, or for a negative size or width.
/// @throws limit_exceeded at a limit.
template <class = void>  // so that only a program that calls it compiles its vectors and sorts
[[nodiscard]] std::vector<halo_copy> halo_plan(shape size, std::span<const rect> parts,
                                               const halo_options& options = {}) {
  return detail::partition::halo_planner<halo_copy>(size, parts, options).copies();
}

}  // namespace gridalg
