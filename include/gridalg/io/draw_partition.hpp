// Pictures of partitions.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <gridalg/detail/io/draw/heat_map.hpp>
#include <gridalg/detail/io/draw/region_colours.hpp>
#include <gridalg/detail/io/draw/svg.hpp>
#include <gridalg/partition/labels.hpp>
#include <span>
#include <string>
#include <type_traits>

namespace gridalg {

/// A line for each row: a letter for each part, and `.` for a cell in none.
/// Takes O(rows * cols) time, and throws as labels does.
[[nodiscard]] inline std::string to_text(shape size, std::span<const rect> parts) {
  return detail::regions_as_text(labels(size, parts), parts.size(),
                                 [](index_t, index_t) { return '.'; });
}

/// The parts' outlines over a heat map of the load. Takes O(rows * cols + parts) time.
/// @throws std::out_of_range if a part lies outside the grid.
/// @throws std::invalid_argument if there are labels, but not one for each part.
template <grid_like Grid>
[[nodiscard]] std::string to_svg(const Grid& load, std::span<const rect> parts,
                                 const svg_options& options = {}) {
  static_assert(std::is_constructible_v<double, cell_t<Grid>>,
                "gridalg: a heat map needs numbers. Use transformed to give each cell its load");
  const shape size = gridalg::shape_of(load);
  std::string outlines;
  for (const rect& part : parts) {
    detail::require_inside(size, part);
    outlines += detail::rect_path(part);
  }
  detail::svg_picture picture(size, options, parts.size(), detail::heat_map::legend_height);
  detail::heat_map(load).draw(picture);
  // Thinner lines for more parts, so that the map still shows between them.
  const double pixels = std::clamp(12 / std::sqrt(static_cast<double>(parts.size() + 1)), 0.4, 1.5);
  picture.stroke(outlines, "#14345c", pixels);
  for (std::size_t i = 0; i < parts.size(); ++i) picture.label(i, parts[i]);
  return picture.finish();
}

}  // namespace gridalg
