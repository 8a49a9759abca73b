#include <array>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cstdint>
#include <gridalg/detail/numeric/count.hpp>
#include <gridalg/tiling/labels.hpp>
#include <gridalg/tiling/modular.hpp>
#include <gridalg/tiling/polyominoes.hpp>
#include <sstream>
#include <stdexcept>
#include <vector>
#include "support/grids.hpp"

using namespace gridalg;
using Catch::Matchers::ContainsSubstring;

TEST_CASE("turns of a piece that coincide count as one") {
  const auto ways = [](const char* outline, turning turns) {
    return piece(outline, turns).orientations().size();
  };
  CHECK(ways("##/##", turning::rotate_and_flip) == 1);
  CHECK(ways("##", turning::rotate_and_flip) == 2);
  CHECK(ways(".##/##.", turning::rotate) == 2);
  CHECK(ways(".##/##.", turning::rotate_and_flip) == 4);
  CHECK(ways("###/#..", turning::none) == 1);
  CHECK(ways("###/#..", turning::rotate) == 4);
  CHECK(ways("###/#..", turning::rotate_and_flip) == 8);
}

TEST_CASE("empty rows and columns around an outline are trimmed") {
  const piece padded("..../.#.#/....", turning::none);
  CHECK(padded.area() == 2);
  CHECK(padded.orientations()[0].size == shape{1, 3});
}

TEST_CASE("a malformed piece is refused with its cause") {
  CHECK_THROWS_AS(piece("", turning::none), std::invalid_argument);
  CHECK_THROWS_WITH(piece("../..", turning::none), ContainsSubstring("\"../..\" has no cell"));
  CHECK_THROWS_WITH(piece("##/#", turning::none),
                    ContainsSubstring("row 1 has 1 cells but row 0 has 2"));
  CHECK_THROWS_WITH(piece("##/", turning::none), ContainsSubstring("row 1 has 0 cells"));
  CHECK_THROWS_WITH(piece("##/#x", turning::none), ContainsSubstring("{row 1, col 1}"));
  CHECK_THROWS_WITH(piece(std::string("#\0#", 3), turning::none),
                    ContainsSubstring("{row 0, col 1}"));
  CHECK_THROWS_WITH(piece("#", turning::none, {.at_least = 3, .at_most = 2}),
                    ContainsSubstring("3 and 2"));
  CHECK_THROWS_AS(piece("#", turning::none, {.at_least = -1}), std::invalid_argument);
}

TEST_CASE("a placement flips its piece, then turns it clockwise") {
  const piece el("###/#..", turning::rotate_and_flip);
  using list = std::vector<cell>;
  CHECK(cells({0, {5, 7}, 0, false}, el) == list{{5, 7}, {5, 8}, {5, 9}, {6, 7}});
  CHECK(cells({0, {0, 0}, 1, false}, el) == list{{0, 0}, {0, 1}, {1, 1}, {2, 1}});
  CHECK(cells({0, {0, 0}, 0, true}, el) == list{{0, 0}, {0, 1}, {0, 2}, {1, 2}});
  CHECK(cells({0, {0, 0}, 1, true}, el) == list{{0, 1}, {1, 1}, {2, 0}, {2, 1}});
  CHECK_THROWS_AS(cells({1, {0, 0}, 0, false}, el), std::out_of_range);
  CHECK_THROWS_AS(cells({0, {0, 0}, 4, false}, el), std::invalid_argument);
  CHECK_THROWS_AS(cells({0, {0, detail::highest<index_t>}, 0, false}, el), std::out_of_range);
}

TEST_CASE("labels numbers the placements, and refuses those that overlap or leave the grid") {
  const std::array pieces{piece("##", turning::rotate)};
  const std::vector<placement> two{{0, {0, 0}, 1, false}, {0, {1, 1}, 0, false}};
  CHECK(labels({2, 3}, two, pieces) == grid<int>{{0, -1, -1}, {0, 1, 1}});
  CHECK_THROWS_AS(labels({2, 2}, two, pieces), std::out_of_range);
  CHECK_THROWS_AS(labels({2, 3}, std::vector{two[0], two[0]}, pieces), std::invalid_argument);
}

TEST_CASE("polyominoes are as many as OEIS A000105 says, and their turns as A001168") {
  const std::array<std::size_t, 8> free{1, 1, 2, 5, 12, 35, 108, 369};
  const std::array<std::size_t, 8> fixed{1, 2, 6, 19, 63, 216, 760, 2725};
  for (std::size_t i = 0; i < free.size(); ++i) {
    const std::vector<piece> pieces = polyominoes(static_cast<index_t>(i) + 1, {.at_most = 7});
    std::size_t turns = 0;
    for (const piece& kind : pieces) turns += kind.orientations().size();
    CHECK(pieces.size() == free[i]);
    CHECK(turns == fixed[i]);
    CHECK(pieces.back().at_most() == 7);
  }
  CHECK_THROWS_AS(polyominoes(0), std::invalid_argument);
  CHECK_THROWS_AS(polyominoes(13), std::invalid_argument);
}

TEST_CASE("modular numbers wrap, up to the largest modulus") {
  using seven = modular<7>;
  CHECK((seven(5) + 4).value() == 2);
  CHECK((seven(2) - 5).value() == 4);
  CHECK((seven(5) * 4).value() == 6);
  CHECK(seven(-15).value() == 6);
  CHECK(seven(-14).value() == 0);
  CHECK(modular<1>(3).pow(0) == 0);

  using huge = modular<18'446'744'073'709'551'557U>;  // the largest prime below 2^64
  CHECK(huge(-1) + huge(-2) == -3);
  CHECK(huge(-2) * huge(-3) == 6);
  CHECK(huge(123'456'789).pow(huge::modulus - 1) == 1);
  CHECK(huge(detail::lowest<std::int64_t>) == -huge(2).pow(63));

  std::ostringstream text;
  text << seven(10) << to_string(seven(11));
  CHECK(text.str() == "34");
}

TEST_CASE("prime moduli are told from the others") {
  CHECK(detail::is_prime_field<modular<2>>());
  CHECK(detail::is_prime_field<modular<37>>());
  CHECK(detail::is_prime_field<modular<998'244'353>>());
  CHECK_FALSE(detail::is_prime_field<modular<1>>());
  CHECK_FALSE(detail::is_prime_field<modular<4>>());
  CHECK_FALSE(detail::is_prime_field<modular<561>>());
  CHECK_FALSE(detail::is_prime_field<modular<3'825'123'056'546'413'051>>());  // passes up to 23
  CHECK_FALSE(detail::is_prime_field<double>());
}

TEST_CASE("a checked count throws only if the result itself does not fit") {
  using byte = detail::working_count<std::uint8_t>;
  const auto finish = [](byte count) {
    return detail::finish_count<std::uint8_t>(count, "things");
  };
  CHECK(finish(byte(15) * byte(17)) == 255);
  CHECK(finish(byte(254) + byte(1)) == 255);
  CHECK(finish(byte(16) * byte(16) * byte(0) + byte(3)) == 3);
  CHECK_THROWS_AS(finish(byte(16) * byte(16)), std::overflow_error);
  CHECK_THROWS_AS(finish(byte(255) + byte(1)), std::overflow_error);
  CHECK_THROWS_WITH(finish(byte(256) * byte(1)),
                    ContainsSubstring("things does not fit in 8 bits"));
}
