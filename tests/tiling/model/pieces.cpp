#include <array>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cstdint>
#include <functional>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/detail/tiling/model/read_board.hpp>
#include <gridalg/tiling/labels.hpp>
#include <gridalg/tiling/pentomino.hpp>
#include <gridalg/tiling/polyominoes.hpp>
#include <map>
#include <stdexcept>
#include <vector>
#include "tiling/puzzles.hpp"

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

TEST_CASE("a rectangle, a mask and an outline give the same piece") {
  const auto same = [](const piece& a, const piece& b) {
    return std::ranges::equal(a.orientations(), b.orientations());
  };
  for (const turning turns : {turning::none, turning::rotate, turning::rotate_and_flip}) {
    CHECK(same(rectangle({2, 3}, turns), piece("###/###", turns)));
    const bool mask[3][4]{{}, {false, true, true, true}, {false, true, false, false}};
    CHECK(same(piece(mask, turns), piece(std::string("###/#.."), turns)));
    CHECK(same(piece(puzzles::board_of({".#.", "#.#"}), turns), piece("#.#/.#.", turns)));
  }
  const piece die = rectangle({3, 2}, turning::rotate_and_flip, {.value = 7});
  CHECK((die.value() == 7 && die.orientations().size() == 2));
  CHECK(die.orientations()[1].cells ==
        std::vector<cell>{{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 1}, {1, 2}});
  CHECK_THROWS_WITH(rectangle({0, 3}, turning::none), ContainsSubstring("0x3 piece has a side"));
  CHECK_THROWS_AS(rectangle({detail::highest<index_t>, 2}, turning::none), std::invalid_argument);
  CHECK_THROWS_WITH(piece(grid<bool>(2, 3, false), turning::none),
                    ContainsSubstring("2x3 mask of a piece has no true cell"));
  CHECK_THROWS_AS(piece(std::vector<std::vector<bool>>{{true}, {}}, turning::none),
                  std::invalid_argument);
}

TEST_CASE("piece_options are a constant aggregate, and a piece keeps its own copy of a function") {
  constexpr piece_options positional{2, 1, 3};
  static_assert(positional.at_most == 3 && !positional.allowed);
  piece_options options = positional;
  options.allowed = std::function<bool(std::span<const cell>)>();
  CHECK(!options.allowed);
  options.value_at = [values = std::vector{4, 5}](auto cells) { return values[cells.size()]; };
  const piece dot("#", turning::none, options);
  options.value_at = nullptr;
  CHECK_THROWS_AS(options.value_at({}), std::bad_function_call);
  CHECK(puzzles::value_of({}, dot) == 5);
}

TEST_CASE("each pentomino has its usual letter") {
  const std::map<char, const char*> outlines{
      {'F', ".##/##./.#."}, {'I', "#####"},       {'L', "####/#..."}, {'N', "##../.###"},
      {'P', "##/##/#."},    {'T', "###/.#./.#."}, {'U', "#.#/###"},   {'V', "#../#../###"},
      {'W', "#../##./.##"}, {'X', ".#./###/.#."}, {'Y', ".#../####"}, {'Z', "##./.#./.##"}};
  const std::vector<piece> all = polyominoes(5);
  for (const auto& [letter, outline] : outlines) {
    CAPTURE(letter);
    const piece named = pentomino(letter, {.at_most = 1});
    CHECK(named.at_most() == 1);
    CHECK(named.orientations()[0] == all.at(pentomino_letters.find(letter)).orientations()[0]);
    const piece drawn(outline, turning::none);
    CHECK(std::ranges::count(named.orientations(), drawn.orientations()[0].cells,
                             &orientation::cells) == 1);
  }
  CHECK(pentomino('x').orientations().size() == 1);
  CHECK_THROWS_WITH(pentomino('Q'), ContainsSubstring("not 'Q'"));
  CHECK_THROWS_AS(pentomino('\0'), std::invalid_argument);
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

TEST_CASE("a piece_list keeps a temporary, and borrows an lvalue") {
  const piece_list from_vector = polyominoes(4);
  const piece_list from_piece = piece("###", turning::none);
  const piece_list from_braces = {piece("#", turning::none), piece("##", turning::none)};
  const piece_list from_array = std::array{piece("#####", turning::none)};
  piece_list copied;
  copied = piece_list(polyominoes(3));
  const std::vector<piece> named =
      polyominoes(5);  // in the memory that the others would have freed
  CHECK(from_vector[4].area() == 4);
  CHECK(from_piece[0].area() == 3);
  CHECK(from_braces[1].area() == 2);
  CHECK(from_array[0].area() == 5);
  CHECK(copied[1].area() == 3);
  CHECK(piece_list(named).data() == named.data());
  CHECK(piece_list(named[3]).data() == &named[3]);
  CHECK(piece_list(std::span(named)).data() == named.data());
}

TEST_CASE("the model's candidates are just the allowed placements, however it is turned") {
  namespace model = detail::tiling;
  auto random = support::seeded(1);
  for (int round = 0; round < 200; ++round) {
    const auto pieces = puzzles::random_puzzle(random, {round % 4 > 1, round % 4 > 1}).pieces;
    const auto way = round % 2 == 0 ? model::heading::down : model::heading::across;
    const shape size{random.between(1, 6), random.between(1, round % 3 == 0 ? 140 : 9)};
    support::check_on(random.mask(size, round % 5 == 0 ? 1 : 0.8), [&](const grid<bool>& board) {
      const limits none;
      detail::budget work(none);
      const model::problem task(model::read_board(board, work), pieces, work, model::goal::tile,
                                way);
      index_t candidates = 0;
      for (index_t index = 0; const model::oriented_piece& lying : task.orientations) {
        for (index_t position = 0; position < task.positions(); ++position) {
          const bool fits = task.fits(lying, task.cell_at(position));
          EXPECT(fits ==
                 (task.fits_ahead(lying, position / 64 * 64) << position % 64 >= model::top_bit));
          if (!fits) continue;
          ++candidates;
          const index_t tag = task.tag_of(position, index);
          const placement placed = task.placement_of(tag);
          for (const auto [row, col] : cells(placed, pieces)) EXPECT(board.at(row, col));
          EXPECT(puzzles::is_allowed(placed, pieces));
          EXPECT(task.value_of(tag) == puzzles::value_of(placed, pieces));
        }
        ++index;
      }
      EXPECT(candidates == puzzles::count_placements(board, pieces));
    });
  }
}
