// The arithmetic that a processor or a compiler flag could change: every path that sums floats, and
// the means and variances of integers. The calls on floats do not compile with -ffast-math.
#include <cmath>
#include <cstdint>
#include <vector>
#include "portability/hostile.hpp"
#include "support/random.hpp"

using namespace gridalg;

namespace {

/// Whether no integer is nearer to top / bottom, nor an even one as near.
bool is_nearest(int64_t quotient, const detail::int128& top, int64_t bottom) {
  const detail::int128 error = (detail::int128(quotient) * bottom - top) * 2;
  const detail::int128 size = error.negative() ? -error : error;
  return size < bottom || (size == bottom && quotient % 2 == 0);
}

template <class Mean, class T>
void check_integer_moments(const grid<T>& cells, shape window) {
  grid<Mean> means(window_output_shape(cells, window));
  grid<int64_t> whole_variances(shape_of(means));
  window_moments_into(means, whole_variances, cells, window);
  const auto variances = window_variances(cells, window);
  const variance_table table(cells);
  const int64_t count = window.rows * window.cols;
  bool right = true;
  for (index_t i = 0; i < means.rows() * means.cols(); ++i) {
    const rect area{i / means.cols(), i % means.cols(), window.rows, window.cols};
    detail::int128 sum{};
    detail::int128 squares{};
    for (const T value : grid(subgrid(cells, area))) {
      sum += value;
      squares += detail::int128(value) * value;
    }
    const detail::int128 scaled = squares * count - sum * sum;
    const double variance = static_cast<double>(scaled) / static_cast<double>(count * count);
    right = right && is_nearest(means.data()[i], sum, count) &&
            is_nearest(whole_variances.data()[i], scaled, count * count) &&
            abs(variances.data()[i] - variance) <= 1e-15 * variance &&
            abs(table.variance(area) - variance) <= 1e-15 * variance;
  }
  check(right, "means and variances of integers");
}

void check_integers(support::random_source& random) {
  for (index_t side = 1; side <= 14; ++side) {
    check_integer_moments<uint8_t>(random.grid<uint8_t>({20, 70}, 250, 255), {side, side});
  }
  check_integer_moments<uint8_t>(random.grid<uint8_t>({30, 70}, 0, 255), {19, 21});
  check_integer_moments<uint8_t>(random.grid<uint8_t>({400, 2}, 0, 255), {4, 2});
  check_integer_moments<uint16_t>(random.grid<uint16_t>({9, 70}, 0, 65535), {7, 9});
  check_integer_moments<uint16_t>(random.grid<uint16_t>({43, 70}, 65530, 65535), {40, 41});
  // Each mean lies within 2^-13 of a tie, which an x87 could round to one.
  grid<uint16_t> line(1, 8300);
  for (index_t i = 0; i < line.cols(); ++i) line(0, i) = i % 2 == 0 ? 60000 : 60001;
  check_integer_moments<uint16_t>(line, {1, 8193});
  constexpr int64_t late = 1'700'000'000'000'000'001;
  check_integer_moments<int64_t>(random.grid<int64_t>({9, 20}, late, late + (1 << 30)), {3, 4});

  check(prefix_sum_2d(grid<int>(7, 7, 1)).mean({0, 0, 7, 7}) == 1, "a table's mean of ones");
  check(window_sums(grid<uint8_t>{{0, 1}}, {1, 2}, {.no_data = detail::quiet_nan})(0, 0) == 1 &&
            !no_data_value<uint8_t>(detail::quiet_nan).value(),
        "NaN as the no_data of integers");
  try {
    grid<uint8_t> means(1, 70);
    window_means_into(means, grid<uint8_t>(1, 70), {1, 1}, {.min_count = 2});
    check(false, "the mean of no cells into integers");
  } catch (const overflow_error&) {  // NOLINT(bugprone-empty-catch)
  }
}

#ifndef GRIDALG_LOOSE_MATH

/// Each path's sum of a rectangle, and its variance where it has one.
template <class T>
void check_floats_in(const grid<T>& cells) {
  const shape window{3, 11};
  const variance_table table(cells);
  const dynamic_sum_2d changing(cells);
  const auto sums = window_sums(cells, window);
  const auto means = window_means(cells, window);
  const auto variances = window_variances(cells, window);
  bool right = true;
  for (index_t i = 0; i < sums.rows() * sums.cols(); ++i) {
    const rect area{i / sums.cols(), i % sums.cols(), window.rows, window.cols};
    const grid<T> own(subgrid(cells, area));
    rect_accumulator<T> added(1, 2);
    added.add({0, 0, 1, 1}, cells(0, 0));
    long double sum = 0;
    long double magnitudes = 0;
    long double offset = 0;
    for (const T value : own) {
      added.add({0, 1, 1, 1}, value);
      sum += value;
      magnitudes += abs(value);
      offset += (static_cast<long double>(value) - own(0, 0)) / 33;
    }
    long double variance = 0;
    for (const T value : own) {
      variance += pow(static_cast<long double>(value) - own(0, 0) - offset, 2) / 33;
    }
    for (const double found : {table.sum(area), table.sum_wrapped(area), changing.sum(area),
                               sums.data()[i], 33 * means.data()[i], added.totals()(0, 1)}) {
      right = right && abs(found - sum) <= 1e-14 * magnitudes;
    }
    for (const double found : {table.variance(area), variances.data()[i]}) {
      right = right && abs(found - variance) <= 1e-12 * variance;
    }
  }
  check(right, "sums and variances of floats");
}

/// One grid for each number of digits, the last of which needs a pyramid.
template <class T>
void check_floats_of(support::random_source& random) {
  for (const int spread : {0, 10, 40, 120}) {
    auto cells = random.grid<T>({7, 40}, -1, 1);
    for (T& value : cells) value = ldexp(value, random.between<int>(-spread, spread));
    check_floats_in(cells);
  }
  for (const T corner : {T{1}, static_cast<T>(1e9 + 0.3), static_cast<T>(-3.4e38)}) {
    for (auto cells : {grid<T>(7, 40, static_cast<T>(0.1)), random.grid<T>({7, 40}, 3000, 3001)}) {
      cells(0, 0) = corner;
      check_floats_in(cells);
    }
  }
}

void check_floats(support::random_source& random) {
  check_floats_of<float>(random);
  check_floats_of<double>(random);

  const grid<double> mixed{{1e9 + 0.3, 0.001, 0.002}};
  check(abs(prefix_sum_2d(mixed).sum({0, 1, 1, 2}) - 0.003) < 1e-18,
        "small cells beside a large one");
  const double costs = pattern_cost<double>(grid<int>(1, 3), pattern<int>{{1}}, {.weights = mixed})
                           .cost({0, 1, 1, 2});
  check(abs(costs - 0.003) < 1e-18, "small weights beside a large one");

  constexpr double top = detail::highest<double>;
  const grid<double> ends{{top, top, -top, detail::quiet_nan, 1, 2}};
  const variance_table table(ends);
  const auto sums = window_sums(ends, {1, 3});
  check(table.sum({0, 0, 1, 3}) == top && sums(0, 0) == top && isinf(table.sum({0, 0, 1, 2})) &&
            isinf(window_sums(ends, {1, 2})(0, 0)) && isinf(table.variance({0, 1, 1, 2})),
        "sums near the end of the range");
  check(isnan(sums(0, 1)) && isnan(table.sum({0, 3, 1, 2})) && table.sum({0, 4, 1, 2}) == 3, "NaN");
  const grid<float> gaps{{0, static_cast<float>(-9999.9), 4}};
  check(window_means(gaps, {1, 3}, {.no_data = -9999.9})(0, 0) == 2 &&
            !no_data_value<float>(1e-60).value() && !no_data_value<float>(1e60).value(),
        "the no_data of floats");
}

#endif

}  // namespace

void check_numbers() {
  support::random_source random(2);
  check_integers(random);
#ifndef GRIDALG_LOOSE_MATH
  check_floats(random);
#endif
}
