// The number of tilings with each number of copies of one piece. The piece gets a most supply, so
// that the sweep counts its copies in the mask.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <gridalg/detail/numeric/count.hpp>
#include <gridalg/detail/tiling/dense/counts.hpp>
#include <gridalg/detail/tiling/model/tiling_problem.hpp>
#include <vector>

namespace gridalg::detail::tiling::count {

template <class Count>
std::vector<Count> count_by_copies(problem task, std::size_t piece) {
  std::vector<Count> counts;
  if (plainly_has_no_tiling(task)) return counts;
  const gridalg::piece& kind = task.pieces[piece];
  task.stock.resize(task.pieces.size());
  task.stock[piece] = {kind.at_least(), (std::min)(kind.at_most(), task.area() / kind.area())};

  // The dense form holds zeros too, which only == can tell from counts.
  constexpr bool can_tell_zero = std::equality_comparable<Count>;
  const sweep::census wanted{task, sweep::binned::by_copies, piece};
  const auto found = sweep::count_sorted<Count>(
      wanted, can_tell_zero ? dense::crowd_for(wanted.task) : highest<std::size_t>,
      dense::hand_over<Count>{wanted});
  task.work.reserve(found.size(), sizeof(Count));
  counts.reserve(found.size());
  for (const working_count<Count>& count : found)
    counts.push_back(detail::finish_count<Count>(count, "tilings"));
  if constexpr (can_tell_zero) {
    while (!counts.empty() && counts.back() == Count(0)) counts.pop_back();
  }
  return counts;
}

}  // namespace gridalg::detail::tiling::count
