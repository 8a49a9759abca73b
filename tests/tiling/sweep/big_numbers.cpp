#include <boost/multiprecision/cpp_int.hpp>
#include <catch2/catch_test_macros.hpp>
#include <gmpxx.h>
#include <gridalg/tiling/count_tilings.hpp>
#include <gridalg/tiling/count_tilings_by_length.hpp>
#include <gridalg/tiling/polyominoes.hpp>
#include <stdexcept>

using namespace gridalg;

namespace {

constexpr const char* dominoes_on_16x16 = "2444888770250892795802079170816";  // OEIS A004003

}  // namespace

TEST_CASE("GMP's numbers count boards, lengths and long strips") {
  const auto dominoes = polyominoes(2);
  CHECK(count_tilings<mpz_class>({16, 16}, dominoes).get_str() == dominoes_on_16x16);
  CHECK(count_tilings_by_length<mpz_class>(2, 500, dominoes)[500] == mpz_class::fibonacci(501));
  CHECK((count_tilings<mpz_class>({2, 1'000'000}, dominoes) == mpz_class::fibonacci(1'000'001)));
}

TEST_CASE("the dense form and the determinant count exactly in GMP's numbers") {
  // OEIS A028420.
  CHECK(count_tilings<mpz_class>({12, 12}, {polyominoes(1)[0], polyominoes(2)[0]}).get_str() ==
        "5270137993816086266962874395450234534887");
  // The count on a square of side 2n is 2^n times the square of an odd number (Pachter).
  const auto count = count_tilings<mpz_class>({60, 60}, polyominoes(2));
  CHECK(mpz_scan1(count.get_mpz_t(), 0) == 30);
  CHECK(mpz_perfect_square_p(count.get_mpz_t()) != 0);
}

TEST_CASE("Boost's numbers count, and its bounded ones are checked") {
  using boost::multiprecision::cpp_int;
  using boost::multiprecision::uint128_t;
  const auto dominoes = polyominoes(2);
  CHECK(count_tilings<cpp_int>({16, 16}, dominoes).str() == dominoes_on_16x16);

  using checked = detail::working_count<uint128_t>;
  const auto word = detail::count_from<checked>(~std::uint64_t{0});
  CHECK(detail::finish_count<uint128_t>(word * word + word + word, "things") == ~uint128_t(0));
  CHECK_THROWS_AS(detail::finish_count<uint128_t>(word * word * word, "things"),
                  std::overflow_error);
}
