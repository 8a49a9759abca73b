// The passes of a floating-point window, which add but never subtract.
//
// Along a row, a window of 8q + r columns is q runs of eight and one run of r. Runs of eight come
// from doubling three times, and the run of r from the same doublings. The q runs lie eight apart,
// so they share a lane: cut into blocks of q, a window is one block's suffix plus the next one's
// prefix. The order of the additions depends only on a window's place in the grid.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <gridalg/detail/simd/convert.hpp>
#include <gridalg/detail/simd/scan.hpp>
#include <gridalg/sums/windows/tally.hpp>

namespace gridalg::detail {

inline constexpr index_t run_length = 8;

/// One row of the grid. Null values are zeros, and with null marks no cell is absent.
template <class T>
struct cell_row {
  const T* values;
  const std::uint8_t* absent;
  double count;  // of a cell that is not marked absent
};

/// Loads vectors from a row without reading past its end. Every cell passes through the same
/// instructions, so that a compiler cannot round the last few differently.
template <class T, int N>
class padded_loader {
 public:
  GRIDALG_INLINE padded_loader(const T* row, index_t count)
      : row_(row), whole_(row == nullptr ? 0 : count / N * N) {
    for (index_t i = whole_; row != nullptr && i < count; ++i) last_[i - whole_] = row[i];
  }

  GRIDALG_INLINE simd::vec<double, N> operator()(index_t i) const {
    return simd::load_as<double, N>(i < whole_ ? row_ + i : last_);
  }

 private:
  const T* row_;
  index_t whole_;
  T last_[static_cast<std::size_t>(N)]{};
};

/// to = from + cells, and unless `total` is null, total = head + to. Writes whole vectors.
/// Returns the largest magnitude among cells of double.
template <int Planes, class T>
double add_cells(double* to, const double* from, const cell_row<T>& cells, index_t count,
                 index_t stride, double* total = nullptr, const double* head = nullptr) {
  return simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int lanes = simd::lanes<double, Bytes>;
    using tallies = tally<Planes, lanes>;
    const padded_loader<T, lanes> values(cells.values, count);
    const padded_loader<std::uint8_t, lanes> absent(cells.absent, count);
    const auto whole = simd::broadcast<lanes>(cells.count);
    simd::vec<double, lanes> largest;
    for (index_t i = 0; i < count; i += lanes) {
      const auto value = values(i);
      if constexpr (std::is_same_v<T, double>) {
        largest = simd::larger(largest, simd::larger(value, decltype(value)() - value));
      }
      const auto counted = cells.absent == nullptr ? whole : whole - absent(i);
      const tallies sum = tallies::load(from + i, stride) + tallies::of(value, counted);
      sum.store(to + i, stride);
      if (total != nullptr) (tallies::load(head + i, stride) + sum).store(total + i, stride);
    }
    return std::is_same_v<T, double> ? simd::largest_lane(largest) : 0;
  });
}

/// to = a + b. Writes whole vectors.
template <int Planes>
void add_tallies(double* to, const double* a, const double* b, index_t count, index_t stride) {
  simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL {
    using tallies = tally<Planes, simd::lanes<double, Bytes>>;
    for (index_t i = 0; i < count; i += simd::lanes<double, Bytes>) {
      (tallies::load(a + i, stride) + tallies::load(b + i, stride)).store(to + i, stride);
    }
  });
}

template <int Step>
constexpr int lane_ahead(int lane) {
  return lane + Step;
}

/// Is given a row's vectors from right to left, and returns for each the tallies Step places on.
template <int Step, int Planes, int N>
class look_ahead {
  using tallies = tally<Planes, N>;

 public:
  GRIDALG_INLINE tallies operator()(const tallies& here) {
    tallies ahead = Step > N ? after_next_ : next_;
    if constexpr (Step < N) {
      tallies::for_each_plane([&](int p) GRIDALG_KERNEL {
        ahead.plane[p] = simd::shuffle<lane_ahead<Step>>(here.plane[p], next_.plane[p]);
      });
    }
    after_next_ = next_;
    next_ = here;
    return ahead;
  }

 private:
  tallies next_;
  tallies after_next_;
};

/// Sets rests[i] to the run of width % 8 columns from i on. If the window is as wide as that, also
/// replaces each column by the run of eight.
template <int Planes, int N>
GRIDALG_INLINE void sum_runs(double* columns, double* rests, index_t end, index_t width,
                             index_t stride) {
  using tallies = tally<Planes, N>;
  look_ahead<1, Planes, N> next_one;
  look_ahead<2, Planes, N> next_two;
  look_ahead<4, Planes, N> next_four;
  look_ahead<2, Planes, N> rest_after_two;
  look_ahead<4, Planes, N> rest_after_four;
  for (index_t i = end - N; i >= 0; i -= N) {
    const tallies ones = tallies::load(columns + i, stride);
    const tallies twos = ones + next_one(ones);
    tallies rest;
    if ((width & 1) != 0) rest = ones;
    if ((width & 2) != 0) rest = twos + rest_after_two(rest);
    if (width >= 4) {
      const tallies fours = twos + next_two(twos);
      if ((width & 4) != 0) rest = fours + rest_after_four(rest);
      if (width >= run_length) (fours + next_four(fours)).store(columns + i, stride);
    }
    rest.store(rests + i, stride);
  }
}

/// Replaces each run in [0, count) by the sum of the runs that lie within `span` from it on, and
/// the rest after those. Blocks start at `first_block`, which is at most 0, and are `span` long.
template <int Planes, int N>
GRIDALG_INLINE void join_runs(double* runs, const double* rests, index_t count, index_t span,
                              index_t first_block, index_t stride) {
  using tallies = tally<Planes, N>;
  const auto run = [=](index_t i) GRIDALG_KERNEL { return tallies::load(runs + i, stride); };
  const auto rest = [=](index_t i)
                        GRIDALG_KERNEL { return tallies::load(rests + i + span, stride); };
  if (span == run_length) {
    for (index_t i = 0; i < count; i += N) (run(i) + rest(i)).store(runs + i, stride);
    return;
  }
  for (index_t block = first_block; block < count; block += span) {
    for (index_t first = block; first < block + run_length; first += N) {
      tallies suffix;
      for (index_t i = first + span - run_length; i >= (std::max)(first, index_t{0});
           i -= run_length) {
        suffix = suffix + run(i);
        suffix.store(runs + i, stride);
      }
      tallies prefix;
      for (index_t i = first; i < (std::min)(first + span, count); i += run_length) {
        if (i >= 0) (run(i) + (prefix + rest(i))).store(runs + i, stride);
        prefix = prefix + run(i + span);
      }
    }
  }
}

/// The tallies of `count` windows, written over `columns` or `scratch`. The first window is that of
/// output column `first`, a multiple of run_length. Both rows need 2 * run_length spare slots.
template <int Planes>
double* tally_windows(double* columns, double* scratch, index_t first, index_t count, index_t width,
                      index_t stride) {
  const index_t span = width / run_length * run_length;
  const index_t end = (ceil_div(count, run_length) + 1) * run_length + span;
  const index_t first_block = span > run_length ? -(first % span) : 0;
  simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int lanes = simd::lanes<double, Bytes>;
    sum_runs<Planes, lanes>(columns, scratch, end, width, stride);
    if (span > 0) join_runs<Planes, lanes>(columns, scratch, count, span, first_block, stride);
  });
  return span > 0 ? columns : scratch;
}

}  // namespace gridalg::detail
