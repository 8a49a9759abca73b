#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <gridalg/detail/threads.hpp>
#include <string>
#include <vector>

using namespace gridalg::detail;

TEST_CASE("bands cover each row once", "[threads]") {
  for (std::ptrdiff_t bands = 1; bands <= 5; ++bands) {
    std::vector<int> visits(13);
    for_each_band(bands, 13, [&](band part) {
      for (auto row = part.begin; row < part.end; ++row) ++visits.begin()[row];
    });
    CHECK(visits == std::vector<int>(13, 1));
  }
}

TEST_CASE("the topmost band's exception reaches the caller", "[threads]") {
  const auto work = [](band part) {
    if (part.index > 0) throw std::runtime_error(std::to_string(part.index));
  };
  CHECK_THROWS_WITH(for_each_band(4, 100, work), "1");
}

TEST_CASE("threads start only when asked for and worthwhile") {
  CHECK(band_count(1, 4000, 4000) == 1);
  CHECK(band_count(3, 4000, 4000) == 3);
  CHECK(band_count(3, 8, 8) == 1);
  CHECK_THROWS_AS(band_count(0, 8, 8), std::invalid_argument);
}
