// Every part's calls with extreme arguments. Each must return or throw one of its documented
// errors; the sanitizers add that none has undefined behaviour or leaks.
#include <catch2/catch_test_macros.hpp>
#include <gridalg/gridalg.hpp>
#include <limits>
#include <random>
#include "support/grids.hpp"

using namespace gridalg;

namespace {

constexpr index_t most = std::numeric_limits<index_t>::max();
constexpr std::array extreme_sizes{
    -most - 1,        index_t{-1},      index_t{0},       index_t{1}, index_t{2}, index_t{5},
    index_t{1} << 31, index_t{1} << 32, index_t{1} << 62, most - 1,   most};
const limits tight{.memory = 1 << 20, .steps = 20'000};

template <class Call>
void check_is_safe(Call call, int line) {
  INFO("the call on line " << line);
  try {
    call();
  } catch (const std::exception& error) {
    INFO(error.what());
    REQUIRE(std::string_view(error.what()).starts_with("gridalg: "));
  }
}
#define CHECK_IS_SAFE(...) check_is_safe([&] { static_cast<void>(__VA_ARGS__); }, __LINE__)

template <class Check>
void for_each_extreme_shape(Check check) {
  for (const index_t rows : extreme_sizes) {
    for (const index_t cols : extreme_sizes) {
      CAPTURE(rows, cols);
      check(shape{rows, cols});
    }
  }
}

/// The cells of a grid, but reading throws once `reads_left` runs out.
auto failing_view(const grid<int>& cells, int& reads_left) {
  return transformed(cells, [&reads_left](int value) {
    if (--reads_left < 0) throw std::domain_error("unreadable");
    return value;
  });
}

}  // namespace

TEST_CASE("extreme windows and rectangles are safe") {
  support::random_source random(1);
  for (const shape size : {shape{0, 0}, {0, 5}, {5, 0}, {1, 1}, {5, 20}}) {
    const auto cells = random.grid<int>(size, 0, 2);
    const auto wanted = stripes({0, 1, 2}, direction::rising, 2);
    const prefix_sum_2d table(cells);
    const pattern_cost costs(cells, wanted);
    CAPTURE(size);
    for_each_extreme_shape([&](shape window) {
      for (const border edge : {border::valid, border::shrink, border::reflect_101, border::wrap}) {
        CHECK_IS_SAFE(window_sums(cells, window, {.border = edge}));
        CHECK_IS_SAFE(max_window(cells, window, {.border = edge}));
      }
      CHECK_IS_SAFE(cheapest_window(cells, wanted, window));
      CHECK_IS_SAFE(window_costs(cells, wanted, window));
      CHECK_IS_SAFE(best_motif(cells, window));
      CHECK_IS_SAFE(largest_window(cells, wanted, window.rows));
      CHECK_IS_SAFE(costs.cost({}, {window.rows, window.cols}));
      for (const rect area : {rect{window.rows, window.cols, 1, 1},
                              {0, 0, window.rows, window.cols},
                              {window.cols, window.rows, window.rows, window.cols}}) {
        CHECK_IS_SAFE(table.mean(area));
        CHECK_IS_SAFE(table.sum_wrapped(area));
        CHECK_IS_SAFE(window_sums(cells, {1, 1}, {.region = area}));
        CHECK_IS_SAFE(costs.cost(area));
        CHECK_IS_SAFE(repainted(cells, wanted, area, {}));
        CHECK_IS_SAFE(to_text(size, std::vector{area}));
        CHECK_IS_SAFE(to_svg(cells, std::vector{area}));
        CHECK_IS_SAFE(neighbours(std::vector{area, rect{0, 0, 1, 1}}));
      }
    });
  }
}

TEST_CASE("a grid with no cells is cheap, however long its other side") {
  const auto chess = checkerboard(0, 1);
  for (const shape size : {shape{0, index_t{1} << 50}, {index_t{1} << 50, 0}}) {
    const grid<int> cells(size);
    CAPTURE(size);
    CHECK(prefix_sum_2d(cells).sum(bounds_of(cells)) == 0);
    CHECK(window_sums(cells, {1, 1}).empty());
    CHECK(window_costs(cells, chess, {1, 1}).empty());
    CHECK(pattern_cost(cells, chess).cost(bounds_of(cells)) == 0);
    CHECK(wrong_cells(cells, chess, bounds_of(cells), {}).empty());
    CHECK(largest_window(cells, chess, 5).where == rect{});
    CHECK(to_text(cells).empty());
    CHECK(count_partitions(size, 1) == 0);
    CHECK_THROWS_AS(balance(cells, 1), std::invalid_argument);
    CHECK(count_tilings(size, polyominoes(2)) == 1);
    CHECK(max_packing(size, polyominoes(2)).value == 0);
    CHECK(to_text(size, {}, polyominoes(2)).empty());
  }
}

TEST_CASE("extreme partitions are safe") {
  const auto load = support::random_source(2).grid<int>({4, 5}, 0, 9);
  for_each_extreme_shape([&](shape size) {
    for (const index_t parts : {index_t{1}, index_t{3}, index_t{6}, size.rows}) {
      CAPTURE(parts);
      CHECK_IS_SAFE(count_partitions(size, parts, {.limits = tight}));
      CHECK_IS_SAFE(count_partitions(size, parts, {.cuts = cuts::guillotine, .limits = tight}));
      CHECK_IS_SAFE(
          for_each_partition(size, parts, [](std::span<const rect>) {}, {.limits = tight}));
      CHECK_IS_SAFE(
          best_partition(load, parts, objective::min_spread, {.min_size = size, .limits = tight}));
      CHECK_IS_SAFE(balance(load, parts, {.align = size, .limits = tight}));
    }
  });
}

TEST_CASE("extreme boards and supplies are safe") {
  const auto dominoes = polyominoes(2);
  for_each_extreme_shape([&](shape size) {
    CHECK_IS_SAFE(count_tilings(size, dominoes, tight));
    CHECK_IS_SAFE(count_tilings_by_length(size.rows, size.cols, dominoes, tight));
    CHECK_IS_SAFE(find_tiling(size, dominoes, tight));
    CHECK_IS_SAFE(max_packing(size, dominoes, tight));
    CHECK_IS_SAFE(tiling_sampler(size, dominoes, tight));
    const auto pieces = [&] {
      return std::vector{
          piece("#./##", turning::rotate, {.value = size.rows, .at_most = size.cols}),
          piece("#", turning::none, {.value = size.cols, .at_least = size.rows % 7})};
    };
    CHECK_IS_SAFE(cheapest_tiling(shape{3, 4}, pieces(), tight));
    CHECK_IS_SAFE(max_packing(shape{3, 4}, pieces(), tight));
    CHECK_IS_SAFE(to_svg(shape{3, 4}, std::vector{placement{0, {size.rows, size.cols}}}, dominoes));
  });
}

TEST_CASE("an exception from the caller's grid passes through every call") {
  const auto cells = support::random_source(3).grid<int>({20, 70}, 0, 1);
  const auto chess = checkerboard(0, 1);
  for (const int reads : {0, 1, 71, 1399}) {
    int left = 0;
    const auto view = failing_view(cells, left);
    const auto board = transformed(view, [](int value) { return value == 0; });
    const std::vector<std::function<void()>> calls{
        [&] { static_cast<void>(prefix_sum_2d(view)); },
        [&] { static_cast<void>(window_sums(view, {3, 3})); },
        [&] { static_cast<void>(window_costs(view, chess, {3, 3})); },
        [&] { static_cast<void>(pattern_cost(view, chess)); },
        [&] { static_cast<void>(best_motif(view, {2, 2})); },
        [&] { static_cast<void>(best_partition(view, 2, objective::min_largest)); },
        [&] { static_cast<void>(balance(view, 9)); },
        [&] { static_cast<void>(max_packing(board, polyominoes(2))); },
        [&] { static_cast<void>(count_tilings(board, polyominoes(2))); }};
    for (const auto& call : calls) {
      left = reads;
      CAPTURE(reads, &call - calls.data());
      CHECK_THROWS_AS(call(), std::domain_error);
    }
  }
}
