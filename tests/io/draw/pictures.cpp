#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <gridalg/io.hpp>
#include <sstream>
#include <string>
#include <vector>
#include "support/property.hpp"

using namespace gridalg;
using Catch::Matchers::ContainsSubstring;

namespace {

const std::vector<rect> halves{{0, 0, 2, 1}, {0, 1, 2, 2}};
const grid<int> load{{0, 1, 1}, {0, 5, 9}};
const piece el("#./##", turning::rotate);
const grid<bool> board{{true, false, true}, {true, true, true}};
const std::vector<placement> one_el{{0, {0, 0}, 0, false}};

}  // namespace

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
