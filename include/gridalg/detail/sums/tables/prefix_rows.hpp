// The two row kernels that build a summed-area table.
#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstdint>
#include <gridalg/detail/grid/lane_moves.hpp>
#include <gridalg/detail/simd/convert.hpp>
#include <gridalg/detail/simd/scan.hpp>
#include <gridalg/detail/simd/stream.hpp>
#include <gridalg/detail/sums/tables/pair_of.hpp>
#include <type_traits>

namespace gridalg::detail::tables {

/// A row is a pointer to its cells, or an object that computes them, with [c] and perhaps
/// lanes<N>(c).
template <class Entry, class Row>
concept sums_in_lanes = std::unsigned_integral<word_of<Entry>> &&
                        (std::integral<std::remove_pointer_t<Row>> ||
                         requires(const Row& cells) { cells.template lanes<1>(0); });

/// Runs a kernel through simd::dispatch if its sums fit lanes, and else once with a width of 0.
template <class Entry, class Row, int Widest = simd::widest, class Kernel>
void dispatch_sums(const Kernel& kernel) {
  if constexpr (sums_in_lanes<Entry, Row>) {
    simd::dispatch<Widest>(kernel);
  } else {
    kernel.template operator()<0>();
  }
}

/// N entries in one vector.
template <class Entry, int N>
using entry_vec = simd::vec<word_of<Entry>, N * entry_lanes<Entry>::count>;

template <class Entry>
GRIDALG_INLINE word_of<Entry>* words_at(Entry* entries) {
  return reinterpret_cast<word_of<Entry>*>(entries);
}

template <int N, class Entry>
GRIDALG_INLINE entry_vec<Entry, N> load_entries(const Entry* entries) {
  return simd::load<N * entry_lanes<Entry>::count>(
      reinterpret_cast<const word_of<Entry>*>(entries));
}

template <class Entry, int N, class Row>
GRIDALG_INLINE entry_vec<Entry, N> lanes_at(const Row& cells, index_t c) {
  if constexpr (std::is_pointer_v<Row>) {
    read_ahead(cells + c);
    return simd::load_as<Entry, N>(cells + c);
  } else {
    return cells.template lanes<N>(c);
  }
}

/// sums[c] += cells[c]
template <class Entry, class Row>
void add_row(const Row& cells, index_t count, Entry* sums) {
  dispatch_sums<Entry, Row, simd::avx2>([=]<int Bytes>() GRIDALG_KERNEL {
    index_t c = 0;
    if constexpr (Bytes > 0) {
      constexpr int lanes = simd::lanes<Entry, Bytes>;
      for (; c + lanes <= count; c += lanes) {
        simd::store(words_at(sums + c),
                    load_entries<lanes>(sums + c) + lanes_at<Entry, lanes>(cells, c));
      }
    }
    for (; c < count; ++c) sums[c] = static_cast<Entry>(sums[c] + static_cast<Entry>(cells[c]));
  });
}

/// For shuffle(a, b): the lanes of one half of each, in turn.
template <int N, int Half>
constexpr int zipped(int lane) {
  return Half * N / 2 + lane / 2 + lane % 2 * N;
}

/// Running sums of bytes that lie four to a lane. A scan across lanes is the dear step, so it is
/// taken once on each lane's total, and the sums within a lane are worked back from that.
template <int N, class Byte>
struct packed_bytes {
  using words = simd::vec<std::uint32_t, N>;

  const Byte* cells;

  [[nodiscard]] GRIDALG_INLINE words nth(int byte) const {
    words fours = simd::reinterpret<std::uint32_t>(simd::load<4 * N>(cells));
    return (fours >> 8 * byte) & simd::broadcast<N>(std::uint32_t{0xff});
  }

  [[nodiscard]] GRIDALG_INLINE words scan() const {
    return simd::scan((nth(0) + nth(1)) + (nth(2) + nth(3))).prefixes;
  }

  /// Calls put(offset, sums) four times, given the sums up to each lane's last byte.
  template <class Put>
  GRIDALG_INLINE void unpack(const words& to_fourth, index_t offset, const Put& put) const {
    words to_third = to_fourth - nth(3);
    words to_second = to_third - nth(2);
    words to_first = to_second - nth(1);
    words evens = simd::shuffle<zipped<N, 0>>(to_first, to_third);
    words odds = simd::shuffle<zipped<N, 0>>(to_second, to_fourth);
    put(offset, simd::shuffle<zipped<N, 0>>(evens, odds));
    put(offset + N, simd::shuffle<zipped<N, 1>>(evens, odds));
    evens = simd::shuffle<zipped<N, 1>>(to_first, to_third);
    odds = simd::shuffle<zipped<N, 1>>(to_second, to_fourth);
    put(offset + 2 * N, simd::shuffle<zipped<N, 0>>(evens, odds));
    put(offset + 3 * N, simd::shuffle<zipped<N, 1>>(evens, odds));
  }
};

/// Calls put(offset, running sums) for each whole vector of a row, and returns the last sum.
template <class Entry, int Bytes, class Row, class Put>
GRIDALG_INLINE Entry scan_vectors(const Row& cells, index_t count, const Put& put) {
  using T = std::remove_cvref_t<decltype(cells[0])>;
  constexpr int lanes = simd::lanes<Entry, Bytes>;
  constexpr int words = entry_lanes<Entry>::count;
  using sums = entry_vec<Entry, lanes>;
  sums before;
  index_t c = 0;
  if constexpr (std::is_unsigned_v<T> && sizeof(T) == 1 && std::same_as<Entry, std::uint32_t> &&
                std::endian::native == std::endian::little) {
    using packed = packed_bytes<lanes, T>;
    const auto unpack = [&](const sums& within) GRIDALG_KERNEL {
      read_ahead(cells + c);
      packed{cells + c}.unpack(before + within, c, put);
      before = before + simd::broadcast_last(within);
      c += Bytes;
    };
    // A scan is one long chain of steps, and a batch of them overlaps better on its own.
    constexpr index_t batch = 8 * Bytes;
    while (c + batch <= count) {
      alignas(Bytes) Entry scans[batch / 4];
      for (index_t i = 0; i < batch; i += Bytes) {
        simd::store(scans + i / 4, packed{cells + c + i}.scan());
      }
      for (index_t i = 0; i < batch; i += Bytes) unpack(simd::load<lanes>(scans + i / 4));
    }
    while (c + Bytes <= count) unpack(packed{cells + c}.scan());
  }
  for (; c + lanes <= count; c += lanes) {
    const auto [within, total] = simd::scan<words>(lanes_at<Entry, lanes>(cells, c));
    put(c, before + within);
    before = before + total;
  }
  if constexpr (words == 1) {
    return before[0];
  } else {
    return {before[0], before[1]};
  }
}

/// Shorter rows may be those of a tiny table, past which lies no memory, and that is slow to learn.
inline constexpr index_t least_read_ahead = 256;

/// below[c] = above[c] + cells[0] + ... + cells[c], within dispatch_sums. The two may be one row.
/// If `streamed` is not null it gets a copy that goes round the cache, and starts on a cache line.
template <int Bytes, class Entry, class Row>
GRIDALG_INLINE void add_running_sums(Row cells, index_t count, const Entry* above, Entry* below,
                                     Entry* streamed = nullptr) {
  index_t done = 0;
  Entry running{};
  if constexpr (Bytes > 0) {
    constexpr int lanes = simd::lanes<Entry, Bytes>;
    const auto put = [=](index_t c, const entry_vec<Entry, lanes>& sums) GRIDALG_KERNEL {
      auto entries = load_entries<lanes>(above + c) + sums;
      simd::store(words_at(below + c), entries);
      if (streamed != nullptr) simd::stream(words_at(streamed + c), entries);
    };
    running = tables::scan_vectors<Entry, Bytes>(cells, count, put);
    done = count & -lanes;
  }
  for (index_t c = done; c < count; ++c) {
    if (Bytes == 0 && count >= least_read_ahead) read_ahead(below + c);
    running = static_cast<Entry>(running + static_cast<Entry>(cells[c]));
    below[c] = static_cast<Entry>(above[c] + running);
  }
  if (streamed != nullptr) std::copy(below + done, below + count, streamed + done);
}

}  // namespace gridalg::detail::tables
