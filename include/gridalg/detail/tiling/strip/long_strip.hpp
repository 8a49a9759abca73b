// Counts for full rectangles that are far longer than wide, without a board of their length.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/numeric/count.hpp>
#include <gridalg/detail/tiling/dense/counts.hpp>
#include <gridalg/detail/tiling/model/tiling_problem.hpp>
#include <gridalg/detail/tiling/strip/recurrence.hpp>
#include <gridalg/detail/tiling/strip/transfer.hpp>
#include <gridalg/detail/tiling/sweep/counting.hpp>
#include <gridalg/detail/tiling/sweep/tiling_sweep.hpp>
#include <optional>
#include <span>

namespace gridalg::detail::tiling::strip {

/// Tilings of short strips can be laid end to end. So if the count for some length is too large,
/// and what is left of `length` after its multiples can be tiled, the whole count is too large.
template <class Count>
bool surely_too_large(const problem& start, index_t length) {
  for (const index_t longest : {16, 64, 256}) {
    const auto counts = dense::count_by_sweep<Count>({start, sweep::binned::by_length, 0, longest});
    for (index_t part = 1; part <= longest; ++part) {
      if (counts.data()[part].too_large() && counts.data()[length % part].value() != 0) return true;
    }
  }
  return false;
}

/// The count in O(log length) steps, or none where sweeping the whole board is the better way.
template <class Count, class Work = working_count<Count>>
GRIDALG_SHARED std::optional<Work> count_long_strip(shape size, std::span<const piece> pieces,
                                                    budget& work) {
  constexpr index_t shortest_strip = 1024;
  const auto [width, length] = std::minmax(size.rows, size.cols);
  if (width == 0 || length < shortest_strip || length / 2 < width || has_allowed(pieces))
    return std::nullopt;
  const heading way = size.rows == length ? heading::down : heading::across;
  const problem start = start_of_strip(size, way, pieces, work);
  if (!start.stock.empty()) return std::nullopt;
  if constexpr (bounded_integer<Count>) {
    if (strip::surely_too_large<Count>(start, length)) return Work::overflowed();
  }
  // With S states the sweep takes about S * width * length steps, the recurrence S^2 * width, and
  // squaring S^3 * log length.
  const bool has_recurrence = sweep::is_prime_field<Work>();
  const auto rows = static_cast<double>(length);
  const double most_states =
      has_recurrence ? rows / 8
                     : 2 * std::sqrt(rows * static_cast<double>(width) / std::log2(rows));
  if (most_states > 1 << 20)
    sweep::refuse_if_too_wide<typename sweep::counting<Count>::weight>(start, length);
  sweep::counting<Count> counts(work);
  const auto matrix =
      strip::find_transfer_matrix<Work>(start, counts, static_cast<std::size_t>(most_states));
  if (!matrix) return std::nullopt;
  if constexpr (sweep::modulus_of<Work> != 0) {
    if (has_recurrence) return strip::count_by_recurrence(*matrix, length, work);
  }
  return strip::count_by_squaring(*matrix, length, work);
}

}  // namespace gridalg::detail::tiling::strip
