// Each window call beside its OpenCV twin, on one thread and with OpenCV's default border.
#include <benchmark/benchmark.h>
#include <cmath>
#include <cstdint>
#include <gridalg/sums.hpp>
#include <opencv2/imgproc.hpp>
#include <string>
#include "support/race.hpp"
#include "support/random.hpp"

namespace {

using namespace gridalg;

constexpr shape full_hd{1080, 1920};

template <class T>
cv::Mat_<T> as_mat(grid<T>& cells) {
  return {static_cast<int>(cells.rows()), static_cast<int>(cells.cols()), cells.data()};
}

/// One image and window in both libraries' terms, and an output for each.
template <class T, class Out>
struct contest {
  static constexpr int depth = cv::DataType<Out>::depth;
  grid<T> image = support::random_source(1).grid<T>(full_hd, 0, 255);
  cv::Mat mat = as_mat(image);
  shape window;
  cv::Size size;
  window_options<T> options{.border = border::reflect_101};
  grid<Out> ours{full_hd};
  cv::Mat theirs;

  explicit contest(int side) : window{side, side}, size(side, side) { cv::setNumThreads(1); }

  /// OpenCV's own rounding is the looser of the two.
  void check(benchmark::State& state, double tolerance) {
    static_cast<void>(
        support::agree(state, cv::norm(as_mat(ours), theirs, cv::NORM_INF) <= tolerance));
  }
};

template <class T, class Out>
void sums(benchmark::State& state, int side, double target) {
  contest<T, Out> c(side);
  support::race(
      state, [&] { window_sums_into(c.ours, c.image, c.window, c.options); },
      [&] { cv::boxFilter(c.mat, c.theirs, c.depth, c.size, {-1, -1}, false); }, target);
  c.check(state, std::is_integral_v<Out> ? 0 : 1e-4 * side * side);
}

template <class T, class Out>
void means(benchmark::State& state, int side, double target) {
  contest<T, Out> c(side);
  support::race(
      state, [&] { window_means_into(c.ours, c.image, c.window, c.options); },
      [&] { cv::boxFilter(c.mat, c.theirs, c.depth, c.size); }, target);
  c.check(state, std::is_integral_v<Out> ? 1 : 1e-4);
}

template <class T, class Out>
void variances(benchmark::State& state, int side, double target) {
  contest<T, Out> c(side);
  // OpenCV's sums of squared bytes wrap at 32 bits, so a large window gets a darker image.
  if (sizeof(T) == 1 && side > 181) c.mat /= 4;
  cv::Mat mean;
  const auto peer = [&] {
    cv::boxFilter(c.mat, mean, c.depth, c.size);
    cv::sqrBoxFilter(c.mat, c.theirs, c.depth, c.size);
    cv::multiply(mean, mean, mean);
    cv::subtract(c.theirs, mean, c.theirs);
  };
  support::race(
      state, [&] { window_variances_into(c.ours, c.image, c.window, c.options); }, peer, target);
  c.check(state, 0.1);
}

template <class T, class Out>
void greatest(benchmark::State& state, int side, double target) {
  contest<T, Out> c(side);
  double our_sum = 0;
  double their_sum = 0;
  cv::Point where;
  const auto peer = [&] {
    cv::boxFilter(c.mat, c.theirs, c.depth, c.size, {-1, -1}, false);
    cv::minMaxLoc(c.theirs, nullptr, &their_sum, nullptr, &where);
  };
  support::race(
      state, [&] { our_sum = static_cast<double>(max_window(c.image, c.window, c.options).sum); },
      peer, target);
  static_cast<void>(support::agree(state, std::abs(our_sum / their_sum - 1) < 1e-7));
}

/// A row for each window size. At 15x15 the target is `headline`, and elsewhere to be no slower.
void add(const std::string& call, const std::string& peer,
         void (*run)(benchmark::State&, int, double), double headline = 1) {
  for (const int side : {3, 15, 101, 501}) {
    const std::string name = detail::concat(call, " 1080p ", shape{side, side}, " vs ", peer);
    benchmark::RegisterBenchmark(name.c_str(), run, side, side == 15 ? headline : 1)
        ->Apply(support::as_race);
  }
}

[[maybe_unused]] const bool registered = [] {
  using std::int16_t, std::int32_t, std::uint16_t, std::uint8_t;
  add("window_sums_into/uint8 to int32", "boxFilter", sums<uint8_t, int32_t>, 3);
  add("window_sums_into/int16 to int32", "boxFilter", sums<int16_t, int32_t>);
  add("window_sums_into/int32", "boxFilter", sums<int32_t, int32_t>);
  add("window_sums_into/float", "boxFilter", sums<float, float>, 2);
  add("window_sums_into/double", "boxFilter", sums<double, double>);
  add("window_means_into/uint8", "blur", means<uint8_t, uint8_t>);
  add("window_means_into/uint8 to float", "boxFilter", means<uint8_t, float>);
  add("window_means_into/uint16", "blur", means<uint16_t, uint16_t>);
  add("window_means_into/float", "blur", means<float, float>);
  const std::string both = "boxFilter+sqrBoxFilter";
  add("window_variances_into/uint8 to double", both, variances<uint8_t, double>, 2);
  add("window_variances_into/uint8 to float", both, variances<uint8_t, float>, 2);
  add("window_variances_into/uint16 to double", both, variances<uint16_t, double>);
  add("window_variances_into/float", both, variances<float, float>);
  add("window_variances_into/double", both, variances<double, double>);
  add("max_window/uint8", "boxFilter+minMaxLoc", greatest<uint8_t, int32_t>, 5);
  add("max_window/float", "boxFilter+minMaxLoc", greatest<float, float>);
  return true;
}();

}  // namespace
