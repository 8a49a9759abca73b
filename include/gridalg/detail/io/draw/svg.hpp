// The frame of an SVG picture of a grid: its size, its title and the text on it.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <gridalg/detail/error.hpp>
#include <gridalg/grid/geometry.hpp>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace gridalg {

/// All text is UTF-8, and is shown as it is given.
struct svg_options {
  std::string title{};
  /// None, or one for each part or placement, written on it.
  std::vector<std::string> labels{};
};

namespace detail {

/// The bytes of the character that starts the text, or 0 if XML cannot hold it.
constexpr std::size_t xml_character_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return lead >= ' ' || lead == '\t' || lead == '\n' ? 1 : 0;
  const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC0 || lead > 0xF4 || text.size() < length) return 0;
  unsigned code = lead & (0x7FU >> length);
  for (const char next : text.substr(1, length - 1)) {
    if ((next & 0xC0) != 0x80) return 0;
    code = code << 6 | (static_cast<unsigned char>(next) & 0x3FU);
  }
  constexpr std::array<unsigned, 5> least{0, 0, 0x80, 0x800, 0x10000};
  const bool banned = (code >= 0xD800 && code <= 0xDFFF) || code == 0xFFFE || code == 0xFFFF;
  return code < least[length] || code > 0x10FFFF || banned ? 0 : length;
}

/// Text that stays text inside an element. What XML cannot hold becomes U+FFFD.
inline std::string xml_text(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const std::size_t length = xml_character_length(text);
    const std::string_view character = length == 0 ? "\xEF\xBF\xBD" : text.substr(0, length);
    escaped += character == "<"   ? "&lt;"
               : character == ">" ? "&gt;"
               : character == "&" ? "&amp;"
                                  : character;
    text.remove_prefix(length == 0 ? 1 : length);
  }
  return escaped;
}

/// A number with a decimal point, whatever the locale.
inline std::string svg_number(double value) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value,
                                       std::chars_format::general, 6)
                             .ptr};
}

/// Paths are in cells, with the grid's corner at (0, 0); text and strokes are in pixels.
class svg_picture {
 public:
  /// The options must outlive the picture. `footer` pixels are left free under the grid.
  svg_picture(shape size, const svg_options& options, std::size_t items, double footer = 0)
      : options_(options),
        scale_((std::min)(
            32.0, 960 / static_cast<double>((std::max)({size.rows, size.cols, index_t{1}})))),
        top_(options.title.empty() ? margin : 40),
        bottom_(y(static_cast<double>(size.rows))) {
    if (!options.labels.empty() && options.labels.size() != items) {
      fail<std::invalid_argument>("there are ", options.labels.size(), " labels for ", items,
                                  " things to label");
    }
    const double text_width =
        (std::max)(footer > 0 ? 320.0 : 0.0, 10 * static_cast<double>(options.title.size()));
    const std::string width =
        svg_number(2 * margin + (std::max)(scale_ * static_cast<double>(size.cols), text_width));
    const std::string height = svg_number(bottom_ + footer + margin);
    add("<svg xmlns='http://www.w3.org/2000/svg' width='", width, "' height='", height,
        "' viewBox='0 0 ", width, " ", height, "' font-family='sans-serif'>");
    if (!options.title.empty()) add("<title>", xml_text(options.title), "</title>");
    add("<rect width='100%' height='100%' fill='white'/>");
    if (!options.title.empty()) text(margin, 26, 16, "start", options.title);
  }

  static constexpr double margin = 12;

  /// The pixel row of the grid's lower edge.
  [[nodiscard]] double bottom() const { return bottom_; }

  /// Adds a line of markup.
  template <class... Parts>
  void add(const Parts&... parts) {
    markup_ += detail::concat(parts..., '\n');
  }

  void fill(const std::string& path, std::string_view colour) {
    add_path(path, concat("fill='", colour, "' shape-rendering='crispEdges'"));
  }

  void stroke(const std::string& path, std::string_view colour, double pixels) {
    add_path(path,
             concat("fill='none' stroke='", colour, "' stroke-linecap='square' stroke-width='",
                    svg_number(pixels / scale_), "'"));
  }

  /// The side of a cell in pixels.
  [[nodiscard]] double scale() const { return scale_; }

  void text(double left, double baseline, double size, const char* anchor, std::string_view words) {
    add("<text x='", svg_number(left), "' y='", svg_number(baseline), "' font-size='",
        svg_number(size), "' text-anchor='", anchor, "'>", xml_text(words), "</text>");
  }

  /// Writes an item's label, if there are labels, as large as fits the rectangle.
  void label(std::size_t item, const rect& area) {
    if (options_.labels.empty()) return;
    const std::string& words = options_.labels[item];
    const auto rows = static_cast<double>(area.rows);
    const auto cols = static_cast<double>(area.cols);
    const double size = (std::min)(
        {14.0, 0.7 * scale_ * rows, 1.4 * scale_ * cols / static_cast<double>(words.size() + 1)});
    text(margin + scale_ * (static_cast<double>(area.col) + cols / 2),
         y(static_cast<double>(area.row) + rows / 2) + 0.35 * size, size, "middle", words);
  }

  [[nodiscard]] std::string finish() const { return markup_ + "</svg>\n"; }

 private:
  [[nodiscard]] double y(double row) const { return top_ + scale_ * row; }

  void add_path(const std::string& path, const std::string& style) {
    if (path.empty()) return;
    add("<path transform='translate(", svg_number(margin), " ", svg_number(top_), ") scale(",
        svg_number(scale_), ")' ", style, " d='", path, "'/>");
  }

  const svg_options& options_;
  double scale_;
  double top_;
  double bottom_;
  std::string markup_;
};

inline std::string rect_path(const rect& area) {
  return concat('M', area.col, ' ', area.row, 'h', area.cols, 'v', area.rows, 'h', -area.cols, 'z');
}

/// One path for each colour, made of the runs of that colour along each row.
/// colour_of(row, col) is below `colours`, and place(rect) gives the rectangle to draw.
template <class ColourOf, class Place>
std::vector<std::string> paths_by_colour(shape size, std::size_t colours, ColourOf colour_of,
                                         Place place) {
  std::vector<std::string> paths(colours);
  for (index_t row = 0; size.cols > 0 && row < size.rows; ++row) {
    for (index_t start = 0, end = 0; start < size.cols; start = end) {
      const std::size_t colour = colour_of(row, start);
      while (end < size.cols && colour_of(row, end) == colour) ++end;
      paths[colour] += rect_path(place(rect{row, start, 1, end - start}));
    }
  }
  return paths;
}

}  // namespace detail
}  // namespace gridalg
