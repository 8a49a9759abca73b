// Tries every partition into three parts. That is quickest on a small grid, and with negative
// cells, which leave a search little to go by.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <gridalg/detail/partition/best/parametric_search.hpp>
#include <gridalg/detail/partition/enumerate/three_parts.hpp>

namespace gridalg::detail::partition::best {

class best_of_three {
 public:
  static bool suits(const exact_loads<std::int64_t>& loads, const part_rules& rules,
                    objective goal) {
    constexpr index_t most_lines_if_monotone = 60;  // with more, the search is quicker
    constexpr std::int64_t most_reach = 6'000'000;  // a third of it, cubed, fits 63 bits
    return rules.allows_all() &&
           (!loads.monotone || rules.units().rows + rules.units().cols <= most_lines_if_monotone) &&
           (goal != objective::max_product || loads.reach < most_reach);
  }

  best_of_three(const exact_loads<std::int64_t>& loads, objective goal)
      : loads_(loads), size_(loads.table.size()), goal_(goal) {}

  /// The parts, in row order. The grid must have three units or more.
  GRIDALG_SHARED std::array<rect, 3> run(budget& work) {
    for (const layout kind : {layout::stacked, layout::abreast, layout::top_tee}) {
      for (enumerate::cut_run run; run.advance(size_, kind, enumerate::longest_cut_run);) {
        work.spend(run.size());
        kind == layout::top_tee ? try_tees(run) : try_strips(kind, run);
      }
      work.status.fraction += 1.0 / 6;
    }
    return enumerate::three_parts(size_, kind_, first_, second_);
  }

 private:
  using layout = enumerate::layout;

  static constexpr index_t block = 16;

  void try_strips(layout kind, const enumerate::cut_run& run) {
    const prefix_sums<std::int64_t> sum_to(loads_.table, {0, 0, size_.rows, size_.cols},
                                           kind == layout::stacked ? axis::rows : axis::cols);
    const std::int64_t first = sum_to(run.first);
    for (index_t cut = run.seconds.first; cut <= run.seconds.last; ++cut) {
      const std::int64_t two = sum_to(cut);
      consider(first, two - first, loads_.total - two, kind, run.first, cut);
    }
  }

  /// Whether a tee in a block of columns may have a better product. Floats hold the sums exactly,
  /// and compilers make vectors of this loop.
  bool may_improve(const std::int64_t* above, const std::int64_t* all, std::int64_t sum) const {
    const auto as_float = [](std::int64_t short_sum) {
      return static_cast<float>(static_cast<std::int32_t>(short_sum));
    };
    const auto best = static_cast<float>(merit_);
    const float bar = best - std::abs(best) * 0x1p-20F;  // for the products' rounding
    const float top = as_float(sum);
    const float bottom = as_float(loads_.total - sum);
    int passes = 0;
    for (index_t col = 0; col < block; ++col) {
      const float top_left = as_float(above[col]);
      const float top_right = top - top_left;
      const float bottom_left = as_float(all[col]) - top_left;
      const float bottom_right = bottom - bottom_left;
      passes |= int{top * bottom_left * bottom_right > bar} |
                int{bottom * top_left * top_right > bar} |
                int{(top_left + bottom_left) * top_right * bottom_right > bar} |
                int{(top_right + bottom_right) * top_left * bottom_left > bar};
    }
    return passes != 0;
  }

  void try_tees(const enumerate::cut_run& run) {
    const std::int64_t* above = loads_.table.row(run.first);
    const std::int64_t* all = loads_.table.row(size_.rows);
    const std::int64_t top = above[size_.cols];
    const std::int64_t bottom = loads_.total - top;
    for (index_t col = run.seconds.first, end = col; col <= run.seconds.last; ++col) {
      if (col == end && goal_ == objective::max_product) {
        while (col + block <= run.seconds.last && !may_improve(above + col, all + col, top))
          col += block;
        end = col + block;
      }
      const std::int64_t top_left = above[col];
      const std::int64_t top_right = top - top_left;
      const std::int64_t bottom_left = all[col] - top_left;
      const std::int64_t bottom_right = bottom - bottom_left;
      consider(top, bottom_left, bottom_right, layout::top_tee, run.first, col);
      consider(bottom, top_left, top_right, layout::bottom_tee, run.first, col);
      consider(top_left + bottom_left, top_right, bottom_right, layout::left_tee, run.first, col);
      consider(top_right + bottom_right, top_left, bottom_left, layout::right_tee, run.first, col);
    }
  }

  GRIDALG_INLINE void consider(std::int64_t a, std::int64_t b, std::int64_t c, layout kind,
                               index_t first, index_t second) {
    const std::int64_t merit =
        goal_ == objective::max_product
            ? a * b * c
            : -cost_of<std::int64_t>(
                  {(std::min)((std::min)(a, b), c), (std::max)((std::max)(a, b), c)}, goal_);
    if (merit <= merit_) [[likely]]
      return;
    merit_ = merit;
    kind_ = kind;
    first_ = first;
    second_ = second;
  }

  const exact_loads<std::int64_t>& loads_;
  shape size_;
  objective goal_;
  // The best so far.
  std::int64_t merit_ = lowest<std::int64_t>;
  layout kind_{};
  index_t first_ = 0;
  index_t second_ = 0;
};

}  // namespace gridalg::detail::partition::best
