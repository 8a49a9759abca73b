// Only boards too wide for a plain search get as far as cuts, so these tests enter at that round.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cstdint>
#include <gridalg/tiling/max_packing.hpp>
#include <optional>
#include <vector>
#include "packing/naive.hpp"

using namespace gridalg;
namespace pack = detail::pack;

namespace {

/// Starts from a packing just short of the best, so that any bound that is too low loses the best.
/// Returns how many cuts were priced.
index_t require_best_survives_cuts(const grid<bool>& board, const std::vector<piece>& pieces,
                                   std::optional<std::int64_t> best) {
  if (!best) return 0;
  INFO(naive::describe(pieces));
  CAPTURE(board);
  const limits allowed;
  detail::budget work(allowed);
  pack::puzzle task(shape_of(board), pieces, work);
  pack::list<pack::id> taken(work);
  pack::part rest = pack::find_spots(board, board.rows() * board.cols(), task, taken);
  if (rest.spots.empty()) return 0;

  std::int64_t wanted = (*best - *pack::true_value(task, 0)) / task.unit;
  for (const pack::id spot : taken) wanted -= task.form_of(spot).value;
  rest.value = wanted - 1;
  pack::attacker solver(task);
  for (int round = 2; !rest.settled(); ++round) {
    solver.attack(rest, round, 30'000);
    REQUIRE(rest.bound >= wanted);
  }
  REQUIRE(rest.value == wanted);
  return std::count_if(rest.quotas.begin(), rest.quotas.end(),
                       [](const pack::quota& row) { return row.is_cut && row.price > 0; });
}

}  // namespace

TEST_CASE("cuts keep the best packing that backtracking finds") {
  support::random_source random(1);
  index_t cuts = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const auto board = random.mask({4, random.between(3, 4)}, 0.9);
    const auto pieces = naive::random_pieces(random, trial % 3 == 0);
    cuts += require_best_survives_cuts(board, pieces, naive::backtrack(board, pieces));
  }
  CHECK(cuts > 50);
}

TEST_CASE("cuts keep the best packing that a plain table finds", "[slow]") {
  support::random_source random(2);
  index_t cuts = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const bool limited = trial % 4 == 0;
    const auto board = random.mask({random.between(8, 20), limited ? 4 : 6}, 0.88);
    const auto pieces = naive::random_pieces(random, limited);
    cuts += require_best_survives_cuts(board, pieces, naive::tabulate(board, pieces));
  }
  CHECK(cuts > 100);
}

TEST_CASE("a wide board that needs cuts is proven, as is its transpose") {
  const auto board = support::random_source(3).mask({60, 60}, 0.88);
  const piece corner("#./##", turning::none);
  const packing found = max_packing(board, corner, {.steps = 100'000'000});
  naive::require_valid(found, board, {corner});
  CHECK(found.optimal);
  CHECK(max_packing(transposed(board), piece("##/.#", turning::none)).value == found.value);
}
