// The kernels that add rows of floating-point cells into an accumulator for each column.
#pragma once

#include <cstdint>
#include <gridalg/detail/grid/lane_moves.hpp>
#include <gridalg/detail/simd/convert.hpp>
#include <gridalg/detail/simd/scan.hpp>
#include <gridalg/detail/sums/windows/accumulators.hpp>
#include <type_traits>

namespace gridalg::detail::windows {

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
    const T* const from = i < whole_ ? row_ + i : last_;
    read_ahead(from);
    return simd::load_as<double, N>(from);
  }

 private:
  const T* row_;
  index_t whole_;
  T last_[static_cast<std::size_t>(N)]{};
};

/// The last slot of a row's first plane has the count of its accumulators, were no cell absent.
template <class Number>
Number& full_count(Number* row, index_t stride) {
  return row[stride - 1];
}

/// to = from + cells, and unless `total` is null, total = head + to. Writes whole vectors.
/// Returns the largest magnitude among cells of double.
template <template <int> class Accumulator, class T>
double add_cells(double* to, const double* from, const cell_row<T>& cells, index_t count,
                 index_t stride, double* total = nullptr, const double* head = nullptr) {
  const double in_from = full_count(from, stride);
  const double in_head = head == nullptr ? 0 : full_count(head, stride);
  full_count(to, stride) = in_from + 1;
  return simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int lanes = simd::lanes<double, Bytes>;
    using accumulators = Accumulator<lanes>;
    const padded_loader<T, lanes> values(cells.values, count);
    const padded_loader<std::uint8_t, lanes> absent(cells.absent, count);
    auto whole = simd::broadcast<lanes>(accumulators::stores_count ? cells.count : 1.0);
    simd::vec<double, lanes> largest;
    for (index_t i = 0; i < count; i += lanes) {
      auto value = values(i);
      if constexpr (std::is_same_v<T, double>) {
        largest = simd::larger(largest, simd::larger(value, decltype(value)() - value));
      }
      auto counted = whole;
      if (accumulators::stores_count && cells.absent != nullptr) counted = whole - absent(i);
      accumulators sum =
          accumulators::load(from + i, stride, in_from) + accumulators::of(value, counted);
      sum.store(to + i, stride);
      if (total != nullptr)
        (accumulators::load(head + i, stride, in_head) + sum).store(total + i, stride);
    }
    return std::is_same_v<T, double> ? simd::largest_lane(largest) : 0;
  });
}

/// to = a + b. Writes whole vectors.
template <template <int> class Accumulator>
void merge_rows(double* to, const double* a, const double* b, index_t count, index_t stride) {
  const double in_a = full_count(a, stride);
  const double in_b = full_count(b, stride);
  full_count(to, stride) = in_a + in_b;
  simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL {
    using accumulators = Accumulator<simd::lanes<double, Bytes>>;
    for (index_t i = 0; i < count; i += simd::lanes<double, Bytes>) {
      (accumulators::load(a + i, stride, in_a) + accumulators::load(b + i, stride, in_b))
          .store(to + i, stride);
    }
  });
}

}  // namespace gridalg::detail::windows
