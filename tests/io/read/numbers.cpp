#include <catch2/catch_template_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <limits>
#include "parse.hpp"
#include "support/property.hpp"

using namespace gridalg;
using namespace support;

TEST_CASE("numbers read the same however they were saved") {
  const std::string text = GENERATE(
      "1 -2 3\n4 5 60\n", "1 -2 3\r\n4 5 60\r\n", "1 -2 3\r4 5 60\r", "1 -2 3\r\r\n4 5 60\r\r\n",
      "\xEF\xBB\xBF"
      "1 -2 3\n4 5 60",
      "\n\n1 -2 3  \n \t\n4 5 60\n\n", "  1  -2   3\n  4\t5  60\n", "1\t-2\t3\n4\t5\t60\n",
      "1,-2,3\n4,5,60\n", "1, -2, 3\n4 ,5 , 60\n", "1;-2;3\n4;5;60\n", "1,\t-2,\t3\n4,\t5,\t60\n",
      ",,\n1,-2,3\n\n4,5,60,\n,,\n", "1|-2|3\n4|5|60\n", "+1 -2 +3\n04 5 60\n",
      "\"1\",\"-2\",\"3\"\n\"4\",\" 5\",\"60\"\n", "\"1\" \"-2\" \"3\"\n4 5 60\n",
      "1.0 -2.00 3\n4.000e+00 5 6e1\n", "1,0;-2,0;3\n4;5;60\n");
  CAPTURE(text);
  CHECK(parse<int>(text) == grid<int>{{1, -2, 3}, {4, 5, 60}});
  CHECK(parse<int>(text, {2, 3}) == grid<int>{{1, -2, 3}, {4, 5, 60}});
  CHECK(parse<double>(text) == grid<double>{{1, -2, 3}, {4, 5, 60}});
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
}

TEST_CASE("text that is not a grid is refused with its line, column and cause") {
  check_refused<int>("1 2 3\n\n4 5\n", 3, 4, "2 cells but line 1 has 3");
  check_refused<int>("1 2\n3 4 5 6\n", 2, 5, "4 cells but line 1 has 2");
  check_refused<int>("1,,3\n", 1, 3, "empty");
  check_refused<int>("1\t2\t3\n4\t\t6\n", 2, 3, "empty");
  check_refused<int>("\t3\t2\n4\t5\t\n", 1, 1, "empty");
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

TEST_CASE("comments, titles, headers and labels are left out") {
  for (const char* text :
       {"# depth\n5 6\n7 8\n", "# 1 2\n5 6 # shallow\n#\n7 8\n####\n", "Depth in m\n5 6\n7 8\n",
        "Depth\n\n5 6\n7 8", "Depth at 10 m\n5 6\n7 8", "% depth\n5 6\n7 8", "a,b\n5,6\n7,8\n",
        "sep=;\n5;6\n7;8\n", "sep=:\na:b\n5:6\n7:8\n",
        "Depth,\n,\nSite 1,Site 2\nm,m\n5,6\n7,8\n,\n", "\xE6\xB7\xB1,\xC3\xA9\n5,6\n7,8",
        "a,b,\n5,6,\n7,8,\n", "Depth map\nRun 5 6 of ours\n5 6\n7 8", "Depth,\nin m,\n5,6\n7,8",
        // pandas
        ",0,1\n0,5,6\n1,7,8\n", "\ta\tb\nx\t5\t6\ny\t7\t8\n", ",,a,b\n0,0,5,6\n0,1,7,8\n",
        ",2019,2020\n10,5,6\n20,7,8\n", ",0.5,1.5\nx,5,6\ny,7,8\n", "   0  1\n0  5  6\n1  7  8",
        "   a  b\n0  5  6\n1  7  8", "city,a,b\nNew York,5,6\nRome,7,8\n",
        "day,a,b\n2020-01-01,5,6\n2020-01-02,7,8\n", "Depth\n,0,1\n0,5,6\n1,7,8\n",
        // R
        "\"\",\"V1\",\"V2\"\n\"1\",5,6\n\"2\",7,8\n", "\"V1\" \"V2\"\n\"1\" 5 6\n\"2\" 7 8\n",
        "\"a\"\t\"b\"\n\"4\"\t5\t6\n\"9\"\t7\t8\n", "V1 V2\n1 5 6\n2 7 8\n", "a,b\n1,5,6\n2,7,8\n",
        "\"\" \"V1\" \"V2\"\n\"1\" 5 6\n\"2\" 7 8\n", "\"1\" \"2\"\n\"1\" 5 6\n\"2\" 7 8\n",
        "\"a\",\"2020\"\n5,6\n7,8\n", "     [,1] [,2]\n[1,]    5    6\n[2,]    7    8\n"}) {
    check_reads<int>(text, "5 6\n7 8\n");
    check_reads<double>(text, "5 6\n7 8\n");
  }
  check_reads<int>("Ocean loads\n1 2 3\n4 5 6\n", "1 2 3\n4 5 6\n");
  check_reads<int>("Depth map\nRun 5\n1 2 3\n4 5 6\n", "1 2 3\n4 5 6\n");
  check_reads<int>("depth\n5\n7\n", "5\n7\n");
  check_reads<int>("\t0\n0\t5\n1\t7\n", "5\n7\n");
}

TEST_CASE("a header of numbers, or a named index, is read as cells") {
  check_reads<int>("0,1\n5,6\n", "0 1\n5 6\n");
  check_reads<int>("\"3\"\n\"4\",\n", "3\n4\n");
  check_reads<int>(" 0\n0\t\n", "0\n0\n");
  check_reads<int>("id,a\n0,5\n1,7\n", "0 5\n1 7\n");
}

TEST_CASE("a slip in the first row is no header") {
  check_refused<int>("5,x\n7,8\n", 1, 3, "'x' is not a number");
  check_refused<int>("x,6\n7,8\n", 1, 1, "'x' is not a number");
  check_refused<int>("a,b\nx,6\n7,8\n", 2, 1, "'x' is not a number");
  check_refused<int>("a,b\nx,6\n", 2, 1, "'x' is not a number");
  check_refused<int>("x 5 6\ntitle\n1 2 3\n", 1, 1, "'x' is not a number");
  check_refused<int>("l2\n7\n", 1, 1, "'l2' is not a number");
  check_refused<int>("5m,6m\n7,8\n", 1, 1, "'5m' is not a number");
  check_refused<int>("$5,$6\n7,8\n", 1, 1, "'$5' is not a number");
  check_refused<int>(
      "\xE2\x88\x92"
      "5\n7\n",
      1, 1, "in ASCII");
  check_refused<int>("TRUE,FALSE\n1,0\n", 1, 1, "'TRUE' is not a number");
  check_refused<double>(",5,x\n7,8,9\n", 1, 4, "'x' is not a number");
  check_refused<double>("#DIV/0!,6\n7,8\n", 1, 1, "'#DIV/0!' is not a number");
  check_refused<double>("5,6\n###,8\n", 2, 1, "'###' is not a number");
  check_refused<double>("5 6\na b\n7 8\n", 2, 1, "'a' is not a number");
  check_refused<double>("BW\nWB\n", 1, 1, "'BW' is not a number");
}

TEST_CASE("a line that may be labels or cells is refused, unless a shape decides") {
  check_refused<double>(",5.0,2.5\n7.0,8.0,9.0\n", 1, 1, "write the cell, as NaN");
  check_refused<double>(",5,6\n,7,8\n", 1, 1, "first cell is empty");
  check_refused<double>(",5,6\n", 1, 1, "first cell is empty");
  check_refused<int>("a b\n1 5 6\n2 7 8\n", 1, 1, "one field short");
  check_refused<int>("a,b\n4,5,6\n9,7,8\n", 1, 1, "one field short");
  check_refused<int>("\"1\" 5 6\n\"2\" 7 8\n", 1, 1, "row labels as R writes");
  check_refused<int>("x,5,6\ny,7,8\n", 1, 1, "corner is empty");
  check_refused<double>("\"x\"\n3,5\n7,5\n", 1, 1, "sep=;");
  check_refused<int>("ncols 2\nnrows 1\n5 6\n", 1, 1, "read_esri_grid");
  CHECK(to_text(parse<double>(",5,6\n7,8,9\n", {2, 3})) == "nan 5 6\n7 8 9\n");
  CHECK(to_text(parse<int>("a b\n1 5 6\n2 7 8\n", {2, 2})) == "5 6\n7 8\n");
  CHECK(to_text(parse<int>("a b\n1 5 6\n2 7 8\n", {2, 3})) == "1 5 6\n2 7 8\n");
  check_reads<double>("sep=;\n\"x\"\n3,5\n7,5\n", "3.5\n7.5\n");
}

TEST_CASE("a missing value is NaN, and no integer") {
  for (const char* text : {"5,,6", "5,NA,6", "5 null 6", "5,#N/A,6", "5\t\t6", "5;n/a;6",
                           "5,\"\",6", "5 <NA> 6", "5 None 6", "5 NaN 6"}) {
    check_reads<double>(text, "5 nan 6\n");
    CHECK_THROWS_WITH(parse<int>(text), Catch::Matchers::ContainsSubstring("read floats"));
  }
  check_reads<double>("#N/A,5\n#N/A,6\n", "nan 5\nnan 6\n");
  check_reads<double>("NA NA\n5 6\n", "nan nan\n5 6\n");
  check_reads<double>("5,\n,6\n", "5 nan\nnan 6\n");
  check_reads<double>("5\t\n7\t8\n", "5 nan\n7 8\n");
  check_reads<double>("a,b\n,6\n7,8\n", "nan 6\n7 8\n");
  check_reads<double>(",a,b\n0,,\n1,7,8\n", "nan nan\n7 8\n");
  check_reads<double>("city,a,b\nRome,,\nOslo,7,8\n", "nan nan\n7 8\n");
  check_reads<double>("\"\"\n1.0\n\"\"\n3.0\n\"\"\n", "nan\n1\nnan\n3\nnan\n");
}

TEST_CASE("no empty row or column inside a grid is dropped") {
  check_refused<int>("1,2,3\n,,\n4,5,6\n", 2, 1,
                     "spacer or missing values; delete the line, or write");
  check_refused<double>("1\t2\n3\t4\n\t\n5\t6\n", 3, 1, "spacer");
  check_refused<double>("1|2\n3|4\n|\n5|6\n", 3, 1, "spacer");
  check_refused<double>("x\n1\n\n3\n", 3, 1, "spacer");
  check_reads<double>("\n1\n# two\n3\n\n", "1\n3\n");
  check_refused<double>("1,2,\n3,4,\n", 1, 5, "last column is empty in every row");
  check_reads<double>("a,b,c\n1,2,\n3,4,\n", "1 2 nan\n3 4 nan\n");
  check_refused<int>("a,b,c\n1,2,\n3,4,\n", 2, 5, "empty");
  check_reads<int>("1,2,\n3,4,\n", "1 2\n3 4\n");
  CHECK(to_text(parse<double>("1,2,\n", {1, 2})) == "1 2\n");
  CHECK(to_text(parse<double>("1,2,\n", {1, 3})) == "1 2 nan\n");
}

TEST_CASE("Fortran's output reads, or is refused where it lost the value") {
  check_reads<double>("1.5D+01 1.5-101", "15 1.5e-101\n");
  check_reads<double>("  0.1500d2 -0.2000+201 .50 2. +3.0 +Infinity -Inf",
                      "15 -2e+200 0.5 2 3 inf -inf\n");
  check_reads<double>(" 3*1.5, 2\n 2*0, 2*NaN\n", "1.5 1.5 1.5 2\n0 0 nan nan\n");
  check_reads<int>(" 2*7 0.1500D+02\n 3*-1\n", "7 7 15\n-1 -1 -1\n");
  check_reads<bool>(" T F\n 2*T\n", "1 0\n1 1\n");
  check_reads<float>("0.5E-104 -1e-999 1e-45", "0 -0 1e-45\n");
  check_refused<double>("****** 1.0\n2 3", 1, 1, "too wide for its format");
  check_refused<double>("  15.0   0.0******", 1, 10, "too wide for its format");
  check_refused<int>("  1***-10", 1, 3, "too wide for its format");
  check_refused<double>(" 1.0-2.5", 1, 2, "not a number");
  check_refused<double>("1-101", 1, 1, "not a number");
  check_refused<int>("1 2\n3*4\n", 2, 1, "3 cells but line 1 has 2");
  check_refused<int>("99999999999*0", 1, 1, "not a number");
}

TEST_CASE("any numbers written as text read back the same") {
  auto random = seeded(1);
  const double special[] = {NAN, HUGE_VAL, -HUGE_VAL, 0, 1, 2, 1.234, -0.0, 5e-324, 1.7e308};
  for (int round = 0; round < 300; ++round) {
    const shape size{random.between(1, 4), random.between(1, 4)};
    auto numbers = random.grid<double>(size, -1e9, 1e9);
    for (double& value : numbers) {
      if (random.chance(0.8)) value = special[random.between(0, std::ssize(special) - 1)];
    }
    check_on(numbers, [](const grid<double>& cells) {
      EXPECT(to_text(parse<double>(to_text(cells))) == to_text(cells));
    });
    const auto mask = random.mask(size, 0.5);
    REQUIRE(parse<bool>(to_text(mask)) == mask);
  }
}

TEST_CASE("random grids survive printing and reading") {
  auto random = seeded(2);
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
  auto random = seeded(3);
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
    REQUIRE(parse<TestType>('"' + text + '"')(0, 0) == expected);
  }
}
