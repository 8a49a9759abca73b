// Whether the cells that a plan reads are small. Wide integer types mostly hold small numbers, and
// a look at them costs far less than summing them in 128 bits.
#pragma once

#include <bit>
#include <cstdint>
#include <gridalg/detail/grid/lane_moves.hpp>
#include <gridalg/detail/simd/scan.hpp>
#include <gridalg/detail/sums/windows/borders.hpp>
#include <type_traits>

namespace gridalg::detail::windows {

/// The bits that are set in some cell once `offset` is added.
template <class T, class Bits>
Bits bits_in_row(const T* cells, index_t count, Bits offset) {
  return simd::dispatch<simd::avx2>([=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int lanes = simd::lanes<Bits, Bytes>;
    auto offsets = simd::broadcast<lanes>(offset);
    simd::vec<Bits, lanes> seen;
    index_t i = 0;
    for (; i + lanes <= count; i += lanes) {
      read_ahead(cells + i);
      seen = seen | (simd::reinterpret<Bits>(simd::load<lanes>(cells + i)) + offsets);
    }
    Bits all = simd::fold(seen, [](const auto& a, const auto& b) GRIDALG_KERNEL { return a | b; });
    for (; i < count; ++i) all |= static_cast<Bits>(cells[i]) + offset;
    return all;
  });
}

/// True only if no cell's magnitude passes `bound`, and certainly if none reaches half of it.
/// The bound must fit T. The plan must have no repeated runs, and an output that is not empty.
template <class T>
bool cells_within(const row_source<T>& cells, const window_plan& plan, std::int64_t bound) {
  using Bits = std::make_unsigned_t<T>;
  if (bound < 1) return false;
  const auto power = static_cast<Bits>(std::bit_floor(static_cast<std::uint64_t>(bound)));
  const Bits offset = std::is_signed_v<T> ? power : 0;
  const column_slots row_slots(plan.cols, plan.channels);
  bordered_reader<T> read(cells, plan.rows, row_slots);
  const index_t end = plan.rows.start(plan.rows.count - 1) + plan.rows.width;
  for (index_t position = plan.rows.start(0); position < end; ++position) {
    const T* const row = read(position);
    if (row != nullptr && bits_in_row(row, row_slots.read_count(), offset) >= offset + power)
      return false;
  }
  return true;
}

}  // namespace gridalg::detail::windows
