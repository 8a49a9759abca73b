// Each window call beside its OpenCV twin, on one thread and with OpenCV's default border.
#include <cmath>
#include <cstdint>
#include <gridalg/sums.hpp>
#include <initializer_list>
#include <opencv2/imgproc.hpp>
#include <string>
#include <type_traits>
#include "sums/windows/contest.hpp"
#include "sums/windows/plain.hpp"
#include "support/harness.hpp"

namespace {

using namespace gridalg;
using namespace support;

template <class T, class Out, int Channels = 1>
void sums(trial& race, job given) {
  contest<T, Out, Channels> c(given);
  race.race([&] { window_sums_into(c.ours, c.cells, c.window, c.options); },
            [&] { cv::boxFilter(c.cells, c.theirs, c.depth, c.size, {-1, -1}, false); });
  c.check(race, std::is_integral_v<Out> ? 0 : 1e-4 * c.size.area());
}

template <class T, class Out = T, int Channels = 1>
void means(trial& race, job given) {
  contest<T, Out, Channels> c(given);
  race.race([&] { window_means_into(c.ours, c.cells, c.window, c.options); },
            [&] { cv::boxFilter(c.cells, c.theirs, c.depth, c.size); });
  c.check(race, std::is_integral_v<Out> ? 1 : 1e-4);
}

void colour_in_place(trial& race, job given) {
  contest<std::uint8_t, std::uint8_t, 3> c(given);
  const auto ours = [&] { window_means_into(c.ours, c.ours, c.window, c.options); };
  const auto theirs = [&] { cv::blur(c.theirs, c.theirs, c.size); };
  c.cells.copyTo(c.ours);
  c.cells.copyTo(c.theirs);
  race.race(ours, theirs);
  c.cells.copyTo(c.ours);
  c.cells.copyTo(c.theirs);
  ours();
  theirs();
  c.check(race, 1);
}

template <class T, class Out, int Channels = 1>
void moments(trial& race, job given) {
  contest<T, Out, Channels> c(given);
  auto our_means = c.ours.clone();
  auto their_means = c.ours.clone();
  race.race([&] { window_moments_into(our_means, c.ours, c.cells, c.window, c.options); },
            [&] {
              cv::boxFilter(c.cells, their_means, c.depth, c.size);
              cv::sqrBoxFilter(c.cells, c.theirs, c.depth, c.size);
              plain::subtract_squares(c.theirs.template ptr<Out>(), their_means.template ptr<Out>(),
                                      c.theirs.total() * Channels);
            });
  c.check(race, 0.1);
  race.agree(cv::norm(our_means, their_means, cv::NORM_INF) <= 1e-4);
}

template <class T, class Out>
void greatest(trial& race, job given) {
  contest<T, Out, 1> c(given);
  double our_sum = 0;
  double their_sum = 0;
  cv::Point where;
  race.race([&] { our_sum = static_cast<double>(max_window(c.cells, c.window, c.options).sum); },
            [&] {
              cv::boxFilter(c.cells, c.theirs, c.depth, c.size, {-1, -1}, false);
              cv::minMaxLoc(c.theirs, nullptr, &their_sum, nullptr, &where);
            });
  race.agree(std::abs(our_sum / their_sum - 1) < 1e-7);
}

const support::rows rows([] {
  using std::int16_t, std::int32_t, std::uint16_t, std::uint8_t;
  const auto add = [](const std::string& work, const char* peer, void (*run)(trial&, job),
                      std::initializer_list<int> sides = {3, 5, 15, 51}, job given = {full_hd, 0}) {
    for (const int side : sides) {
      given.side = side;
      const std::string size = given.size == full_hd ? "" : concat(" on ", given.size);
      add_row(concat(work, " ", shape{side, side}, size, " vs ", peer), run, given);
    }
  };
  const char* const box = "cv::boxFilter";
  const char* const blur = "cv::blur";
  const char* const both = "cv::boxFilter and cv::sqrBoxFilter";
  const char* const search = "cv::boxFilter and cv::minMaxLoc";

  add("everyday window_sums_into/uint8 to int32", box, sums<uint8_t, int32_t>);
  add("everyday window_sums_into/colour to int32", box, sums<uint8_t, int32_t, 3>);
  add("everyday window_sums_into/uint16 to int32", box, sums<uint16_t, int32_t>);
  add("everyday window_sums_into/float", box, sums<float, float>);
  add("everyday window_sums_into/double", box, sums<double, double>);
  add("everyday window_means_into/uint8", blur, means<uint8_t>);
  add("everyday window_means_into/colour", blur, means<uint8_t, uint8_t, 3>);
  add("everyday window_means_into/uint16", blur, means<uint16_t>);
  add("everyday window_means_into/float", blur, means<float>);
  add("everyday window_means_into/double", blur, means<double>);
  add("everyday window_moments_into/uint8 to float", both, moments<uint8_t, float>);
  add("everyday window_moments_into/colour to float", both, moments<uint8_t, float, 3>);
  add("everyday window_moments_into/uint16 to float", both, moments<uint16_t, float>);
  add("everyday window_moments_into/float", both, moments<float, float>);
  add("everyday window_moments_into/double", both, moments<double, double>);

  add("window_sums_into/int32", box, sums<int32_t, int32_t>, {3, 15});
  add("window_means_into/colour in place", blur, colour_in_place);
  add("window_means_into/uint8 to float", box, means<uint8_t, float>, {3, 15});
  add("window_means_into/int16", blur, means<int16_t>, {4, 16});
  add("window_means_into/uint8", blur, means<uint8_t>, {2, 8, 101, 501});
  add("window_means_into/colour", blur, means<uint8_t, uint8_t, 3>, {101, 501});
  add("window_means_into/float", blur, means<float>, {101, 501});
  add("window_means_into/double", blur, means<double>, {101, 501});
  add("window_means_into/float around 0", blur, means<float>, {15, 51}, {full_hd, 0, true});
  for (const shape size : {shape{8, 8}, shape{64, 64}, shape{481, 643}, shape{8192, 8192}}) {
    add("window_means_into/uint8", blur, means<uint8_t>, {5}, {size, 0});
    add("window_means_into/float", blur, means<float>, {5}, {size, 0});
  }
  add("window_moments_into/uint8 to double", both, moments<uint8_t, double>, {15});
  add("max_window/uint8", search, greatest<uint8_t, int32_t>);
  add("max_window/float", search, greatest<float, float>, {3, 15});
});

}  // namespace
