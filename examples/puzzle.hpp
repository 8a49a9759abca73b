// The board, pieces and limits that pack and count take from their command lines.
#pragma once

#include <algorithm>
#include <cctype>
#include <chrono>
#include <cmath>
#include <gridalg/io.hpp>
#include <gridalg/tiling.hpp>
#include <iostream>
#include <optional>
#include <sstream>
#include <string>
#include <vector>
#include "arguments.hpp"
#include "files.hpp"

namespace example {

inline constexpr const char* puzzle_help = R"(
  BOARD         a file of rows, . for a free cell and # for a blocked one; a table or ESRI ASCII
                grid of numbers, where 0, a missing value or a void is blocked; - for standard
                input; or a full rectangle, such as 6x10
  PIECE         rows joined by /, # for a cell and . for a gap, such as '#./##'; a rectangle, such
                as 3x5; a pentomino's letter; or a number N for all polyominoes of N cells. Add
                :VALUE or :VALUE:MOST to give each a value and supply
  --turns HOW   none, rotate or flip (the default), for pieces given as rows or as a rectangle
  --seconds S   stop after S seconds
  --memory MIB  use at most this many MiB (default 2048)
  --svg FILE    draw the result
)";

struct puzzle {
  gridalg::grid<bool> board;
  std::vector<gridalg::piece> pieces;
  gridalg::limits limits;
  std::optional<std::string> svg;

  /// Returns call(), and says which option to raise if that stops at a limit.
  template <class Call>
  auto within_limits(Call call) const {
    try {
      return call();
    } catch (const gridalg::limit_exceeded& stop) {
      if (stop.which() == gridalg::limit::time) {
        throw std::runtime_error(limits.time
                                     ? "the time ran out; raise --seconds"
                                     : "the search gave up; set --seconds to search for that long");
      }
      if (!needs_more_memory(stop)) throw;
      throw std::runtime_error("this needs more than " + std::to_string(limits.memory >> 20) +
                               " MiB; raise --memory");
    }
  }

  void draw(const std::vector<gridalg::placement>& placements) const {
    std::cout << to_text(board, placements, pieces);
    if (svg) write_file(*svg, to_svg(board, placements, pieces));
  }
};

inline gridalg::grid<bool> parse_board(const std::string& text) {
  const auto count = [&](std::string_view set) {
    return std::count_if(text.begin(), text.end(), [&](char c) { return set.find(c) != set.npos; });
  };
  const auto numeric = count("0123456789TF");
  if (numeric == 0 || count(".#") > numeric) {
    return gridalg::grid<bool>(transformed(parse<char>(text), [](char c) {
      if (c != '.' && c != '#')
        throw std::runtime_error(std::string("it holds '") + c + "', not . or #");
      return c == '.';
    }));
  }
  const auto bits = attempt(parse<char>, text);  // as 0110 is four cells, and not one number
  if (bits &&
      std::all_of(bits->begin(), bits->end(), [](char c) { return c == '0' || c == '1'; })) {
    return gridalg::grid<bool>(transformed(*bits, [](char c) { return c == '1'; }));
  }
  const auto numbers = parse_numbers(text);
  // A picture of digits with a slip in it would pass for one column of large numbers.
  if (numbers.cols() == 1 && !is_esri(text) &&
      std::any_of(numbers.begin(), numbers.end(), [](double x) { return x > 1; })) {
    parse<char>(text);  // for its error
    throw std::runtime_error("a board of digits with no separators may hold only 0 and 1");
  }
  return gridalg::grid<bool>(
      transformed(numbers, [](double x) { return x != 0 && !std::isnan(x); }));
}

/// The rows and columns in a word such as 22x16, or none if it is not of that form.
inline std::optional<gridalg::shape> as_size(std::string word, const std::string& name,
                                             gridalg::index_t most_cells) {
  for (const std::string_view cross : {"X", "\xC3\x97"}) {  // the second is the sign for times
    if (const auto at = word.find(cross); at != std::string::npos)
      word.replace(at, cross.size(), "x");
  }
  if (word.size() < 2 || word.find_first_not_of("0123456789x") != std::string::npos ||
      word.find('x') == std::string::npos)
    return std::nullopt;
  const gridalg::shape size = parse_shape(word, name);
  if (size.cols > 0 && size.rows > most_cells / size.cols)
    throw std::runtime_error(name + " has over " + std::to_string(most_cells) + " cells");
  return size;
}

inline gridalg::grid<bool> read_board(const std::string& name) {
  const auto size = as_size(name, "BOARD", 1'000'000'000);
  return size ? gridalg::grid<bool>(*size, true) : read_file(name, parse_board);
}

inline gridalg::turning parse_turns(const std::string& how) {
  if (how == "none") return gridalg::turning::none;
  if (how == "rotate") return gridalg::turning::rotate;
  if (how == "flip") return gridalg::turning::rotate_and_flip;
  throw std::runtime_error("--turns must be none, rotate or flip, not '" + how + "'");
}

inline std::vector<gridalg::piece> parse_pieces(const std::string& text, gridalg::turning turns) {
  std::istringstream fields(text);
  std::string outline;
  std::string field;
  gridalg::piece_options options;
  std::getline(fields, outline, ':');
  if (std::getline(fields, field, ':')) options.value = parse_number<std::int64_t>(field, "VALUE");
  if (std::getline(fields, field)) options.at_most = parse_number<gridalg::index_t>(field, "MOST");
  if (options.at_most < options.at_least) throw std::runtime_error("MOST must not be negative");
  if (const auto size = as_size(outline, "PIECE", 10'000'000))
    return {gridalg::rectangle(*size, turns, options)};
  if (outline.size() == 1 && std::isalpha(static_cast<unsigned char>(outline[0])) != 0)
    return {gridalg::pentomino(outline[0], options)};
  if (outline.find_first_of("0123456789") != 0) return {gridalg::piece(outline, turns, options)};
  if (outline.find_first_not_of("0123456789") != std::string::npos) {
    throw std::runtime_error("PIECE '" + outline + "' is neither a number nor a size such as 3x5");
  }
  return gridalg::polyominoes(parse_number<int>(outline, "N"), options);
}

/// Writes a line a second on standard error, once a run has taken a second.
inline auto progress_printer() {
  using namespace std::chrono;
  return [due = steady_clock::now() + 1s](const gridalg::progress& now) mutable {
    if (steady_clock::now() < due) return true;
    due = steady_clock::now() + 1s;
    std::cerr << static_cast<int>(100 * now.fraction) << "% done, " << now.states << " states";
    if (now.best) std::cerr << ", best " << *now.best;
    if (now.bound) std::cerr << ", bound " << *now.bound;
    std::cerr << '\n';
    return true;
  };
}

inline puzzle read_puzzle(arguments& given) {
  puzzle read;
  read.svg = given.text("--svg");
  read.limits.on_progress = progress_printer();
  if (const auto seconds = given.number<double>("--seconds")) {
    if (*seconds < 0) throw std::runtime_error("--seconds must not be negative");
    read.limits.time = std::chrono::duration<double>(*seconds);
  }
  if (const auto mebibytes = given.number<std::uint32_t>("--memory"))
    read.limits.memory = std::size_t{*mebibytes} << 20;
  const gridalg::turning turns = parse_turns(given.text("--turns").value_or("flip"));
  const auto rest = given.rest(2, SIZE_MAX);
  read.board = read_board(rest[0]);
  for (std::size_t i = 1; i < rest.size(); ++i) {
    for (const gridalg::piece& kind : parse_pieces(rest[i], turns)) read.pieces.push_back(kind);
  }
  return read;
}

}  // namespace example
