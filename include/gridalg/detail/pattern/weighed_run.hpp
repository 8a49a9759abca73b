// The costs of a run of cells, as marks and amounts that a kernel combines as it goes.
#pragma once

#include <cstdint>
#include <gridalg/detail/simd/convert.hpp>
#include <gridalg/grid/geometry.hpp>

namespace gridalg::detail::patterns {

/// A cell costs its amount if its mark is 1, and nothing if that is 0. Both arrays may be read a
/// vector past their ends.
template <class Lane>
struct weighed_run {
  const std::uint8_t* marks;
  const Lane* amounts;
  std::uint64_t bound;  ///< on whole amounts, which are right if it fits a Lane

  Lane operator[](index_t i) const { return marks[i] != 0 ? amounts[i] : Lane{}; }

  template <int N>
  [[nodiscard]] GRIDALG_INLINE simd::vec<Lane, N> costs(index_t i) const {
    using word = simd::unsigned_of_size<sizeof(Lane)>;
    const auto marked = simd::vec<word, N>() - simd::load_as<word, N>(marks + i);
    return simd::reinterpret<Lane>(simd::reinterpret<word>(simd::load<N>(amounts + i)) & marked);
  }
};

template <class Lane>
GRIDALG_SHARED void write_run(weighed_run<Lane> run, index_t count, Lane* costs) {
  simd::dispatch<simd::avx2>([=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int lanes = simd::lanes<Lane, Bytes>;
    index_t i = 0;
    for (; i + lanes <= count; i += lanes) simd::store(costs + i, run.template costs<lanes>(i));
    for (; i < count; ++i) costs[i] = run[i];
  });
}

}  // namespace gridalg::detail::patterns
