// A partition's outlines over a heat map of its load.
//
// Colour follows rank and not size (histogram equalisation), since real loads are so skewed that a
// linear scale shows a few dots on a blank page. The legend gives the loads at the ends and the
// middle of the scale.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <gridalg/detail/io/draw/svg.hpp>
#include <gridalg/grid/grid.hpp>
#include <span>
#include <string>
#include <vector>

namespace gridalg::detail::draw {

inline constexpr std::array shades{"#fff3c4", "#fee8a3", "#fedb85", "#fecb69", "#fdb953", "#fca544",
                                   "#f98f3a", "#f47833", "#ec602e", "#e0492b", "#cf342b"};
inline constexpr double legend_height = 40;

inline void draw_legend(svg_picture& picture, double least, double median, double most) {
  constexpr double swatch = 20;
  constexpr double left = svg_picture::margin;
  constexpr double width = swatch * shades.size();
  const double top = picture.bottom() + 12;
  const auto paint = [&](std::size_t place, std::size_t shade) {
    picture.add({"<rect x='", svg_number(left + swatch * static_cast<double>(place)), "' y='",
                 svg_number(top), "' width='", svg_number(swatch), "' height='12' fill='",
                 shades[shade], "'/>"});
  };
  if (least == most) {
    paint(0, shades.size() / 2);
    return picture.text(left + swatch + 8, top + 10, 11, "start",
                        concat("load ", svg_number(most), "; white is 0"));
  }
  for (std::size_t shade = 0; shade < shades.size(); ++shade) paint(shade, shade);
  picture.text(left + width + 8, top + 10, 11, "start", "load; white is 0");
  picture.text(left, top + 26, 11, "start", svg_number(least));
  if (least < median && median < most)
    picture.text(left + width / 2, top + 26, 11, "middle", svg_number(median));
  picture.text(left + width, top + 26, 11, "end", svg_number(most));
}

template <class Grid>
double mean_of(const Grid& load, const rect& area) {
  double sum = 0;
  for (index_t row = area.row; row < area.row + area.rows; ++row) {
    for (index_t col = area.col; col < area.col + area.cols; ++col) {
      sum += static_cast<double>(detail::cell_at(load, row, col));
    }
  }
  return sum / static_cast<double>(area.rows * area.cols);
}

/// A large grid is shown as the means of square blocks, which bounds the size of the file.
template <class Grid>
void draw_heat_map(svg_picture& picture, const Grid& load, shape size) {
  constexpr index_t most_blocks = 1 << 17;
  const auto is_coloured = [](double mean) { return mean != 0 && !std::isnan(mean); };
  index_t side = 1;
  while (ceil_div(size.rows, side) * ceil_div(size.cols, side) > most_blocks) ++side;
  grid<int> colours(ceil_div(size.rows, side), ceil_div(size.cols, side), int{shades.size()});
  std::vector<double> means;
  for (index_t row = 0; row < colours.rows(); ++row) {
    for (index_t col = 0; col < colours.cols(); ++col) {
      means.push_back(draw::mean_of(load, cells_of({row, col, 1, 1}, side, size)));
    }
  }
  std::vector<double> sorted = means;
  std::erase_if(sorted, [&](double mean) { return !is_coloured(mean); });
  if (sorted.empty()) return;
  std::sort(sorted.begin(), sorted.end());
  for (std::size_t i = 0; i < means.size(); ++i) {
    if (!is_coloured(means[i])) continue;
    const auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), means[i]);
    const auto rank = static_cast<std::size_t>(first - sorted.begin() + (last - first) / 2);
    colours.data()[i] = static_cast<int>(rank * shades.size() / sorted.size());
  }
  picture.fill(colours, side, shades);
  draw_legend(picture, sorted.front(), sorted[sorted.size() / 2], sorted.back());
}

template <class Grid>
std::string partition_svg(const Grid& load, std::span<const rect> parts,
                          const svg_options& options) {
  const shape size = gridalg::shape_of(load);
  std::string outlines;
  for (const rect& part : parts) {
    detail::require_inside(size, part);
    add_rect(outlines, part);
  }
  svg_picture picture(size, options, parts.size(), legend_height);
  if (!is_empty(size)) draw::draw_heat_map(picture, load, size);
  // Thinner lines for more parts, so that the map still shows between them.
  const double pixels = std::clamp(12 / std::sqrt(static_cast<double>(parts.size() + 1)), 0.4, 1.5);
  picture.stroke(outlines, "#14345c", pixels);
  for (std::size_t i = 0; i < parts.size(); ++i) picture.label_or_number(i, parts[i]);
  return picture.finish();
}

}  // namespace gridalg::detail::draw
