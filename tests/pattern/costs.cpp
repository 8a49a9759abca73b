#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cmath>
#include <map>
#include <vector>
#include "pattern/naive.hpp"
#include "support/vector_paths.hpp"

using namespace gridalg;
using Catch::Matchers::ContainsSubstring;

namespace {

/// Gives the problem a random choice of options. Fractions are quarters, so that sums are exact.
template <class Cost>
pattern_options<int, int, Cost> add_options(support::random_source& random,
                                            naive::problem<int, Cost>& problem) {
  const shape size = shape_of(problem.cells);
  const auto ignored = random.mask(size, random.chance(0.5) ? 0.3 : 0);
  grid<Cost> weights(size, 1);
  pattern_options<int, int, Cost> options{.ignore = grid(ignored)};
  if (random.chance(0.5)) {
    for (Cost& weight : weights) weight = static_cast<Cost>(random.between(0, 20)) / 4;
    options.weights = grid(weights);
    using compact = std::conditional_t<std::is_integral_v<Cost>, int, float>;
    if (random.chance(0.5)) options.weights = grid<compact>(weights);
  }
  const bool grey = random.chance(0.5);
  if (grey) options.cost = [](int found, int wanted) { return std::abs(3 * found - wanted); };
  if (random.chance(0.2))
    problem.pinned = options.phase = cell{problem.motif.rows() / 2, problem.motif.cols() - 1};
  problem.cost_of = [=](cell at, int found, int wanted) -> Cost {
    if (ignored(at.row, at.col)) return 0;
    return weights(at.row, at.col) * (grey ? std::abs(3 * found - wanted) : found != wanted);
  };
  return options;
}

motif_cost<int> naive_motif(const grid<int>& cells, shape period, const grid<bool>& ignored,
                            const grid<int>& weights) {
  grid<std::map<int, int>> votes(period);
  std::int64_t cost = 0;
  for (index_t i = 0; i < cells.rows() * cells.cols(); ++i) {
    const int weight = ignored.data()[i] ? 0 : weights.data()[i];
    votes(i / cells.cols() % period.rows, i % cells.cols() % period.cols)[cells.data()[i]] +=
        weight;
    cost += weight;
  }
  grid<int> motif(subgrid(cells, {0, 0, period.rows, period.cols}));
  for (index_t i = 0; i < cells.rows() * cells.cols(); ++i) {
    const cell at{i / cells.cols() % period.rows, i % cells.cols() % period.cols};
    auto& count = votes(at.row, at.col);
    if (count[cells.data()[i]] > count[motif(at.row, at.col)])
      motif(at.row, at.col) = cells.data()[i];
  }
  for (index_t i = 0; i < period.rows * period.cols; ++i) cost -= votes.data()[i][motif.data()[i]];
  return {motif, cost};
}

}  // namespace

TEMPLATE_TEST_CASE("searches under options match a naive search", "", std::int64_t, double) {
  auto random = support::seeded(1);
  for (int round = 0; round < 120; ++round) {
    auto problem = naive::random_problem<int, TestType>(random, {10, round % 4 == 0 ? 90 : 10});
    const auto options = add_options(random, problem);
    const pattern wanted(problem.motif);
    const shape window = naive::random_window(random, shape_of(problem.cells));
    problem.check_searches(window, options);
    CAPTURE(problem.cells, problem.motif);

    const auto budget = static_cast<TestType>(random.between(0, 12));
    window_cost<TestType> largest{.phase = problem.pinned.value_or(cell{})};
    for (index_t side = 1; side <= std::min(problem.cells.rows(), problem.cells.cols()); ++side) {
      const auto best = naive::first_cheapest(problem.everywhere({side, side}));
      if (best.cost <= budget) largest = best;
    }
    REQUIRE(largest_window(problem.cells, wanted, budget, options) == largest);
  }
}

TEMPLATE_TEST_CASE("options on thin and long grids match prefix tables", "", std::int64_t, double) {
  auto random = support::seeded(5);
  for (int round = 0; round < 3; ++round) {
    for (const shape size : naive::long_shapes) {
      auto problem = naive::problem_of_size<int, TestType>(random, size, 2);
      const auto options = add_options(random, problem);
      problem.check_by_tables(problem.cells, naive::any_window(random, size), options);
      const rect area = random.rect(size);
      REQUIRE(
          pattern_cost<TestType>(problem.cells, pattern(problem.motif), options).cheapest(area) ==
          problem.cheapest(area));
    }
  }
}

TEST_CASE("a huge fraction spoils no other window, and threads change no bit", "[threads]") {
  auto random = support::seeded(8);
  const auto chess = checkerboard(0, 1);
  for (const auto& [size, window] : {std::pair{shape{700, 300}, shape{13, 7}},
                                     {{700, 300}, {1, 1}},
                                     {{40000, 5}, {9, 4}},
                                     {{700, 300}, {3, 256}}}) {
    const auto board = random.grid<int>(size, 0, 2);
    auto weights = random.grid<double>(size, 0, 1);
    const auto plain = window_costs<double>(board, chess, window, {.weights = weights});
    const auto best = cheapest_window<double>(board, chess, window, {.weights = weights});
    CAPTURE(size, window);
    REQUIRE(best.cost == *std::min_element(plain.begin(), plain.end()));
    REQUIRE(cheapest_window<double>(board, chess, window, {.weights = weights, .threads = 3}) ==
            best);
    weights(0, 0) = INFINITY;
    weights(1, 0) = 1e300;
    const auto costs =
        window_costs<double>(board, chess, window, {.weights = weights, .threads = 3});
    const rect rest{2, 0, plain.rows() - 2, plain.cols()};
    for (index_t i = 0; i < rest.rows * rest.cols; ++i) {
      const double wanted = plain.data()[2 * rest.cols + i];
      if (!(std::abs(costs.data()[2 * rest.cols + i] - wanted) <= 1e-9 * wanted)) FAIL(i);
    }
    REQUIRE((window_costs<double>(board, chess, window, {.weights = weights}) == costs));
  }
}

TEST_CASE("weights are summed in a type that holds them, wherever a heavy one lies") {
  auto random = support::seeded(6);
  for (const shape size : {shape{700, 5}, {12, 100}, {15, 15}}) {
    for (const int bits : {20, 24, 25, 27, 31, 32, 33, 58, 61}) {
      auto problem = naive::problem_of_size<int>(random, size);
      auto weights = random.grid<std::int64_t>(size, 0, 9);
      weights(size.rows - 3, 2) = weights(size.rows - 2, 2) = (std::int64_t{1} << bits) - 1;
      problem.cost_of = [&](cell at, int a, int b) { return a != b ? weights(at.row, at.col) : 0; };
      pattern_options<int> options{.weights = weights};
      if (bits < 32) options.weights = grid<int>(weights);
      if (random.chance(0.5)) options.cost = std::not_equal_to{};
      CAPTURE(bits);
      problem.check_by_tables(problem.cells, {4, 4}, options);
    }
  }
}

TEMPLATE_TEST_CASE("pattern_cost matches a naive count with few or many phases and colours", "",
                   std::int64_t, double) {
  auto random = support::seeded(2);
  for (int round = 0; round < 150; ++round) {
    auto problem = naive::random_problem<int, TestType>(random, {14, 14}, 5);
    if (round % 5 == 0) problem.motif = random.grid<int>({5, 6}, 0, 99);
    if (round % 5 == 1) problem.motif = stripes({0, 1, 2}, direction::rising, 2).motif();
    const auto costs = [&] {  // the grid and the options are gone before the first query
      return pattern_cost<TestType>(grid(problem.cells), pattern(problem.motif),
                                    add_options(random, problem));
    }();
    for (int query = 0; query < 20; ++query) {
      const rect area = random.rect(shape_of(problem.cells));
      const cell phase = problem.pinned.value_or(cell{random.between(0, problem.motif.rows() - 1),
                                                      random.between(0, problem.motif.cols() - 1)});
      CAPTURE(round, problem.cells, problem.motif, area, phase);
      REQUIRE(costs.cheapest(area) == problem.cheapest(area));
      REQUIRE(costs.cost(area, phase) == problem.cost(area, phase));
    }
  }
}

TEST_CASE("pattern_cost refuses what it cannot answer") {
  const grid<int> board(4, 4);
  const pattern_cost costs(board, checkerboard(0, 1), {.phase = cell{0, 1}});
  CHECK(costs.cost({0, 0, 1, 1}, {1, 0}) == 1);
  CHECK_THROWS_AS(costs.cost({0, 0, 1, 1}, {0, 0}), std::invalid_argument);
  CHECK_THROWS_AS(costs.cost({0, 0, 1, 1}, {0, 2}), std::out_of_range);
  CHECK_THROWS_AS(costs.cost({3, 0, 2, 2}), std::out_of_range);
  CHECK(pattern_cost(grid<int>(0, 5), checkerboard(0, 1, {3, 3})).cost({}) == 0);
  CHECK(pattern_cost(grid<int>(5, 0), checkerboard(0, 1)).cost({0, 0, 5, 0}) == 0);
}

TEST_CASE("repainting the wrong cells, and no others, makes a window free") {
  auto random = support::seeded(3);
  for (int round = 0; round < 100; ++round) {
    const auto problem = naive::random_problem<int>(random, {12, 12});
    const pattern wanted(problem.motif);
    const auto [where, cost, phase] = problem.cheapest(random.rect(shape_of(problem.cells)));
    const std::vector<cell> wrong = wrong_cells(problem.cells, wanted, where, phase);
    auto by_hand = problem;
    for (const cell at : wrong) by_hand.cells(at.row, at.col) = problem.wanted(at, phase);
    REQUIRE(std::ssize(wrong) == cost);
    REQUIRE(by_hand.cost(where, phase) == 0);
    REQUIRE(repainted(problem.cells, wanted, where, phase) == by_hand.cells);
  }
  const grid<int> pair{{5, 5}};
  CHECK(repainted(pair, checkerboard(0, 1), {0, 0, 1, 2}, {},
                  {.ignore = grid<bool>{{true, false}}}) == grid<int>{{5, 1}});
  CHECK_THROWS_AS(wrong_cells(pair, checkerboard(0, 1), {0, 0, 2, 2}, {}), std::out_of_range);
  CHECK_THROWS_WITH(repainted(grid<std::uint8_t>(1, 1), checkerboard(300, 0), {0, 0, 1, 1}, {}),
                    ContainsSubstring("300 does not fit"));
}

TEST_CASE("wrong cells are those with a cost, in windows of any shape") {
  auto random = support::seeded(7);
  for (int round = 0; round < 4; ++round) {
    for (const shape size : naive::long_shapes) {
      auto problem = naive::problem_of_size<int>(random, size);
      const auto options = round < 2 ? pattern_options<int>{} : add_options(random, problem);
      const rect area = round % 2 == 0 ? bounds_of(problem.cells) : random.rect(size);
      const cell phase{problem.motif.rows() - 1, random.between(0, problem.motif.cols() - 1)};
      std::vector<cell> wrong;
      grid<int> painted = problem.cells;
      for (index_t i = 0; i < area.rows * area.cols; ++i) {
        const cell at{area.row + i / area.cols, area.col + i % area.cols};
        if (problem.cost({at.row, at.col, 1, 1}, phase) == 0) continue;
        wrong.push_back(at);
        painted(at.row, at.col) = problem.wanted(at, phase);
      }
      CAPTURE(round, size, area, phase, problem.motif);
      const pattern wanted(problem.motif);
      support::on_each_vector_path([&] {
        REQUIRE((wrong_cells(problem.cells, wanted, area, phase, options) == wrong));
        REQUIRE((repainted(problem.cells, wanted, area, phase, options) == painted));
        if (round >= 2) return;
        REQUIRE((repainted(grid<char>(problem.cells), wanted, area, phase) == grid<char>(painted)));
      });
    }
  }
}

TEST_CASE("a cost overflows only if the answer does") {
  const grid<int> board{{1, 0, 1, 7, 7}};
  const auto chess = checkerboard(0, 1);
  const pattern_options<int> heavy{.weights = grid<std::int64_t>(1, 5, INT64_MAX),
                                   .cost = [](int a, int b) {
                                     return a == b ? 0 : a == 7 ? 1 : 3;
                                   }};
  CHECK(cheapest_window(board, chess, {1, 3}, heavy) == window_cost<>{{0, 0, 1, 3}, 0, {0, 1}});
  CHECK(cheapest_window(board, chess, {1, 4}, heavy).cost == INT64_MAX);
  CHECK_THROWS_AS(cheapest_window(board, chess, {1, 5}, heavy), std::overflow_error);
  CHECK_THROWS_AS(window_costs(board, chess, {1, 3}, heavy), std::overflow_error);
  const grid<int> exact{{1, 0, 1}};
  CHECK(window_costs(exact, chess, {1, 3}, {.weights = grid<std::int64_t>(1, 3, INT64_MAX)})(
            0, 0) == 0);
  const pattern_cost costs(board, chess, heavy);
  CHECK(costs.cost({0, 0, 1, 4}) == INT64_MAX);
  CHECK_THROWS_AS(costs.cost({0, 0, 1, 5}), std::overflow_error);
}

TEST_CASE("unsigned weights and costs past the signed range are too large, and not negative") {
  const grid<int> board{{0, 1, 1}};
  const auto chess = checkerboard(0, 1);
  const grid<std::uint64_t> weights{{UINT64_MAX, UINT64_MAX, 7}};
  CHECK(cheapest_window(board, chess, {1, 3}, {.weights = weights}).cost == 7);
  CHECK(best_motif(board, {1, 2}, {.weights = weights}).cost == 7);
  CHECK_THROWS_AS(best_motif(board, {1, 1}, {.weights = weights}), std::overflow_error);
  const auto dear = [](int found, int wanted) { return found == wanted ? 0 : UINT64_MAX; };
  CHECK(cheapest_window(board, chess, {1, 2}, {.cost = dear}).cost == 0);
  CHECK_THROWS_AS(cheapest_window(board, chess, {1, 3}, {.cost = dear}), std::overflow_error);
}

TEMPLATE_TEST_CASE("each call gives costs of the type that it is asked for, without options too",
                   "", std::int64_t, double) {
  using Cost = TestType;
  const grid<int> board{{0, 1}, {1, 1}};
  const auto chess = checkerboard(0, 1);
  const rect whole = bounds_of(board);
  const window_cost<Cost> expected{whole, 1, {}};
  CHECK(cheapest_window<Cost>(board, chess, {2, 2}) == expected);
  CHECK(cheapest_window<Cost>(board, chess, {2, 2}, {}) == expected);
  CHECK(largest_window<Cost>(board, chess, 1) == expected);
  CHECK(pattern_cost<Cost>(board, chess).cheapest(whole) == expected);
  CHECK(window_costs<Cost>(board, chess, {2, 2}) == grid<Cost>{{1}});
  CHECK(best_motif<Cost>(board, {1, 1}) == motif_cost<int, Cost>{grid<int>{{1}}, 1});
  CHECK(wrong_cells<Cost>(board, chess, whole, {}) == std::vector{cell{1, 1}});
  CHECK(repainted<Cost>(board, chess, whole, {}) == chess.motif());
}

TEST_CASE("rounding errors do not pile up in the cost of many cells") {
  // Each small weight is too small to change a running sum that holds the first.
  constexpr index_t length = 12'000'000;
  detail::patterns::cost_sum<double> sum;
  sum.add(1);
  for (index_t i = 0; i < length; ++i) sum.add(0x1p-53);
  CHECK(std::abs(sum.total() - (1 + length * 0x1p-53)) < 1e-9);
}

TEST_CASE("negative and NaN costs are refused, unless their cells are ignored") {
  const grid<int> board{{0, 0, 0}};
  const auto chess = checkerboard(0, 1);
  const grid<double> weights{{INFINITY, 2, NAN}};
  CHECK_THROWS_WITH(cheapest_window<double>(board, chess, {1, 1}, {.weights = weights}),
                    ContainsSubstring("weight of cell {row 0, col 2} is nan"));
  const auto minus_half = [](int, int) { return -0.5F; };
  CHECK_THROWS_WITH(cheapest_window<double>(board, chess, {1, 1}, {.cost = minus_half}),
                    ContainsSubstring("is -0.5"));
  CHECK(cheapest_window<double>(board, chess, {1, 3},
                                {.ignore = grid<bool>{{false, false, true}}, .weights = weights})
            .cost == 2);
  CHECK_THROWS_WITH(window_costs(board, chess, {1, 1}, {.cost = std::minus{}}),
                    ContainsSubstring("cost of cell {row 0, col 1} is -1"));
  CHECK_THROWS_WITH(cheapest_window(grid<int>(2, 2), chess, {1, 1},
                                    {.weights = grid<std::int8_t>{{1, 1}, {1, -3}}}),
                    ContainsSubstring("weight of cell {row 1, col 1} is -3"));
  CHECK_THROWS_WITH(best_motif(board, {1, 1}, {.weights = grid<int>{{1, -2, 1}}}),
                    ContainsSubstring("weight of cell {row 0, col 1} is -2"));
  CHECK_THROWS_AS(largest_window(board, chess, -1), std::invalid_argument);
  CHECK_THROWS_AS(largest_window<double>(board, chess, NAN), std::invalid_argument);
  const auto throwing = [](int, int) -> int { throw std::overflow_error("the caller's"); };
  CHECK_THROWS_WITH(cheapest_window(board, chess, {1, 1}, {.cost = throwing}), "the caller's");
}

TEST_CASE("best_motif takes the heaviest colour of each class, the first on a tie") {
  auto random = support::seeded(4);
  for (int round = 0; round < 200; ++round) {
    // Few votes and many; colours that fit the bins from 0, or round the first, or not at all.
    const shape size = round % 25 == 0 ? shape{random.between(40, 90), random.between(200, 700)}
                                       : shape{random.between(1, 30), random.between(1, 30)};
    const int least = round % 7 < 2 ? -1 : 0;
    const auto cells = random.grid<int>(size, least,
                                        round % 2 == 0   ? 2
                                        : round % 4 == 1 ? 30
                                                         : 300);
    const shape period{random.between(1, std::min<index_t>(cells.rows(), 3)),
                       random.between(1, std::min<index_t>(cells.cols(), 3))};
    const bool plain = round % 6 == 0;
    const auto ignored = random.mask(size, plain ? 0 : 0.2);
    const auto weights =
        random.grid<int>(shape_of(cells), round % 3 == 0 ? 1 : 0, round % 3 == 0 ? 1 : 5);
    motif_options<> options;
    if (!plain) options.ignore = ignored;
    if (round % 3 != 0) options.weights = weights;

    const auto expected = naive_motif(cells, period, ignored, weights);
    CAPTURE(round, cells, period);
    support::on_each_vector_path([&] { REQUIRE(best_motif(cells, period, options) == expected); });
    REQUIRE(best_motif<double>(cells, period, {.ignore = ignored, .weights = weights}) ==
            motif_cost<int, double>{expected.motif, static_cast<double>(expected.cost)});
    if (round % 4 == 3) continue;
    const auto in_bytes = best_motif(grid<char>(cells), period, options);
    REQUIRE(in_bytes.motif == grid<char>(expected.motif));
    REQUIRE(in_bytes.cost == expected.cost);
  }
}

TEST_CASE("best_motif never picks NaN over a colour, and needs a period that fits") {
  grid<double> cells(1, 50, NAN);
  cells(0, 40) = 3;
  const auto [motif, cost] = best_motif(cells, {1, 1});
  CHECK(motif == grid<double>{{3}});
  CHECK(cost == 49);
  CHECK_THROWS_AS(best_motif(cells, {2, 1}), std::invalid_argument);
  CHECK_THROWS_AS(best_motif(cells, {1, 0}), std::invalid_argument);
}
