// What a race with OpenCV needs.
#pragma once

#include <gridalg/sums.hpp>
#include <opencv2/imgproc.hpp>
#include <type_traits>
#include "support/harness.hpp"
#include "support/opencv.hpp"

namespace support {

using namespace gridalg;

struct job {
  shape size;
  int side;
  bool normal = false;  // floats around 0, whose bits lie too far apart for running sums
};

template <class Sample, int Channels>
using image = cv::Mat_<std::conditional_t<Channels == 1, Sample, cv::Vec<Sample, Channels>>>;

/// One image and window in both libraries' terms, and an output for each.
template <class T, class Out, int Channels>
struct contest {
  static constexpr int depth = cv::DataType<Out>::depth;
  image<T, Channels> cells;
  shape window;
  cv::Size size;
  window_options<cell_t<image<T, Channels>>> options{.border = border::reflect_101};
  image<Out, Channels> ours{cells.size()};
  image<Out, Channels> theirs{cells.size()};

  explicit contest(const job& given)
      : cells(static_cast<int>(given.size.rows), static_cast<int>(given.size.cols)),
        window{given.side, given.side},
        size(given.side, given.side) {
    const int spread = given.normal ? cv::RNG::NORMAL : cv::RNG::UNIFORM;
    cv::RNG(1).fill(cells, spread, cv::Scalar::all(0), cv::Scalar::all(given.normal ? 50 : 256));
  }

  /// OpenCV's own rounding is the looser of the two.
  void check(trial& race, double tolerance) const {
    race.agree(cv::norm(ours, theirs, cv::NORM_INF) <= tolerance);
  }
};

}  // namespace support
