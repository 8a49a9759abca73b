#include <catch2/matchers/catch_matchers_string.hpp>
#include <cstdint>
#include <gridalg/opencv.hpp>
#include <gridalg/sums/prefix_sum_2d.hpp>
#include <vector>
#include "grid/same_cells.hpp"

using namespace gridalg;
using support::check_reads_as;
using support::route;

TEST_CASE("OpenCV's images and their regions are grids") {
  const cv::Mat_<float> image({2, 3}, {1, 2, 3, 4, 5, 6});
  const cv::Mat region = image(cv::Rect(1, 0, 2, 2));
  check_reads_as(image, grid<float>{{1, 2, 3}, {4, 5, 6}}, route::in_place);
  check_reads_as(view_as<const float>(region), grid<float>{{2, 3}, {5, 6}}, route::in_place);
  view_as<float>(region)(1, 1) = 9;
  CHECK(image(1, 2) == 9);
  CHECK(view_as<int>(cv::Mat()).empty());
  STATIC_CHECK(!grid_like<cv::Mat>);
  STATIC_CHECK(!writable_grid<decltype(view_as<const float>(region))>);

  const auto of_temporary = view_as<std::uint8_t>(cv::Mat(3, 3, CV_8U, cv::Scalar(2)));
  CHECK(prefix_sum_2d(of_temporary).sum({0, 0, 3, 3}) == 18);
}

TEST_CASE("columns and diagonals of an image are grids") {
  const cv::Mat_<float> image({2, 3}, {1, 2, 3, 4, 5, 6});
  check_reads_as(image.col(1), grid<float>{{2}, {5}}, route::in_place);
  check_reads_as(image.diag(1), grid<float>{{2}, {6}}, route::in_place);
  check_reads_as(std::vector{image.col(0), image.col(2)}, grid<float>{{1, 4}, {3, 6}},
                 route::copied);
  STATIC_CHECK(!grid_like<cv::MatExpr>);
}

namespace {

int overloaded(const cv::Mat& /*image*/) { return 1; }
template <grid_like Grid>
cell_t<Grid> overloaded(const Grid& /*cells*/) {
  return 2;
}

}  // namespace

TEST_CASE("a user's overload for cv::Mat can stand beside one for grids") {
  CHECK(overloaded(cv::Mat()) == 1);
  CHECK(overloaded(cv::Mat_<int>()) == 2);
}

TEST_CASE("a cv::Mat_ that was given other cells is refused") {
  cv::Mat_<double> image;
  static_cast<cv::Mat&>(image) = cv::Mat(2, 2, CV_8U);
  CHECK_THROWS_AS(shape_of(image), std::invalid_argument);
}

TEST_CASE("a colour image with padded rows is read a channel at a time") {
  grid<std::uint8_t> bytes{{1, 2, 3, 4, 5, 6, 0, 0}, {7, 8, 9, 10, 11, 12, 0, 0}};
  const cv::Mat colour(2, 2, CV_8UC3, bytes.data(), 8);
  check_reads_as(channel(view_as<cv::Vec3b>(colour), 2), grid<std::uint8_t>{{3, 6}, {9, 12}},
                 route::copied);
  CHECK_THROWS_AS(view_as<std::uint8_t>(colour), std::invalid_argument);
  CHECK_THROWS_WITH(view_as<float>(colour),
                    Catch::Matchers::ContainsSubstring("CV_8UC3 cells, not CV_32FC1"));
  CHECK_THROWS_AS(view_as<int>(cv::Mat(std::vector{2, 2, 2}, CV_32S)), std::invalid_argument);
}

TEST_CASE("rectangles, sizes and points change places with OpenCV's, x for the column") {
  CHECK(to_rect(cv::Rect(1, 2, 3, 4)) == rect{2, 1, 4, 3});
  CHECK(to_shape(cv::Size(3, 4)) == shape{4, 3});
  CHECK(to_cell(cv::Point(1, 2)) == cell{2, 1});
  CHECK(to_cv(rect{2, 1, 4, 3}) == cv::Rect(1, 2, 3, 4));
  CHECK_THROWS_AS(to_cv(shape{1, index_t{1} << 31}), std::overflow_error);
}
