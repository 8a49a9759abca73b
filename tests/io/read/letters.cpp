#include <catch2/generators/catch_generators.hpp>
#include <string_view>
#include "parse.hpp"
#include "support/property.hpp"

using namespace gridalg;
using namespace support;

TEST_CASE("characters read the same however they were saved") {
  const std::string text =
      GENERATE("BW#\n.BW\n", "BW# \r\n.BW\t\r\n",
               "\xEF\xBB\xBF"
               "BW#\n\n.BW",
               "  BW#\n  .BW\n", "B W #\n. B W\n", "B,W,#\n\n.,B,W\n,,\n", "sep=|\nB|W|#\n.|B|W\n",
               "\"BW#\"\n\".BW\"\n", "B;W;#;\n.;B;W;\n", "B\tW\t#\n.\tB\tW\n",
               "\"B\",\"W\",\"#\"\n\".\",\"B\",\"W\"\n", ",,\nB,W,#\n.,B,W\n");
  CAPTURE(text);
  const grid<char> expected{{'B', 'W', '#'}, {'.', 'B', 'W'}};
  CHECK(parse<char>(text) == expected);
  CHECK(parse<char>(text, {2, 3}) == expected);
}

TEST_CASE("a space in a picture is a cell") {
  for (const char* text : {"###\n# #\n", "#####\n#   #\n     \n#####\n", "# #\n###\n", " ##\n## \n",
                           " # \n# #\n # \n", "# #\n   \n# #\n", "##\n #\n", "#\n \n#\n"}) {
    check_reads<char>(text, text);
  }
  CHECK(to_text(parse<char>("   \n###\n\n# #\n   \n")) == "###\n# #\n");
  CHECK(parse<char>("  \n##\n  \n", {3, 2}) == grid<char>{{' ', ' '}, {'#', '#'}, {' ', ' '}});
  CHECK(parse<char>("# #\n# #\n", {2, 3}) == grid<char>{{'#', ' ', '#'}, {'#', ' ', '#'}});
}

TEST_CASE("blanks after a size are no row of spaces") {
  std::istringstream stream("1 2  \nBW\n");
  shape size;
  stream >> size.rows >> size.cols;
  CHECK(read_grid<char>(stream, size) == grid<char>{{'B', 'W'}});
}

TEST_CASE("characters that are not a grid are refused with their line, column and cause") {
  check_refused<char>("BWB\nBW\n", 2, 3, "2 cells but line 1 has 3");
  check_refused<char>("B,W\nB,WB\n", 2, 3, "not one character");
  check_refused<char>("B,W,B\nB,,B\n", 2, 3, "empty");
  check_refused<char>(std::string(32, '\x7F'), 1, 1, "ASCII");
  check_refused<char>("##\xE2\x96\xA0", 1, 3, "ASCII");
  check_refused<char>(std::string(41, '#').replace(20, 1, 1, '\0'), 1, 21, "ASCII");
  check_refused<char>(" ##\n##\n", 2, 1, "indented");
  check_refused<char>("B,W\n,\nW,B\n", 2, 1, "spacer");
  check_refused<char>("B,W\nB,W,B\n", 2, 5, "3 cells but line 1 has 2");
  check_refused<char>("\"BW\"\nWB\n", 2, 1, "not in quotes");
  CHECK_THROWS_AS(parse<char>("BWB \nBW \n", {2, 3}), parse_error);
}

TEST_CASE("only a picture that would read as something else is written in quotes") {
  CHECK(to_text(grid<char>{{'#', ' ', '#'}, {'#', ' ', '#'}}) == "\"# #\"\n\"# #\"\n");
  CHECK(to_text(grid<char>{{'"', 'a'}}) == "\"\"\"a\"\n");
  CHECK(to_text(grid<char>{{'a', 'b', ','}, {' ', ';', '"'}}) == "ab,\n ;\"\n");
}

TEST_CASE("any printable characters written as text read back the same") {
  const property<char> survives = [](const grid<char>& given) {
    // Shrinking makes cells 0.
    const grid<char> cells(transformed(given, [](char c) { return c == 0 ? 'a' : c; }));
    EXPECT(parse<char>(to_text(cells)) == cells);
    EXPECT(parse<char>(to_text(cells), shape_of(cells)) == cells);
  };
  auto random = seeded(1);
  for (int round = 0; round < 20000; ++round) {
    const std::string_view awkward = " #\",;a|";
    const index_t kinds = random.between(1, std::ssize(awkward));
    auto cells = random.grid<char>({random.between(1, 4), random.between(1, 6)}, ' ', '~');
    for (char& c : cells) {
      if (round % 10 != 0) c = awkward.data()[random.between(0, kinds - 1)];
    }
    check_on(cells, survives);
  }
  check_on(grid<char>{{'s', 'e', 'p', '=', ';'}}, survives);
}

TEST_CASE("each digit is a cell") {
  std::istringstream stream("123\r\n4 5 6\n");
  CHECK(read_digits(stream, {1, 3}) == grid<int>{{1, 2, 3}});
  CHECK(read_digits(stream) == grid<int>{{4, 5, 6}});
  std::istringstream wrong("12x");
  CHECK_THROWS_WITH(read_digits(wrong, {1, 3}), "gridalg: line 1, column 3: 'x' is not a digit");
}

TEST_CASE("rows of digits of any length are read, and a stray character is found anywhere") {
  auto random = support::seeded(2);
  for (index_t cols = 1; cols < 100; ++cols) {
    const grid<int> digits = random.grid<int>({3, cols}, 0, 9);
    std::string text =
        to_text(transformed(digits, [](int digit) { return static_cast<char>('0' + digit); }));
    for (const std::string& form : {text, to_text(digits)}) {
      std::istringstream stream(form);
      REQUIRE(read_digits(stream) == digits);
    }
    text[static_cast<std::size_t>(cols + 1 + random.between(0, cols - 1))] =
        random.chance(0.5) ? '/' : ':';
    std::istringstream stream(text);
    REQUIRE_THROWS_AS(read_digits(stream), parse_error);
  }
}
