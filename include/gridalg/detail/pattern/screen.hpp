// Checks a run of the caller's costs or weights.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/grid/fill_run.hpp>
#include <gridalg/detail/simd/scan.hpp>
#include <stdexcept>
#include <type_traits>

namespace gridalg::detail::patterns {

/// The greatest bit pattern. A negative number or a NaN is above all that are valid.
template <class Cost>
std::uint64_t greatest_bits(const Cost* values, index_t count) {
  return simd::dispatch([=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int lanes = simd::lanes<Cost, Bytes>;
    simd::vec<std::uint64_t, lanes> greatest;
    index_t i = 0;
    for (; i + lanes <= count; i += lanes) {
      greatest =
          simd::larger(greatest, simd::reinterpret<std::uint64_t>(simd::load<lanes>(values + i)));
    }
    std::uint64_t found = simd::largest_lane(greatest);
    for (; i < count; ++i) found = (std::max)(found, std::bit_cast<std::uint64_t>(values[i]));
    return found;
  });
}

/// Copies a run with 0 for each ignored cell, and refuses a negative value or a NaN among the rest.
/// Returns whether all are so small that products need no care.
template <class Cost>
bool screen(const Cost* from, const bool* ignored, cell first, index_t count, Cost* to,
            const char* what, bool from_unsigned) {
  if (ignored != nullptr) {
    const auto* skip = reinterpret_cast<const std::uint8_t*>(ignored);
    fill_run(to, count, [=](index_t i) {
      const Cost value = from[i];
      return skip[i] != 0 ? Cost{} : value;
    });
  } else if (from != to) {
    std::copy_n(from, count, to);
  }
  constexpr Cost modest = std::is_integral_v<Cost> ? Cost{1 << 30} : highest<Cost>;
  if (greatest_bits(to, count) <= std::bit_cast<std::uint64_t>(modest)) return true;
  for (index_t i = 0; i < count && !from_unsigned; ++i) {
    if (to[i] >= 0) continue;
    fail<std::invalid_argument>("the ", what, " of cell ", cell{first.row, first.col + i}, " is ",
                                to[i], ", but must be a number from 0 up");
  }
  return false;
}

}  // namespace gridalg::detail::patterns
