// Three parts without options have six layouts, and plain loops over them are far quicker than the
// skyline walk: the compiler lifts from the loop what a visitor does with the part that stays, and
// shares its work among the four T shapes that meet at one point.
#pragma once

#include <algorithm>
#include <array>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/partition/common/rules.hpp>
#include <gridalg/detail/visit.hpp>
#include <span>

namespace gridalg::detail::cutting {

enum class batch_kind { stacked, abreast, tees, given };

/// Partitions for a visitor: those of three parts with a range of second cuts, or one given.
struct partition_batch {
  batch_kind kind = batch_kind::given;
  index_t first = 0;
  index_range seconds{0, 0};
  std::span<const rect> given{};
};

/// `tee` picks the part that runs right across: the top, bottom, left or right one.
GRIDALG_INLINE std::array<rect, 3> three_parts(shape size, batch_kind kind, int tee, index_t i,
                                               index_t j) {
  const auto [rows, cols] = size;
  if (kind == batch_kind::stacked)
    return {{{0, 0, i, cols}, {i, 0, j - i, cols}, {j, 0, rows - j, cols}}};
  if (kind == batch_kind::abreast)
    return {{{0, 0, rows, i}, {0, i, rows, j - i}, {0, j, rows, cols - j}}};
  const rect top_left{0, 0, i, j};
  const rect top_right{0, j, i, cols - j};
  const rect bottom_left{i, 0, rows - i, j};
  const rect bottom_right{i, j, rows - i, cols - j};
  if (tee == 0) return {{{0, 0, i, cols}, bottom_left, bottom_right}};
  if (tee == 1) return {{top_left, top_right, {i, 0, rows - i, cols}}};
  if (tee == 2) return {{{0, 0, rows, j}, top_right, bottom_right}};
  return {{top_left, {0, j, rows, cols - j}, bottom_left}};
}

// Clang would warn if a visitor were too large to unroll, which only costs a little speed.
#if GRIDALG_GNU && defined(__clang__)
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wpass-failed"
#endif

/// The one place that calls a visitor, since GCC at -O2 inlines a large one only if it has one
/// caller. Unrolling then makes a loop for each kind of batch.
template <class Visitor>
GRIDALG_INLINE bool visit_batch(Visitor& visit, shape size, partition_batch batch) {
#if GRIDALG_GNU
#pragma GCC unroll 4
#endif
  for (int number = 0; number < 4; ++number) {
    const auto kind = static_cast<batch_kind>(number);
    if (kind != batch.kind) continue;
    for (index_t second = batch.seconds.first; second <= batch.seconds.last; ++second) {
#if GRIDALG_GNU
#pragma GCC unroll 4
#endif
      for (int tee = 0; tee < 4; ++tee) {
        if (tee > 0 && kind != batch_kind::tees) continue;
        const std::array<rect, 3> parts = three_parts(size, kind, tee, batch.first, second);
        if (!detail::visit_and_continue(visit, kind == batch_kind::given ? batch.given : parts))
          return false;
      }
    }
  }
  return true;
}

#if GRIDALG_GNU && defined(__clang__)
#pragma clang diagnostic pop
#endif

/// Moves a batch to the next one of three parts, from {stacked}. Returns false after the last.
inline bool next_of_three(partition_batch& batch, shape size, budget& work) {
  constexpr index_t longest = 4096;
  while (batch.kind != batch_kind::given) {
    const bool tees = batch.kind == batch_kind::tees;
    const index_t last_first = batch.kind == batch_kind::abreast ? size.cols - 1 : size.rows - 1;
    const index_t last_second = batch.kind == batch_kind::stacked ? size.rows - 1 : size.cols - 1;
    index_t second = batch.seconds.last + 1;
    if (batch.first == 0 || second > last_second) {
      ++batch.first;
      second = tees ? 1 : batch.first + 1;
    }
    if (batch.first <= last_first && second <= last_second) {
      batch.seconds = {second, second + (std::min)(longest, last_second - second)};
      work.spend(static_cast<std::uint64_t>(batch.seconds.last - second + 1));
      return true;
    }
    batch = {static_cast<batch_kind>(static_cast<int>(batch.kind) + 1)};
    work.status.fraction += 1.0 / 6;
  }
  return false;
}

}  // namespace gridalg::detail::cutting
