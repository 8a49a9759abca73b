// The least or greatest of a row of values, which are never stored.
#pragma once

#include <gridalg/detail/simd/scan.hpp>
#include <gridalg/detail/sums/windows/write_row.hpp>

namespace gridalg::detail::windows {

/// The greatest of `bar` and a row's values, or else the least. It passes over NaN. A row that is
/// shorter than a step is read to the step's end.
template <class Row, class Sum>
Sum extreme_of(const Row& row, index_t count, Sum bar, bool greatest) {
  return simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int step = Row::template step<Bytes>;
    constexpr int lanes = simd::lanes<Sum, Bytes>;
    using sums = simd::vec<Sum, lanes>;
    const auto larger = [](const sums& a, const sums& b)
                            GRIDALG_KERNEL { return simd::larger(a, b); };
    const auto smaller = [](const sums& a, const sums& b)
                             GRIDALG_KERNEL { return simd::smaller(a, b); };
    auto best = simd::tabulate<step, lanes>(
        0, [&](index_t /*i*/) GRIDALG_KERNEL { return simd::broadcast<lanes>(bar); });
    for_each_step<step>(count, step, [&](index_t i) GRIDALG_KERNEL {
      const auto next = row.at(simd::batch_shape<step, Bytes>(), i);
      best = greatest ? simd::each(larger, best, next) : simd::each(smaller, best, next);
    });
    const auto better = [=](const sums& a, const sums& b)
                            GRIDALG_KERNEL { return greatest ? larger(a, b) : smaller(a, b); };
    return simd::fold(simd::reduce(best, better), better);
  });
}

}  // namespace gridalg::detail::windows
