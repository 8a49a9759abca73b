// Only boards too wide for a plain search get as far as cuts and branches, so these tests enter
// there.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cstdint>
#include <gridalg/tiling/max_packing.hpp>
#include <optional>
#include <vector>
#include "packing/naive.hpp"

using namespace gridalg;
namespace pack = detail::packing;

namespace {

enum class method { beam, branches };

/// Starts from a packing just short of the best, so that any bound that is too low loses the best.
/// Returns how many cuts have a dual, or whether the branches came to an end.
index_t expect_best_survives_cuts(const grid<bool>& board, const std::vector<piece>& pieces,
                                  std::optional<std::int64_t> best, method way = method::beam) {
  if (!best) return 0;
  const limits allowed;
  detail::budget work(allowed);
  const pack::problem model(detail::tiling::read_board(board, work), pieces, work,
                            detail::tiling::goal::pack,
                            detail::tiling::heading::narrowest_frontier);
  pack::instance task(model, pack::aim::most_value);
  detail::metered_vector<pack::id> taken(work);
  pack::component rest = pack::find_candidates(task, taken);
  if (rest.candidates.empty()) return 0;

  const auto constant = static_cast<std::int64_t>(task.true_value(0));
  std::int64_t wanted =
      (*best - constant) / (static_cast<std::int64_t>(task.true_value(1)) - constant);
  for (const pack::id index : taken) wanted -= task.value_of(index);
  rest.value = wanted - 1;
  if (way == method::branches) {
    pack::incumbent found(task);
    found.make_room();
    pack::branch_and_cut tree(task, found);
    // Two turns, so that it also goes on from where it paused.
    for (const std::uint64_t steps : {20'000U, 1'000'000U}) {
      if (!rest.settled()) tree.resume(rest, work.spent() + steps);
      EXPECT(static_cast<std::int64_t>(rest.bound) >= wanted);
    }
    return rest.settled() ? 1 : 0;
  }
  pack::component_solver solver(task);
  for (int round = pack::first_round_with_cuts; !rest.settled(); ++round) {
    solver.solve(rest, pack::effort_in(round, 30'000), taken);
    EXPECT(static_cast<std::int64_t>(rest.bound) >= wanted);
  }
  EXPECT(static_cast<std::int64_t>(*rest.value) == wanted);
  return std::count_if(rest.rows.begin(), rest.rows.end(),
                       [](const pack::constraint_row& row) { return row.is_cut && row.dual > 0; });
}

}  // namespace

TEST_CASE("cuts keep the best packing that backtracking finds") {
  auto random = support::seeded(1);
  index_t cuts = 0;
  for (int trial = 0; trial < 200; ++trial) {
    const auto given = random.mask({4, random.between(3, 4)}, 0.9);
    const auto pieces = naive::random_pieces(random, trial % 3 == 0, naive::options_in(trial));
    INFO(naive::describe(pieces));
    support::check_on(given, [&](const grid<bool>& board) {
      cuts += expect_best_survives_cuts(board, pieces, naive::backtrack(board, pieces));
    });
  }
  CHECK(cuts > 20);
}

TEST_CASE("cuts keep the best packing that a plain table finds", "[slow]") {
  auto random = support::seeded(2);
  index_t cuts = 0;
  for (int trial = 0; trial < 100; ++trial) {
    const bool limited = trial % 4 == 0;
    const auto given = random.mask({random.between(8, 20), limited ? 4 : 6}, 0.88);
    const auto pieces = naive::random_pieces(random, limited, naive::options_in(trial / 2));
    INFO(naive::describe(pieces));
    support::check_on(given, [&](const grid<bool>& board) {
      cuts += expect_best_survives_cuts(board, pieces, naive::tabulate(board, pieces));
    });
  }
  CHECK(cuts > 40);
}

TEST_CASE("branches keep the best packing that a plain table finds, and prove it", "[slow]") {
  auto random = support::seeded(3);
  index_t proven = 0;
  for (int trial = 0; trial < 160; ++trial) {
    const bool limited = trial % 4 == 0;
    const auto given = random.mask({random.between(6, 12), limited ? 4 : 5}, 0.9);
    const auto pieces = naive::random_pieces(random, limited, naive::options_in(trial / 2));
    INFO(naive::describe(pieces));
    support::check_on(given, [&](const grid<bool>& board) {
      proven += expect_best_survives_cuts(board, pieces, naive::tabulate(board, pieces),
                                          method::branches);
    });
  }
  CHECK(proven > 60);
}

TEST_CASE("a wide board that needs cuts is proven, as is its transpose") {
  const auto board = support::random_source(3).mask({60, 60}, 0.88);
  const piece corner("#./##", turning::none);
  const packing found = max_packing(board, corner, {.steps = 100'000'000});
  naive::expect_valid(found, board, {corner});
  CHECK(found.optimal);
  CHECK(max_packing(transposed(board), piece("##/.#", turning::none)).value == found.value);
}
