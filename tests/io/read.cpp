#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <fstream>
#include <gridalg/io/read.hpp>
#include <sstream>
#include <string>
#include "support/grids.hpp"

using namespace gridalg;
using Catch::Matchers::ContainsSubstring;

namespace {

template <class T>
grid<T> parse(const std::string& text) {
  std::istringstream stream(text);
  return read_grid<T>(stream);
}

template <class T>
grid<T> parse(const std::string& text, shape size) {
  std::istringstream stream(text);
  return read_grid<T>(stream, size);
}

template <class T>
void check_refused(const std::string& text, index_t line, index_t column, const char* cause) {
  CAPTURE(text);
  try {
    const grid<T> cells = parse<T>(text);
    FAIL_CHECK("read as " << Catch::Detail::stringify(cells));
  } catch (const parse_error& error) {
    CHECK(error.line() == line);
    CHECK(error.column() == column);
    CHECK_THAT(error.what(), ContainsSubstring(cause));
  }
}

}  // namespace

TEST_CASE("numbers read the same however they were saved") {
  const std::string text = GENERATE(
      "1 -2 3\n4 5 60\n", "1 -2 3\r\n4 5 60\r\n", "1 -2 3\r4 5 60\r", "1 -2 3\r\r\n4 5 60\r\r\n",
      "\xEF\xBB\xBF"
      "1 -2 3\n4 5 60",
      "\n\n1 -2 3  \n \t\n4 5 60\n\n", "  1  -2   3\n  4\t5  60\n", "1\t-2\t3\n4\t5\t60\n",
      "1,-2,3\n4,5,60\n", "1, -2, 3\n4 ,5 , 60\n", "1;-2;3\n4;5;60\n", "1,\t-2,\t3\n4,\t5,\t60\n",
      ",,,\n1,-2,3,\n,,,\n4,5,60,\n", "+1 -2 +3\n04 5 60\n",
      "\"1\",\"-2\",\"3\"\n\"4\",\" 5\",\"60\"\n", "\"1\" \"-2\" \"3\"\n4 5 60\n",
      "1.0 -2.00 3\n4.000e+00 5 6e1\n", "1,0;-2,0;3\n4;5;60\n");
  CAPTURE(text);
  CHECK(parse<int>(text) == grid<int>{{1, -2, 3}, {4, 5, 60}});
  CHECK(parse<int>(text, {2, 3}) == grid<int>{{1, -2, 3}, {4, 5, 60}});
  CHECK(parse<double>(text) == grid<double>{{1, -2, 3}, {4, 5, 60}});
}

TEST_CASE("characters read the same however they were saved") {
  const std::string text = GENERATE("BW#\n.BW\n", "BW# \r\n.BW\t\r\n",
                                    "\xEF\xBB\xBF"
                                    "BW#\n\n.BW",
                                    "  BW#\n  .BW\n", "B W #\n. B W\n", "B,W,#\n,,\n.,B,W\n",
                                    "B;W;#;\n.;B;W;\n", "B\tW\t#\n.\tB\tW\n",
                                    "\"B\",\"W\",\"#\"\n\".\",\"B\",\"W\"\n", ",,\nB,W,#\n.,B,W\n");
  CAPTURE(text);
  const grid<char> expected{{'B', 'W', '#'}, {'.', 'B', 'W'}};
  CHECK(parse<char>(text) == expected);
  CHECK(parse<char>(text, {2, 3}) == expected);
}

TEST_CASE("a space inside a picture is a cell") {
  CHECK(parse<char>("###\n# #\n") == grid<char>{{'#', '#', '#'}, {'#', ' ', '#'}});
  CHECK(parse<char>("# #\n###\n", {2, 3}) == grid<char>{{'#', ' ', '#'}, {'#', '#', '#'}});
}

TEST_CASE("a decimal comma never splits a cell") {
  const std::string text =
      GENERATE("1,5;2,5", "1,5\t2,5", "1,5 2,5", "\"1,5\",\"2,5\"", "1,500;2,500", "1,500\t2,5");
  CAPTURE(text);
  CHECK(parse<double>(text) == grid<double>{{1.5, 2.5}});
}

TEST_CASE("a number that could mean two things is refused") {
  check_refused<double>("7\t1,234\n8\t9", 1, 3, "thousands or decimals");
  check_refused<double>("\"1,234\",2.5", 1, 1, "thousands or decimals");
  check_refused<double>("1.234;7\n2,5;8", 2, 2, "both ',' and '.'");
  check_refused<double>("1.234;2,500", 1, 2, "both ',' and '.'");
  check_refused<double>("1\n2,5", 2, 3, "2 cells but line 1 has 1");
  check_refused<int>("1.000;2", 1, 1, "thousands or decimals");
  check_refused<int>("1,234;2", 1, 1, "thousands separators");
  check_refused<std::int64_t>("1.23457e+17", 1, 1, "not exact");
  check_refused<char>(" ##\n## ", 2, 1, "indented");
}

TEST_CASE("text that is not a grid is refused with its line, column and cause") {
  check_refused<int>("1 2 3\n\n4 5\n", 3, 4, "2 cells but line 1 has 3");
  check_refused<int>("1 2\n3 4 5 6\n", 2, 5, "4 cells but line 1 has 2");
  check_refused<int>("Ocean loads\n1 2\n", 1, 1, "'Ocean' is not a number");
  check_refused<int>("1,,3\n", 1, 3, "empty");
  check_refused<int>("1\t2\t3\n4\t\t6\n", 2, 3, "empty");
  check_refused<int>("\t2\t3\n4\t5\t\n", 1, 1, "empty");
  check_refused<int>("1 2.5", 1, 3, "not a whole number");
  check_refused<int>("1 nan", 1, 3, "not a whole number");
  check_refused<int>("1 +-2", 1, 3, "not a number");
  check_refused<int>("1 \"2", 1, 3, "not a number");
  check_refused<int>(
      "\xFF\xFE"
      "1",
      1, 1, "UTF-16");
  check_refused<std::uint8_t>("1 300", 1, 3,
                              "'300' does not fit the cell type, which holds 0 to 255");
  check_refused<std::uint8_t>("-1", 1, 1, "does not fit");
  check_refused<float>("1e39", 1, 1, "does not fit");
  check_refused<bool>("0 2", 1, 3, "does not fit");
  check_refused<char>("BWB\nBW\n", 2, 3, "2 cells but line 1 has 3");
  check_refused<char>("B,W\nB,WB\n", 2, 3, "not one character");
  check_refused<char>("B,W,B\nB,,B\n", 2, 3, "empty");
  check_refused<char>(std::string(32, '\x7F'), 1, 1, "ASCII");
  check_refused<char>("##\xE2\x96\xA0", 1, 3, "ASCII");
  check_refused<char>(std::string(41, '#').replace(20, 1, 1, '\0'), 1, 21, "ASCII");
}

TEST_CASE("the ends of each type's range read exactly") {
  using limits = std::numeric_limits<std::int64_t>;
  CHECK(parse<std::int64_t>("-9223372036854775808 9223372036854775807") ==
        grid<std::int64_t>{{limits::min(), limits::max()}});
  check_refused<std::int64_t>("9223372036854775808", 1, 1, "does not fit");
  CHECK(parse<std::uint64_t>("18446744073709551615")(0, 0) == ~std::uint64_t{0});
  CHECK(parse<bool>("1,TRUE,false,0") == grid<bool>{{true, true, false, false}});
  const auto special = parse<double>("nan -inf 0.1");
  CHECK(std::isnan(special(0, 0)));
  CHECK(special(0, 1) == -HUGE_VAL);
  CHECK(special(0, 2) == 0.1);
}

TEST_CASE("each digit is a cell") {
  std::istringstream stream("123\r\n4 5 6\n");
  CHECK(read_digits(stream, {1, 3}) == grid<int>{{1, 2, 3}});
  CHECK(read_digits(stream) == grid<int>{{4, 5, 6}});
  std::istringstream wrong("12x");
  CHECK_THROWS_WITH(read_digits(wrong, {1, 3}), "gridalg: line 1, column 3: 'x' is not a digit");
}

TEST_CASE("a sized read leaves the rest, and later errors count lines from the start") {
  std::istringstream stream("2 2\nBW\nWB\n7\n8 x\n");
  shape size;
  stream >> size.rows >> size.cols;
  CHECK(read_grid<char>(stream, size) == grid<char>{{'B', 'W'}, {'W', 'B'}});
  CHECK(read_grid<int>(stream, {1, 1}) == grid<int>{{7}});
  CHECK_THROWS_WITH(read_grid<int>(stream, {1, 2}), ContainsSubstring("line 5, column 3"));
}

TEST_CASE("a false size is refused without allocating it") {
  constexpr index_t huge = index_t{1} << 31;
  CHECK_THROWS_WITH(parse<int>("1 2", {huge, huge}), ContainsSubstring("has 2 cells"));
  CHECK_THROWS_WITH(parse<int>("1 2", {huge * 1024, 2}), ContainsSubstring("ends after 1 of"));
  CHECK_THROWS_AS(parse<int>("1", {-1, -1}), std::invalid_argument);
  CHECK(shape_of(parse<int>("", {0, 5})) == shape{0, 5});
  CHECK(parse<int>("\n\n").empty());
}

TEST_CASE("a stream's state is respected") {
  std::ifstream missing("no such file");
  CHECK_THROWS_WITH(read_grid<int>(missing), ContainsSubstring("cannot be read"));
  std::istringstream strict("1\n2\n");
  strict.exceptions(std::ios::failbit | std::ios::badbit);
  CHECK(read_grid<int>(strict) == grid<int>{{1}, {2}});
}

TEST_CASE("random grids survive printing and reading") {
  support::random_source random(1);
  for (int round = 0; round < 50; ++round) {
    auto cells = random.grid<int>({random.between(1, 300), random.between(1, 40)}, -9, 9);
    // A long first row makes the reader guess too few rows, and grow.
    for (index_t col = 0; col < cells.cols(); ++col) cells(0, col) *= 100'000'000;
    std::string text;
    for (index_t i = 0; i < cells.rows() * cells.cols(); ++i) {
      text += std::to_string(cells.data()[i]) +
              ((i + 1) % cells.cols() == 0 ? '\n' : " \t,;"[round % 4]);
    }
    REQUIRE(parse<int>(text) == cells);
  }
}

TEMPLATE_TEST_CASE("decimals round as from_chars rounds them", "", float, double) {
  support::random_source random(2);
  for (int round = 0; round < 5000; ++round) {
    std::string text = random.chance(0.5) ? "-" : "";
    const index_t digits = random.between(1, 20);
    const index_t point = random.between(0, digits + 1);
    for (index_t i = 0; i < digits; ++i) {
      text += std::string(i == point ? "." : "") + random.between<char>('0', '9');
    }
    TestType expected{};
    std::from_chars(text.data(), text.data() + text.size(), expected);
    CAPTURE(text);
    REQUIRE(parse<TestType>(text)(0, 0) == expected);
  }
}
