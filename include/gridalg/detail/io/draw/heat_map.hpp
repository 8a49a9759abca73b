// A grid of loads as colours.
//
// Colour follows rank and not size, since real loads are so skewed that a linear scale shows a few
// dots on a blank page. The legend gives the loads at the ends and the middle of the scale.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <gridalg/detail/io/draw/svg.hpp>
#include <gridalg/grid/grid.hpp>
#include <string>
#include <vector>

namespace gridalg::detail {

class heat_map {
 public:
  static constexpr double legend_height = 40;

  /// A large grid is shown as the means of square blocks, which bounds the size of the file.
  template <grid_like Grid>
  explicit heat_map(const Grid& load) : size_(gridalg::shape_of(load)) {
    if (is_empty(size_)) return;
    constexpr index_t most_blocks = 1 << 17;
    while (ceil_div(size_.rows, side_) * ceil_div(size_.cols, side_) > most_blocks) ++side_;
    means_ = grid<double>(ceil_div(size_.rows, side_), ceil_div(size_.cols, side_));
    for (index_t row = 0; row < means_.rows(); ++row) {
      for (index_t col = 0; col < means_.cols(); ++col) {
        means_(row, col) = mean(load, cells_of({row, col, 1, 1}));
        if (is_coloured(means_(row, col))) sorted_.push_back(means_(row, col));
      }
    }
    std::sort(sorted_.begin(), sorted_.end());
  }

  void draw(svg_picture& picture) const {
    if (sorted_.empty()) return;
    const auto paths = paths_by_colour(
        shape_of(means_), shades.size() + 1,
        [&](index_t row, index_t col) { return shade_of(means_(row, col)); },
        [&](const rect& blocks) { return cells_of(blocks); });
    for (std::size_t shade = 0; shade < shades.size(); ++shade)
      picture.fill(paths[shade], shades[shade]);
    draw_legend(picture);
  }

 private:
  static constexpr std::array shades{"#fff3c4", "#fee8a3", "#fedb85", "#fecb69",
                                     "#fdb953", "#fca544", "#f98f3a", "#f47833",
                                     "#ec602e", "#e0492b", "#cf342b"};

  static bool is_coloured(double load) { return load != 0 && !std::isnan(load); }

  template <class Grid>
  static double mean(const Grid& load, const rect& area) {
    double sum = 0;
    for (index_t row = area.row; row < area.row + area.rows; ++row) {
      for (index_t col = area.col; col < area.col + area.cols; ++col) {
        sum += static_cast<double>(detail::cell_at(load, row, col));
      }
    }
    return sum / static_cast<double>(area.rows * area.cols);
  }

  [[nodiscard]] rect cells_of(const rect& blocks) const {
    const cell corner{blocks.row * side_, blocks.col * side_};
    return {corner.row, corner.col, (std::min)(blocks.rows * side_, size_.rows - corner.row),
            (std::min)(blocks.cols * side_, size_.cols - corner.col)};
  }

  /// One past the last shade for a cell that stays white.
  [[nodiscard]] std::size_t shade_of(double load) const {
    if (!is_coloured(load)) return shades.size();
    const auto [first, last] = std::equal_range(sorted_.begin(), sorted_.end(), load);
    const auto rank = static_cast<std::size_t>(first - sorted_.begin() + (last - first) / 2);
    return rank * shades.size() / sorted_.size();
  }

  void draw_legend(svg_picture& picture) const {
    constexpr double swatch = 20;
    constexpr double left = svg_picture::margin;
    constexpr double width = swatch * shades.size();
    const double top = picture.bottom() + 12;
    for (std::size_t shade = 0; shade < shades.size(); ++shade) {
      picture.add("<rect x='", svg_number(left + swatch * static_cast<double>(shade)), "' y='",
                  svg_number(top), "' width='", svg_number(swatch), "' height='12' fill='",
                  shades[shade], "'/>");
    }
    picture.text(left + width + 8, top + 10, 11, "start", "load; white is 0");
    picture.text(left, top + 26, 11, "start", svg_number(sorted_.front()));
    picture.text(left + width / 2, top + 26, 11, "middle", svg_number(sorted_[sorted_.size() / 2]));
    picture.text(left + width, top + 26, 11, "end", svg_number(sorted_.back()));
  }

  shape size_;
  index_t side_ = 1;
  grid<double> means_;
  std::vector<double> sorted_;
};

}  // namespace gridalg::detail
