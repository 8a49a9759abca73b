// Extremes, strides, footprints, covariances and missing data, beside OpenCV on one thread.
#include <cstdint>
#include <gridalg/opencv.hpp>
#include <gridalg/sums.hpp>
#include <initializer_list>
#include <opencv2/imgproc.hpp>
#include <string>
#include "sums/windows/contest.hpp"
#include "support/harness.hpp"
#include "support/random.hpp"

namespace {

using namespace support;

cv::Mat_<std::uint8_t> as_kernel(const footprint& form) {
  cv::Mat_<std::uint8_t> kernel(static_cast<int>(form.size().rows),
                                static_cast<int>(form.size().cols), std::uint8_t{0});
  for (const rect& part : form.rects()) kernel(to_cv(part)) = 1;
  return kernel;
}

enum class wanted { means, variances, minima, maxima };

template <class T, wanted Statistic, int Channels = 1>
void extremes(trial& race, int side) {
  contest<T, T, Channels> c({full_hd, side});
  const cv::Mat box = cv::Mat::ones(c.size, CV_8U);
  c.options.border = border::shrink;
  if constexpr (Statistic == wanted::minima) {
    race.race([&] { window_minima_into(c.ours, c.cells, c.window, c.options); },
              [&] { cv::erode(c.cells, c.theirs, box); });
  } else {
    race.race([&] { window_maxima_into(c.ours, c.cells, c.window, c.options); },
              [&] { cv::dilate(c.cells, c.theirs, box); });
  }
  c.check(race, 0);
}

template <class T>
void disc_maxima(trial& race, int radius) {
  contest<T, T, 1> c({full_hd, 1});
  const footprint form = disc(radius);
  const auto kernel = as_kernel(form);
  race.race([&] { window_maxima_into(c.ours, c.cells, form, {.border = border::shrink}); },
            [&] { cv::dilate(c.cells, c.theirs, kernel); });
  c.check(race, 0);
}

template <class T>
void disc_means(trial& race, int radius) {
  contest<T, T, 1> c({full_hd, 1});
  const footprint form = disc(radius);
  cv::Mat kernel;
  as_kernel(form).convertTo(kernel, CV_32F, 1 / static_cast<double>(form.area()));
  race.race([&] { window_means_into(c.ours, c.cells, form, c.options); },
            [&] { cv::filter2D(c.cells, c.theirs, c.depth, kernel); });
  c.check(race, std::is_integral_v<T> ? 1 : 1e-3);
}

/// The image is whole blocks, as OpenCV's quick path needs.
template <class T, int Channels = 1>
void block_means(trial& race, int side) {
  const shape blocks{full_hd.rows / side, full_hd.cols / side};
  contest<T, T, Channels> c({{blocks.rows * side, blocks.cols * side}, side});
  c.ours.create(to_cv(blocks));
  c.theirs.create(to_cv(blocks));
  race.race([&] { window_means_into(c.ours, c.cells, c.window, {.stride = c.window}); },
            [&] { cv::resize(c.cells, c.theirs, to_cv(blocks), 0, 0, cv::INTER_AREA); });
  c.check(race, std::is_integral_v<T> ? 1 : 1e-4);
}

/// OpenCV's side is the mean of the products less the product of the means, which loses digits.
template <class T>
void covariances(trial& race, int side) {
  contest<T, float, 1> c({full_hd, side});
  cv::Mat_<T> partner;
  cv::flip(c.cells, partner, 0);
  cv::Mat products;
  cv::Mat means;
  cv::Mat partner_means;
  race.race([&] { window_covariances_into(c.ours, c.cells, partner, c.window, c.options); },
            [&] {
              cv::multiply(c.cells, partner, products, 1, sizeof(T) == 1 ? CV_16U : CV_32F);
              cv::boxFilter(products, c.theirs, CV_32F, c.size);
              cv::boxFilter(c.cells, means, CV_32F, c.size);
              cv::boxFilter(partner, partner_means, CV_32F, c.size);
              cv::multiply(means, partner_means, means);
              cv::subtract(c.theirs, means, c.theirs);
            });
  c.check(race, 0.1);
}

void differences(trial& race, int side) {
  contest<std::uint8_t, std::int32_t, 1> c({full_hd, side});
  cv::Mat_<std::uint8_t> partner;
  cv::flip(c.cells, partner, 0);
  const auto apart = [](std::uint8_t a, std::uint8_t b) {
    return static_cast<std::uint8_t>(a > b ? a - b : b - a);
  };
  cv::Mat gaps;
  race.race(
      [&] { window_sums_into(c.ours, transformed(c.cells, partner, apart), c.window, c.options); },
      [&] {
        cv::absdiff(c.cells, partner, gaps);
        cv::boxFilter(gaps, c.theirs, c.depth, c.size, {-1, -1}, false);
      });
  c.check(race, 0);
}

/// One cell in twenty is absent, anywhere, and marked by its value or by .ignore.
template <class T, class Out, wanted Statistic, bool ByMask = false>
void with_voids(trial& race, int side) {
  constexpr T mark = 255;
  auto cells = random_source(1).grid<T>(full_hd, 0, 254);
  const auto voids = random_source(2).mask(full_hd, 0.05);
  const grid<T> holed(
      transformed(cells, voids, [](T value, bool is_void) { return is_void ? mark : value; }));
  grid<Out> out(full_hd);
  const auto run = [&](const grid<T>& from, const window_options<T>& options) {
    if constexpr (Statistic == wanted::means) window_means_into(out, from, {side, side}, options);
    if constexpr (Statistic == wanted::variances)
      window_variances_into(out, from, {side, side}, options);
    if constexpr (Statistic == wanted::minima) window_minima_into(out, from, {side, side}, options);
  };
  const window_options<T> plain{.border = border::replicate};
  window_options<T> masked = plain;
  if (ByMask) masked.ignore = voids;
  if (!ByMask) masked.no_data = mark;
  race.beside([&] { run(holed, masked); }, [&] { run(cells, plain); });
}

const support::rows rows([] {
  using std::int16_t, std::uint16_t, std::uint8_t;
  const auto add = [](const char* work, const char* peer, void (*run)(trial&, int),
                      std::initializer_list<int> sides) {
    for (const int side : sides)
      add_row(concat(work, " ", shape{side, side}, " vs ", peer), run, side);
  };
  add("window_minima_into/uint8", "cv::erode", extremes<uint8_t, wanted::minima>,
      {3, 7, 15, 51, 201});
  add("window_minima_into/colour", "cv::erode", extremes<uint8_t, wanted::minima, 3>, {3, 15, 51});
  add("window_minima_into/float", "cv::erode", extremes<float, wanted::minima>,
      {3, 7, 15, 51, 201});
  add("window_maxima_into/uint16", "cv::dilate", extremes<uint16_t, wanted::maxima>, {3, 15, 51});
  add("window_means_into/uint8 in blocks of", "cv::resize", block_means<uint8_t>, {2, 3, 4, 8, 16});
  add("window_means_into/colour in blocks of", "cv::resize", block_means<uint8_t, 3>, {2, 4, 16});
  add("window_means_into/float in blocks of", "cv::resize", block_means<float>, {2, 3, 4, 8, 16});
  add("window_covariances_into/uint8 to float", "three cv::boxFilter", covariances<uint8_t>,
      {7, 31});
  add("window_covariances_into/float", "three cv::boxFilter", covariances<float>, {7, 31});
  add("window_sums_into/differences of two uint8", "cv::absdiff and cv::boxFilter", differences,
      {9});
  for (const int radius : {3, 10, 25, 50}) {
    add_row(concat("window_means_into/uint8 disc(", radius, ") vs cv::filter2D"),
            disc_means<uint8_t>, radius);
    add_row(concat("window_means_into/float disc(", radius, ") vs cv::filter2D"), disc_means<float>,
            radius);
    add_row(concat("window_maxima_into/uint8 disc(", radius, ") vs cv::dilate"),
            disc_maxima<uint8_t>, radius);
  }
  add("window_means_into/uint8 with no_data", "without",
      with_voids<uint8_t, uint8_t, wanted::means>, {5, 31});
  add("window_means_into/int16 with no_data", "without",
      with_voids<int16_t, int16_t, wanted::means>, {5, 31});
  add("window_means_into/float with no_data", "without", with_voids<float, float, wanted::means>,
      {5, 31});
  add("window_means_into/float with ignore", "without",
      with_voids<float, float, wanted::means, true>, {5, 31});
  add("window_variances_into/int16 with no_data", "without",
      with_voids<int16_t, float, wanted::variances>, {5, 31});
  add("window_variances_into/float with no_data", "without",
      with_voids<float, float, wanted::variances>, {5, 31});
  add("window_minima_into/int16 with no_data", "without",
      with_voids<int16_t, int16_t, wanted::minima>, {5, 31});
  add("window_minima_into/float with no_data", "without", with_voids<float, float, wanted::minima>,
      {5, 31});
});

}  // namespace
