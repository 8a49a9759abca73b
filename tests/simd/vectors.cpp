#include <algorithm>
#include <array>
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <cstdint>
#include <gridalg/detail/simd/convert.hpp>
#include <gridalg/detail/simd/scan.hpp>
#include <gridalg/detail/simd/stream.hpp>
#include <vector>
#include "support/property.hpp"
#include "support/vector_paths.hpp"

namespace {

namespace simd = gridalg::detail::simd;

template <class T>
std::array<T, simd::widest> random_lanes(support::random_source& random) {
  std::array<T, simd::widest> lanes{};
  for (T& lane : lanes) lane = static_cast<T>(random.between(-(1LL << 40), 1LL << 40));
  return lanes;
}

}  // namespace

TEST_CASE("each vector path can be forced, and the widest comes back") {
  std::vector<int> widths;
  const auto width = [] { return simd::dispatch([]<int Bytes>() { return Bytes; }); };
  support::on_each_vector_path([&] { widths.push_back(width()); });
  for (std::size_t i = 0; i < widths.size(); ++i) CHECK(widths[i] == simd::baseline << i);
  CHECK(width() == widths.back());
}

TEST_CASE("an array of vectors can be assigned from its own items") {
  const auto one = simd::broadcast<4>(1U);
  std::array pair{one, one + one};
  pair = {pair[1] + one, pair[0] + one};
  CHECK(pair[0][3] == 3);
  CHECK(pair[1][3] == 2);
}

TEMPLATE_TEST_CASE("scans, folds and selections agree with plain loops", "", std::uint8_t,
                   std::uint16_t, std::uint32_t, std::uint64_t, double) {
  using T = TestType;
  auto random = support::seeded(1);
  support::on_each_vector_path([&] {
    const auto given = random_lanes<T>(random);
    alignas(simd::widest) std::array<std::array<T, simd::widest>, 5> got{};
    T least = 0;
    T greatest = 0;
    const auto count = simd::dispatch([&]<int Bytes>() GRIDALG_KERNEL {
      constexpr int lanes = simd::lanes<T, Bytes>;
      const auto v = simd::load<lanes>(given.data());
      const auto first = simd::broadcast<lanes>(given[0]);
      simd::stream(got[0].data(), simd::scan(v).prefixes);
      simd::store(got[1].data(), simd::broadcast_last(v));
      simd::store(got[2].data(), simd::if_less(v, first, v * v, first - v));
      simd::store(got[3].data(), simd::if_equal(v, first, v + v, v));
      simd::store(got[4].data(), simd::scan(v).total);
      least = simd::smallest_lane(v);
      greatest = simd::largest_lane(v);
      return static_cast<std::size_t>(lanes);
    });
    simd::end_streaming();
    T sum = 0;
    for (std::size_t i = 0; i < count; ++i) {
      const T lane = given[i];
      sum = static_cast<T>(sum + lane);
      CHECK(got[0][i] == sum);
      CHECK(got[1][i] == given[count - 1]);
      CHECK(got[4][i] == got[0][count - 1]);
      CHECK(got[2][i] == static_cast<T>(lane < given[0] ? 1U * lane * lane : 0U + given[0] - lane));
      CHECK(got[3][i] == static_cast<T>(lane == given[0] ? lane + lane : lane));
    }
    CHECK(least == *std::min_element(given.data(), given.data() + count));
    CHECK(greatest == *std::max_element(given.data(), given.data() + count));
  });
}

TEMPLATE_TEST_CASE("a widening load converts each lane as static_cast does", "",
                   (std::pair<std::uint8_t, std::uint16_t>),
                   (std::pair<std::int8_t, std::uint32_t>),
                   (std::pair<std::uint8_t, std::uint64_t>),
                   (std::pair<std::int16_t, std::uint64_t>), (std::pair<bool, std::uint32_t>),
                   (std::pair<std::uint16_t, double>), (std::pair<float, double>)) {
  using To = typename TestType::second_type;
  auto random = support::seeded(2);
  support::on_each_vector_path([&] {
    const auto given = random_lanes<typename TestType::first_type>(random);
    std::array<To, simd::widest - 1> got{};
    simd::dispatch([&]<int Bytes>() GRIDALG_KERNEL {
      simd::for_each_run<simd::lanes<To, Bytes>>(
          std::ssize(got), [&]<int N>(std::ptrdiff_t i) GRIDALG_KERNEL {
            simd::store(got.data() + i, simd::load_as<To, N>(given.data() + i));
          });
    });
    for (std::size_t i = 0; i < got.size(); ++i) CHECK(got[i] == static_cast<To>(given[i]));
  });
}
