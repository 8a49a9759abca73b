// The frame of an SVG picture of a grid: its size, its title, and the paths and text on it.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdio>
#include <gridalg/detail/error.hpp>
#include <gridalg/detail/io/draw/decimal.hpp>
#include <gridalg/detail/io/draw/xml_text.hpp>
#include <gridalg/grid/grid.hpp>
#include <gridalg/io/svg_options.hpp>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>

namespace gridalg::detail::draw {

/// A number with a decimal point, whatever the locale.
inline std::string svg_number(double value) {
  std::array<char, 32> digits{};
  std::snprintf(digits.data(), digits.size(), "%g", value);
  return {digits.data(), with_decimal_point(digits.data(), digits.data())};
}

/// Adds a command of an SVG path, such as "h3".
inline void add_step(std::string& path, char command, index_t number) {
  path += command;
  detail::append(path, number);
}

inline void add_rect(std::string& path, const rect& area) {
  add_step(path, 'M', area.col);
  add_step(path, ' ', area.row);
  add_step(path, 'h', area.cols);
  add_step(path, 'v', area.rows);
  add_step(path, 'h', -area.cols);
  path += 'z';
}

/// The cells of a rectangle of square blocks, on a grid whose edge may cut the last ones short.
inline rect cells_of(const rect& blocks, index_t side, shape size) {
  const cell corner{blocks.row * side, blocks.col * side};
  return {corner.row, corner.col, (std::min)(blocks.rows * side, size.rows - corner.row),
          (std::min)(blocks.cols * side, size.cols - corner.col)};
}

/// Paths are in cells, with the grid's corner at (0, 0); text and strokes are in pixels.
class svg_picture {
 public:
  static constexpr double margin = 12;

  /// The options must outlive the picture. `footer` pixels are left free under the grid.
  svg_picture(shape size, const svg_options& options, std::size_t items, double footer = 0)
      : options_(options),
        size_(size),
        scale_((std::min)(
            largest_cell,
            longest_side / (std::max)(1.0, static_cast<double>((std::max)(size.rows, size.cols))))),
        top_(options.title.empty() ? margin : title_height) {
    if (!options.labels.empty() && options.labels.size() != items) {
      fail<std::invalid_argument>("there are ", options.labels.size(), " labels for ", items,
                                  " things to label");
    }
    const double text_width = (std::max)(footer > 0 ? footer_width : 0.0,
                                         title_letter * static_cast<double>(options.title.size()));
    const std::string width =
        svg_number(2 * margin + (std::max)(scale_ * static_cast<double>(size.cols), text_width));
    const std::string height = svg_number(bottom() + footer + margin);
    add({"<svg xmlns='http://www.w3.org/2000/svg' width='", width, "' height='", height,
         "' viewBox='0 0 ", width, " ", height, "' font-family='sans-serif'>"});
    if (!options.title.empty()) add({"<title>", xml_text(options.title), "</title>"});
    add({"<rect width='100%' height='100%' fill='white'/>"});
    if (!options.title.empty()) text(margin, 26, 16, "start", options.title);
  }

  /// The side of a cell in pixels.
  [[nodiscard]] double scale() const { return scale_; }

  /// The pixel row of the grid's lower edge.
  [[nodiscard]] double bottom() const { return y(static_cast<double>(size_.rows)); }

  /// Adds a line of markup.
  void add(std::initializer_list<std::string_view> parts) {
    for (const std::string_view part : parts) append_text(markup_, part);
    markup_ += '\n';
  }

  /// Paints square blocks of cells, as one path for each colour, made of the runs along each row.
  /// A block whose colour is past the palette stays white.
  template <std::size_t Colours>
  void fill(const grid<int>& blocks, index_t side,
            const std::array<const char*, Colours>& palette) {
    std::array<std::string, Colours + 1> paths;
    for (index_t row = 0; !blocks.empty() && row < blocks.rows(); ++row) {
      for (index_t start = 0, end = 0; start < blocks.cols(); start = end) {
        while (end < blocks.cols() && blocks(row, end) == blocks(row, start)) ++end;
        add_rect(paths[static_cast<std::size_t>(blocks(row, start))],
                 cells_of({row, start, 1, end - start}, side, size_));
      }
    }
    for (std::size_t colour = 0; colour < Colours; ++colour) {
      add_path(paths[colour], {"fill='", palette[colour], "' shape-rendering='crispEdges'"});
    }
  }

  void stroke(const std::string& path, const char* colour, double pixels) {
    add_path(path, {"fill='none' stroke='", colour, "' stroke-linecap='square' stroke-width='",
                    svg_number(pixels / scale_), "'"});
  }

  void text(double left, double baseline, double size, const char* anchor, std::string_view words) {
    add({"<text x='", svg_number(left), "' y='", svg_number(baseline), "' font-size='",
         svg_number(size), "' text-anchor='", anchor, "'>", xml_text(words), "</text>"});
  }

  /// Writes an item's label, if there are labels, as large as fits the rectangle.
  void label(std::size_t item, const rect& area) {
    if (!options_.labels.empty()) write_in(area, options_.labels[item], 0);
  }

  /// With no labels, writes its number instead, if that can be read.
  void label_or_number(std::size_t item, const rect& area) {
    if (!options_.labels.empty()) return label(item, area);
    write_in(area, detail::concat(item), smallest_number);
  }

  [[nodiscard]] std::string finish() {
    add({"</svg>"});
    return markup_;
  }

 private:
  // In pixels, so that a picture fits a page and its words fit the picture.
  static constexpr double largest_cell = 32;
  static constexpr double longest_side = 960;
  static constexpr double title_height = 40;
  static constexpr double title_letter = 10;
  static constexpr double footer_width = 320;
  static constexpr double largest_label = 14;
  static constexpr double smallest_number = 7;

  [[nodiscard]] double y(double row) const { return top_ + scale_ * row; }

  void write_in(const rect& area, const std::string& words, double least_size) {
    const auto rows = static_cast<double>(area.rows);
    const auto cols = static_cast<double>(area.cols);
    const double fitting = (std::min)(0.7 * scale_ * rows,
                                      1.4 * scale_ * cols / static_cast<double>(words.size() + 1));
    const double size = (std::min)(largest_label, fitting);
    if (size < least_size) return;
    text(margin + scale_ * (static_cast<double>(area.col) + cols / 2),
         y(static_cast<double>(area.row) + rows / 2) + 0.35 * size, size, "middle", words);
  }

  void add_path(const std::string& path, std::initializer_list<std::string_view> style) {
    if (path.empty()) return;
    std::string joined;
    for (const std::string_view part : style) append_text(joined, part);
    add({"<path transform='translate(", svg_number(margin), " ", svg_number(top_), ") scale(",
         svg_number(scale_), ")' ", joined, " d='", path, "'/>"});
  }

  const svg_options& options_;
  shape size_;
  double scale_;
  double top_;
  std::string markup_;
};

}  // namespace gridalg::detail::draw
