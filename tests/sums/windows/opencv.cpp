#include <catch2/catch_test_macros.hpp>
#include <cstdint>
#include <gridalg/opencv.hpp>
#include <gridalg/sums.hpp>
#include <opencv2/imgproc.hpp>
#include <utility>
#include "sums/windows/naive.hpp"

using namespace gridalg;

namespace {

/// cv::boxFilter refuses to wrap, so that border comes from cv::copyMakeBorder.
cv::Mat_<double> box_sums(const cv::Mat& image, cv::Size window, int rule) {
  cv::Mat sums;
  if (rule != cv::BORDER_WRAP) {
    cv::boxFilter(image, sums, CV_64F, window, {-1, -1}, false, rule);
    return sums;
  }
  cv::Mat padded;
  cv::copyMakeBorder(image, padded, window.height, window.height, window.width, window.width, rule);
  cv::boxFilter(padded, sums, CV_64F, window, {-1, -1}, false);
  return sums({window.width, window.height, image.cols, image.rows});
}

}  // namespace

TEST_CASE("a colour blur in place is OpenCV's, for windows that make no ties") {
  cv::Mat image(90, 130, CV_8UC3);
  cv::randu(image, 0, 256);
  cv::Mat wanted;
  cv::blur(image, wanted, {5, 3});
  const auto pixels = view_as<cv::Vec3b>(image);
  auto out = pixels;
  window_means_into(out, pixels, {3, 5}, {.border = border::reflect_101});
  CHECK(cv::norm(image, wanted, cv::NORM_INF) == 0);
}

TEST_CASE("each border gives OpenCV's sums, for odd, even and oversized windows") {
  const auto rules = {std::pair{border::zero, cv::BORDER_CONSTANT},
                      std::pair{border::replicate, cv::BORDER_REPLICATE},
                      std::pair{border::symmetric, cv::BORDER_REFLECT},
                      std::pair{border::reflect_101, cv::BORDER_REFLECT_101},
                      std::pair{border::wrap, cv::BORDER_WRAP}};
  auto random = support::seeded(1);
  for (int round = 0; round < 300; ++round) {
    auto cells = random.grid<std::uint8_t>({random.between(1, 20), random.between(1, 40)}, 0, 255);
    const cv::Mat_<std::uint8_t> image(static_cast<int>(cells.rows()),
                                       static_cast<int>(cells.cols()), cells.data());
    const cv::Size size(random.between<int>(1, 30), random.between<int>(1, 30));
    const shape window{size.height, size.width};
    for (const auto& [ours, theirs] : rules) {
      CAPTURE(cells, window, theirs);
      const grid wanted(box_sums(image, size, theirs));
      REQUIRE(grid<double>(window_sums(image, window, {.border = ours})) == wanted);
      REQUIRE(window_sums(grid<float>(cells), window, {.border = ours}) == wanted);
    }
  }
}
