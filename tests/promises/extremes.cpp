// Every part's calls with extreme arguments. Each case says how the call must end, and what it must
// give if it returns; the sanitizers add that none has undefined behaviour or leaks.
#include <algorithm>
#include <array>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <functional>
#include <gridalg/gridalg.hpp>
#include <limits>
#include <random>
#include <string>
#include <string_view>
#include "support/grids.hpp"

using namespace gridalg;

namespace {

constexpr index_t most = std::numeric_limits<index_t>::max();
constexpr std::array extreme_sizes{
    -most - 1,        index_t{-1},      index_t{0},       index_t{1}, index_t{2}, index_t{5},
    index_t{1} << 31, index_t{1} << 32, index_t{1} << 62, most - 1,   most};
const limits tight{.memory = 1 << 20, .steps = 20'000};

using wide = detail::wide_int<4>;

// How a call ends.
constexpr std::string_view right = "the right result";
constexpr std::string_view wrong = "a wrong result";
constexpr std::string_view invalid = "invalid_argument";
constexpr std::string_view unsolvable = "no_solution";
constexpr std::string_view outside = "out_of_range";
constexpr std::string_view overflow = "overflow_error";
constexpr std::string_view past_limit = "limit_exceeded";

std::string_view ending_of(const std::function<bool()>& is_right) {
  try {
    return is_right() ? right : wrong;
  } catch (const std::exception& error) {
    if (!std::string_view(error.what()).starts_with("gridalg: ")) throw;
    if (dynamic_cast<const no_solution*>(&error) != nullptr) return unsolvable;
    if (dynamic_cast<const std::invalid_argument*>(&error) != nullptr) return invalid;
    if (dynamic_cast<const std::out_of_range*>(&error) != nullptr) return outside;
    if (dynamic_cast<const std::overflow_error*>(&error) != nullptr) return overflow;
    if (dynamic_cast<const limit_exceeded*>(&error) != nullptr) return past_limit;
    throw;
  }
}

/// The claim about the call's result counts only if it returns.
#define CHECK_ENDS(expected, ...) CHECK(ending_of([&] { return __VA_ARGS__; }) == (expected))

bool is_negative(shape size) { return size.rows < 0 || size.cols < 0; }
bool has_no_cells(shape size) { return size.rows < 1 || size.cols < 1; }
bool fits_in(shape inner, shape outer) {
  return inner.rows <= outer.rows && inner.cols <= outer.cols;
}
wide area_of(shape size) { return wide(size.rows) * size.cols; }

/// How a call that takes a rectangle of this grid must end.
std::string_view ending_for(const rect& area, shape size) {
  if (is_negative({area.rows, area.cols})) return invalid;
  const bool is_inside = area.row >= 0 && area.col >= 0 &&
                         wide(area.row) + area.rows <= size.rows &&
                         wide(area.col) + area.cols <= size.cols;
  return is_inside ? right : outside;
}

template <class Grid, class Value>
bool holds_only(const Grid& cells, shape size, const Value& value) {
  return shape_of(cells) == size &&
         std::all_of(cells.begin(), cells.end(), [&](auto held) { return held == value; });
}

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

TEST_CASE("extreme windows give the right sums and costs, or the right error") {
  const auto wanted = stripes({0, 1, 3}, direction::rising, 2);
  for (const shape size : {shape{0, 5}, {1, 1}, {5, 20}}) {
    const grid<int> twos(size, 2);
    CAPTURE(size);
    for_each_extreme_shape([&](shape window) {
      const wide sum = area_of(window) * 2;
      const bool fits = !has_no_cells(window) && fits_in(window, size);
      const std::string_view unless_empty = has_no_cells(window) ? invalid : right;
      const auto places = [&] {
        return shape{size.rows - window.rows + 1, size.cols - window.cols + 1};
      };
      CHECK_ENDS(unless_empty, fits ? holds_only(window_sums(twos, window), places(), sum)
                                    : window_sums(twos, window).empty());
      CHECK_ENDS(fits ? right : invalid, max_window(twos, window).sum == sum);
      CHECK_ENDS(has_no_cells(window) || twos.empty() ? invalid : right,
                 max_window(twos, window, {.border = border::shrink}).sum ==
                     2 * std::min(window.rows, size.rows) * std::min(window.cols, size.cols));

      const std::string_view repeated = has_no_cells(window) || area_of(window) > most ? invalid
                                        : sum > most && !twos.empty()                  ? overflow
                                                                                       : right;
      for (const border edge : {border::reflect_101, border::wrap}) {
        CHECK_ENDS(repeated, holds_only(window_sums(twos, window, {.border = edge}), size, sum));
      }

      CHECK_ENDS(fits ? right : invalid,
                 cheapest_window(twos, wanted, window).cost == area_of(window));
      CHECK_ENDS(unless_empty,
                 fits ? holds_only(window_costs(twos, wanted, window), places(), area_of(window))
                      : window_costs(twos, wanted, window).empty());
      CHECK_ENDS(fits ? right : invalid, holds_only(best_motif(twos, window).motif, window, 2));
      const index_t budget = window.rows;
      const index_t side = std::min({size.rows, size.cols,
                                     budget < 1   ? 0
                                     : budget < 4 ? 1
                                     : budget < 9 ? 2
                                                  : most});
      CHECK_ENDS(budget < 0 ? invalid : right,
                 largest_window(twos, wanted, budget).where.rows == side);
    });
  }
}

TEST_CASE("extreme rectangles give the right sums and costs, or the right error") {
  const auto wanted = stripes({0, 1, 3}, direction::rising, 2);
  for (const shape size : {shape{0, 0}, {1, 1}, {5, 20}}) {
    const grid<int> twos(size, 2);
    const prefix_sum_2d table(twos);
    const pattern_cost costs(twos, wanted);
    for_each_extreme_shape([&](shape given) {
      const index_t a = given.rows;
      const index_t b = given.cols;
      const bool is_phase = !is_negative(given) &&
                            fits_in(given, {wanted.motif().rows() - 1, wanted.motif().cols() - 1});
      CHECK_ENDS(is_phase ? right : outside, costs.cost({}, {a, b}) == 0);
      for (const rect area : {rect{a, b, 1, 1}, {0, 0, a, b}, {b, a, a, b}}) {
        CAPTURE(size, area);
        const shape sides{area.rows, area.cols};
        const wide cells = area_of(sides);
        const std::string_view inside = ending_for(area, size);
        const wide wrapped = twos.empty() ? 0 : cells * 2;
        CHECK_ENDS(inside, table.sum(area) == cells * 2);
        CHECK_ENDS(inside, std::isnan(table.mean(area)) == (cells == 0));
        CHECK_ENDS(is_negative(sides) ? invalid
                   : wrapped > most   ? overflow
                                      : right,
                   table.sum_wrapped(area) == wrapped);
        CHECK_ENDS(inside, holds_only(window_sums(twos, {1, 1}, {.region = area}), sides, 2));
        CHECK_ENDS(inside, costs.cost(area) == cells);
        CHECK_ENDS(inside, (repainted(twos, wanted, area, {}) == twos) == (cells == 0));
        CHECK_ENDS(inside, std::ranges::count(to_text(size, std::vector{area}), 'A') == cells);
        CHECK_ENDS(inside, to_svg(twos, std::vector{area}).ends_with("</svg>\n"));
      }
    });
  }
}

TEST_CASE("parts far from the origin are neighbours or not, or are refused") {
  for_each_extreme_shape([&](shape given) {
    const rect part{given.rows, given.cols, 1, 1};
    if (given == shape{0, 0}) return;  // parts must not overlap
    const bool touches = wide(part.row) * part.row + wide(part.col) * part.col == 1;
    const bool is_in_range = !is_negative(given) && part.row < most && part.col < most;
    CHECK_ENDS(is_in_range ? right : outside,
               neighbours(std::vector{part, rect{0, 0, 1, 1}})[0].size() == (touches ? 1U : 0U));
  });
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
    CHECK_THROWS_AS(balance(cells, 1), no_solution);
    CHECK(count_tilings(size, polyominoes(2)) == 1);
    CHECK(max_packing(size, polyominoes(2)).value == 0);
    CHECK(to_text(size, {}, polyominoes(2)).empty());
  }
}

TEST_CASE("extreme partitions are counted, or get the right error") {
  for_each_extreme_shape([&](shape size) {
    // Two cuts of one direction, or one of each with a T in four ways.
    const wide across = wide(size.rows) - 1;
    const wide down = wide(size.cols) - 1;
    const wide in_three =
        has_no_cells(size) ? 0
                           : ((across * (across - 1) + down * (down - 1)) >> 1) + across * down * 4;
    const std::string_view usually = is_negative(size) ? invalid : right;
    for (const cuts kind : {cuts::any, cuts::guillotine}) {
      const partition_options options{.cuts = kind, .limits = tight};
      CHECK_ENDS(usually, count_partitions(size, 1, options) == (has_no_cells(size) ? 0U : 1U));
      CHECK_ENDS(in_three.fits<std::uint64_t>() ? usually : overflow,
                 count_partitions(size, 3, options) == in_three);
    }
    index_t visited = 0;
    const auto visit = [&](auto /*parts*/) { ++visited; };
    CHECK_ENDS(area_of(size) > most ? invalid
               : in_three > 1000    ? past_limit
                                    : usually,
               for_each_partition(size, 3, visit, {.limits = tight}) && visited == in_three);
  });
}

TEST_CASE("extreme options and numbers of parts give a partition, or the right error") {
  const grid<int> ones(4, 5, 1);
  for_each_extreme_shape([&](shape size) {
    const index_t parts = size.rows;
    const std::string_view by_parts = parts < 1 ? invalid : parts > 20 ? unsolvable : right;
    CHECK_ENDS(by_parts,
               std::ssize(best_partition(ones, parts, objective::min_spread).parts) == parts);
    CHECK_ENDS(by_parts, std::ssize(balance(ones, parts).parts) == parts);

    const bool halves_fit = fits_in(size, {2, 5}) || fits_in(size, {4, 2});
    CHECK_ENDS(is_negative(size) ? invalid
               : halves_fit      ? right
                                 : unsolvable,
               best_partition(ones, 2, objective::min_largest, {.min_size = size}).sums[0] <= 12);
    CHECK_ENDS(has_no_cells(size)               ? invalid
               : size.rows < 4 || size.cols < 5 ? right
                                                : unsolvable,
               balance(ones, 2, {.align = size}).max_load <= 12);
    const bool halves_are_small_enough = fits_in({2, 5}, size) || fits_in({4, 3}, size);
    CHECK_ENDS(has_no_cells(size)        ? invalid
               : halves_are_small_enough ? right
                                         : unsolvable,
               balance(ones, 2, {.max_size = size}).max_load <= 15);
    CHECK_ENDS(has_no_cells(size)      ? invalid
               : fits_in(size, {4, 5}) ? right
                                       : unsolvable,
               std::ssize(balance_rectilinear(ones, size).parts) == size.rows * size.cols);
  });
}

TEST_CASE("extreme boards are tiled and packed, or get the right error") {
  const piece single("#", turning::none);
  const auto dominoes = polyominoes(2);
  const limits for_six{.memory = tight.memory, .steps = 6 * tight.steps.value_or(0)};
  for_each_extreme_shape([&](shape size) {
    const wide cells = area_of(size);
    const bool is_refused = is_negative(size) || cells > most;
    const std::string_view if_small = is_refused ? invalid : cells > 25 ? past_limit : right;
    const bool is_strip = std::min(size.rows, size.cols) <= 5;
    CHECK_ENDS(!is_refused && is_strip ? right : if_small, count_tilings(size, single, tight) == 1);
    CHECK_ENDS(if_small, find_tiling(size, single, tight)->size() == cells);
    CHECK_ENDS(if_small, best_lattice(size, {1, 1}, tight).size() == cells);
    CHECK_ENDS(if_small, find_packing(size, single, tight)->empty());
    CHECK_ENDS(if_small, tiling_sampler(size, single, tight)(std::mt19937()).size() == cells);
    CHECK_ENDS(is_refused ? invalid : right,
               max_packing(size, dominoes, tight).upper_bound == cells >> 1);
    CHECK_ENDS(is_refused       ? invalid
               : size.cols <= 5 ? right
                                : past_limit,
               std::ssize(count_tilings_by_length(size.rows, size.cols, single, for_six)) ==
                   size.cols + 1);
    const placement flat{0, {size.rows, size.cols}};
    CHECK_ENDS(
        !is_negative(size) && fits_in(size, {2, 2}) ? right : outside,
        to_svg(shape{3, 4}, std::vector{flat}, piece("##", turning::none)).ends_with("</svg>\n"));
  });
}

TEST_CASE("extreme values and supplies give the right total, or the right error") {
  for_each_extreme_shape([&](shape given) {
    const index_t value = given.rows;
    const index_t copies = given.cols;
    const auto singles = [&](index_t at_least, index_t at_most) {
      return piece("#", turning::none, {.value = value, .at_least = at_least, .at_most = at_most});
    };
    const wide at_most = value > 0 ? wide(value) * std::min<index_t>(copies, 5) : 0;
    CHECK_ENDS(copies < 0                     ? invalid
               : at_most.fits<std::int64_t>() ? right
                                              : overflow,
               max_packing({1, 5}, singles(0, copies)).value == at_most);
    const wide exactly = wide(value) * copies;
    CHECK_ENDS(copies < 0                     ? invalid
               : copies > 5                   ? unsolvable
               : exactly.fits<std::int64_t>() ? right
                                              : overflow,
               max_packing({1, 5}, singles(copies, copies)).value == exactly);
    CHECK_ENDS(copies < 0 ? invalid : right,
               cheapest_tiling({1, 5}, {singles(copies, copies), piece("##", turning::none)})
                       .has_value() == (copies == 1 || copies == 5));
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
