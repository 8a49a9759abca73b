#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <string>
#include <vector>
#include "pattern/naive.hpp"
#include "support/vector_paths.hpp"

using namespace gridalg;
using Catch::Matchers::ContainsSubstring;
using text = std::vector<std::string>;

TEST_CASE("a third colour differs in both phases") {
  const auto chess = checkerboard('B', 'W');
  CHECK(cheapest_window(text{"BX", "WB"}, chess, {2, 2}).cost == 1);
  CHECK(cheapest_window(text{"X"}, chess, {1, 1}).cost == 1);
  support::on_each_vector_path([&] {
    for (index_t col = 0; col < 150; ++col) {
      grid<char> board(2, 150);
      for (index_t i = 0; i < 300; ++i) board.data()[i] = chess.at({i / 150, i % 150}, {0, 1});
      board(1, col) = 'X';
      REQUIRE(cheapest_window(board, chess, {2, 150}) == window_cost<>{{0, 0, 2, 150}, 1, {0, 1}});
    }
  });
}

TEST_CASE("the phase is the motif's cell on the grid's corner") {
  CHECK(cheapest_window(text{"WB", "BW"}, checkerboard('B', 'W'), {2, 2}) ==
        window_cost<>{{0, 0, 2, 2}, 0, {0, 1}});
  CHECK(cheapest_window(text{"A"}, pattern(text{"XY", "ZA"}), {1, 1}) ==
        window_cost<>{{0, 0, 1, 1}, 0, {1, 1}});
}

TEST_CASE("counters are wide enough for the window") {
  CHECK(cheapest_window(grid<char>(2000, 2000, 'B'), checkerboard('B', 'W'), {1999, 1999}).cost ==
        1'998'000);
  const pattern<char> other{{'W'}};
  for (const shape size :
       {shape{255, 257}, {256, 20}, {255, 258}, {65535, 1}, {65536, 2}, {1, 65536}}) {
    const grid<char> board(size, 'B');
    REQUIRE(cheapest_window(board, other, size).cost == size.rows * size.cols);
    REQUIRE(window_costs(board, other, size)(0, 0) == size.rows * size.cols);
  }
}

TEST_CASE("a window of over 65535 rows finds its place and phase") {
  grid<char> board(65540, GENERATE(5, 65), 'X');
  const auto chess = checkerboard('B', 'W');
  for (index_t row = 3; row < 65539; ++row) {
    for (index_t col = 2; col < 4; ++col) board(row, col) = chess.at({row, col}, {0, 1});
  }
  board(9, 2) = 'X';
  CHECK(cheapest_window(board, chess, {65536, 2}) == window_cost<>{{3, 2, 65536, 2}, 1, {0, 1}});
}

TEST_CASE("counts that spread over more than 16 bits along a row are exact") {
  support::on_each_vector_path([] {
    for (const index_t clean_from : {0, 300, 400}) {
      grid<char> board(300, 700, 'B');
      for (index_t row = 0; row < 300; ++row) std::fill_n(&board(row, clean_from), 300, 'W');
      board(7, clean_from + 7) = 'B';
      REQUIRE(cheapest_window(board, pattern<char>{{'W'}}, {300, 300}) ==
              window_cost<>{{0, clean_from, 300, 300}, 1, {}});
    }
  });
}

TEST_CASE("steps between tall windows that pass 16 bits in a run are exact") {
  const index_t height = GENERATE(2047, 2048, 2200);
  naive::problem<char> problem{grid<char>(height + 70, 90, 0), grid<char>{{1}}};
  for (index_t row = 0; row < height + 65; ++row) std::fill_n(&problem.cells(row, 33), 40, 1);
  problem.cells(3, 40) = 0;
  problem.check_by_tables(problem.cells, {height, 33}, pattern_options<char>{});
}

TEST_CASE("the place is found on boards where each row of windows beats the last") {
  auto random = support::seeded(7);
  for (const shape window : {shape{5, 9}, {127, 30}, {128, 30}, {130, 300}}) {
    naive::problem<char> problem{grid<char>(330, 400), grid<char>{{0, 1}, {1, 0}}};
    const index_t turn = random.between(200, 330);
    for (index_t row = 0; row < 330; ++row) {
      for (index_t col = 0; col < 400; ++col) {
        const bool wrong = random.between(0, 500) < std::abs(row - turn) + 20;
        problem.cells(row, col) = static_cast<char>((row + col + (wrong ? 1 : 0)) % 2);
      }
    }
    problem.check_by_tables(problem.cells, window, pattern_options<char>{});
  }
}

TEMPLATE_TEST_CASE("counts on thin and long grids match prefix tables", "", char, int) {
  auto random = support::seeded(8);
  for (int round = 0; round < 4; ++round) {
    for (const shape size : naive::long_shapes) {
      auto problem = naive::problem_of_size<TestType>(random, size);
      pattern_options<TestType> options;
      const auto ignored = random.mask(size, 0.3);
      if (round == 1) {
        options.ignore = ignored;
        problem.cost_of = [&](cell at, TestType a, TestType b) {
          return a != b && !ignored(at.row, at.col);
        };
      }
      if (round == 2) problem.pinned = options.phase = cell{0, problem.motif.cols() - 1};
      // With a margin, rows do not lie end to end.
      grid<TestType> wider(size.rows, size.cols + round % 2);
      for (index_t row = 0; row < size.rows; ++row) {
        std::copy_n(&problem.cells(row, 0), size.cols, &wider(row, 0));
      }
      problem.check_by_tables(subgrid(wider, bounds_of(problem.cells)),
                              naive::any_window(random, size), options);
    }
  }
}

TEST_CASE("cheapest_window is the first of the cheapest on every small size") {
  auto random = support::seeded(1);
  for (index_t i = 0; i < 36; ++i) {
    const naive::problem<char> problem{random.grid<char>({i / 6 + 1, i % 6 + 1}, 0, 2),
                                       random.grid<char>({2, 3}, 0, 1)};
    for (index_t rows = 1; rows <= problem.cells.rows(); ++rows) {
      for (index_t cols = 1; cols <= problem.cells.cols(); ++cols) {
        CAPTURE(problem.cells, problem.motif, rows, cols);
        REQUIRE(cheapest_window(problem.cells, pattern(problem.motif), {rows, cols}) ==
                naive::first_cheapest(problem.everywhere({rows, cols})));
      }
    }
  }
}

TEST_CASE("counts match a naive search on every vector path, with masks and pinned phases") {
  auto random = support::seeded(2);
  for (int round = 0; round < 250; ++round) {
    auto problem = naive::random_problem<char>(random, {24, 140});
    const shape window = naive::random_window(random, shape_of(problem.cells));
    pattern_options<char> options;
    const auto ignored = random.mask(shape_of(problem.cells), 0.3);
    if (random.chance(0.2)) {
      options.ignore = ignored;
      problem.cost_of = [&](cell at, char a, char b) { return a != b && !ignored(at.row, at.col); };
    }
    if (random.chance(0.2))
      problem.pinned = options.phase = cell{problem.motif.rows() - 1, problem.motif.cols() / 2};
    problem.check_searches(window, options);
  }
}

TEST_CASE("tall windows and many phases match a search of the costs at each place") {
  auto random = support::seeded(3);
  for (const auto& [size, motif, window] :
       {std::tuple{shape{330, 190}, shape{2, 1}, shape{280, 77}},
        {{300, 170}, {3, 2}, {260, 100}},
        {{9, 4100}, {9, 9}, {3, 4}},
        {{40, 30}, {33, 32}, {6, 5}}}) {
    naive::problem<char> problem{random.grid<char>(size, 0, 1), random.grid<char>(motif, 0, 1)};
    problem.motif(0, 0) = 0;
    problem.motif(1, 0) = 1;
    const pattern wanted(problem.motif);
    support::on_each_vector_path([&, window = window] {
      const auto costs = window_costs(problem.cells, wanted, window);
      const index_t first = std::min_element(costs.begin(), costs.end()) - costs.begin();
      REQUIRE(
          cheapest_window(problem.cells, wanted, window) ==
          problem.cheapest({first / costs.cols(), first % costs.cols(), window.rows, window.cols}));
      for (int sample = 0; sample < 10; ++sample) {
        const cell at{random.between(0, costs.rows() - 1), random.between(0, costs.cols() - 1)};
        REQUIRE(costs(at.row, at.col) ==
                problem.cheapest({at.row, at.col, window.rows, window.cols}).cost);
      }
    });
  }
}

TEST_CASE("a row longer than the tiled motif is compared in runs") {
  auto random = support::seeded(4);
  const naive::problem<char> problem{random.grid<char>({1, 9000}, 0, 1),
                                     random.grid<char>({301, 7}, 0, 1)};
  CHECK(window_costs(problem.cells, pattern(problem.motif), {1, 9000}, {.phase = cell{5, 3}})(
            0, 0) == problem.cost({0, 0, 1, 9000}, {5, 3}));
}

namespace {

/// Has nothing but ==.
struct thread_colour {
  explicit thread_colour(char given) : name(1, given) {}
  bool operator==(const thread_colour&) const = default;
  std::string name;
};

}  // namespace

TEMPLATE_TEST_CASE("any cell type with == gives the same windows", "", int, double, thread_colour) {
  auto random = support::seeded(5);
  const auto convert = [](char c) { return TestType(c); };
  for (int round = 0; round < 40; ++round) {
    const auto problem = naive::random_problem<char>(random, {20, 150});
    const shape window = naive::random_window(random, shape_of(problem.cells));
    const auto expected = cheapest_window(problem.cells, pattern(problem.motif), window);
    support::on_each_vector_path([&] {
      REQUIRE(cheapest_window(transformed(problem.cells, convert),
                              pattern(transformed(problem.motif, convert)), window) == expected);
    });
  }
}

TEST_CASE("a cell that equals every colour is never wrong") {
  struct wild {
    char colour;
    bool operator==(char wanted) const { return colour == '?' || colour == wanted; }
  };
  grid<wild> board(1, 40, {'?'});
  board(0, 0) = {'W'};
  CHECK(cheapest_window(board, checkerboard('B', 'W'), {1, 40}) ==
        window_cost<>{{0, 0, 1, 40}, 0, {0, 1}});
}

TEST_CASE("integers of different types compare by value") {
  for (const index_t side : {10, 40, 80}) {
    const grid<std::uint8_t> image(side, side, 255);
    CHECK(cheapest_window(image, checkerboard(0, 255), {10, 10}).cost == 50);
    CHECK(cheapest_window(image, checkerboard(-1, 511), {10, 10}).cost == 100);
  }
  for (const int colour : {0, 254, 255, 256, -1}) {  // on both sides of what fits a byte
    for (const int value : {0, 254, 255, 256, 510, -1, -2}) {
      const grid<int> cells(20, 70, value);
      CHECK(cheapest_window(cells, checkerboard(colour, 7), {2, 2}).cost ==
            (value == colour ? 2 : 4));
    }
  }
  CHECK(cheapest_window(grid<std::uint64_t>{{UINT64_MAX}}, checkerboard(-1, -1), {1, 1}).cost == 1);
}

TEST_CASE("threads change no result", "[threads]") {
  auto random = support::seeded(6);
  const auto board = random.grid<char>({600, 500}, 0, 1);
  const auto weights = random.grid<int>({600, 500}, 0, 9);
  const auto wanted = checkerboard<char>(0, 1);
  for (const bool weighted : {false, true}) {
    pattern_options<char> one;
    if (weighted) one.weights = weights;
    pattern_options<char> three = one;
    three.threads = 3;
    CHECK(cheapest_window(board, wanted, {3, 3}, three) ==
          cheapest_window(board, wanted, {3, 3}, one));
    CHECK(window_costs(board, wanted, {9, 5}, three) == window_costs(board, wanted, {9, 5}, one));
    CHECK(pattern_cost(board, wanted, three).cost({5, 5, 590, 9}) ==
          pattern_cost(board, wanted, one).cost({5, 5, 590, 9}));
  }
  CHECK(best_motif(board, {4, 3}, {.threads = 3}).motif == best_motif(board, {4, 3}).motif);
}

TEST_CASE("bad windows and options are refused by name") {
  const grid<char> board(4, 4);
  const auto chess = checkerboard('B', 'W');
  constexpr index_t most = std::numeric_limits<index_t>::max();
  for (const shape window : {shape{0, 1}, {1, -1}, {5, 1}, {most, most}}) {
    CHECK_THROWS_AS(cheapest_window(board, chess, window), std::invalid_argument);
    CHECK_THROWS_AS(cheapest_window(board, chess, window, {.weights = grid<int>(4, 4)}),
                    std::invalid_argument);
  }
  CHECK_THROWS_AS(cheapest_window(grid<char>(0, 5), chess, {1, 1}), std::invalid_argument);
  CHECK_THROWS_AS(window_costs(board, chess, {0, 1}), std::invalid_argument);
  CHECK(window_costs(board, chess, {most, 1}).empty());
  CHECK_THROWS_WITH(window_costs(board, chess, {1, 1}, {.ignore = grid<bool>(4, 3)}),
                    "gridalg: .ignore is 4x3 but the grid is 4x4");
  CHECK_THROWS_WITH(pattern_cost(board, chess, {.weights = grid<int>(1, 1)}),
                    ContainsSubstring(".weights is 1x1"));
  CHECK_THROWS_AS(cheapest_window(board, chess, {1, 1}, {.phase = cell{2, 0}}), std::out_of_range);
  CHECK_THROWS_AS(cheapest_window(board, chess, {1, 1}, {.threads = 0}), std::invalid_argument);
}
