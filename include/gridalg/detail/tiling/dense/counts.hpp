// Counts by a sweep, which starts in the sorted form and begins again in the dense one if its
// states grow many.
//
// Plain numbers lie in the lanes as they are. Integers, which must be exact, are counted modulo
// several primes, so that even GMP's take four bytes a state.
#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/simd/vec.hpp>
#include <gridalg/detail/tiling/dense/dense_sweep.hpp>
#include <gridalg/detail/tiling/sweep/by_primes.hpp>
#include <gridalg/detail/tiling/sweep/census.hpp>
#include <gridalg/detail/tiling/sweep/counting.hpp>
#include <gridalg/detail/tiling/sweep/sorted_census.hpp>
#include <type_traits>

namespace gridalg::detail::tiling::dense {

/// Counts modulo a short modulus, a state or a slot at a time.
struct residue_counting : sweep::counting_base {
  using weight = std::uint32_t;
  static constexpr bool has_costs = false;

  weight modulus = 1;

  static weight zero() { return 0; }
  static weight one() { return 1; }
  static bool is_zero(weight residue) { return residue == 0; }

  void merge(weight& sum, weight other) const {
    sum = (std::min)(sum + other, sum + other - modulus);
  }

  template <int Bytes>
  GRIDALG_INLINE void merge(weight* to, const std::int64_t* /*costs*/, const weight* first,
                            const auto*... others) const {
    constexpr int n = simd::lanes<weight, Bytes>;
    const auto reduced = [&](const auto& sum) GRIDALG_KERNEL {
      return simd::smaller(sum, sum - simd::broadcast<n>(modulus));
    };
    GRIDALG_UNROLL
    for (std::size_t i = 0; i < tile_side; i += n) {
      auto sum = simd::load<n>(first + i);
      ((sum = reduced(sum + simd::load<n>(others + i))), ...);
      simd::store(to + i, sum);
    }
  }
};

/// Floats, long moduli and users' own small numbers.
template <class Count>
concept lies_in_lanes = std::is_trivially_copyable_v<Count> && !bounded_integer<Count> &&
                        alignof(Count) <= __STDCPP_DEFAULT_NEW_ALIGNMENT__ && sizeof(Count) <= 32;

template <class Work>
struct plain_lanes : sweep::plain_counting<Work> {
  static constexpr bool has_costs = false;

  using sweep::plain_counting<Work>::plain_counting;
  using sweep::plain_counting<Work>::merge;
  static Work zero() { return Work(0); }
  static bool is_zero(const Work& count) {
    if constexpr (std::equality_comparable<Work>) return count == zero();
    return false;
  }

  /// By way of a copy, so that compilers vectorise it.
  template <int Bytes>
  GRIDALG_INLINE void merge(Work* to, const std::int64_t* /*costs*/, const Work* first,
                            const auto*... others) const {
    alignas(Work) char sums[tile_side * sizeof(Work)];
    for (std::size_t i = 0; i < tile_side; ++i) {
      Work sum = first[i];
      (merge(sum, others[i]), ...);
      std::memcpy(sums + i * sizeof(Work), &sum, sizeof(Work));
    }
    copy_slot<Bytes, sizeof(Work)>(sums, reinterpret_cast<char*>(to));
  }
};

/// Adds each bin's count to its weight. Returns false if the sweep gives up.
template <class Lanes>
bool take_census(dense_sweep& rows, const sweep::census& wanted, const sweep::tiling_moves& moves,
                 const Lanes& lanes, typename Lanes::weight* bins) {
  matrices states = rows.first_states();
  for (index_t row = 0;; ++row) {
    if (wanted.is_taken_after(row)) {
      rows.for_each_state(states, 0, [&](word mask, const char* weight) {
        if (!moves.is_complete(wanted.task, mask)) return;
        lanes.merge(bins[wanted.bin(row, moves.counters, &mask)],
                    *reinterpret_cast<const typename Lanes::weight*>(weight));
      });
    }
    if (row == wanted.rows()) break;
    wanted.report(row);
    for (const std::size_t side : {0U, 1U}) {
      if (!rows.advance(states, wanted.row_in_task(row), side)) return false;
    }
  }
  rows.release(states);
  return true;
}

template <class Count>
bool count_densely(const sweep::census& wanted, const sweep::tiling_moves& moves,
                   sweep::bin_counts<Count>& counts) {
  budget& work = wanted.task.work;
  if constexpr (lies_in_lanes<Count> && !sweep::has_short_modulus<Count>) {
    const plain_lanes<Count> lanes(work);
    dense_sweep rows(wanted.task, wanted.rows(), moves, lanes);
    metered_vector<Count> bins(counts.size(), Count(0), work);
    if (!dense::take_census(rows, wanted, moves, lanes, bins.data())) return false;
    counts.swap(bins);
    return true;
  } else {
    residue_counting lanes;
    dense_sweep rows(wanted.task, wanted.rows(), moves, lanes);
    const auto find = [&](std::uint32_t modulus, std::uint32_t* residues) {
      lanes.modulus = modulus;
      return dense::take_census(rows, wanted, moves, lanes, residues);
    };
    // Past so many primes the sorted form is as quick: it counts a bounded integer in one pass, and
    // adds long numbers at about the speed of a vector.
    const double most_primes =
        bounded_integer<Count> ? 32 : std::ldexp(1.0 / 8, static_cast<int>(wanted.task.width()));
    return sweep::count_by_residues<Count>(wanted, most_primes, find, counts);
  }
}

/// The hand-over from the sorted form.
template <class Count>
struct hand_over {
  const sweep::census& wanted;

  bool operator()(const sweep::tiling_moves& moves, sweep::bin_counts<Count>& counts) const {
    return dense::try_dense_form(
        wanted.task, moves, [&] { return dense::count_densely<Count>(wanted, moves, counts); });
  }
};

template <class Count>
sweep::bin_counts<Count> count_by_sweep(const sweep::census& wanted) {
  return sweep::count_sorted<Count>(wanted, crowd_for(wanted.task), hand_over<Count>{wanted});
}

}  // namespace gridalg::detail::tiling::dense
