// Finds where a grid is closest to a motif repeated over the plane.
#include <algorithm>
#include <cmath>
#include <gridalg/pattern.hpp>
#include "arguments.hpp"
#include "files.hpp"
#include "program.hpp"

using namespace gridalg;

constexpr const char* help = R"(Usage: find_pattern GRID MOTIF WINDOW [options]
       find_pattern GRID MOTIF --budget N [options]

Shows the window that needs the fewest repaints, with brackets round its wrong cells.

  GRID        a file with a character for each cell; - for standard input. A table or ESRI grid of
              the numbers 0 to 9 will do, and a missing one is the character ?
  MOTIF       a file like it, such as the two lines BW and WB
  WINDOW      its size, such as 8x12, or 8 for a square
  --budget N  find the largest square that needs at most N repaints
  --ignore C  cells that hold the character C do not count
)";

grid<char> parse_letters(const std::string& text) {
  const auto letters = example::attempt(example::parse<char>, text);
  const auto separates = [](char c) { return c == ' ' || c == ',' || c == ';'; };
  if (letters && std::none_of(letters->begin(), letters->end(), separates)) return *letters;
  const auto numbers = example::attempt(example::parse_numbers, text);
  const auto is_digit = [](double x) {
    return std::isnan(x) || (x >= 0 && x <= 9 && x == std::floor(x));
  };
  if (numbers && !numbers->empty() && std::all_of(numbers->begin(), numbers->end(), is_digit)) {
    return grid<char>(transformed(
        *numbers, [](double x) { return std::isnan(x) ? '?' : static_cast<char>('0' + x); }));
  }
  if (letters) return *letters;
  if (numbers && !numbers->empty() && numbers->cols() > 1)
    throw std::runtime_error("the numbers must be 0 to 9");
  if (example::is_esri(text)) example::parse_numbers(text);  // for its error
  return example::parse<char>(text);
}

int main(int argc, char** argv) {
  return example::run(argc, argv, help, [](const auto& words) {
    example::arguments given(words);
    const auto budget = given.number<std::int64_t>("--budget");
    const auto ignore = given.text("--ignore");
    if (budget && *budget < 0) throw std::runtime_error("--budget must not be negative");
    if (ignore && ignore->size() != 1) throw std::runtime_error("--ignore takes one character");
    const auto rest = budget ? given.rest(2, 2) : given.rest(3, 3);
    const auto cells = example::read_file(rest[0], parse_letters);
    const pattern wanted(example::read_file(rest[1], parse_letters));

    pattern_options<char> options;
    if (ignore)
      options.ignore = transformed(cells, [blank = ignore->front()](char c) { return c == blank; });
    const auto [where, cost, phase] =
        budget ? largest_window(cells, wanted, *budget, options)
               : cheapest_window(cells, wanted, example::parse_shape(rest[2], "WINDOW"), options);
    std::cout << "window " << to_string(where) << ", phase " << to_string(phase) << ", " << cost
              << " to repaint\n";

    grid<char> picture(where.rows, 3 * where.cols, ' ');
    for (index_t row = 0; row < where.rows; ++row) {
      for (index_t col = 0; col < where.cols; ++col)
        picture(row, 3 * col + 1) = cells(where.row + row, where.col + col);
    }
    for (const cell wrong : wrong_cells(cells, wanted, where, phase, options)) {
      picture(wrong.row - where.row, 3 * (wrong.col - where.col)) = '[';
      picture(wrong.row - where.row, 3 * (wrong.col - where.col) + 2) = ']';
    }
    for (index_t row = 0; row < picture.rows(); ++row)
      std::cout.write(&picture(row, 0), picture.cols()) << '\n';
  });
}
