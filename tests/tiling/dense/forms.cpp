// The dense form of the sweep, beside the sorted one and backtracking.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cstdint>
#include <gridalg/tiling/cheapest_tiling.hpp>
#include <gridalg/tiling/count_tilings.hpp>
#include <gridalg/tiling/count_tilings_by_copies.hpp>
#include <gridalg/tiling/count_tilings_by_length.hpp>
#include <gridalg/tiling/polyominoes.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>
#include "support/vector_paths.hpp"
#include "tiling/numbers.hpp"
#include "tiling/puzzles.hpp"

using namespace gridalg;
using puzzles::boxed;
using puzzles::prime;
using puzzles::square;
namespace model = detail::tiling;

namespace {

/// What job() gives if the sorted form hands over at so many states.
template <class Job>
auto with_crowd(std::size_t states, const Job& job) {
  struct restore {
    std::size_t usual;
    ~restore() { model::dense::crowd() = usual; }
  } const at_exit{std::exchange(model::dense::crowd(), states)};
  return job();
}

template <class Job>
auto sorted(const Job& job) {
  return with_crowd(detail::highest<std::size_t>, job);
}

template <class Job>
auto dense(const Job& job) {
  return with_crowd(0, job);
}

/// None where the dense form declines.
std::optional<prime> dense_count(const grid<bool>& board, const piece_list& pieces) {
  const limits none;
  detail::budget work(none);
  const model::problem task = model::tiling_problem(model::read_board(board, work), pieces, work);
  const model::sweep::tiling_moves moves(task);
  detail::metered_vector<prime> count(1, work);
  const auto attempt = [&] { return model::dense::count_densely<prime>({task}, moves, count); };
  if (task.area() == 0 || !model::dense::try_dense_form(task, moves, attempt)) return std::nullopt;
  return count[0];
}

/// Wide enough for the dense form, and with a share of the cells free. Pieces three rows tall have
/// too many states to count them by copies.
puzzles::puzzle broad_puzzle(support::random_source& random, index_t drops, double tall_share) {
  const std::vector<std::string> low{"#",     "##",  "#./##",   "##/##",
                                     ".#/#.", "#.#", ".##/##.", "###/.#."};
  puzzles::puzzle made;
  const puzzles::by_place vary{random.chance(0.2), random.chance(0.3)};
  for (index_t kinds = random.between(2, 3); kinds > 0; --kinds) {
    piece_options options{.value = random.between<std::int64_t>(-4, 9)};
    if (random.chance(0.1)) options.at_least = random.between(1, 3);
    if (random.chance(0.15)) options.at_most = options.at_least + random.between(0, 5);
    const auto index = random.between<std::size_t>(0, kinds == 1 ? 1 : low.size() - 1);
    made.add(low[index], index < 5 || random.chance(tall_share) ? turning::rotate : turning::none,
             puzzles::varied(options, random, vary));
  }
  made.board = puzzles::planted_board(random, {random.between(8, 11), random.between(8, 11)},
                                      made.pieces, drops);
  return made;
}

std::optional<std::int64_t> least_cost(const grid<bool>& board, const piece_list& pieces,
                                       const limits& bounds = {}) {
  const auto tiling = cheapest_tiling(board, pieces, bounds);
  if (!tiling) return std::nullopt;
  REQUIRE(puzzles::is_tiling(board, *tiling, pieces));
  std::int64_t total = 0;
  for (const placement& placed : *tiling) total += puzzles::value_of(placed, pieces);
  return total;
}

/// A user's number of an odd size, which cannot be compared.
struct triple {
  std::uint16_t wrapped[3];
  explicit triple(int value) : wrapped{0, static_cast<std::uint16_t>(value), 0} {}
  friend triple operator+(triple a, triple b) { return triple(a.wrapped[1] + b.wrapped[1]); }
  friend triple operator*(triple a, triple b) {
    return triple(static_cast<std::uint16_t>(1U * a.wrapped[1] * b.wrapped[1]));
  }
};

const std::vector<piece> monomers_and_dominoes{square(1, {.value = 2}),
                                               piece("##", turning::rotate, {.value = 3})};

}  // namespace

TEST_CASE("the dense form counts as backtracking does") {
  auto random = support::seeded(20);
  int taken = 0;
  for (int round = 0; round < 300; ++round) {
    const puzzles::puzzle made = broad_puzzle(random, 7, 0.2);
    CAPTURE(round, made.text);
    support::check_on(made.board, [&](const grid<bool>& board) {
      const auto count = dense_count(board, made.pieces);
      EXPECT((!count || *count == puzzles::all_tilings(board, made.pieces).size()));
      taken += count && *count != 0 ? 1 : 0;
    });
  }
  CHECK(taken > 40);
}

TEST_CASE("the two halves of an empty row are told apart") {
  const auto board = puzzles::board_of(
      {"######.", "#######", "#######", "..#####", "..#####", "####..#", "####..#"});
  CHECK(dense_count(board, {square(1), square(2), polyominoes(2)[0]}) == 8 * 8);
}

TEST_CASE("the dense and the sorted form agree on counts, bins and costs") {
  auto random = support::seeded(21);
  int taken = 0;
  support::on_each_vector_path([&] {
    for (int round = 0; round < 20; ++round) {
      puzzles::puzzle made = broad_puzzle(random, 300, round % 4 == 0 ? 0 : 0.2);
      if (round % 3 == 0) made.board = grid<bool>(shape_of(made.board), true);
      CAPTURE(round, made.text);
      support::check_on(made.board, [&](const grid<bool>& board) {
        const auto agree = [](const auto& job) { return dense(job) == sorted(job); };
        EXPECT(agree([&] { return count_tilings<prime>(board, made.pieces); }));
        EXPECT(agree([&] { return count_tilings_by_length<prime>(8, 9, made.pieces); }));
        if (round % 4 == 0)
          EXPECT(agree([&] { return count_tilings_by_copies<prime>(board, made.pieces, 0); }));
        EXPECT(agree([&] { return least_cost(board, made.pieces); }));
        taken += dense_count(board, made.pieces).value_or(0) != 0 ? 1 : 0;
      });
    }
  });
  CHECK(taken > 6);
}

TEST_CASE("the dense form serves every kind of number") {
  // OEIS A028420.
  using wide = modular<18'446'744'073'709'551'557U>;
  const auto count = [&]<class Count>(shape size) {
    return dense([&] { return count_tilings<Count>(size, monomers_and_dominoes); });
  };
  constexpr std::uint64_t on_8x8 = 179'788'343'101'980'135;
  support::on_each_vector_path([&] {
    CHECK(count.operator()<std::uint64_t>({8, 8}) == on_8x8);
    CHECK(count.operator()<wide>({8, 8}) == on_8x8);
    CHECK(count.operator()<modular<1U << 30>>({8, 8}) == on_8x8);
    CHECK(count.operator()<triple>({8, 8}).wrapped[1] == on_8x8 % 65'536);
    CHECK(std::abs(count.operator()<double>({8, 8}) / static_cast<double>(on_8x8) - 1) < 1e-14);
    CHECK(*count.operator()<boxed>({12, 9}).number == count.operator()<prime>({12, 9}));
    CHECK_THROWS_AS(count.operator()<std::uint64_t>({9, 8}), std::overflow_error);
  });
  const auto by_copies = count_tilings_by_copies<triple>({8, 8}, monomers_and_dominoes, 0);
  CHECK(by_copies.size() == 65);
  CHECK(by_copies[0].wrapped[1] == 12'988'816 % 65'536);
}

TEST_CASE("a count that fits is exact, however large the counts on the way") {
  // The last row's first cell has no neighbour, and no piece has one cell.
  grid<bool> doomed(150, 12, true);
  doomed(148, 0) = doomed(149, 1) = false;
  CHECK(count_tilings(doomed, {polyominoes(2)[0], square(2)}) == 0);
  CHECK_THROWS_AS(
      count_tilings_by_length(16, 10'000'000, monomers_and_dominoes, {.steps = 100'000'000}),
      std::overflow_error);
  CHECK_THROWS_AS(count_tilings({16, 1'000'000'000}, monomers_and_dominoes, {.steps = 100'000'000}),
                  std::overflow_error);
}

TEST_CASE("the dense form finds the least cost with values of any size") {
  const grid<bool> board(9, 9, true);
  for (const std::int64_t unit :
       {1LL, -1LL, 1'000'000LL, 700'000'000LL, -700'000'000LL, 1LL << 50}) {
    const std::vector<piece> pieces{square(1, {.value = 2 * unit}),
                                    piece("##", turning::rotate, {.value = 3 * unit})};
    CHECK(dense([&] { return least_cost(board, pieces); }) ==
          unit * (unit > 0 ? 40 * 3 + 2 : 81 * 2));
  }
}

TEST_CASE("the dense form works in place, and holds about the masks that can occur") {
  // 2^20 masks, and F(29) = 514,229 of the 2^28: four bytes for each, and room for the programs.
  CHECK(count_tilings<prime>({20, 20}, monomers_and_dominoes, {.memory = 6 << 20}) ==
        count_tilings_by_length<prime>(20, 20, monomers_and_dominoes)[20]);
  const std::vector<piece> squares{square(1), square(2)};
  CHECK(count_tilings<prime>({28, 28}, squares, {.memory = 4 << 20}) ==
        count_tilings_by_length<prime>(28, 28, squares)[28]);
}

TEST_CASE("threads change no result") {
  CHECK(count_tilings<prime>({19, 19}, monomers_and_dominoes, {.threads = 3}) ==
        count_tilings<prime>({19, 19}, monomers_and_dominoes));
  CHECK(cheapest_tiling({19, 19}, monomers_and_dominoes, {.threads = 2}) ==
        cheapest_tiling({19, 19}, monomers_and_dominoes));
  CHECK_THROWS_AS(count_tilings({2, 2}, monomers_and_dominoes, {.threads = 0}),
                  std::invalid_argument);
}
