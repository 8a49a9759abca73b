// The kernel that adds rows of floating-point cells into a total for each column.
#pragma once

#include <cstdint>
#include <gridalg/detail/simd/scan.hpp>
#include <gridalg/detail/sums/windows/row_blocks.hpp>
#include <gridalg/detail/sums/windows/totals.hpp>
#include <type_traits>

namespace gridalg::detail::windows {

template <class T>
struct cell_row {
  const T* values;
  const std::uint8_t* absent;  // read only for a Kind that stores counts
  double count;                // of a cell that is not marked absent
};

/// The totals of some rows, down each column; null for no rows.
struct partial_totals {
  const double* totals = nullptr;
  double rows = 0;
};

/// The lanes that add_rows reads of a row, at the least.
inline constexpr index_t shortest_row = spare_lanes<double>;

/// other + (from + cells) goes to `columns`, or if that is null to `kept`. If both are given, from
/// + cells is kept.
template <class T>
struct row_addition {
  double* kept = nullptr;
  partial_totals from{};
  const cell_row<T>* cells = nullptr;
  int cell_rows = 1;
  double* columns = nullptr;
  partial_totals other{};
};

/// Reads `count` cells of each row, which are at least shortest_row. The last of them overlap those
/// before, but have lanes of their own in partial totals. So every cell passes through the same
/// instructions, and a compiler cannot round a few differently.
///
/// Returns the largest magnitude among cells of double.
template <class Kind, class T>
double add_rows(const row_addition<T>& job, index_t count, index_t stride) {
  merge_sizes all_sizes[most_direct_rows];
  for (int k = 0; k < job.cell_rows; ++k) all_sizes[k] = Kind::sizes(job.from.rows + k, 1, 1);
  const merge_sizes join = Kind::sizes(job.other.rows, job.from.rows + job.cell_rows, 1);
  return simd::dispatch([&job, &join, sizes = +all_sizes, count,
                         stride]<int Bytes>() GRIDALG_KERNEL {
    constexpr int lanes = simd::lanes<double, Bytes>;
    constexpr int step = step_of<Kind, Bytes>;
    constexpr simd::batch_shape<step, Bytes> shape;
    using numbers = simd::vec<double, lanes>;
    double* const kept = job.kept;
    double* const columns = job.columns;
    const double* const from = job.from.totals;
    const double* const other = job.other.totals;
    const cell_row<T>* const rows = job.cells;
    const int row_count = job.cell_rows;

    const auto larger = [](const numbers& most, const numbers& value)
                            GRIDALG_KERNEL { return simd::larger(most, simd::magnitude(value)); };
    auto largest =
        simd::tabulate<step, lanes>(0, [](index_t /*i*/) GRIDALG_KERNEL { return numbers(); });
    const auto values = [&](const T* cells) GRIDALG_KERNEL {
      read_ahead_of<step>(cells);
      const auto loaded = simd::load_as<double>(shape, cells);
      if constexpr (std::is_same_v<T, double>) largest = simd::each(larger, largest, loaded);
      return loaded;
    };
    const auto counts = [](const cell_row<T>& row, index_t first) GRIDALG_KERNEL {
      return simd::tabulate<step, lanes>(first, [&](index_t i) GRIDALG_KERNEL {
        if constexpr (Kind::stores_count) {
          return simd::broadcast<lanes>(row.count) - simd::load_as<double, lanes>(row.absent + i);
        } else {
          return numbers();
        }
      });
    };
    const auto single = [](const numbers& value, const numbers& counted)
                            GRIDALG_KERNEL { return Kind::of(value, counted); };

    const index_t whole = count / shortest_row * shortest_row;
    const index_t overlap = floor_mod(-count, shortest_row);
    for (index_t lane = 0; lane < count + overlap; lane += step) {
      const index_t i = lane < whole ? lane : lane - overlap;
      auto total = from == nullptr
                       ? simd::each(single, values(rows[0].values + i), counts(rows[0], i))
                       : load_totals<Kind>(shape, from + lane, stride);
      for (int k = from == nullptr ? 1 : 0; k < row_count; ++k) {
        const auto add = [&](const auto& sum, const numbers& value, const numbers& counted)
                             GRIDALG_KERNEL { return Kind::add(sum, value, counted, sizes[k]); };
        total = simd::each(add, total, values(rows[k].values + i), counts(rows[k], i));
      }
      if (other != nullptr) {
        if (columns != nullptr) store_totals<Kind, step>(kept + lane, stride, total);
        total = merge_totals<Kind>(load_totals<Kind>(shape, other + lane, stride), total, join);
      }
      store_totals<Kind, step>(columns == nullptr ? kept + lane : columns + i, stride, total);
    }
    return std::is_same_v<T, double> ? simd::largest_lane(simd::reduce(largest, larger)) : 0;
  });
}

}  // namespace gridalg::detail::windows
