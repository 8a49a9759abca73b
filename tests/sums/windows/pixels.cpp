#include <array>
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cstdint>
#include <deque>
#include <gridalg/sums.hpp>
#include <vector>
#include "sums/windows/naive.hpp"
#include "support/vector_paths.hpp"

using namespace gridalg;
using rgb = std::array<std::uint8_t, 3>;

namespace {

template <class Pixel>
grid<Pixel> interleaved(const std::vector<grid<typename Pixel::value_type>>& planes) {
  grid<Pixel> pixels(shape_of(planes[0]));
  for (std::size_t i = 0; i < planes.size(); ++i) {
    for (index_t at = 0; at < pixels.rows() * pixels.cols(); ++at) {
      pixels.data()[at][i] = planes[i].data()[at];
    }
  }
  return pixels;
}

grid<rgb> photo(support::random_source& random, shape size) {
  const auto plane = [&] { return random.grid<std::uint8_t>(size, 0, 255); };
  return interleaved<rgb>({plane(), plane(), plane()});
}

grid<rgb> blurred(const grid<rgb>& pixels, shape window, const window_options<rgb>& options) {
  grid<rgb> out(window_output_shape(pixels, window, options));
  window_means_into(out, pixels, window, options);
  return out;
}

}  // namespace

TEMPLATE_TEST_CASE("each channel of a pixel gets what it would get alone", "", rgb,
                   (std::array<float, 2>)) {
  using T = typename TestType::value_type;
  constexpr auto channels = std::tuple_size_v<TestType>;
  auto random = support::seeded(1);
  for (int round = 0; round < 300; ++round) {
    auto given = naive::random_case<T>(random, 0, 255);
    if (round % 10 == 0) {  // a long window takes other passes
      given = {random.grid<T>({3, 700}, 0, 255), {2, random.between(20, 600)}, {}};
    }
    std::vector planes{given.cells};
    while (planes.size() < channels) planes.push_back(random.grid<T>(shape_of(planes[0]), 0, 3));
    const auto pixels = interleaved<TestType>(planes);
    const window_options<TestType> options{given.options.border, given.options.no_data.value(),
                                           given.options.region};
    INFO(given.text());
    support::on_each_vector_path([&] {
      grid<std::array<double, channels>> sums(window_output_shape(pixels, given.window, options));
      auto means = sums;
      auto variances = sums;
      window_sums_into(sums, pixels, given.window, options);
      window_moments_into(means, variances, pixels, given.window, options);
      for (index_t i = 0; const auto& plane : planes) {
        REQUIRE(grid(channel(sums, i)) ==
                grid<double>(window_sums(plane, given.window, given.options)));
        REQUIRE(naive::close(grid(channel(means, i)),
                             window_means(plane, given.window, given.options)));
        REQUIRE(naive::close(grid(channel(variances, i++)),
                             window_variances(plane, given.window, given.options)));
      }
    });
  }
}

TEST_CASE("a blur in place equals one into another grid") {
  auto random = support::seeded(2);
  for (int round = 0; round < 300; ++round) {
    const shape size = round % 25 == 0 ? shape{700, 300} : shape{random.between(1, 60), 9};
    const auto original = photo(random, size);
    const shape window{random.between(1, round % 3 == 0 ? 40 : 8), random.between(1, 7)};
    window_options<rgb> options{.border = naive::borders[static_cast<std::size_t>(round % 7)],
                                .threads = 3};
    if (random.chance(0.3))
      options.region = random.rect(window_output_shape(original, window, options));
    const auto wanted = blurred(original, window, options);
    // Anywhere in the grid, and most often near where the windows lie.
    const auto start = [&](index_t near, index_t room) {
      return std::clamp<index_t>(near + random.between(-3, 3), 0, room);
    };
    const rect region = options.region.value_or(rect{});
    const rect area{start(region.row, size.rows - wanted.rows()),
                    start(region.col, size.cols - wanted.cols()), wanted.rows(), wanted.cols()};
    CAPTURE(round, size, window, region, area);
    auto pixels = original;
    window_means_into(subgrid(pixels, area), pixels, window, options);
    REQUIRE(grid(subgrid(pixels, area)) == wanted);
  }
}

TEST_CASE("any grid of pixels is read and written") {
  auto random = support::seeded(3);
  const auto original = photo(random, {30, 40});
  const shape window{3, 5};
  const window_options<rgb> options{.border = border::wrap};
  const auto wanted = blurred(original, window, options);

  std::vector<std::vector<rgb>> nested;
  std::deque<std::deque<rgb>> scattered;
  for (const rgb* row = original.begin(); row != original.end(); row += original.cols()) {
    nested.emplace_back(row, row + original.cols());
    scattered.emplace_back(row, row + original.cols());
  }
  window_means_into(nested, nested, window, options);
  CHECK(grid(nested) == wanted);
  window_means_into(scattered, scattered, window, options);
  CHECK(grid(scattered) == wanted);

  grid<rgb> upright(transposed(original));
  window_means_into(transposed(upright), transposed(upright), window, options);
  CHECK(grid(transposed(upright)) == wanted);

  const std::uint8_t arrays[1][2][3] = {{{1, 10, 0}, {3, 30, 0}}};
  grid<rgb> mean(1, 1);
  window_means_into(mean, arrays, {1, 2});
  CHECK(mean(0, 0) == rgb{2, 20, 0});
}

TEST_CASE("no_data is one number for all channels, or a pixel with one for each") {
  const grid<rgb> pixels{{{0, 4, 9}, {6, 0, 1}}};
  CHECK(blurred(pixels, {1, 2}, {.no_data = 0})(0, 0) == rgb{6, 4, 5});
  CHECK(blurred(pixels, {1, 2}, {.no_data = rgb{6, 7, 9}})(0, 0) == rgb{0, 2, 1});
  CHECK(blurred(pixels, {1, 2}, {.no_data = -256})(0, 0) == rgb{3, 2, 5});
  CHECK(blurred(pixels, {1, 1}, {.no_data = rgb{6, 7, 9}}) == pixels);
}

TEST_CASE("a sample that the output cannot hold is named with its channel") {
  grid<rgb> pixels{{{1, 2, 3}, {1, 2, 200}, {1, 2, 100}}};
  CHECK_THROWS_WITH(window_sums_into(pixels, pixels, {1, 2}, {.border = border::zero}),
                    "gridalg: the sum of the window {row 0, col 1, 1x2} in channel 2 is 300, "
                    "outside the output's range of 0 to 255");
}
