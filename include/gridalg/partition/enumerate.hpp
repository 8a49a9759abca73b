// Visits every partition.
#pragma once

#include <array>
#include <concepts>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/visit.hpp>
#include <gridalg/partition/guillotine_check.hpp>
#include <gridalg/partition/skyline.hpp>
#include <span>

namespace gridalg {
namespace detail::cutting {

/// Passes on the partitions that have the right cuts, in cells.
template <class Visitor>
class visiting_guide : public open_guide {
 public:
  visiting_guide(const part_rules& rules, bool guillotine_only, Visitor& visit, budget& work)
      : rules_(rules),
        guillotine_only_(guillotine_only),
        is_guillotine_(work),
        in_cells_(work),
        visit_(visit) {}

  bool complete(std::span<const rect> parts) {
    if (guillotine_only_ && !is_guillotine_(parts)) return true;
    if (rules_.aligns()) {
      in_cells_.clear();
      for (const rect& part : parts) in_cells_.push_back(rules_.in_cells(part));
      parts = in_cells_;
    }
    return detail::visit_and_continue(visit_, parts);
  }

 private:
  const part_rules& rules_;
  bool guillotine_only_;
  guillotine_check is_guillotine_;
  metered_vector<rect> in_cells_;
  Visitor& visit_;
};

/// Visits layout(first, second) for each `second` in a range. With the layout and the visitor
/// inlined, the compiler lifts from the loop all that the visitor does with the part that stays.
template <class Visitor, class Layout>
GRIDALG_INLINE bool slide_cut(index_range cuts, Visitor& visit, budget& work, Layout layout) {
  constexpr index_t batch = 4096;
  while (!cuts.empty()) {
    const index_t end = cuts.first + (std::min)(batch, cuts.last - cuts.first + 1);
    work.spend(static_cast<std::uint64_t>(end - cuts.first));
    for (; cuts.first < end; ++cuts.first) {
      const std::array<rect, 3> parts = layout(cuts.first);
      if (!detail::visit_and_continue(visit, std::span<const rect>(parts))) return false;
    }
  }
  return true;
}

/// Three parts without options have six layouts, and plain loops over them beat the skyline walk.
template <class Visitor>
bool for_each_of_three(shape size, Visitor& visit, budget& work) {
  using three = std::array<rect, 3>;
  const index_t rows = size.rows;
  const index_t cols = size.cols;
  const auto lines = static_cast<double>(rows) + static_cast<double>(cols);
  for (index_t r = 1; r < rows; ++r) {
    work.status.fraction = static_cast<double>(r) / lines;
    const rect top{0, 0, r, cols};
    const rect bottom{r, 0, rows - r, cols};
    const auto stacked = [=](index_t s) {
      return three{top, {r, 0, s - r, cols}, {s, 0, rows - s, cols}};
    };
    const auto top_cut = [=](index_t c) {
      return three{rect{0, 0, r, c}, {0, c, r, cols - c}, bottom};
    };
    const auto bottom_cut = [=](index_t c) {
      return three{top, {r, 0, rows - r, c}, {r, c, rows - r, cols - c}};
    };
    if (!cutting::slide_cut({r + 1, rows - 1}, visit, work, stacked) ||
        !cutting::slide_cut({1, cols - 1}, visit, work, top_cut) ||
        !cutting::slide_cut({1, cols - 1}, visit, work, bottom_cut))
      return false;
  }
  for (index_t c = 1; c < cols; ++c) {
    work.status.fraction = (static_cast<double>(rows) + static_cast<double>(c)) / lines;
    const rect left{0, 0, rows, c};
    const rect right{0, c, rows, cols - c};
    const auto abreast = [=](index_t d) {
      return three{left, {0, c, rows, d - c}, {0, d, rows, cols - d}};
    };
    const auto left_cut = [=](index_t r) {
      return three{rect{0, 0, r, c}, right, {r, 0, rows - r, c}};
    };
    const auto right_cut = [=](index_t r) {
      return three{left, {0, c, r, cols - c}, {r, c, rows - r, cols - c}};
    };
    if (!cutting::slide_cut({c + 1, cols - 1}, visit, work, abreast) ||
        !cutting::slide_cut({1, rows - 1}, visit, work, left_cut) ||
        !cutting::slide_cut({1, rows - 1}, visit, work, right_cut))
      return false;
  }
  return true;
}

}  // namespace detail::cutting

/// Calls `visit(std::span<const rect>)` once for each partition of a grid into `parts` rectangles,
/// or into `any_number`. They come in row order of their corners, and last for that call. The
/// visitor may return false to stop; the result is whether the walk finished.
///
/// Takes a few nanoseconds a partition for small numbers of parts, and memory for one partition.
/// @throws std::invalid_argument for a negative size or number of parts, or a malformed option.
/// @throws limit_exceeded at a limit.
template <std::invocable<std::span<const rect>> Visitor>
bool for_each_partition(shape size, part_count parts, Visitor&& visit,
                        const partition_options& options = {}) {
  const detail::cutting::part_rules rules(size, options);
  detail::budget work(options.limits);
  if (detail::checked_area(size) == 0) {
    return (parts.fixed() && parts.value() > 0) ||
           detail::visit_and_continue(visit, std::span<const rect>());
  }
  if (parts.fixed() && parts.value() == 3 && !rules.aligns() && !rules.limits_size() &&
      !rules.limits_aspect()) {
    return detail::cutting::for_each_of_three(size, visit, work);
  }
  const bool guillotine_only =
      options.cuts == cuts::guillotine && detail::cutting::pinwheels_fit(rules.units(), parts);
  detail::cutting::visiting_guide guide(rules, guillotine_only, visit, work);
  return detail::cutting::skyline_walk(rules, parts, work).run(guide);
}

}  // namespace gridalg
