#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <chrono>
#include <cstdint>
#include <gridalg/tiling/best_lattice.hpp>
#include <gridalg/tiling/find_packing.hpp>
#include <gridalg/tiling/max_packing.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>
#include "packing/naive.hpp"

using namespace gridalg;
using Catch::Matchers::ContainsSubstring;
using naive::chip;

namespace {

/// Wide, and with few defects.
grid<bool> hard_board() { return support::random_source(1).mask({120, 120}, 0.95); }

/// Stops the search at ever later steps, until it ends by itself.
void require_true_at_every_stop(const grid<bool>& board, const std::vector<piece>& pieces) {
  INFO(naive::describe(pieces));
  CAPTURE(board);
  if (!find_packing(board, pieces)) return;
  const std::int64_t best = max_packing(board, pieces).value;
  const bool required = !naive::within_supplies(naive::counts(pieces.size()), pieces);
  for (std::uint64_t steps = 0;; steps += steps / 3 + 7) {
    CAPTURE(steps);
    try {
      const packing found = max_packing(board, pieces, {.steps = steps});
      naive::expect_valid(found, board, pieces);
      REQUIRE(found.value <= best);
      REQUIRE(found.upper_bound >= best);
      if (found.optimal) return;
    } catch (const limit_exceeded&) {
      REQUIRE(required);
    }
  }
}

}  // namespace

TEST_CASE("at any number of steps the packing is valid and the bound is true") {
  auto random = support::random_source(2);
  require_true_at_every_stop(random.mask({40, 40}, 0.9), {piece("##", turning::rotate)});
  require_true_at_every_stop(random.mask({30, 30}, 0.9), {piece("##", turning::none, {.value = 7}),
                                                          piece("#/#", turning::none, {.value = 5}),
                                                          piece("#", turning::none)});
  require_true_at_every_stop(random.mask({45, 45}, 0.88), {piece("#./##", turning::none)});
  for (int trial = 0; trial < 4; ++trial) {
    require_true_at_every_stop(random.mask({50, 50}, 0.95), {chip});
  }
  for (int trial = 0; trial < 40; ++trial) {
    const auto board = random.mask({9, 7}, 0.95);
    require_true_at_every_stop(
        board, naive::random_pieces(random, trial % 2 == 0, naive::options_in(trial)));
  }
}

TEST_CASE("strips bring a wide board close to its bound") {
  const auto board = hard_board();
  const packing found = max_packing(board, chip, {.steps = 30'000'000});
  naive::expect_valid(found, board, {chip});
  CHECK(found.upper_bound - found.value <= 15);
}

TEST_CASE("strips never make a packing worse") {
  const auto board = support::random_source(5).mask({40, 40}, 0.9);
  const piece tee("###/.#.", turning::rotate);
  std::int64_t best = 0;
  for (std::uint64_t steps = 2'000'000; steps < 20'000'000; steps += steps / 4) {
    const std::int64_t value = max_packing(board, tee, {.steps = steps}).value;
    REQUIRE(value >= best);
    best = value;
  }
}

TEST_CASE("strips keep to the supplies") {
  const auto board = support::random_source(3).mask({40, 40}, 0.95);
  const std::vector<piece> pieces{piece("###/###", turning::rotate, {.value = 5}),
                                  piece("#./##", turning::rotate, {.value = 4, .at_most = 9}),
                                  piece("####", turning::rotate, {.value = -1, .at_least = 3})};
  const packing found = max_packing(board, pieces, {.steps = 30'000'000});
  naive::expect_valid(found, board, pieces);
  CHECK(found.value * 100 >= found.upper_bound * 96);
}

TEST_CASE("a time limit gives a valid packing") {
  const auto board = hard_board();
  for (const int milliseconds : {-1, 0, 20}) {
    const packing found =
        max_packing(board, chip, {.time = std::chrono::milliseconds(milliseconds)});
    CHECK_NOTHROW(naive::expect_valid(found, board, {chip}));
  }
}

TEST_CASE("progress brackets the result, and returning false stops the call", "[slow]") {
  const auto board = hard_board();
  std::vector<progress> reports;
  const std::vector<piece> pieces{chip, piece("#", turning::none, {.value = -500, .at_least = 1})};
  const packing found = max_packing(board, pieces, {.on_progress = [&](const progress& now) {
                                      reports.push_back(now);
                                      return !now.best;
                                    }});
  naive::expect_valid(found, board, pieces);
  const progress& last = reports.back();
  REQUIRE((last.best || found.optimal));
  CHECK(last.best.value_or(-500) <= static_cast<double>(found.value));
  CHECK(last.bound.value_or(1e9) >= static_cast<double>(found.upper_bound));
  CHECK((last.fraction >= 0 && last.fraction <= 1));
}

TEST_CASE("an exception from on_progress passes through") {
  const limits throwing{
      .on_progress = [](const progress&) -> bool { throw std::domain_error("mine"); }};
  CHECK_THROWS_AS(max_packing(hard_board(), chip, throwing), std::domain_error);
}

TEST_CASE("with no limits, a wide board ends in a proof or in a packing with its bound", "[slow]") {
  const auto board = hard_board();
  packing found;
  try {
    found = max_packing(board, chip);
    CHECK(found.optimal);
  } catch (const unproven_packing& stop) {
    found = stop.best();
    CHECK(stop.which() == limit::time);
    CHECK_THAT(stop.what(), !ContainsSubstring(".memory"));
  }
  naive::expect_valid(found, board, {chip});
  CHECK(found.upper_bound - found.value <= 15);
}

TEST_CASE("a search that ends without a proof throws its packing, and says to set .time") {
  const auto board = hard_board();
  try {
    static_cast<void>(max_packing(board, chip, {.memory = 400'000}));
    FAIL("a plain layout passed for proven");
  } catch (const unproven_packing& stop) {
    naive::expect_valid(stop.best(), board, {chip});
    CHECK(stop.best().value > 3000);
    CHECK(stop.which() == limit::memory);
    CHECK_THAT(stop.what(), ContainsSubstring("worth " + std::to_string(stop.best().value)) &&
                                ContainsSubstring(std::to_string(stop.best().upper_bound)) &&
                                ContainsSubstring("set .time"));
  }
}

TEST_CASE("with no limits, dies too large to search are thrown with their layout") {
  const auto board = support::disc(2940);
  const piece die = rectangle({101, 71}, turning::none);
  try {
    static_cast<void>(max_packing(board, die));
    FAIL("a plain layout passed for proven");
  } catch (const unproven_packing& stop) {
    naive::expect_valid(stop.best(), board, {die});
    CHECK(stop.best().value >= 894);
    CHECK(stop.which() == limit::time);
  }
}

TEST_CASE("with no time, or at a cancel, the packing is still a plain layout") {
  const auto board = support::disc(60);
  const piece die = rectangle({4, 3}, turning::none);
  const std::int64_t plain = max_packing(board, die, {.steps = 0}).value;
  CHECK(plain >= std::ssize(best_lattice(board, {4, 3})));
  CHECK(max_packing(board, die, {.time = std::chrono::seconds(0)}).value >= plain);
  CHECK(max_packing(board, die, {.on_progress = [](const progress&) { return false; }}).value >=
        plain);
}

TEST_CASE("a board with too many cells to number is refused, and no limit is advised") {
  CHECK_THROWS_WITH(max_packing(shape{1 << 16, 1 << 16}, chip),
                    ContainsSubstring("no limit would help"));
  CHECK_THROWS_WITH(max_packing(shape{1'000'000, 1'000'000}, chip),
                    ContainsSubstring("no limit would help"));
}

TEST_CASE("at any memory limit the call throws, or with .steps returns a true bound") {
  const auto board = support::random_source(4).mask({45, 45}, 0.95);
  const std::int64_t best = max_packing(board, chip).value;
  CHECK_THROWS_AS(max_packing(board, chip, {.memory = 10'000}), limit_exceeded);
  for (std::size_t memory = 0; memory < 1'000'000; memory += memory / 4 + 100) {
    CAPTURE(memory);
    const packing found = max_packing(board, chip, {.memory = memory, .steps = 1'000'000'000});
    naive::expect_valid(found, board, {chip});
    REQUIRE(found.upper_bound >= best);
  }
}

TEST_CASE("a limit met before the least supplies are placed throws") {
  const piece needed("##/##", turning::none, {.at_least = 3150});
  CHECK_THROWS_WITH(max_packing(hard_board(), needed, {.steps = 0}),
                    ContainsSubstring("raise .steps"));
  CHECK_THROWS_WITH(find_packing(hard_board(), needed, {.steps = 0}),
                    ContainsSubstring("raise .steps"));
  CHECK_THROWS_WITH(find_packing(hard_board(), needed, {.memory = 100}),
                    ContainsSubstring("raise .memory"));
}
