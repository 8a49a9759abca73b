// From the caller's cells to a search on exact sums, and back to parts and sums in the caller's
// terms.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <gridalg/detail/partition/best/best_of_three.hpp>
#include <gridalg/detail/partition/best/parametric_search.hpp>
#include <gridalg/detail/partition/common/refusals.hpp>
#include <gridalg/detail/partition/common/row_order.hpp>
#include <gridalg/detail/sums/tables/exact_sums.hpp>
#include <gridalg/detail/sums/tables/sum_of.hpp>
#include <gridalg/partition/partition_result.hpp>
#include <limits>

namespace gridalg::detail::partition::best {

struct problem {
  part_rules rules;
  index_t parts;
  objective goal;
  cuts allowed;
};

/// The parts in units and in row order.
template <class Sum>
GRIDALG_SHARED std::vector<rect> best_parts(const exact_loads<Sum>& loads, const problem& given,
                                            budget& work) {
  const auto& [rules, parts, goal, allowed] = given;
  if constexpr (std::is_integral_v<Sum>) {
    if (parts == 3 && best_of_three::suits(loads, rules, goal)) {
      std::vector<rect> three(3);
      std::memcpy(three.data(), best_of_three(loads, goal).run(work).data(), 3 * sizeof(rect));
      return three;
    }
  }
  metered_vector<rect> best(work);
  parametric_search<Sum>(loads, rules, parts, goal, best, work).run(allowed);
  if (best.empty())
    fail_to_meet(allowed == cuts::any ? "there is no" : "there is no guillotine", rules, parts);
  work.reserve(bytes_to_order(rules.units()));
  return in_row_order(best.data(), best.size(), rules.units());
}

/// Sum is what exact_loads needs for these cells, on this scale. The result's sums come from the
/// exact ones, so that no float can overflow or lose digits on the way.
template <class Sum, class T>
void solve_in(const row_source<T>& cells, int scale, const problem& given,
              partition_result<tables::sum_of<T>>& result, budget& work) {
  const exact_loads<Sum> loads(cells, scale, given.rules, work);
  result.parts = best::best_parts(loads, given, work);
  result.sums = std::vector<tables::sum_of<T>>(result.parts.size());
  tables::sum_of<T>* next = result.sums.data();
  for (rect& part : result.parts) {
    work.pace(steps_of<Sum>);
    const Sum sum = loads.sum(part);
    part = given.rules.in_cells(part);
    if constexpr (std::is_floating_point_v<T>) {
      *next++ = finite_sum(best::to_double(sum, scale), part);
    } else if constexpr (std::is_integral_v<Sum>) {
      *next++ = static_cast<tables::sum_of<T>>(sum);
    } else {
      *next++ = tables::narrow_sum<tables::sum_of<T>>(sum, part);
    }
  }
}

/// The cells are multiples of 2^scale, and none is further from zero than `largest` of them.
struct cell_range {
  double largest;
  int scale;
};

template <class T>
GRIDALG_SHARED cell_range range_of(const row_source<T>& cells, budget& work) {
  cell_range range{0, std::is_integral_v<T> ? 0 : std::numeric_limits<double>::max_exponent};
  pacer pace(work, cost_of_a_cell);
  partition::for_each_cell(cells, [&](T value, cell where) {
    pace.tick();
    partition::require_finite(value, where);
    range.largest = (std::max)(range.largest, std::abs(static_cast<double>(value)));
    if constexpr (std::is_floating_point_v<T>)
      range.scale = (std::min)(range.scale, binary_float(static_cast<double>(value)).exponent);
  });
  return {std::ldexp(range.largest, -range.scale), range.scale};
}

/// Picks the narrowest type that holds every sum exactly.
template <class T>
GRIDALG_SHARED partition_result<tables::sum_of<T>> solve(const row_source<T>& cells, index_t parts,
                                                         objective goal,
                                                         const partition_options& options) {
  // A type of n bits holds what exact_loads needs, with a bit to spare, below 2^(n - 5).
  constexpr double room_in_64_bits = 0x1p59;
  constexpr double room_in_128_bits = 0x1p123;

  const problem given{{cells.size(), options}, parts, goal, options.cuts};
  budget work(options.limits);
  checked_parts(given.rules, parts);
  require_room_for_table(given.rules.units(), sizeof(std::int64_t), work);
  work.reserve(static_cast<std::size_t>(parts), sizeof(rect) + sizeof(tables::sum_of<T>));
  partition::reserve_reader(cells, work);

  const auto area = static_cast<double>(cells.size().rows * cells.size().cols);
  cell_range range{static_cast<double>(highest<T>) + 1, 0};
  if (std::is_floating_point_v<T> || range.largest * area >= room_in_64_bits)
    range = best::range_of(cells, work);
  using narrow = std::conditional_t<std::is_integral_v<T>, std::int64_t, int128>;
  using wide = std::conditional_t<std::is_integral_v<T>, int128, any_float_sum>;
  partition_result<tables::sum_of<T>> result;
  if (range.largest * area < (std::is_integral_v<T> ? room_in_64_bits : room_in_128_bits)) {
    best::solve_in<narrow>(cells, range.scale, given, result, work);
  } else {
    best::solve_in<wide>(cells, range.scale, given, result, work);
  }
  return result;
}

}  // namespace gridalg::detail::partition::best
