#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <gridalg/pattern.hpp>
#include <string>
#include <vector>
#include "support/grids.hpp"

using namespace gridalg;

namespace {

grid<char> picture(const std::vector<std::string>& rows) { return grid<char>(rows); }

}  // namespace

TEST_CASE("the makers draw their patterns") {
  CHECK(checkerboard('B', 'W').motif() == picture({"BW", "WB"}));
  CHECK(checkerboard('B', 'W', {1, 2}).motif() == picture({"BBWW", "WWBB"}));
  CHECK(stripes({'a', 'b'}, direction::vertical, 2).motif() == picture({"aabb"}));
  CHECK(stripes({'a', 'b'}, direction::horizontal).motif() == picture({"a", "b"}));
  CHECK(stripes({'R', 'G', 'B'}, direction::rising).motif() == picture({"RGB", "GBR", "BRG"}));
  CHECK(stripes({'R', 'G', 'B'}, direction::falling).motif() == picture({"RGB", "BRG", "GBR"}));
}

TEST_CASE("a pattern repeats over the whole plane") {
  const pattern<int> motif{{1, 2, 3}, {4, 5, 6}};
  CHECK(motif.at({-1, -1}) == 6);
  CHECK(motif.at({0, 0}, {1, 1}) == 5);
  CHECK(motif.at({PTRDIFF_MAX, PTRDIFF_MIN}, {1, 2}) == 1);
  CHECK_THROWS_AS(motif.at({}, {2, 0}), std::out_of_range);
}

TEST_CASE("an empty motif is refused") {
  CHECK_THROWS_WITH(pattern(grid<int>(0, 3)), "gridalg: the 0x3 motif is empty");
  CHECK_THROWS_AS(pattern(std::vector<std::string>{"ab", "c"}), std::invalid_argument);
  CHECK_THROWS_AS(stripes(std::vector<int>{}, direction::rising), std::invalid_argument);
  CHECK_THROWS_AS(stripes({1, 2}, direction::rising, 0), std::invalid_argument);
  CHECK_THROWS_AS(checkerboard(0, 1, {PTRDIFF_MAX, 1}), std::invalid_argument);
}

TEST_CASE("period and phases are right for every two-colour motif of up to 12 cells") {
  for (const shape size : {shape{1, 12}, {2, 6}, {3, 4}, {4, 3}, {6, 2}, {3, 3}, {2, 4}}) {
    const index_t cells = size.rows * size.cols;
    for (int bits = 0; bits < 1 << cells; ++bits) {
      const auto shifted = [&](cell phase) {
        grid<int> motif(size);
        for (index_t i = 0; i < cells; ++i) {
          motif.data()[i] = bits >> ((i / size.cols + phase.row) % size.rows * size.cols +
                                     (i + phase.col) % size.cols) &
                            1;
        }
        return motif;
      };
      const pattern wanted(shifted({}));
      const auto symmetry = detail::patterns::symmetry_of(wanted.motif());
      std::vector<grid<int>> seen;
      std::vector<cell> phases;
      bool numbered = true;
      for (index_t i = 0; i < cells; ++i) {
        const cell phase{i / size.cols, i % size.cols};
        const index_t number = std::find(seen.begin(), seen.end(), shifted(phase)) - seen.begin();
        numbered = numbered && symmetry.number_of(phase) == number;
        if (number < std::ssize(seen)) continue;
        seen.push_back(shifted(phase));
        phases.push_back(phase);
      }
      shape period{1, 1};
      while (shifted({period.rows, 0}) != seen[0]) ++period.rows;
      while (shifted({0, period.cols}) != seen[0]) ++period.cols;
      CAPTURE(size, bits);
      REQUIRE((numbered && wanted.phases() == phases && wanted.period() == period));
    }
  }
}
