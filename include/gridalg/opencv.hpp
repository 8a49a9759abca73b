// For those who have OpenCV. A cv::Mat_<T> is a grid as it is; a cv::Mat needs its cell type named.
#pragma once

#include <gridalg/grid.hpp>
#include <opencv2/core.hpp>
#include <stdexcept>
#include <type_traits>
#include <utility>

namespace gridalg {

/// The image's cells, without a copy. The view shares the image as another cv::Mat would, so it
/// may outlive a temporary.
/// @throws std::invalid_argument unless the image has two dimensions and cells of type T.
template <class T>
[[nodiscard]] auto view_as(const cv::Mat& image) -> subgrid_view<
    std::conditional_t<std::is_const_v<T>, const cv::Mat_<std::remove_const_t<T>>, cv::Mat_<T>>> {
  using Cell = std::remove_const_t<T>;
  if (!image.empty() && image.type() != cv::traits::Type<Cell>::value) {
    detail::fail<std::invalid_argument>(
        "the cv::Mat holds ", cv::typeToString(image.type()), " cells, not ",
        cv::typeToString(cv::traits::Type<Cell>::value),
        image.channels() > 1 ? "; view its pixels as a cv::Vec and take one channel" : "");
  }
  cv::Mat_<Cell> typed = image.empty() ? cv::Mat_<Cell>() : cv::Mat_<Cell>(image);
  const rect whole = bounds_of(typed);
  return {std::move(typed), whole};
}

}  // namespace gridalg
