#include <boost/multiprecision/cpp_int.hpp>
#include <catch2/catch_test_macros.hpp>
#include <gmpxx.h>
#include <gridalg/partition/count_partitions.hpp>

using namespace gridalg;
namespace boosted = boost::multiprecision;

TEST_CASE("GMP and Boost numbers hold counts past 64 bits") {
  const std::string published = "3250879178100782348462";  // OEIS A182275
  CHECK(count_partitions<mpz_class>({8, 8}, any_number).get_str() == published);
  CHECK(count_partitions<boosted::cpp_int>({8, 8}, any_number).str() == published);
  CHECK(count_partitions<boosted::uint128_t>({8, 8}, any_number).str() == published);
  CHECK_THROWS_AS(count_partitions<boosted::uint128_t>({11, 11}, any_number), std::overflow_error);
  CHECK((count_partitions<mpz_class>({1, 1'000'001}, any_number) == mpz_class(1) << 1'000'000));
}

TEST_CASE("the counts for each number of parts add up to the count for any number", "[slow]") {
  for (const cuts allowed : {cuts::any, cuts::guillotine}) {
    mpz_class all = 0;
    for (index_t parts = 1; parts <= 63; ++parts)
      all += count_partitions<mpz_class>({7, 9}, parts, {.cuts = allowed});
    CHECK(all.get_str() ==
          count_partitions<mpz_class>({9, 7}, any_number, {.cuts = allowed}).get_str());
  }
}
