#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <chrono>
#include <cmath>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/metered_vector.hpp>

using namespace gridalg;
using Catch::Matchers::ContainsSubstring;

TEST_CASE("a budget allows exactly its steps") {
  const limits given{.steps = 100'000};
  detail::budget work(given);
  for (int step = 0; step < 100'000; ++step) work.spend();
  CHECK_THROWS_WITH(work.spend(), ContainsSubstring("100000 steps; raise .steps"));
  CHECK_THROWS_AS(work.spend(), limit_exceeded);
}

TEST_CASE("a budget counts the memory that is held, and gets it back") {
  const limits given{.memory = 1000};
  detail::budget work(given);
  {
    const detail::metered_vector<std::int32_t> held(200, work);
    CHECK_THROWS_WITH(detail::metered_vector<char>(201, work), ContainsSubstring("raise .memory"));
  }
  CHECK(work.bytes_left() == 1000);
  CHECK_THROWS_AS(work.reserve(SIZE_MAX / 2 + 1, 2), limit_exceeded);
  CHECK(!work.accepts_best_so_far());
}

TEST_CASE("a budget with no time left stops at once") {
  const limits none_left{.time = std::chrono::milliseconds(0)};
  CHECK_THROWS_WITH(detail::budget(none_left).spend(), ContainsSubstring("raise .time"));
  const limits nonsense{.time = std::chrono::duration<double>(NAN)};
  CHECK_THROWS_AS(detail::budget(nonsense), std::invalid_argument);
}

TEST_CASE("on_progress sees the status, and is not asked again once it has said stop") {
  int calls = 0;
  const limits given{.on_progress = [&](const progress& now) {
    ++calls;
    return now.states != 7;
  }};
  detail::budget work(given);
  work.status.states = 7;
  CHECK_THROWS_WITH(work.spend(), ContainsSubstring(".on_progress"));
  CHECK_THROWS_AS(work.spend(), limit_exceeded);
  CHECK(calls == 1);
}
