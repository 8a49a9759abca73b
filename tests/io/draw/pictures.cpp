#include <algorithm>
#include <bit>
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cmath>
#include <gridalg/io.hpp>
#include <limits>
#include <sstream>
#include <string>
#include <vector>
#include "support/property.hpp"
#include "support/regions.hpp"

using namespace gridalg;
using Catch::Matchers::ContainsSubstring;

namespace {

const std::vector<rect> halves{{0, 0, 2, 1}, {0, 1, 2, 2}};
const grid<int> load{{0, 1, 1}, {0, 5, 9}};
const piece el("#./##", turning::rotate);
const grid<bool> board{{true, false, true}, {true, true, true}};
const std::vector<placement> one_el{{0, {0, 0}, 0, false}};

/// Region i takes the first letter from the i-th on that no earlier neighbour has.
std::string in_letters(const grid<int>& numbers, std::size_t regions, const grid<bool>& free) {
  const std::string letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  grid<char> picture(transformed(free, [](bool is_free) { return is_free ? '.' : '#'; }));
  const index_t area = numbers.rows() * numbers.cols();
  for (std::size_t region = 0; region < regions; ++region) {
    std::vector<cell> own;
    std::string taken;
    for (index_t i = 0; i < area; ++i) {
      if (std::cmp_equal(numbers.data()[i], region))
        own.push_back({i / numbers.cols(), i % numbers.cols()});
    }
    for (const auto [row, col] : own) {
      for (const cell at : {cell{row - 1, col}, {row + 1, col}, {row, col - 1}, {row, col + 1}}) {
        if (at.row >= 0 && at.row < numbers.rows() && at.col >= 0 && at.col < numbers.cols())
          taken += picture(at.row, at.col);
      }
    }
    std::size_t turn = region;
    while (turn < region + 52 && taken.find(letters[turn % 52]) != std::string::npos) ++turn;
    for (const auto [row, col] : own) picture(row, col) = letters[turn % 52];
  }
  std::string text;
  for (index_t row = 0; row < picture.rows(); ++row)
    text.append(&picture(row, 0), static_cast<std::size_t>(picture.cols())) += '\n';
  return text;
}

template <class T>
void check_decimals(support::random_source& random, shape size) {
  grid<T> cells =
      random.grid<T>(size, std::numeric_limits<T>::min(), std::numeric_limits<T>::max());
  for (T& value : cells) value >>= random.between(0, 63);
  cells(0, 0) = std::numeric_limits<T>::min();
  *(cells.end() - 1) = std::numeric_limits<T>::max();
  std::string expected;
  for (index_t done = 0; const T value : cells)
    expected += std::to_string(value) + (++done % size.cols == 0 ? '\n' : ' ');
  CHECK(to_text(cells) == expected);
}

}  // namespace

TEST_CASE("integers of every length are written as std::to_string writes them") {
  auto random = support::seeded(2);
  for (const shape size : {shape{1, 2}, {3000, 1}, {1, 3000}, {40, 129}}) {
    check_decimals<std::int64_t>(random, size);
    check_decimals<std::uint64_t>(random, size);
  }
  CHECK(to_text(grid<int>{{9, 10, 999, 1000, -999'999, 1'000'000}}) ==
        "9 10 999 1000 -999999 1000000\n");
}

TEST_CASE("long rows of characters are written whole, from memory or not") {
  const grid<char> cells = support::seeded(3).grid<char>({1, 9000}, 'a', 'z');
  const std::string expected = std::string(cells.begin(), cells.end()) + '\n';
  CHECK(to_text(cells) == expected);
  CHECK(to_text(transformed(cells, [](char c) { return c; })) == expected);
}

TEST_CASE("parts in any order get the letters of a greedy colouring, unless they overlap") {
  auto random = support::seeded(4);
  for (int round = 0; round < 300; ++round) {
    const shape size{random.between(1, 9), random.between(1, 70)};
    const std::vector<rect> parts = support::nearly_a_partition(random, size);
    if (const auto numbers = support::label_cells(size, parts)) {
      REQUIRE(to_text(size, parts) == in_letters(*numbers, parts.size(), grid<bool>(size, true)));
    } else {
      REQUIRE_THROWS_WITH(to_text(size, parts), ContainsSubstring("overlap"));
    }
  }
}

TEST_CASE("placements in every turn get the labels of their cells, and greedy letters") {
  const std::vector<piece> pieces{el, piece("#", turning::none), piece("##./#.#", turning::none)};
  auto random = support::seeded(5);
  for (int round = 0; round < 30; ++round) {
    const shape size{random.between(1, 20), random.between(1, 40)};
    grid<int> numbers(size, -1);
    std::vector<placement> placed;
    for (int tries = 0; tries < 300; ++tries) {
      placed.push_back({random.between(0, 2),
                        {random.between(0, size.rows - 1), random.between(-1, size.cols - 1)},
                        random.between<int>(0, 3),
                        random.chance(0.5)});
      const std::vector<cell> covered = cells(placed.back(), pieces);
      const auto is_outside = [&](cell at) {
        return at.row >= size.rows || at.col < 0 || at.col >= size.cols;
      };
      if (std::ranges::any_of(covered, is_outside)) {
        REQUIRE_THROWS_AS(labels(size, placed, pieces), std::out_of_range);
        placed.pop_back();
      } else if (std::ranges::any_of(covered,
                                     [&](cell at) { return numbers(at.row, at.col) >= 0; })) {
        REQUIRE_THROWS_AS(labels(size, placed, pieces), std::invalid_argument);
        REQUIRE_THROWS_AS(to_text(size, placed, pieces), std::invalid_argument);
        placed.pop_back();
      } else {
        for (const auto [row, col] : covered)
          numbers(row, col) = static_cast<int>(placed.size()) - 1;
      }
    }
    const grid<bool> free = random.mask(size, 0.8);
    REQUIRE(labels(size, placed, pieces) == numbers);
    REQUIRE(to_text(free, placed, pieces) == in_letters(numbers, placed.size(), free));
  }
}

TEST_CASE("numbers are written with spaces between them, and characters without") {
  CHECK(to_text(grid<std::uint8_t>{{65, 2}}) == "65 2\n");
  CHECK(to_text(grid<char>{{'A', 'B'}, {'C', 'D'}}) == "AB\nCD\n");
}

TEST_CASE("text pictures show pieces, parts, bare cells and blocked cells") {
  CHECK(to_text(board, one_el, el) == "A#.\nAA.\n");
  CHECK(to_text(shape{2, 2}, one_el, {el}) == "A.\nAA\n");
  CHECK(to_text({2, 4}, halves) == "ABB.\nABB.\n");
}

TEST_CASE("parts that touch never share a letter") {
  constexpr index_t letters =
      52;  // so that each cell lies under the one that would have its letter
  std::vector<rect> parts;
  parts.reserve(3 * letters);
  for (index_t i = 0; i < 3 * letters; ++i) parts.push_back({i / letters, i % letters, 1, 1});
  std::istringstream stream(to_text({3, letters}, parts));
  const auto picture = read_grid<char>(stream);
  for (index_t row = 1; row < 3; ++row) {
    for (index_t col = 1; col < letters; ++col) {
      REQUIRE(picture(row, col) != picture(row - 1, col));
      REQUIRE(picture(row, col) != picture(row, col - 1));
    }
  }
}

TEST_CASE("an SVG holds each part, and colours only the cells with load") {
  const std::string svg = to_svg(load, halves);
  CHECK_THAT(svg, ContainsSubstring("d='M0 0h1v2h-1zM1 0h2v2h-2z'"));
  CHECK_THAT(svg, ContainsSubstring("d='M1 0h2v1h-2z'"));
  CHECK_THAT(svg, !ContainsSubstring("M0 0h1v1"));
  CHECK_THAT(to_svg(board, one_el, el), ContainsSubstring("d='M0 0h1v1h-1zM0 1h2v1h-2z'"));
}

TEST_CASE("a part shows its number where that fits, and a legend names each load once") {
  const std::vector<rect> parts{{0, 0, 300, 299}, {0, 299, 300, 1}};
  const std::string svg = to_svg(grid<bool>(300, 300, true), parts);
  CHECK_THAT(svg, ContainsSubstring(">0</text>") && !ContainsSubstring(">1</text>"));
  CHECK_THAT(svg, ContainsSubstring(">load 1; white is 0<"));
  CHECK_THAT(to_svg(load, halves, {.labels = {"", "b"}}), !ContainsSubstring(">0</text>"));
  const std::string two_loads = to_svg(grid<int>{{5, 5, 5, 9}}, {});
  CHECK_THAT(two_loads, ContainsSubstring(">5<") && ContainsSubstring(">9<"));
  CHECK(two_loads.find(">5<") == two_loads.rfind(">5<"));
}

TEMPLATE_TEST_CASE("floats are written alike with and without to_chars", "", float, double) {
  using bits = std::conditional_t<sizeof(TestType) == 4, std::uint32_t, std::uint64_t>;
  auto random = support::seeded(9);
  std::vector<TestType> values{0,
                               -0.0F,
                               1,
                               100'000,
                               10'000,
                               0.001F,
                               1e22F,
                               std::numeric_limits<TestType>::denorm_min(),
                               std::numeric_limits<TestType>::lowest(),
                               std::numeric_limits<TestType>::infinity(),
                               std::numeric_limits<TestType>::quiet_NaN()};
  for (int i = 0; i < 2000; ++i) {
    values.push_back(std::bit_cast<TestType>(random.between<bits>(0, ~bits{0})));
    values.push_back(static_cast<TestType>(random.between(-99'999, 99'999)) *
                     static_cast<TestType>(std::pow(10, random.between(-9, 16))));
  }
  for (const TestType value : values) {
    std::array<char, detail::draw::longest_decimal> text{};
    const std::string printed(text.data(), detail::draw::write_by_printf(text.data(), value));
    REQUIRE(printed == std::string(text.data(), detail::draw::write_decimal(text.data(), value)));
  }
}

TEST_CASE("titles and labels stay text") {
  const std::string hostile =
      "</text><b> & ]]> \x01\xFF\xC0\x80\xED\xA0\x80 \xC3\xA9\xF0\x9F\x8C\x8D \xE2\x82";
  std::string shown = "&lt;/text&gt;&lt;b&gt; &amp; ]]&gt; ";
  const std::string replacement = "\xEF\xBF\xBD";
  for (int i = 0; i < 7; ++i) shown += replacement;
  shown += " \xC3\xA9\xF0\x9F\x8C\x8D " + replacement + replacement + "</text>";
  for (const std::string& svg :
       {to_svg(load, halves, {.title = hostile}), to_svg(load, halves, {.labels = {"", hostile}}),
        to_svg(board, one_el, el, {.title = hostile}),
        to_svg(board, one_el, el, {.labels = {hostile}})}) {
    CHECK_THAT(svg, ContainsSubstring(shown) && !ContainsSubstring("<b>"));
  }
}

TEST_CASE("a picture of a large grid stays small") {
  auto random = support::seeded(1);
  CHECK(to_svg(random.grid<float>({1500, 1501}, 0, 1), {}).size() < 3'000'000);
}

TEST_CASE("pictures refuse what does not fit the grid") {
  CHECK_THROWS_AS(to_svg(grid<int>(1, 1), halves), std::out_of_range);
  CHECK_THROWS_AS(to_text(shape{1, 1}, one_el, el), std::out_of_range);
  CHECK_THROWS_WITH(to_svg(load, halves, {.labels = {"one"}}), ContainsSubstring("1 labels for 2"));
  CHECK_THAT(to_svg(grid<int>(0, 5), {}), ContainsSubstring("</svg>"));
}
