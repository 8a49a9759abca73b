// How many tilings a strip has, at each length.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridalg/count_like.hpp>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/numeric/count.hpp>
#include <gridalg/detail/tiling/model/tiling_problem.hpp>
#include <gridalg/detail/tiling/strip/long_strip.hpp>
#include <gridalg/limits.hpp>
#include <gridalg/tiling/modular.hpp>
#include <gridalg/tiling/piece_list.hpp>
#include <vector>

namespace gridalg {

/// The counts for rectangles of `width` columns and 0 to `max_length` rows, by index.
///
/// Takes one sweep of the longest.
/// @throws std::overflow_error if Count is a bounded integer and one of the results does not fit.
/// @throws std::invalid_argument if a size is negative.
/// @throws limit_exceeded
template <count_like Count = std::uint64_t>
[[nodiscard]] std::vector<Count> count_tilings_by_length(index_t width, index_t max_length,
                                                         const piece_list& pieces,
                                                         const limits& bounds = {}) {
  using namespace detail::tiling;
  detail::budget work(bounds);
  const problem start = start_of_strip({max_length, width}, heading::down, pieces, work);
  const std::size_t lengths = static_cast<std::size_t>(max_length) + 1;
  work.reserve(lengths, sizeof(Count));
  std::vector<Count> counts;
  counts.reserve(lengths);
  strip::count_each_length<Count>(start, max_length,
                                  [&](const detail::working_count<Count>& count) {
                                    counts.push_back(detail::finish_count<Count>(count, "tilings"));
                                    return true;
                                  });
  return counts;
}

}  // namespace gridalg
