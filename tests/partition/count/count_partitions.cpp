#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cmath>
#include <gridalg/partition/count_partitions.hpp>
#include <gridalg/partition/for_each_partition.hpp>
#include <limits>
#include <map>
#include "partition/naive.hpp"
#include "partition/stops.hpp"
#include "support/property.hpp"

using namespace gridalg;
using Catch::Matchers::ContainsSubstring;

namespace {

constexpr index_t most = std::numeric_limits<index_t>::max();

std::uint64_t visits(shape size, part_count parts, const partition_options& options) {
  std::uint64_t count = 0;
  for_each_partition(size, parts, [&](std::span<const rect>) { ++count; }, options);
  return count;
}

void check_every_count(shape size, const partition_options& options) {
  CAPTURE(size, naive::describe(options));
  std::map<index_t, std::uint64_t> by_parts;
  for_each_partition(
      size, any_number, [&](std::span<const rect> parts) { ++by_parts[std::ssize(parts)]; },
      options);
  std::uint64_t all = 0;
  for (index_t parts = 0; parts <= std::min<index_t>(size.rows * size.cols + 1, 20); ++parts) {
    CAPTURE(parts);
    REQUIRE(count_partitions(size, parts, options) == by_parts[parts]);
  }
  for (const auto& [parts, count] : by_parts) all += count;
  REQUIRE(count_partitions(size, any_number, options) == all);
}

std::string stop(shape size, part_count parts, const partition_options& options) {
  return stops::message([&] { static_cast<void>(count_partitions<double>(size, parts, options)); });
}

}  // namespace

TEST_CASE("count_partitions counts what for_each_partition visits, on every small grid") {
  for (index_t rows = 0; rows <= 6; ++rows) {
    for (index_t cols = 0; cols <= 6 && rows * cols <= 18; ++cols) {
      check_every_count({rows, cols}, {});
      check_every_count({rows, cols}, {.cuts = cuts::guillotine});
    }
  }
}

TEST_CASE("count_partitions counts what for_each_partition visits, with any options", "[slow]") {
  auto random = support::seeded(1);
  for (int round = 0; round < 200; ++round) {
    const auto options = naive::random_options<partition_options>(random);
    check_every_count(naive::random_shape(random, 4, options), options);
  }
}

TEST_CASE("a few parts of a least size are counted right on larger grids") {
  auto random = support::seeded(2);
  for (int round = 0; round < 80; ++round) {
    auto options = naive::random_options<partition_options>(random);
    options.min_size = {random.between(2, 7), random.between(1, 5)};
    const index_t parts = random.between(1, 6);
    const index_t room = parts < 5 ? 8 : 4;
    const shape size{random.between(2, room * options.min_size.rows),
                     random.between(2, room * options.min_size.cols)};
    CAPTURE(size, parts, naive::describe(options));
    REQUIRE(count_partitions(size, parts, options) == visits(size, parts, options));
  }
}

TEST_CASE("count_partitions matches published counts") {
  CHECK(count_partitions({4, 4}, any_number) == 70'878);           // OEIS A116694
  CHECK(count_partitions({6, 6}, any_number) == 535'236'230'270);  // OEIS A182275
  CHECK(count_partitions({4, 4}, any_number, {.cuts = cuts::guillotine}) ==
        68'480);  // OEIS A222659
}

TEST_CASE("options that cannot be met leave no partition") {
  CHECK(count_partitions({4, 4}, 5, {.min_size = {2, 2}}) == 0);
  CHECK(count_partitions({4, 4}, any_number, {.min_size = {most, 1}}) == 0);
  CHECK(count_partitions({4, 4}, most) == 0);
}

TEST_CASE("up to six parts take few steps on any size of grid") {
  for (const cuts allowed : {cuts::any, cuts::guillotine}) {
    const auto count = [&](shape size, shape least) {
      return count_partitions<double>(
          size, 6, {.cuts = allowed, .min_size = least, .limits = {.steps = 5'000'000}});
    };
    const double free = count({most, most}, {1, 1});
    const double roomy = count({most, most}, {1'000'000'000, 1000});
    CHECK(roomy < free);
    CHECK(roomy > free * (1 - 1e-8));
  }
  CHECK(count_partitions({most, most}, 2) == 2 * static_cast<std::uint64_t>(most - 1));
}

TEST_CASE("nearly as many parts as cells are counted on a wide grid") {
  CHECK(count_partitions({40, 40}, 1600) == 1);
  CHECK(count_partitions({40, 40}, 1599, {.cuts = cuts::guillotine}) == 2 * 40 * 39);
  CHECK(count_partitions({1, 10'000'000}, 9'999'999) == 9'999'999);
}

TEST_CASE("a count overflows just when it does not fit its type") {
  CHECK(count_partitions({1, 64}, any_number) == std::uint64_t{1} << 63);
  CHECK_THROWS_AS(count_partitions({1, 65}, any_number), std::overflow_error);
  CHECK_THROWS_AS(count_partitions<std::int64_t>({1, 64}, any_number), std::overflow_error);
  CHECK(count_partitions<std::uint8_t>({1, 256}, 2) == 255);
  CHECK_THROWS_AS(count_partitions({8, 8}, any_number), std::overflow_error);
  CHECK_THROWS_AS(count_partitions({most, most}, any_number), std::overflow_error);
  CHECK_THROWS_AS(count_partitions({100, 100}, 5000), std::overflow_error);
  CHECK(count_partitions<double>({1, 1001}, any_number) == 0x1p1000);
  CHECK(std::isinf(count_partitions<double>({1, 9001}, any_number)));
}

TEST_CASE("each method of counting stops at its limits") {
  struct problem {
    const char* method;
    shape size;
    part_count parts;
    partition_options options;
  };
  for (auto [method, size, parts, options] :
       std::vector<problem>{{"strip", {1, 100'000}, 50'000, {}},
                            {"lines", {1000, 1000}, 16, {}},
                            {"lines, guillotine", {1000, 1000}, 16, {.cuts = cuts::guillotine}},
                            {"layouts", {30, 30}, 8, {.min_size = {2, 2}}},
                            {"walls", {12, 12}, any_number, {}},
                            {"guillotine", {12, 12}, any_number, {.cuts = cuts::guillotine}},
                            {"skylines", {12, 12}, any_number, {.max_aspect = 3}}}) {
    CAPTURE(method);
    options.limits = {.memory = 1000};
    CHECK_THAT(stop(size, parts, options), ContainsSubstring("raise .memory"));
    options.limits = {.steps = 10'000};
    CHECK_THAT(stop(size, parts, options), ContainsSubstring("raise .steps"));
    options.limits = stops::cancel;
    CHECK_THAT(stop(size, parts, options), ContainsSubstring(".on_progress"));
  }
}

TEST_CASE("count_partitions advises more memory only where some amount would do") {
  const auto hopeless = ContainsSubstring("no limit would help");
  CHECK_THAT(stop({30, 30}, any_number, {}), ContainsSubstring("raise .memory"));
  CHECK_THAT(stop({60, 60}, any_number, {}), hopeless);
  CHECK_THAT(stop({100'000, 100'000}, 50'000, {}), hopeless);
  CHECK_THAT(stop({100'000, 100'000}, 50'000, {.cuts = cuts::guillotine}), hopeless);
  CHECK_THAT(stop({most, 1}, any_number, {}), hopeless);
  CHECK_THAT(stop({most, 1}, most / 2, {}), hopeless);
}

TEST_CASE("naturals agree with wide integers, through every carry and borrow") {
  using wide = detail::wide_int<8>;
  auto random = support::seeded(3);
  const auto draw = [&] {
    wide number{};
    for (std::size_t i = random.between<std::size_t>(0, 3); i-- > 0;) {
      const std::array<std::uint64_t, 4> words{0, 1, UINT64_MAX,
                                               random.between<std::uint64_t>(0, UINT64_MAX)};
      number.words[i] = words[random.between<std::size_t>(0, 3)];
    }
    return number;
  };
  const auto view = [](const wide& number) {
    return detail::view_of(number.words, std::size(number.words));
  };
  const auto same = [&](detail::natural_view a, const wide& b) {
    return a.size == view(b).size && std::equal(a.words, a.words + a.size, b.words);
  };
  const limits none;
  detail::budget work(none);
  detail::natural number(work);
  for (int round = 0; round < 3000; ++round) {
    const wide a = draw();
    const wide b = draw();
    const wide c = draw();
    CAPTURE(a.words, b.words, c.words);
    REQUIRE((view(a) < view(b)) == (a < b));
    number.assign(view(a));
    number *= view(b);
    REQUIRE(same(number, a * b));
    number.add_product(view(b), view(c));
    REQUIRE(same(number, a * b + b * c));
    number -= view(a * b);
    REQUIRE(same(number, b * c));
    number *= 977;
    number /= 977;
    REQUIRE(same(number, b * c));
  }
}
