// The kernel that ends every row: it adds up the taps, works out the statistic, rounds it to the
// output's type and stores it, all in registers.
//
// An engine hands it a row of values that are yet to be computed. A row has
//  - `value_type`, which holds every value;
//  - `step<Bytes>`, the lanes that it likes to give at a time; and
//  - `at(shape, i)`, a batch of the values from lane i on.
// Numbers that have no lanes come as a plain array instead.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <cstring>
#include <gridalg/detail/simd/batch.hpp>
#include <gridalg/detail/simd/scan.hpp>
#include <gridalg/detail/simd/stream.hpp>
#include <gridalg/detail/sums/windows/narrow.hpp>
#include <gridalg/detail/sums/windows/totals.hpp>
#include <optional>
#include <utility>

namespace gridalg::detail::windows {

template <class Row>
concept lane_row = requires { typename Row::value_type; };

template <class Row>
decltype(auto) value_at(const Row& row, index_t i) {
  if constexpr (lane_row<Row>) {
    return static_cast<typename Row::value_type>(
        row.at(simd::batch_shape<1, simd::baseline>(), i)[0]);
  } else {
    return row[i];
  }
}

/// Calls step(i) until steps of Step cover [0, count), or one step if that is too short. All but
/// the first and the last start at `second` plus a multiple of Step, and those two may overlap
/// others.
template <int Step, class Body>
GRIDALG_INLINE void for_each_step(index_t count, index_t second, const Body& step) {
  const index_t last = (std::max)(count - Step, index_t{0});
  for (index_t i = 0, next = second;; i = (std::min)(next, last), next += Step) {
    step(i);
    if (i == last) return;
  }
}

template <class Out, class Value>
concept always_fits =
    float_cell<Out> || (std::integral<Value> && std::in_range<Out>(+lowest<Value>) &&
                        std::in_range<Out>(+highest<Value>));

/// Whether every value fits. False may also come from the lanes past a short row.
template <class Out, lane_row Row>
bool write_in_lanes(const Row& row, index_t count, Out* to, bool streaming) {
  using Value = typename Row::value_type;
  return simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int step = Row::template step<Bytes>;
    constexpr std::size_t alignment = (std::min)(std::size_t{Bytes}, step * sizeof(Out));
    const auto misalignment = [](const Out* place) {
      return reinterpret_cast<std::uintptr_t>(place) % alignment;
    };
    Out short_row[static_cast<std::size_t>(step)];
    Out* const first = count < step ? short_row : to;
    simd::vec<std::uint64_t, simd::lanes<std::uint64_t, Bytes>> misfits;
    const auto checked = [&](const auto& values) GRIDALG_KERNEL {
      const auto integers = windows::as_integers(values);
      misfits = misfits | simd::reinterpret<std::uint64_t>(windows::excess<Out>(integers));
      return integers;
    };
    const auto as_cells = [&](const auto& values) GRIDALG_KERNEL {
      if constexpr (always_fits<Out, Value>) {
        return simd::convert_batch<Out, Bytes>(values);
      } else {
        return simd::convert_batch<Out, Bytes>(simd::each(checked, values));
      }
    };
    const auto aligned = step - static_cast<index_t>(misalignment(first) / sizeof(Out));
    for_each_step<step>(count, aligned, [&](index_t i) GRIDALG_KERNEL {
      const auto cells = as_cells(row.at(simd::batch_shape<step, Bytes>(), i));
      if (streaming && misalignment(first + i) == 0) [[unlikely]] {
        simd::for_each_vector<step>(i, cells, [&](index_t at, const auto& vector) GRIDALG_KERNEL {
          simd::stream(first + at, vector);
        });
      } else {
        read_ahead_of<step>(first + i);
        simd::for_each_vector<step>(i, cells, [&](index_t at, const auto& vector) GRIDALG_KERNEL {
          simd::store(first + at, vector);
        });
      }
    });
    if (count < step) std::memcpy(to, short_row, static_cast<std::size_t>(count) * sizeof(Out));
    if constexpr (always_fits<Out, Value>) return true;
    return simd::largest_lane(misfits) == 0;
  });
}

/// A value that the output cannot hold.
struct misfit {
  index_t lane;
  double value;
};

/// Writes `count` values, or stops at the first that does not fit. With `streaming` it goes round
/// the cache. The lanes that `voids` marks need not fit, and may be left as they are.
template <class Out, class Row>
std::optional<misfit> write_row(const Row& row, index_t count, Out* to, bool streaming = false,
                                const std::uint8_t* voids = nullptr) {
  if constexpr (lane_row<Row> && number_cell<Out>) {
    using Value = typename Row::value_type;
    // An x87 rounds the sum with a double's bias twice, and so could make a tie of what is none.
    constexpr bool rounds_by_bias = sizeof(Out) < sizeof(Value) && !excess_precision;
    if constexpr (always_fits<Out, Value>) {
      windows::write_in_lanes(row, count, to, streaming);
      return {};
    } else if constexpr (std::integral<Value> || rounds_by_bias) {
      if (windows::write_in_lanes(row, count, to, streaming)) return {};
    }
  }
  for (index_t i = 0; i < count; ++i) {
    if (voids != nullptr && voids[i] != 0) continue;
    const auto& value = windows::value_at(row, i);
    if (windows::narrow_value(value, to[i])) continue;
    if constexpr (std::integral<Out> && requires { static_cast<double>(value); }) {
      return misfit{i, static_cast<double>(value)};
    }
  }
  return {};
}

/// For values that are 0 or 1.
template <class Row>
std::optional<misfit> write_row(const Row& row, index_t count, bool* to, bool streaming,
                                const std::uint8_t* /*voids*/) {
  return windows::write_row(row, count, reinterpret_cast<std::uint8_t*>(to), streaming);
}

}  // namespace gridalg::detail::windows
