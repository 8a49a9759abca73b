// Finds which bits the floats of a grid use: from the top of the largest to the last of any.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/detail/numeric/float_digits.hpp>
#include <gridalg/detail/simd/convert.hpp>
#include <gridalg/detail/simd/scan.hpp>
#include <gridalg/detail/threads.hpp>
#include <limits>

namespace gridalg::detail::tables {

/// The bits that are in use among the finite ones of some numbers.
struct bit_range {
  double largest = 0;
  double finest = highest<double>;  ///< its leading bit divides every number
  bool all_finite = true;

  void include(const bit_range& other) {
    largest = (std::max)(largest, other.largest);
    finest = (std::min)(finest, other.finest);
    all_finite = all_finite && other.all_finite;
  }

  /// The set bits lie in [bottom, top), which is empty for zeros.
  [[nodiscard]] int top() const { return largest == 0 ? 0 : binary_float(largest).top; }
  [[nodiscard]] int bottom() const { return largest == 0 ? 0 : binary_float(finest).top - 1; }
};

/// Gathers a bit_range, N numbers at a time. What must not count is turned into NaN, which `larger`
/// and `smaller` pass over.
template <class Real, int N>
class bit_survey {
 public:
  using reals = simd::vec<Real, N>;

  GRIDALG_INLINE bit_survey() : below_finest_(simd::broadcast<N>(highest<Real>)) {}

  GRIDALG_INLINE void include(const reals& numbers) {
    const words one = simd::broadcast<N>(word{1});
    const words bits = as_words(numbers) & simd::broadcast<N>(highest<word> >> 1);
    const reals magnitude = as_reals(bits);
    const reals zero_or_nan = magnitude * reals();
    // Clearing the last set bit takes off its worth; or, from a power of two, at least half.
    const reals finite = magnitude + zero_or_nan;
    const reals last_bit = finite - as_reals(bits & (bits - one));
    // A program that is linked with -ffast-math flushes a subnormal last bit to zero.
    const words is_not_zero = (words() - bits) >> (std::numeric_limits<word>::digits - 1);
    largest_ = simd::larger(largest_, finite);
    below_finest_ =
        simd::smaller(below_finest_, as_reals((as_words(last_bit) | is_not_zero) - one));
    not_finite_ = not_finite_ | as_words(zero_or_nan);
  }

  [[nodiscard]] GRIDALG_INLINE bit_range range() const {
    const auto either = [](const words& a, const words& b) GRIDALG_KERNEL { return a | b; };
    const auto finest =
        static_cast<word>(std::bit_cast<word>(simd::smallest_lane(below_finest_)) + 1);
    constexpr double least = std::numeric_limits<Real>::denorm_min();
    return {simd::largest_lane(largest_), (std::max<double>)(least, std::bit_cast<Real>(finest)),
            simd::fold(not_finite_, either) == 0};
  }

 private:
  using word = simd::unsigned_of_size<sizeof(Real)>;
  using words = simd::vec<word, N>;

  GRIDALG_INLINE static words as_words(const reals& v) { return simd::reinterpret<word>(v); }
  GRIDALG_INLINE static reals as_reals(const words& v) { return simd::reinterpret<Real>(v); }

  reals largest_;
  reals below_finest_;  // the number just before it, since that before 0 is NaN
  words not_finite_;
};

/// The range of part(vector of cells as Real), over a run of cells.
template <class Real, int Widest = simd::widest, class Float, class Part>
bit_range survey_run(const Float* run, index_t count, const Part& part) {
  return simd::dispatch<Widest>([=]<int Bytes>() GRIDALG_KERNEL {
    constexpr int lanes = simd::lanes<Real, Bytes>;
    bit_survey<Real, lanes> survey;
    if (count < lanes) {
      for (index_t c = 0; c < count; ++c)
        survey.include(part(simd::broadcast<lanes, Real>(run[c])));
      return survey.range();
    }
    // Seeing a cell twice does no harm, so the last vector may overlap the one before.
    for (index_t c = 0; c < count - lanes; c += lanes) {
      read_ahead(run + c);
      survey.include(part(simd::load_as<Real, lanes>(run + c)));
    }
    survey.include(part(simd::load_as<Real, lanes>(run + count - lanes)));
    return survey.range();
  });
}

/// The same over a grid that is not empty.
template <class Real, int Widest = simd::widest, class Float, class Part>
bit_range survey_bits(const row_source<Float>& cells, int threads, const Part& part) {
  const auto survey_run = [part](const Float* run, index_t count) {
    return tables::survey_run<Real, Widest>(run, count, part);
  };
  const shape size = cells.size();
  const auto survey_band = [&](band rows) {
    const auto& layout = cells.layout();
    if (cells.contiguous() && layout.first != nullptr &&
        layout.row_step == size.cols * bytes_of<Float>) {
      return survey_run(layout.first + rows.begin * size.cols, (rows.end - rows.begin) * size.cols);
    }
    bit_range range;
    row_reader<Float> read(cells);
    for (index_t r = rows.begin; r < rows.end; ++r) range.include(survey_run(read(r), size.cols));
    return range;
  };
  if (threads == 1) return survey_band({0, 0, size.rows});
  buffer<bit_range> ranges(band_count(threads, size.rows, size.cols));
  for_each_band(ranges.size(), size.rows,
                [&](band rows) { ranges[rows.index] = survey_band(rows); });
  for (index_t i = 1; i < ranges.size(); ++i) ranges[0].include(ranges[i]);
  return ranges[0];
}

inline constexpr auto whole_cells = [](const auto& cells) GRIDALG_KERNEL { return cells; };

template <class Float>
bit_range bits_in_use(const row_source<Float>& cells, int threads) {
  return tables::survey_bits<Float>(cells, threads, whole_cells);
}

}  // namespace gridalg::detail::tables
