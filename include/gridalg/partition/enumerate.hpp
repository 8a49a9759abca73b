// Visits every partition.
#pragma once

#include <concepts>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/partition/enumerate/guillotine_check.hpp>
#include <gridalg/detail/partition/enumerate/skyline_walk.hpp>
#include <gridalg/detail/partition/enumerate/three_parts.hpp>
#include <span>

namespace gridalg {
namespace detail::cutting {

/// Yields the partitions in batches, in cells. It is no template, so it is compiled once for all
/// visitors.
class partition_source : public open_guide {
 public:
  partition_batch batch;

  partition_source(shape size, part_count parts, const partition_options& options)
      : size_(size),
        rules_(size, options),
        work_(options.limits),
        walk_(rules_, parts, work_),
        is_guillotine_(work_),
        in_cells_(work_),
        guillotine_only_(options.cuts == cuts::guillotine && pinwheels_fit(rules_.units(), parts)) {
    if (checked_area(size) == 0) {
      state_ = parts.fixed() && parts.value() > 0 ? state::done : state::empty_grid;
    } else if (parts.fixed() && parts.value() == 3 && rules_.allows_all() && !rules_.aligns()) {
      state_ = state::three_parts;
      batch.kind = batch_kind::stacked;
    }
  }

  /// Moves to the next batch, if there is one.
  bool next() {
    if (state_ == state::walking) return !walk_.resume(*this);
    if (state_ == state::three_parts) return next_of_three(batch, size_, work_);
    if (state_ != state::starting) return std::exchange(state_, state::done) == state::empty_grid;
    state_ = state::walking;
    return !walk_.run(*this);
  }

  /// Stops the walk at each partition that has the right cuts.
  bool complete(std::span<const rect> parts) {
    if (guillotine_only_ && !is_guillotine_(parts)) return true;
    batch.given = parts;
    if (rules_.aligns()) {
      in_cells_.clear();
      for (const rect& part : parts) in_cells_.push_back(rules_.in_cells(part));
      batch.given = in_cells_;
    }
    return false;
  }

 private:
  enum class state { starting, walking, three_parts, empty_grid, done };

  shape size_;
  part_rules rules_;
  budget work_;
  skyline_walk walk_;
  guillotine_check is_guillotine_;
  metered_vector<rect> in_cells_;
  bool guillotine_only_;
  state state_ = state::starting;
};

}  // namespace detail::cutting

/// Calls `visit(std::span<const rect>)` once for each partition of a grid into `parts` rectangles,
/// or into `any_number`. They come in row order of their corners, and last for that call. The
/// visitor may return false to stop; the result is whether the walk finished.
///
/// Takes O(1) time a partition for a given number of parts, and O(parts^2) memory at most.
/// @throws std::invalid_argument for a negative size or number of parts, or a malformed option.
/// @throws limit_exceeded at a limit.
template <std::invocable<std::span<const rect>> Visitor>
bool for_each_partition(shape size, part_count parts, Visitor&& visit,
                        const partition_options& options = {}) {
  detail::cutting::partition_source source(size, parts, options);
  while (source.next()) {
    if (!detail::cutting::visit_batch(visit, size, source.batch)) return false;
  }
  return true;
}

}  // namespace gridalg
