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

// OpenCV puts x and the width first, and gridalg rows.

[[nodiscard]] inline shape to_shape(const cv::Size& size) { return {size.height, size.width}; }
[[nodiscard]] inline cell to_cell(const cv::Point& point) { return {point.y, point.x}; }
[[nodiscard]] inline rect to_rect(const cv::Rect& area) {
  return {area.y, area.x, area.height, area.width};
}

/// @throws std::overflow_error if a number does not fit an int.
[[nodiscard]] inline cv::Point to_cv(cell where) {
  if (!std::in_range<int>(where.row) || !std::in_range<int>(where.col)) {
    detail::fail<std::overflow_error>("OpenCV's int cannot hold ",
                                      std::in_range<int>(where.row) ? where.col : where.row);
  }
  return {static_cast<int>(where.col), static_cast<int>(where.row)};
}
[[nodiscard]] inline cv::Size to_cv(shape size) { return to_cv(cell{size.rows, size.cols}); }
[[nodiscard]] inline cv::Rect to_cv(const rect& area) {
  return {to_cv(cell{area.row, area.col}), to_cv(shape{area.rows, area.cols})};
}

}  // namespace gridalg
