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
  const std::uint8_t* absent;   // read only for a Kind that stores counts
  double count;                 // of a cell that is not marked absent
  const T* partners = nullptr;  // read only for a Kind that is_paired
};

/// A Kind that takes the cells of two grids, as a third argument to of(). It needs no add().
template <class Kind>
concept is_paired = Kind::is_paired;

/// The totals of some rows, down each column; null for no rows.
struct partial_totals {
  const double* totals = nullptr;
  double rows = 0;
};

/// The lanes that add_rows reads of a row, at the least.
inline constexpr index_t shortest_row = spare_lanes<double>;

/// The total of `other`, `from` and the cells goes to `columns`, or if that is null to `kept`.
/// Where there are both, the total without `other` is kept.
template <class T>
struct row_addition {
  double* kept = nullptr;
  partial_totals from{};
  const cell_row<T>* cells = nullptr;
  int cell_rows = 1;
  double* columns = nullptr;
  partial_totals other{};
};

/// Turns a step of a row's cells into totals, and notes the largest magnitude among doubles.
template <class Kind, class T, int Bytes>
class cell_adder {
  static constexpr int step = step_of<Kind, Bytes>;
  static constexpr int lanes = simd::lanes<double, Bytes>;
  using numbers = simd::vec<double, lanes>;
  using batch =
      decltype(simd::load(simd::batch_shape<step, Bytes>(), static_cast<double*>(nullptr)));

 public:
  GRIDALG_INLINE auto start(const cell_row<T>& row, index_t i) {
    const auto of = [](const auto&... cell) GRIDALG_KERNEL { return Kind::of(cell...); };
    if constexpr (is_paired<Kind>) {
      return simd::each(of, values(row.values, i), counts(row, i), values(row.partners, i));
    } else {
      return simd::each(of, values(row.values, i), counts(row, i));
    }
  }

  template <class Totals>
  GRIDALG_INLINE Totals add(const Totals& totals, const cell_row<T>& row, index_t i,
                            const merge_sizes& sizes) {
    if constexpr (is_paired<Kind>) {
      return merge_totals<Kind>(totals, start(row, i), sizes);
    } else {
      const auto added = [&](const auto& total, const numbers& value, const numbers& count)
                             GRIDALG_KERNEL { return Kind::add(total, value, count, sizes); };
      return simd::each(added, totals, values(row.values, i), counts(row, i));
    }
  }

  [[nodiscard]] GRIDALG_INLINE double largest() const {
    return std::is_same_v<T, double> ? simd::largest_lane(simd::reduce(largest_, larger)) : 0;
  }

 private:
  static constexpr auto larger = [](const numbers& most, const numbers& value) GRIDALG_KERNEL {
    return simd::larger(most, simd::magnitude(value));
  };

  GRIDALG_INLINE batch values(const T* row, index_t i) {
    read_ahead_of<step>(row + i);
    batch loaded = simd::load_as<double>(simd::batch_shape<step, Bytes>(), row + i);
    if constexpr (std::is_same_v<T, double>) largest_ = simd::each(larger, largest_, loaded);
    return loaded;
  }

  GRIDALG_INLINE static batch counts(const cell_row<T>& row, index_t i) {
    if constexpr (Kind::stores_count) {
      const auto present = [&](const numbers& absent) GRIDALG_KERNEL {
        return simd::broadcast<lanes>(row.count) - absent;
      };
      return simd::each(present,
                        simd::load_as<double>(simd::batch_shape<step, Bytes>(), row.absent + i));
    } else {
      return {};
    }
  }

  batch largest_{};
};

/// Reads `count` cells of each row, which are at least shortest_row. The last of them overlap those
/// before, but have lanes of their own in partial totals. So every cell passes through the same
/// instructions, and a compiler cannot round a few differently.
///
/// Returns the largest magnitude among cells of double.
template <class Kind, class T>
double add_rows(const row_addition<T>& job, index_t count, index_t stride) {
  merge_sizes sizes[most_direct_rows];
  for (int k = 0; k < job.cell_rows; ++k) sizes[k] = Kind::sizes(job.from.rows + k, 1, 1);
  const merge_sizes join = Kind::sizes(job.other.rows, job.from.rows + job.cell_rows, 1);
  return simd::dispatch([&job, &join, &sizes, count, stride]<int Bytes>() GRIDALG_KERNEL {
    constexpr int step = step_of<Kind, Bytes>;
    constexpr simd::batch_shape<step, Bytes> shape;
    const auto [kept, from, cells, cell_rows, columns, other] = job;
    const bool fresh = from.totals == nullptr;
    const index_t whole = count / shortest_row * shortest_row;
    const index_t overlap = floor_mod(-count, shortest_row);
    cell_adder<Kind, T, Bytes> adder;
    for (index_t lane = 0; lane < count + overlap; lane += step) {
      const index_t i = lane < whole ? lane : lane - overlap;
      auto total =
          fresh ? adder.start(cells[0], i) : load_totals<Kind>(shape, from.totals + lane, stride);
      for (int k = fresh ? 1 : 0; k < cell_rows; ++k)
        total = adder.add(total, cells[k], i, sizes[k]);
      if (other.totals != nullptr) {
        if (columns != nullptr) store_totals<Kind, step>(kept + lane, stride, total);
        total =
            merge_totals<Kind>(load_totals<Kind>(shape, other.totals + lane, stride), total, join);
      }
      store_totals<Kind, step>(columns == nullptr ? kept + lane : columns + i, stride, total);
    }
    return adder.largest();
  });
}

}  // namespace gridalg::detail::windows
