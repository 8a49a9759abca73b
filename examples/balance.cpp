// Shares a grid of loads among workers.
#include <algorithm>
#include <cmath>
#include <gridalg/io.hpp>
#include <gridalg/partition.hpp>
#include <iomanip>
#include "arguments.hpp"
#include "files.hpp"
#include "program.hpp"

using namespace gridalg;

constexpr const char* help = R"(Usage: balance LOADS PARTS [options]

Cuts a grid of loads into PARTS rectangles of nearly equal load. Prints the parts as CSV, and the
imbalance on standard error.

  LOADS           rows of numbers, which may follow a line "rows cols", or an ESRI ASCII grid;
                  - for standard input. A missing value or a void is no load
  --svg FILE      draw the parts over a heat map
  --title TEXT    the picture's title
  --max-aspect A  no part's longer side is more than A times its shorter
  --nonzero       cells without load may be left out
)";

/// A first line of two whole numbers is a size, if it is the size of what follows.
grid<double> parse_loads(const std::string& text) {
  const std::size_t start = std::min(text.find_first_not_of(" \t\r\n"), text.size());
  const std::size_t end = std::min(text.find_first_of("\r\n", start), text.size());
  const auto first = example::attempt(example::parse<index_t>, text.substr(start, end - start));
  if (!first || shape_of(*first) != shape{1, 2}) return example::parse_numbers(text);
  const shape announced{(*first)(0, 0), (*first)(0, 1)};
  // Blanking the line keeps the line numbers in messages right.
  grid<double> loads = example::parse_numbers(std::string(text).erase(start, end - start));
  if (shape_of(loads) == announced) {
    if (loads.cols() == 2) std::cerr << "the first line is read as the size, and not as loads\n";
    return loads;
  }
  if (!loads.empty() && (loads.cols() != 2 || announced.cols == 2)) {
    throw std::runtime_error("the first line announces " + to_string(announced) + " loads but " +
                             to_string(shape_of(loads)) +
                             " follow; if it is loads, put a # comment above it");
  }
  return example::parse_numbers(text);
}

template <class Load>
auto plan_for(const Load& load, index_t workers, const balance_options& options) {
  try {
    return balance(load, workers, options);
  } catch (const no_solution& error) {
    if (std::string(error.what()).find(".max_aspect") == std::string::npos) throw;
    throw std::runtime_error("found no " + std::to_string(workers) +
                             " parts that meet --max-aspect");
  } catch (const limit_exceeded& stop) {
    if (!example::needs_more_memory(stop)) throw;
    throw std::runtime_error(
        "the search needs over 2 GiB; ask for fewer PARTS, or raise --max-aspect");
  }
}

template <class Load>
std::vector<rect> share(const Load& load, index_t workers, const balance_options& options) {
  const auto plan = plan_for(load, workers, options);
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
    if (const auto aspect = given.number<double>("--max-aspect")) {
      if (*aspect < 1) throw std::runtime_error("--max-aspect must be at least 1");
      options.max_aspect = *aspect;
    }
    if (given.flag("--nonzero")) options.cover = cover::nonzero;
    const auto rest = given.rest(2, 2);
    const auto workers = example::parse_number<index_t>(rest[1], "PARTS");
    auto load = example::read_file(rest[0], parse_loads);
    const auto is_missing = [](double x) { return std::isnan(x); };
    if (const auto missing = std::count_if(load.begin(), load.end(), is_missing); missing > 0) {
      std::cerr << "missing values, read as no load: " << missing << '\n';
      std::replace_if(load.begin(), load.end(), is_missing, 0);
    }

    // Whole loads get exact sums and a lower bound that is rounded up.
    const bool whole = std::all_of(load.begin(), load.end(), [](double x) {
      return x == std::floor(x) && std::abs(x) < 0x1p53;
    });
    const auto parts =
        whole ? share(grid<std::int64_t>(load), workers, options) : share(load, workers, options);
    if (svg) example::write_file(*svg, to_svg(load, parts, {.title = title.value_or("")}));
  });
}
