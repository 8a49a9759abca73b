#include <catch2/catch_test_macros.hpp>
#include <fstream>
#include <gmpxx.h>
#include <gridalg/tiling.hpp>
#include <sstream>
#include <string>
#include <vector>

using namespace gridalg;

namespace {

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> fields;
  std::istringstream stream(text);
  for (std::string field; std::getline(stream, field, separator);) fields.push_back(field);
  return fields;
}

}  // namespace

TEST_CASE("count_tilings gives every published count", "[slow]") {
  std::ifstream table(GRIDALG_REFERENCE_DIR "/tiling_counts.tsv");
  std::string line;
  std::getline(table, line);
  int rows = 0;
  for (; std::getline(table, line); ++rows) {
    CAPTURE(line);
    const std::vector<std::string> fields = split(line, '\t');
    const turning turns = fields.at(2) == "fixed" ? turning::none
                          : fields[2] == "rotate" ? turning::rotate
                                                  : turning::rotate_and_flip;
    const piece_options supply =
        fields.at(3) == "once" ? piece_options{.at_least = 1, .at_most = 1} : piece_options{};
    std::vector<piece> pieces;
    for (const std::string& outline : split(fields[1], ','))
      pieces.emplace_back(outline, turns, supply);
    const shape size{std::stoi(fields.at(4)), std::stoi(fields.at(5))};
    CHECK(count_tilings<mpz_class>(size, pieces).get_str() == fields.at(6));
  }
  CHECK(rows > 100);
}

TEST_CASE("find_tiling solves Code Jam's Square Tiles") {
  std::ifstream input(GRIDALG_REFERENCE_DIR "/square_tiles/small.in");
  std::ifstream answers(GRIDALG_REFERENCE_DIR "/square_tiles/small.ans");
  int cases = 0;
  REQUIRE(input >> cases);
  for (int number = 1; number <= cases; ++number) {
    std::size_t rows = 0;
    std::size_t cols = 0;
    input >> rows >> cols;
    std::vector<std::string> text(rows);
    for (std::string& row : text) input >> row;
    const auto tiling = find_tiling(transformed(text, [](char mark) { return mark == '#'; }),
                                    piece("##/##", turning::none));
    if (tiling) {
      for (const placement& placed : *tiling) {
        const auto row = static_cast<std::size_t>(placed.origin.row);
        const auto col = static_cast<std::size_t>(placed.origin.col);
        text[row].replace(col, 2, "/\\");
        text[row + 1].replace(col, 2, "\\/");
      }
    } else {
      text = {"Impossible"};
    }
    text.insert(text.begin(), "Case #" + std::to_string(number) + ":");
    std::vector<std::string> expected(text.size());
    for (std::string& line : expected) std::getline(answers, line);
    CHECK(text == expected);
  }
}
