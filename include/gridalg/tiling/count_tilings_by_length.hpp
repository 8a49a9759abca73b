// How many tilings a strip has, at each length.
#pragma once

#include <cstdint>
#include <gridalg/count_like.hpp>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/tiling/count/by_length.hpp>
#include <gridalg/limits.hpp>
#include <gridalg/tiling/modular.hpp>
#include <gridalg/tiling/piece_list.hpp>
#include <vector>

namespace gridalg {

/// The counts for rectangles of `width` columns and 0 to `max_length` rows, by index.
///
/// Takes one sweep of the longest, or counts each by itself where that is quicker.
/// @throws std::overflow_error if Count is a bounded integer and one of the results does not fit.
/// @throws std::invalid_argument if a size is negative.
/// @throws limit_exceeded
template <count_like Count = std::uint64_t>
[[nodiscard]] std::vector<Count> count_tilings_by_length(index_t width, index_t max_length,
                                                         const piece_list& pieces,
                                                         const limits& bounds = {}) {
  detail::budget work(bounds);
  return detail::tiling::count::count_by_length<Count>({max_length, width}, pieces, work);
}

}  // namespace gridalg
