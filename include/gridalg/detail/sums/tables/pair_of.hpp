// Two numbers that are summed side by side, so that one cache line holds a table's entry for both.
#pragma once

#include <gridalg/detail/simd/vec.hpp>

namespace gridalg::detail::tables {

/// Word is unsigned, and each half wraps on its own.
template <class Word>
struct pair_of {
  Word words[2];

  GRIDALG_INLINE friend pair_of operator+(const pair_of& a, const pair_of& b) {
    return from(a.lanes() + b.lanes());
  }
  GRIDALG_INLINE friend pair_of operator-(const pair_of& a, const pair_of& b) {
    return from(a.lanes() - b.lanes());
  }

  [[nodiscard]] GRIDALG_INLINE simd::vec<Word, 2> lanes() const { return simd::load<2>(words); }

  GRIDALG_INLINE static pair_of from(const simd::vec<Word, 2>& lanes) {
    pair_of made;
    simd::store(made.words, lanes);
    return made;
  }
};

/// An entry as lanes of a vector: their type, and how many it takes.
template <class Entry>
struct entry_lanes {
  using word = Entry;
  static constexpr int count = 1;
};

template <class Word>
struct entry_lanes<pair_of<Word>> {
  using word = Word;
  static constexpr int count = 2;
};

template <class Entry>
using word_of = typename entry_lanes<Entry>::word;

}  // namespace gridalg::detail::tables
