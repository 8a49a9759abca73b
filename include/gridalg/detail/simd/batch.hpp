// Several vectors that a kernel works on in one step, so that they share its loop and its branches.
//
// A batch is one vector, or the two halves of a longer batch. It keeps its number of lanes through
// a conversion: bytes that fill one vector become four vectors of int.
#pragma once

#include <cstddef>
#include <gridalg/detail/simd/convert.hpp>
#include <gridalg/detail/simd/instructions.hpp>
#include <type_traits>

namespace gridalg::detail::simd {

template <class Half>
struct halves {
  Half low;
  Half high;
};

template <class Half>
halves(Half, Half) -> halves<Half>;

/// function(vectors...) on the vectors of batches that have one shape.
template <class Function, class First, class... Rest>
GRIDALG_INLINE auto each(const Function& function, const First& first, const Rest&... rest) {
  if constexpr (requires { first.high; }) {
    return halves{simd::each(function, first.low, rest.low...),
                  simd::each(function, first.high, rest.high...)};
  } else {
    return function(first, rest...);
  }
}

template <class Half>
GRIDALG_INLINE halves<Half> operator+(const halves<Half>& a, const halves<Half>& b) {
  return {a.low + b.low, a.high + b.high};
}

template <class Half>
GRIDALG_INLINE halves<Half> operator-(const halves<Half>& a, const halves<Half>& b) {
  return {a.low - b.low, a.high - b.high};
}

template <class To, class Half>
GRIDALG_INLINE auto reinterpret(const halves<Half>& batch) {
  return halves{reinterpret<To>(batch.low), reinterpret<To>(batch.high)};
}

/// A batch of Count lanes, from make(i) for the N lanes that start at i.
template <int Count, int N, class Make>
GRIDALG_INLINE auto tabulate(std::ptrdiff_t i, const Make& make) {
  if constexpr (Count <= N) {
    return make(i);
  } else {
    return halves{simd::tabulate<Count / 2, N>(i, make),
                  simd::tabulate<Count / 2, N>(i + Count / 2, make)};
  }
}

/// Calls visit(i, vector) for each vector of a batch of Count lanes, the first of which is lane i.
template <int Count, class Batch, class Visit>
GRIDALG_INLINE void for_each_vector(std::ptrdiff_t i, const Batch& batch, const Visit& visit) {
  if constexpr (requires { batch.high; }) {
    simd::for_each_vector<Count / 2>(i, batch.low, visit);
    simd::for_each_vector<Count / 2>(i + Count / 2, batch.high, visit);
  } else {
    visit(i, batch);
  }
}

/// One vector, from merge(vector, vector).
template <class Batch, class Merge>
GRIDALG_INLINE auto reduce(const Batch& batch, const Merge& merge) {
  if constexpr (requires { batch.high; }) {
    return merge(simd::reduce(batch.low, merge), simd::reduce(batch.high, merge));
  } else {
    return batch;
  }
}

/// The lanes of a batch, in vectors of up to Bytes.
template <int Count, int Bytes>
struct batch_shape {
  static constexpr int count = Count;
  template <class T>
  static constexpr int lanes_of = Count < lanes<T, Bytes> ? Count : lanes<T, Bytes>;
};

/// A batch of numbers as To, raised to Power: 1 or 2.
template <class To, int Power = 1, class T, int Count, int Bytes>
GRIDALG_INLINE auto load_as(batch_shape<Count, Bytes> /*shape*/, const T* from) {
  if constexpr (!GRIDALG_GNU && !(std::is_same_v<To, T> && Power == 1)) {
    const auto all = by_lanes<To, Count>([&](int i) GRIDALG_KERNEL {
      const auto value = static_cast<promoted<To>>(static_cast<To>(from[i]));
      return Power == 1 ? value : value * value;
    });
    return simd::load_as<To>(batch_shape<Count, Bytes>(), all.all.items);
  } else if constexpr (Count > lanes<To, Bytes>) {
    constexpr batch_shape<Count / 2, Bytes> half;
    return halves{simd::load_as<To, Power>(half, from),
                  simd::load_as<To, Power>(half, from + Count / 2)};
  } else if constexpr (std::is_same_v<To, T> && Power == 1) {
    return simd::load<Count>(from);
  } else {
    return simd::load_power<Power, To, Count>(from);
  }
}

template <class T, int Count, int Bytes>
GRIDALG_INLINE auto load(batch_shape<Count, Bytes> shape, const T* from) {
  return simd::load_as<T>(shape, from);
}

template <class Batch>
struct lane_in;
template <class T, int N>
struct lane_in<vec<T, N>> : std::type_identity<T> {};
template <class Half>
struct lane_in<halves<Half>> : lane_in<Half> {};

#if GRIDALG_GNU
/// static_cast on each lane, in vectors of up to Bytes. An integer must fit a narrower To.
template <class To, int Bytes, class T, int N>
GRIDALG_INLINE auto convert_batch(const vec<T, N>& v) {
  if constexpr (std::is_same_v<To, T>) {
    return v;
  } else if constexpr (N > lanes<To, Bytes>) {
    const auto [low, high] = simd::split_for<To>(v);
    return halves{simd::convert_batch<To, Bytes>(low), simd::convert_batch<To, Bytes>(high)};
  } else if constexpr (packs<To, T> && N * sizeof(T) > baseline) {
    return simd::convert_batch<To, Bytes>(simd::pack<To>(simd::half<0>(v), simd::half<1>(v)));
  } else if constexpr (packs<To, T> && N * sizeof(T) == baseline) {
    return simd::convert_batch<To, Bytes>(simd::half<0>(simd::pack<To>(v, v)));
  } else {
    return simd::widened<To>(v);
  }
}

template <class To, class Half>
GRIDALG_INLINE auto packed_once(const halves<Half>& batch) {
  if constexpr (requires { batch.low.high; }) {
    return halves{simd::packed_once<To>(batch.low), simd::packed_once<To>(batch.high)};
  } else {
    return simd::pack<To>(batch.low, batch.high);
  }
}

/// One vector if both fit in Bytes.
template <int Bytes, class Half>
GRIDALG_INLINE auto joined(const Half& low, const Half& high) {
  if constexpr (2 * sizeof(Half) <= Bytes) {
    return simd::shuffle<lane_ahead<0>>(low, high,
                                        lane_indices<2 * sizeof(Half) / sizeof(low[0])>());
  } else {
    return halves{low, high};
  }
}

template <class To, int Bytes, class Half>
GRIDALG_INLINE auto convert_batch(const halves<Half>& batch) {
  if constexpr (packs<To, typename lane_in<Half>::type>) {
    return simd::convert_batch<To, Bytes>(simd::packed_once<To>(batch));
  } else {
    return simd::joined<Bytes>(simd::convert_batch<To, Bytes>(batch.low),
                               simd::convert_batch<To, Bytes>(batch.high));
  }
}
#else
template <class To, int Bytes, class Batch>
GRIDALG_INLINE auto convert_batch(const Batch& batch) {
  using T = typename lane_in<Batch>::type;
  constexpr int count = lanes<T, sizeof batch>;
  T all[static_cast<std::size_t>(count)];
  simd::for_each_vector<count>(
      0, batch, [&](std::ptrdiff_t i, const auto& v) GRIDALG_KERNEL { simd::store(all + i, v); });
  return simd::load_as<To>(batch_shape<count, Bytes>(), all);
}
#endif

}  // namespace gridalg::detail::simd
