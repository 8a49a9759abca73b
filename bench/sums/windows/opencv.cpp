// Each window call beside its OpenCV twin, on one thread and with OpenCV's default border.
#include <cmath>
#include <cstdint>
#include <gridalg/sums.hpp>
#include <opencv2/imgproc.hpp>
#include <string>
#include "support/harness.hpp"
#include "support/opencv.hpp"
#include "support/random.hpp"

namespace {

using namespace gridalg;
using support::as_mat;

constexpr shape full_hd{1080, 1920};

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

  explicit contest(int side) : window{side, side}, size(side, side) {}

  /// OpenCV's own rounding is the looser of the two.
  void check(support::trial& trial, double tolerance) {
    trial.agree(cv::norm(as_mat(ours), theirs, cv::NORM_INF) <= tolerance);
  }
};

template <class T, class Out>
void sums(support::trial& trial, int side) {
  contest<T, Out> c(side);
  trial.race([&] { window_sums_into(c.ours, c.image, c.window, c.options); },
             [&] { cv::boxFilter(c.mat, c.theirs, c.depth, c.size, {-1, -1}, false); });
  c.check(trial, std::is_integral_v<Out> ? 0 : 1e-4 * side * side);
}

template <class T, class Out>
void means(support::trial& trial, int side) {
  contest<T, Out> c(side);
  trial.race([&] { window_means_into(c.ours, c.image, c.window, c.options); },
             [&] { cv::boxFilter(c.mat, c.theirs, c.depth, c.size); });
  c.check(trial, std::is_integral_v<Out> ? 1 : 1e-4);
}

template <class T, class Out>
void variances(support::trial& trial, int side) {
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
  trial.race([&] { window_variances_into(c.ours, c.image, c.window, c.options); }, peer);
  c.check(trial, 0.1);
}

template <class T, class Out>
void greatest(support::trial& trial, int side) {
  contest<T, Out> c(side);
  double our_sum = 0;
  double their_sum = 0;
  cv::Point where;
  const auto peer = [&] {
    cv::boxFilter(c.mat, c.theirs, c.depth, c.size, {-1, -1}, false);
    cv::minMaxLoc(c.theirs, nullptr, &their_sum, nullptr, &where);
  };
  trial.race([&] { our_sum = static_cast<double>(max_window(c.image, c.window, c.options).sum); },
             peer);
  trial.agree(std::abs(our_sum / their_sum - 1) < 1e-7);
}

/// A row for each window size.
void add(const std::string& call, const std::string& peer, void (*run)(support::trial&, int)) {
  for (const int side : {3, 15, 101, 501}) {
    const std::string name = detail::concat(call, " 1080p ", shape{side, side}, " vs ", peer);
    add_row(name, run, side);
  }
}

const support::rows rows([] {
  using std::int16_t, std::int32_t, std::uint16_t, std::uint8_t;
  add("window_sums_into/uint8 to int32", "boxFilter", sums<uint8_t, int32_t>);
  add("window_sums_into/int16 to int32", "boxFilter", sums<int16_t, int32_t>);
  add("window_sums_into/int32", "boxFilter", sums<int32_t, int32_t>);
  add("window_sums_into/float", "boxFilter", sums<float, float>);
  add("window_sums_into/double", "boxFilter", sums<double, double>);
  add("window_means_into/uint8", "blur", means<uint8_t, uint8_t>);
  add("window_means_into/uint8 to float", "boxFilter", means<uint8_t, float>);
  add("window_means_into/uint16", "blur", means<uint16_t, uint16_t>);
  add("window_means_into/float", "blur", means<float, float>);
  const std::string both = "boxFilter+sqrBoxFilter";
  add("window_variances_into/uint8 to double", both, variances<uint8_t, double>);
  add("window_variances_into/uint8 to float", both, variances<uint8_t, float>);
  add("window_variances_into/uint16 to double", both, variances<uint16_t, double>);
  add("window_variances_into/float", both, variances<float, float>);
  add("window_variances_into/double", both, variances<double, double>);
  add("max_window/uint8", "boxFilter+minMaxLoc", greatest<uint8_t, int32_t>);
  add("max_window/float", "boxFilter+minMaxLoc", greatest<float, float>);
});

}  // namespace
