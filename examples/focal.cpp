// A focal statistic of a raster, from one ESRI ASCII grid to another.
#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <functional>
#include <gridalg/io/read_esri_grid.hpp>
#include <gridalg/sums.hpp>
#include <iostream>
#include <stdexcept>
#include <string>
#include <utility>
#include "arguments.hpp"
#include "files.hpp"
#include "program.hpp"

using namespace gridalg;
using raster = esri_grid<double>;

constexpr const char* help = R"(Usage: focal INPUT OUTPUT [options]

Replaces each cell of an ESRI ASCII grid by a statistic of the cells around it. Voids and what lies
beyond the edge do not count. The output has the same header, and voids stay voids.

  INPUT, OUTPUT     files, or - for standard input and output
  --statistic NAME  mean (the default), sum, min, max, range, variance, stddev or count
  --window SIZE     in cells, such as 5 or 3x7 (default 3)
  --radius R        a disc of so many cells, in place of the window
  --min-count N     a cell with fewer that count around it becomes a void
  --wrap            the east edge joins the west one, as on a global raster
  --no-data VALUE   mark the output's voids with this, and not as the input's are
)";

grid<double> focal(const std::string& name, const grid<double>& cells, const footprint& window,
                   const window_options<double>& options) {
  if (name == "mean") return window_means(cells, window, options);
  if (name == "sum") return window_sums(cells, window, options);
  if (name == "min") return window_minima(cells, window, options);
  if (name == "max") return window_maxima(cells, window, options);
  if (name == "variance") return window_variances(cells, window, options);
  const auto other = [&](const char* part) { return focal(part, cells, window, options); };
  if (name == "range") return grid(transformed(other("max"), other("min"), std::minus()));
  if (name == "stddev")
    return grid(transformed(other("variance"), [](double v) { return std::sqrt(v); }));
  if (name != "count") throw std::runtime_error("there is no statistic '" + name + "'; see --help");
  grid<double> counts(shape_of(cells));
  window_counts_into(counts, cells, window, options);
  return counts;
}

/// The shortest text that reads back the same.
std::string text_of(double number) {
  std::array<char, 32> digits{};
  const bool is_whole = std::abs(number) < 1e15 && number == std::trunc(number);
  const auto format = is_whole ? std::chars_format::fixed : std::chars_format::general;
  return {digits.data(),
          std::to_chars(digits.data(), digits.data() + digits.size(), number, format).ptr};
}

/// NaN is a void. A raster that has one must have a no_data.
std::string to_esri(const raster& map) {
  const std::string point = map.centered ? "center " : "corner ";
  std::string text = "ncols " + std::to_string(map.cells.cols()) + "\nnrows " +
                     std::to_string(map.cells.rows()) + "\nxll" + point + text_of(map.xll) +
                     "\nyll" + point + text_of(map.yll) +
                     (map.cell_height ? "\ndx " : "\ncellsize ") + text_of(map.cell_size);
  if (map.cell_height) text += "\ndy " + text_of(*map.cell_height);
  if (map.no_data) text += "\nNODATA_value " + text_of(*map.no_data);
  for (index_t i = 0; const double value : map.cells) {
    if (value == map.no_data) {
      throw std::runtime_error("a result is " + text_of(value) +
                               ", which marks a void; choose another mark with --no-data");
    }
    text += i++ % map.cells.cols() == 0 ? '\n' : ' ';
    text += text_of(std::isnan(value) ? *map.no_data : value);
  }
  return text + '\n';
}

footprint window_from(example::arguments& given) {
  const auto size = given.text("--window");
  const auto radius = given.number<double>("--radius");
  if (size && radius) throw std::runtime_error("give --window or --radius, and not both");
  return radius ? disc(*radius) : footprint(example::parse_shape(size.value_or("3"), "--window"));
}

int main(int argc, char** argv) {
  return example::run(argc, argv, help, [](const auto& words) {
    example::arguments given(words);
    const std::string statistic = given.text("--statistic").value_or("mean");
    const footprint window = window_from(given);
    const window_options<double> options{
        .border = {border::shrink, given.flag("--wrap") ? border::wrap : border::shrink},
        .no_data = NAN,
        .min_count = given.number<index_t>("--min-count").value_or(0)};
    if (options.min_count < 0) throw std::runtime_error("--min-count must not be negative");
    const auto mark = given.number<double>("--no-data");
    const auto paths = given.rest(2, 2);

    raster map;
    const auto cells = example::read_file(paths[0], [&](const std::string& text) {
      map = example::parse_esri(text);
      return std::move(map.cells);
    });
    const auto keep_void = [](double cell, double result) {
      return std::isnan(cell) ? cell : result;
    };
    map.cells = grid(transformed(cells, focal(statistic, cells, window, options), keep_void));
    if (mark) map.no_data = mark;
    if (!map.no_data && std::ranges::any_of(map.cells, [](double v) { return std::isnan(v); }))
      map.no_data = -9999;

    if (paths[1] == "-") {
      std::cout << to_esri(map);
    } else {
      example::write_file(paths[1], to_esri(map));
    }
  });
}
