// From the accumulators of a row's columns to its windows' results, in O(1) each and by adding
// alone.
//
// A window of 8q + r columns is q runs of eight and a rest of r. Doubling gives the runs of two,
// four and eight from every column on, and those make up the rest too. The q runs lie eight apart,
// so they share a lane; with the row cut into blocks of q runs, they are one block's suffix plus
// the next one's prefix (van Herk, and Gil and Werman).
//
// Blocks are counted from the left of the whole output, so a region is summed in the same order.
#pragma once

#include <algorithm>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/grid/lane_moves.hpp>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/sums/windows/accumulators.hpp>
#include <utility>

namespace gridalg::detail::windows {

inline constexpr index_t run_length = 8;

template <int Step>
constexpr int lane_ahead(int lane) {
  return lane + Step;
}

/// Is given a row's vectors from right to left, and knows the accumulators Step columns further
/// right.
template <class Accumulator, int Step, int N>
struct look_ahead {
  Accumulator next;

  GRIDALG_INLINE Accumulator operator()(const Accumulator& here) {
    Accumulator ahead = here.template shuffle<lane_ahead<Step>>(next);
    next = here;
    return ahead;
  }
};

template <class Accumulator, int Step, int N>
  requires(Step > N)
struct look_ahead<Accumulator, Step, N> {
  look_ahead<Accumulator, N, N> first;
  look_ahead<Accumulator, Step - N, N> rest;

  GRIDALG_INLINE Accumulator operator()(const Accumulator& here) { return rest(first(here)); }
};

/// Both rows need 2 * run_length spare slots after the last column.
struct accumulator_row {
  double* columns;  // become runs of eight, then suffixes, then in one plane the results
  double* rests;
  const double* repeated;  // null, or run_length copies of an accumulator that every window adds
  index_t stride;
  index_t first;  // the output column of window 0: a multiple of run_length
  index_t count;
  index_t width;
  double height;  // the cells in a column, were none absent
  // While this pass waits on arithmetic, it fetches the cells of the next row.
  const void* last_cells;
  index_t row_bytes;
  index_t cell_bytes;

  /// From a row whose accumulators each cover this many columns.
  template <class Accumulator>
  GRIDALG_INLINE Accumulator load(const double* from, index_t covered) const {
    return Accumulator::load(from, stride, height * static_cast<double>(covered));
  }

  /// The columns in a window's runs of eight.
  [[nodiscard]] index_t span() const { return width / run_length * run_length; }
  [[nodiscard]] bool needs_blocks() const { return span() > run_length || repeated != nullptr; }
};

/// Writes the runs and rests if the row needs blocks, and else the results.
template <class Accumulator, int N>
GRIDALG_INLINE void merge_runs(const accumulator_row& row) {
  look_ahead<Accumulator, 1, N> next_one;
  look_ahead<Accumulator, 2, N> next_two, rest_after_two;
  look_ahead<Accumulator, 4, N> next_four, rest_after_four;
  look_ahead<Accumulator, run_length, N> rest_after_eight;
  const index_t end = (ceil_div(row.count, run_length) + 1) * run_length + row.span();
  for (index_t i = end - N; i >= 0; i -= N) {
    read_ahead(row.last_cells,
               static_cast<std::size_t>(row.row_bytes + (end - i) * row.cell_bytes));
    Accumulator ones = row.load<Accumulator>(row.columns + i, 1);
    Accumulator twos = ones + next_one(ones);
    Accumulator rest;
    Accumulator eights;
    if ((row.width & 1) != 0) rest = ones;
    if ((row.width & 2) != 0) rest = twos + rest_after_two(rest);
    if (row.width >= 4) {
      Accumulator fours = twos + next_two(twos);
      if ((row.width & 4) != 0) rest = fours + rest_after_four(rest);
      if (row.width >= run_length) eights = fours + next_four(fours);
    }
    if (row.needs_blocks()) {
      eights.store(row.columns + i, row.stride);
      rest.store(row.rests + i, row.stride);
    } else {
      if (row.width >= run_length) rest = eights + rest_after_eight(rest);
      simd::store(row.columns + i, rest.result());
    }
  }
}

/// Accumulators merged one after another; if Long, in batches of longest_chain.
template <class Accumulator, bool Long>
struct chain {
  Accumulator recent;
  Accumulator earlier{};
  index_t length = 0;

  GRIDALG_INLINE void add(const Accumulator& next) {
    recent = recent + next;
    if constexpr (Long) {
      if (++length % longest_chain == 0) earlier = earlier + std::exchange(recent, {});
    }
  }

  [[nodiscard]] GRIDALG_INLINE Accumulator total() const {
    if constexpr (Long) return earlier + recent;
    return recent;
  }
};

/// The windows that start on N lanes of the block [begin, end), which may stick out on the left.
template <class Accumulator, bool Long>
GRIDALG_INLINE void join_runs(const accumulator_row& row, index_t begin, index_t end) {
  chain<Accumulator, Long> suffix{};
  for (index_t i = end - run_length; i >= (std::max)(begin, index_t{0}); i -= run_length) {
    suffix.add(row.load<Accumulator>(row.columns + i, run_length));
    suffix.total().store(row.columns + i, row.stride);
  }
  chain<Accumulator, Long> prefix{};
  if (row.repeated != nullptr) prefix.recent = Accumulator::load(row.repeated, run_length, 0);
  for (index_t i = begin; i < (std::min)(end, row.count); i += run_length) {
    if (i >= 0) {
      Accumulator right = prefix.total() +
                          row.load<Accumulator>(row.rests + i + row.span(), row.width - row.span());
      simd::store(row.columns + i,
                  (row.load<Accumulator>(row.columns + i, end - i) + right).result());
    }
    prefix.add(row.load<Accumulator>(row.columns + i + row.span(), run_length));
  }
}

template <template <int> class Accumulator, int N, bool Long>
GRIDALG_INLINE void join_blocks(const accumulator_row& row) {
  const index_t block = (std::max)(row.span(), run_length);
  for (index_t start = -(row.first % block); start < row.count; start += block) {
    for (index_t lane = start; lane < start + run_length; lane += N) {
      join_runs<Accumulator<N>, Long>(row, lane, lane + block);
    }
  }
}

template <template <int> class Accumulator>
void merge_windows(const accumulator_row& row) {
  const bool is_long = row.span() > longest_chain * run_length;
  simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int lanes = simd::lanes<double, Bytes>;
    merge_runs<Accumulator<lanes>, lanes>(row);
    if (row.needs_blocks() && !is_long) join_blocks<Accumulator, lanes, false>(row);
  });
  if (is_long) join_blocks<Accumulator, 1, true>(row);
}

}  // namespace gridalg::detail::windows
