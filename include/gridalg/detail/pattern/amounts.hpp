// The caller's weights and costs: how they are handed over, and the check on a run of them.
#pragma once

#include <cstdint>
#include <gridalg/detail/grid/as_cost.hpp>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/pattern/internals.hpp>
#include <gridalg/detail/pattern/strips.hpp>
#include <gridalg/detail/simd/convert.hpp>
#include <gridalg/detail/simd/scan.hpp>
#include <optional>
#include <stdexcept>
#include <type_traits>

namespace gridalg::detail::patterns {

/// Copies a run with 0 for each ignored cell. Returns the bits that are set in any of the others;
/// the highest if one is negative or not finite. A narrower To keeps the low bits.
template <class From, class To>
GRIDALG_SHARED std::uint64_t copy_unless_ignored(const From* from, const bool* ignored,
                                                 index_t count, To* to) {
  using number = std::conditional_t<std::is_floating_point_v<From>, double, From>;
  using word = simd::unsigned_of_size<sizeof(number)>;
  using result = simd::unsigned_of_size<sizeof(To)>;
  const word bits = simd::dispatch<simd::avx2>([=]<int Bytes>() GRIDALG_KERNEL {
    const auto copy = [&]<int N>(index_t i, simd::vec<word, N>& seen,
                                 const bool* skip) GRIDALG_KERNEL {
      auto next = simd::reinterpret<word>(simd::load_as<number, N>(from + i));
      if (skip != nullptr) {
        next = next & (simd::convert<word>(simd::load<N>(skip + i)) - simd::broadcast<N>(word{1}));
      }
      seen = seen | next;
      if constexpr (std::is_floating_point_v<From>) {  // only the greatest exponent carries
        seen = seen | (next + simd::broadcast<N>(word{1} << 52));
      }
      simd::store(to + i, simd::reinterpret<To>(simd::convert<result>(next)));
    };
    constexpr int lanes = simd::lanes<std::conditional_t<(sizeof(To) > 4), To, From>, Bytes>;
    simd::vec<word, lanes> many;
    simd::vec<word, 1> rest;
    index_t i = 0;
    for (; ignored == nullptr && i + 2 * lanes <= count; i += 2 * lanes) {
      read_ahead(from + i);
      copy(i, many, nullptr);
      copy(i + lanes, many, nullptr);
    }
    for (; i + lanes <= count; i += lanes) copy(i, many, ignored);
    for (; i < count; ++i) copy(i, rest, ignored);
    return rest[0] |
           simd::fold(many, [](const auto& a, const auto& b) GRIDALG_KERNEL { return a | b; });
  });
  return static_cast<std::uint64_t>(static_cast<std::make_signed_t<word>>(bits));
}

/// The same for a strip, and refuses a negative number or a NaN, unless the caller's type is
/// unsigned and so only seems negative.
template <class From, class To>
std::uint64_t screen(const From* from, const bool* ignored, const rect& strip, To* to,
                     const char* what, bool from_unsigned) {
  const index_t count = strip.rows * strip.cols;
  const std::uint64_t bits = copy_unless_ignored(from, ignored, count, to);
  for (index_t i = 0; bits >> 63 != 0 && !from_unsigned && i < count; ++i) {
    if (from[i] >= 0 || (ignored != nullptr && ignored[i])) continue;
    fail<std::invalid_argument>("the ", what, " of cell ",
                                cell{strip.row + i / strip.cols, strip.col + i % strip.cols},
                                " is ", from[i], ", but must be a number from 0 up");
  }
  return bits;
}

/// The rows of .weights, in one of two types or in neither.
template <class Cost>
struct weight_source {
  const row_source<small_amount<Cost>>* compact = nullptr;
  const row_source<Cost>* full = nullptr;
  bool from_unsigned = false;

  /// Throws unless it has this size.
  template <class OptionalGrid>
  weight_source(const OptionalGrid& weights, shape size)
      : compact(pattern_internals::small_rows(weights, size, ".weights")),
        full(pattern_internals::rows(weights, size, ".weights")),
        from_unsigned(pattern_internals::from_unsigned(weights)) {}

  /// The small ones, if they are whole numbers.
  [[nodiscard]] const row_source<std::int32_t>* small_and_whole() const {
    if constexpr (std::is_integral_v<Cost>) return compact;
    return nullptr;
  }

  [[nodiscard]] bool given() const { return compact != nullptr || full != nullptr; }
};

/// Reads the weights of an area, a strip at a time.
template <class Cost>
class weight_reader {
 public:
  GRIDALG_SHARED weight_reader(const weight_source<Cost>& weights, const rect& area, index_t strip)
      : from_unsigned_(weights.from_unsigned) {
    if (weights.compact != nullptr) small_.emplace(*weights.compact, area, strip);
    if (weights.full != nullptr) full_.emplace(*weights.full, area, strip);
  }

  /// As screen.
  template <class To>
  std::uint64_t operator()(const rect& strip, const bool* ignored, To* to) {
    const auto from = [&](auto& read) {
      return screen(read(strip.row, strip.rows), ignored, strip, to, "weight", from_unsigned_);
    };
    return small_ ? from(*small_) : from(*full_);
  }

 private:
  std::optional<strip_reader<small_amount<Cost>>> small_;
  std::optional<strip_reader<Cost>> full_;
  bool from_unsigned_;
};

}  // namespace gridalg::detail::patterns
