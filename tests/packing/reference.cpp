#include <catch2/catch_test_macros.hpp>
#include <gridalg/tiling/max_packing.hpp>
#include "packing/naive.hpp"
#include "packing/reference_boards.hpp"

TEST_CASE("the reference boards have the optima that HiGHS found") {
  const auto boards = support::reference_boards();
  REQUIRE(boards.size() == 18);
  for (const auto& board : boards) {
    CAPTURE(board.name);
    const gridalg::packing found = max_packing(board.free, board.piece, {.steps = 50'000'000});
    naive::expect_valid(found, board.free, {board.piece});
    if (board.name == "square_100x100_p05") {
      CHECK(found.value >= 2179);  // what HiGHS places in 180 s
      CHECK(found.value <= board.upper_bound);
    } else {
      CHECK(found.value == board.best);
      CHECK(found.optimal);
    }
  }
}
