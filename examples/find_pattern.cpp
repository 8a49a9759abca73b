// Finds where a grid is closest to a motif repeated over the plane.
#include <gridalg/io/write.hpp>
#include <gridalg/pattern.hpp>
#include "arguments.hpp"
#include "program.hpp"

using namespace gridalg;

constexpr const char* help = R"(Usage: find_pattern GRID MOTIF WINDOW [options]
       find_pattern GRID MOTIF --budget N [options]

Shows the window that needs the fewest repaints, with brackets round its wrong cells.

  GRID        a file with a character for each cell; - for standard input
  MOTIF       a file like it, such as the two lines BW and WB
  WINDOW      its size, such as 8x12, or 8 for a square
  --budget N  find the largest square that needs at most N repaints
  --ignore C  cells that hold the character C do not count
)";

int main(int argc, char** argv) {
  return example::run(argc, argv, help, [](const auto& words) {
    example::arguments given(words);
    const auto budget = given.number<std::int64_t>("--budget");
    const auto ignore = given.text("--ignore");
    if (ignore && ignore->size() != 1) throw std::runtime_error("--ignore takes one character");
    const auto rest = budget ? given.rest(2, 2) : given.rest(3, 3);
    const auto cells = example::read_letters(rest[0]);
    const pattern wanted(example::read_letters(rest[1]));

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
    std::cout << to_text(picture);
  });
}
