// Shares a grid of loads among workers.
#include <algorithm>
#include <cmath>
#include <gridalg/io.hpp>
#include <gridalg/partition.hpp>
#include <iomanip>
#include <sstream>
#include "arguments.hpp"
#include "program.hpp"

using namespace gridalg;

constexpr const char* help = R"(Usage: balance LOADS PARTS [options]

Cuts a grid of loads into PARTS rectangles of nearly equal load. Prints the parts as CSV, and the
imbalance on standard error.

  LOADS           rows of numbers, which may follow a line "rows cols"; - for standard input
  --svg FILE      draw the parts over a heat map
  --title TEXT    the picture's title
  --max-aspect A  no part's longer side is more than A times its shorter
  --nonzero       cells without load may be left out
)";

/// The first row is a header if it gives the shape of what follows.
grid<double> read_loads(std::istream& in) {
  std::stringstream text;
  text << in.rdbuf();
  const std::string whole = text.str();
  std::istringstream with_header(whole);
  shape announced;
  try {
    const auto header = read_grid<index_t>(with_header, {1, 2});
    announced = {header(0, 0), header(0, 1)};
  } catch (const parse_error&) {
    std::istringstream bare(whole);
    return read_grid<double>(bare);
  }
  grid<double> loads = read_grid<double>(with_header);
  if (shape_of(loads) == announced) return loads;
  if (loads.cols() != 2 || announced.cols == 2) {
    throw std::runtime_error("the first line announces " + to_string(announced) + " loads but " +
                             to_string(shape_of(loads)) + " follow");
  }
  std::istringstream bare(whole);
  return read_grid<double>(bare);
}

template <class Load>
std::vector<rect> share(const Load& load, index_t workers, const balance_options& options) {
  const auto plan = balance(load, workers, options);
  std::cout << std::setprecision(15) << "part,row,col,rows,cols,load\n";
  for (std::size_t i = 0; i < plan.parts.size(); ++i) {
    const auto [row, col, rows, cols] = plan.parts[i];
    std::cout << i << ',' << row << ',' << col << ',' << rows << ',' << cols << ',' << plan.sums[i]
              << '\n';
  }
  const auto excess = static_cast<double>(plan.max_load - plan.lower_bound);
  std::cerr << std::setprecision(15) << "largest load " << plan.max_load << ", lower bound "
            << plan.lower_bound << ", imbalance " << std::setprecision(3)
            << (excess > 0 ? 100 * excess / static_cast<double>(plan.lower_bound) : 0) << "%\n";
  return plan.parts;
}

int main(int argc, char** argv) {
  return example::run(argc, argv, help, [](const auto& words) {
    example::arguments given(words);
    const auto svg = given.text("--svg");
    const auto title = given.text("--title");
    balance_options options;
    if (const auto aspect = given.number<double>("--max-aspect")) options.max_aspect = *aspect;
    if (given.flag("--nonzero")) options.cover = cover::nonzero;
    const auto rest = given.rest(2, 2);
    const auto workers = example::parse_number<index_t>(rest[1], "PARTS");
    const auto load = example::read_file(rest[0], read_loads);

    // Whole loads get exact sums and a lower bound that is rounded up.
    const bool whole = std::all_of(load.begin(), load.end(), [](double x) {
      return x == std::floor(x) && std::abs(x) < 0x1p53;
    });
    const auto parts =
        whole ? share(grid<std::int64_t>(load), workers, options) : share(load, workers, options);
    if (svg) example::write_file(*svg, to_svg(load, parts, {.title = title.value_or("")}));
  });
}
