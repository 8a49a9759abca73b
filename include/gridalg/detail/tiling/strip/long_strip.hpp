// Counts for full rectangles that are far longer than wide, without a board of their length.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/numeric/count.hpp>
#include <gridalg/detail/tiling/model/tiling_problem.hpp>
#include <gridalg/detail/tiling/strip/prime_field.hpp>
#include <gridalg/detail/tiling/strip/recurrence.hpp>
#include <gridalg/detail/tiling/strip/transfer.hpp>
#include <gridalg/detail/tiling/sweep/counting.hpp>
#include <gridalg/detail/tiling/sweep/tiling_sweep.hpp>
#include <optional>
#include <span>

namespace gridalg::detail::tiling::strip {

/// Calls `take` with the count for each length from 0 to `longest`, until it returns false.
template <class Count, class Take>
void count_each_length(const problem& start, index_t longest, Take take) {
  using Work = working_count<Count>;
  sweep::counting<Count> counts(start.work);
  sweep::tiling_sweep rows(start, counts);
  for (index_t length = 0;; ++length) {
    const auto total = rows.total();
    if (!take(total ? counts.template number<Work>(*total) : Work(0)) || length == longest) return;
    start.work.status.fraction = static_cast<double>(length) / static_cast<double>(longest);
    start.work.spend();
    rows.take_row(0);
  }
}

/// Tilings of short strips can be laid end to end. So if the count for some length is too large,
/// and what is left of `length` after its multiples can be tiled, the whole count is too large.
template <class Count>
bool surely_too_large(const problem& start, index_t length, index_t longest_tried) {
  metered_vector<bool> can_be_tiled(start.work);
  bool too_large = false;
  strip::count_each_length<Count>(start, longest_tried, [&](const saturating<Count>& count) {
    const index_t part = std::ssize(can_be_tiled);
    too_large = count.too_large() && can_be_tiled[static_cast<std::size_t>(length % part)];
    can_be_tiled.push_back(count.too_large() || count.value() != 0);
    return !too_large;
  });
  return too_large;
}

/// The count in O(log length) steps, or none where sweeping the whole board is the better way.
template <class Count, class Work = working_count<Count>>
GRIDALG_SHARED std::optional<Work> count_long_strip(shape size, std::span<const piece> pieces,
                                                    budget& work) {
  constexpr index_t shortest_strip = 1024;
  const auto [width, length] = std::minmax(size.rows, size.cols);
  if (width == 0 || length < shortest_strip || length / 2 < width) return std::nullopt;
  const heading way = size.rows == length ? heading::down : heading::across;
  const problem start = start_of_strip(size, way, pieces, work);
  if (!start.stock.empty()) return std::nullopt;
  sweep::refuse_if_too_wide<typename sweep::counting<Count>::weight>(start, length);
  if constexpr (bounded_integer<Count>) {
    if (strip::surely_too_large<Count>(start, length, shortest_strip / 4))
      return Work::overflowed();
  }
  // With S states the sweep takes about S * width * length steps, the recurrence S^2 * width, and
  // squaring S^3 * log length.
  const bool has_recurrence = is_prime_field<Work>();
  const auto rows = static_cast<double>(length);
  const double most_states =
      has_recurrence ? rows / 8
                     : 2 * std::sqrt(rows * static_cast<double>(width) / std::log2(rows));
  sweep::counting<Count> counts(work);
  const auto matrix =
      strip::find_transfer_matrix<Work>(start, counts, static_cast<std::size_t>(most_states));
  if (!matrix) return std::nullopt;
  if constexpr (is_modular<Work>) {
    if (has_recurrence) return strip::count_by_recurrence(*matrix, length, work);
  }
  return strip::count_by_squaring(*matrix, length, work);
}

}  // namespace gridalg::detail::tiling::strip
