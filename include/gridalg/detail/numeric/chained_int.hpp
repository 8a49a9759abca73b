// A wide_int of two to five words for inner loops, which adds by the processor's carry flag. From
// C++, and from its own built-ins too, GCC makes two to three times as many instructions.
#pragma once

#include <cstddef>
#include <gridalg/detail/numeric/wide_int.hpp>

namespace gridalg::detail::inline numeric {

#define GRIDALG_STEP(name, sum, term) name " {" term ", " sum "|" sum ", " term "}\n\t"
#ifdef __clang__
#define GRIDALG_TERM "re"  // given the choice, Clang would take memory
#else
#define GRIDALG_TERM "rme"
#endif
#define GRIDALG_CHAIN(first, next)                                                          \
  if constexpr (Words == 2) {                                                               \
    asm(GRIDALG_STEP(first, "%0", "%2") GRIDALG_STEP(next, "%1", "%3")                      \
        : "+&r"(a[0]), "+&r"(a[1])                                                          \
        : GRIDALG_TERM(b[0]), GRIDALG_TERM(b[1]));                                          \
  } else if constexpr (Words == 3) {                                                        \
    asm(GRIDALG_STEP(first, "%0", "%3") GRIDALG_STEP(next, "%1", "%4")                      \
            GRIDALG_STEP(next, "%2", "%5")                                                  \
        : "+&r"(a[0]), "+&r"(a[1]), "+&r"(a[2])                                             \
        : GRIDALG_TERM(b[0]), GRIDALG_TERM(b[1]), GRIDALG_TERM(b[2]));                      \
  } else if constexpr (Words == 4) {                                                        \
    asm(GRIDALG_STEP(first, "%0", "%4") GRIDALG_STEP(next, "%1", "%5")                      \
            GRIDALG_STEP(next, "%2", "%6") GRIDALG_STEP(next, "%3", "%7")                   \
        : "+&r"(a[0]), "+&r"(a[1]), "+&r"(a[2]), "+&r"(a[3])                                \
        : GRIDALG_TERM(b[0]), GRIDALG_TERM(b[1]), GRIDALG_TERM(b[2]), GRIDALG_TERM(b[3]));  \
  } else {                                                                                  \
    asm(GRIDALG_STEP(first, "%0", "%5") GRIDALG_STEP(next, "%1", "%6") GRIDALG_STEP(        \
            next, "%2", "%7") GRIDALG_STEP(next, "%3", "%8") GRIDALG_STEP(next, "%4", "%9") \
        : "+&r"(a[0]), "+&r"(a[1]), "+&r"(a[2]), "+&r"(a[3]), "+&r"(a[4])                   \
        : GRIDALG_TERM(b[0]), GRIDALG_TERM(b[1]), GRIDALG_TERM(b[2]), GRIDALG_TERM(b[3]),   \
          GRIDALG_TERM(b[4]));                                                              \
  }

template <std::size_t Words>
struct chained_int : wide_int<Words> {
  static_assert(Words >= 2 && Words <= 5);

  chained_int() = default;
  template <class Number>
  GRIDALG_INLINE explicit chained_int(const Number& value) : wide_int<Words>(value) {}

  GRIDALG_INLINE friend chained_int operator+(chained_int sum, const chained_int& term) {
    return sum.add<false>(term);
  }

  GRIDALG_INLINE friend chained_int operator-(chained_int sum, const chained_int& term) {
    return sum.add<true>(term);
  }

 private:
  template <bool Subtract>
  GRIDALG_INLINE chained_int& add(const chained_int& term) {
#if GRIDALG_GNU && defined(__x86_64__)
    auto& a = this->words;
    const auto& b = term.words;
    if constexpr (Subtract) {
      GRIDALG_CHAIN("sub", "sbb")
    } else {
      GRIDALG_CHAIN("add", "adc")
    }
#else
    Subtract ? * this -= term : * this += term;
#endif
    return *this;
  }
};

#undef GRIDALG_CHAIN
#undef GRIDALG_TERM
#undef GRIDALG_STEP

}  // namespace gridalg::detail::inline numeric
