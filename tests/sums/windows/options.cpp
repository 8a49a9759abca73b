// Every statistic under every mix of options, in boxes and footprints.
#include <algorithm>
#include <array>
#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cmath>
#include <cstdint>
#include <gridalg/sums.hpp>
#include <numeric>
#include <stdexcept>
#include <vector>
#include "sums/windows/naive.hpp"

using namespace gridalg;
using Catch::Matchers::ContainsSubstring;

namespace {

template <class T>
naive::window_case<T> crossed_case(support::random_source& random, T low, T high) {
  auto made = naive::random_case<T>(random, low, high);
  auto& options = made.options;
  const shape window = made.window;
  if (random.chance(0.6)) options.border.cols = naive::borders[random.between<std::size_t>(0, 6)];
  if (random.chance(0.5))
    options.anchor = {random.between(0, window.rows - 1), random.between(0, window.cols - 1)};
  if (random.chance(0.4)) options.stride = {random.between(1, 9), random.between(1, 6)};
  if (random.chance(0.3))
    options.ignore = grid<bool>(made.ignored.emplace(random.mask(shape_of(made.cells), 0.4)));
  if (random.chance(0.3)) options.min_count = random.between(0, window.rows * window.cols + 1);
  if (random.chance(0.3)) options.ddof = random.between(0, 3);
  if (random.chance(0.7)) options.fill = 77;
  if (random.chance(0.4)) {
    // A few boxes cut out leave long rectangles, and noise leaves many.
    grid<bool>& form =
        made.form.emplace(random.mask(window, window.rows * window.cols < 80 ? 0.6 : 1));
    for (int holes = 0; holes < 3; ++holes) {
      const rect hole = random.rect(window);
      for (index_t row = 0; hole.cols > 0 && row < hole.rows; ++row)
        std::fill_n(&form(hole.row + row, hole.col), hole.cols, false);
    }
    form(random.between(0, window.rows - 1), random.between(0, window.cols - 1)) = true;
  }
  if (options.region) options.region = random.rect(made.places());
  return made;
}

template <class T>
footprint footprint_of(const naive::window_case<T>& given) {
  return given.form ? footprint(*given.form) : footprint(given.window);
}

template <class T>
long double total_of(const std::vector<T>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0L);
}

template <class T>
long double covariance_of(const std::vector<T>& a, const std::vector<T>& b, index_t ddof) {
  const auto count = static_cast<long double>(a.size());
  long double sum_a = 0;
  long double sum_b = 0;
  long double products = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    const long double x = static_cast<long double>(a[i]) - a[0];
    const long double y = static_cast<long double>(b[i]) - b[0];
    sum_a += x;
    sum_b += y;
    products += x * y;
  }
  return (count * products - sum_a * sum_b) / (count * (count - static_cast<long double>(ddof)));
}

/// Checks call() against value(a window's cells, the partner's), where at least so many count.
template <class T, class Call, class Value>
void check_statistic(const char* name, const naive::window_case<T>& given, const grid<T>& partner,
                     index_t least, double tolerance, const Call& call, const Value& value) {
  INFO(name);
  using Out = cell_t<decltype(call())>;
  const auto& mark = given.options.no_data.value();
  const bool can_fill = given.options.fill.has_value() || !std::is_integral_v<Out> ||
                        (mark && std::trunc(*mark) == static_cast<double>(*mark));
  const double fill = given.options.fill.template as<double>().value_or(
      std::is_integral_v<Out> ? static_cast<double>(mark.value_or(0)) : NAN);
  grid<double> wanted(given.region().rows, given.region().cols);
  bool is_refused = false;
  for (index_t row = 0; row < wanted.rows(); ++row) {
    for (index_t col = 0; col < wanted.cols(); ++col) {
      const auto values = given.values_at(row, col);
      const bool is_void = std::ssize(values) < std::max(least, given.options.min_count);
      wanted(row, col) =
          is_void ? fill : static_cast<double>(value(values, given.values_at(row, col, &partner)));
      is_refused = is_refused || (is_void && !can_fill);
    }
  }
  support::on_each_vector_path([&] {
    if (is_refused) {
      REQUIRE_THROWS_WITH(call(), ContainsSubstring("set .fill"));
      return;
    }
    const grid<double> got(transformed(call(), [](Out cell) { return static_cast<double>(cell); }));
    REQUIRE(naive::close(got, wanted, tolerance, grid<double>(shape_of(wanted), 1)));
  });
}

/// `scale` is the largest magnitude of a cell, and `spread` the largest difference of two.
template <class T>
void check_every_statistic(const naive::window_case<T>& given, const grid<T>& partner, double scale,
                           double spread) {
  const footprint window = footprint_of(given);
  const auto& o = given.options;
  const auto& in = given.cells;
  using values = const std::vector<T>&;
  const double rounding = std::is_integral_v<T> && scale < 1e9 ? 0 : 1e-13 * scale;
  const double squared =
      1e-12 * (o.border.rows == border::zero || o.border.cols == border::zero ? scale * scale
                                                                              : spread * spread);
  const auto check = [&](const char* name, index_t least, double tolerance, auto call, auto value) {
    check_statistic(name, given, partner, least, tolerance, call, value);
  };
  check(
      "sums", 0, rounding * static_cast<double>(window.area()),
      [&] { return window_sums(in, window, o); }, [](values a, values) { return total_of(a); });
  check(
      "counts", 0, 0, [&] { return window_counts(in, window, o); },
      [](values a, values) { return a.size(); });
  check(
      "means", 1, 1e-13 * scale, [&] { return window_means(in, window, o); },
      [](values a, values) { return total_of(a) / static_cast<long double>(a.size()); });
  check(
      "minima", 1, 0, [&] { return window_minima(in, window, o); },
      [](values a, values) { return std::ranges::min(a); });
  check(
      "maxima", 1, 0, [&] { return window_maxima(in, window, o); },
      [](values a, values) { return std::ranges::max(a); });
  check(
      "variances", o.ddof + 1, squared, [&] { return window_variances(in, window, o); },
      [&](values a, values) { return covariance_of(a, a, o.ddof); });
  check(
      "covariances", o.ddof + 1, squared,
      [&] { return window_covariances(in, partner, window, o); },
      [&](values a, values b) { return covariance_of(a, b, o.ddof); });
  check(
      "covariances, turned about", o.ddof + 1, squared,
      [&] { return window_covariances(partner, in, window, o); },
      [&](values a, values b) { return covariance_of(a, b, o.ddof); });
}

/// Each window in turn is the heaviest that shares no position with one before it.
std::vector<window_sum<std::int64_t>> naive_top_windows(
    const naive::window_case<std::uint8_t>& given) {
  std::vector<window_sum<std::int64_t>> all;
  for (index_t row = 0; row < given.region().rows; ++row) {
    for (index_t col = 0; col < given.region().cols; ++col) {
      const auto values = given.values_at(row, col);
      if (std::ssize(values) >= std::max<index_t>(given.options.min_count, 1))
        all.push_back({given.window_at(row, col), static_cast<std::int64_t>(total_of(values))});
    }
  }
  std::sort(all.begin(), all.end(), [](const auto& a, const auto& b) {
    return std::tie(b.sum, a.where.row, a.where.col) < std::tie(a.sum, b.where.row, b.where.col);
  });
  const auto meet = [](index_t a, index_t b, index_t side, border rule, index_t length) {
    const index_t apart = std::abs(a - b);
    return apart < side || (rule == border::wrap && length - apart < side);
  };
  std::vector<window_sum<std::int64_t>> taken;
  for (const auto& next : all) {
    const auto overlaps = [&](const auto& earlier) {
      return meet(next.where.row, earlier.where.row, given.window.rows, given.options.border.rows,
                  given.cells.rows()) &&
             meet(next.where.col, earlier.where.col, given.window.cols, given.options.border.cols,
                  given.cells.cols());
    };
    if (std::none_of(taken.begin(), taken.end(), overlaps)) taken.push_back(next);
  }
  return taken;
}

}  // namespace

TEMPLATE_TEST_CASE("every statistic agrees with a naive one under every mix of options", "",
                   std::uint8_t, std::int16_t, std::int64_t, float, double) {
  using T = TestType;
  auto random = support::seeded(40 + sizeof(T));
  for (int round = 0; round < 100; ++round) {
    // Far from zero, or over the whole range.
    const double most =
        std::min(static_cast<double>(detail::highest<T>), round % 4 == 0 ? 1e12 : 3e4);
    const double least = round % 2 == 0 ? most * 0.99 : std::is_signed_v<T> ? -most : 0;
    const auto given = crossed_case<T>(random, static_cast<T>(least), static_cast<T>(most));
    grid<T> partner =
        random.grid<T>(shape_of(given.cells), static_cast<T>(least), static_cast<T>(most));
    const auto other = static_cast<T>(given.absent(static_cast<T>(least)) ? most : least);
    std::replace_if(
        partner.begin(), partner.end(), [&](T value) { return given.absent(value); }, other);
    CAPTURE(round, given.text(), given.cells);
    check_every_statistic(given, partner, most, most - least + 1);
  }
}

TEST_CASE("searches take every option, and top_windows takes windows as a naive greedy does") {
  auto random = support::seeded(50);
  for (int round = 0; round < 300; ++round) {
    auto given = crossed_case<std::uint8_t>(random, 0, round % 2 == 0 ? 2 : 255);
    CAPTURE(round, given.text(), given.cells);
    const auto wanted = naive_top_windows(given);
    const footprint window = footprint_of(given);
    if (wanted.empty()) {
      REQUIRE_THROWS_AS(max_window(given.cells, window, given.options), std::invalid_argument);
    } else {
      REQUIRE(max_window(given.cells, window, given.options) == wanted[0]);
    }
    if (!given.form) REQUIRE(top_windows(given.cells, given.window, 1000, given.options) == wanted);
  }
  const grid<double> peaks{{NAN, 5, 1, 9, 8, 2}};
  CHECK(top_windows(peaks, {1, 2}, 5) ==
        std::vector<window_sum<double>>{{{0, 3, 1, 2}, 17}, {{0, 1, 1, 2}, 6}});
  CHECK(top_windows(peaks, {1, 2}, 1).size() == 1);
  CHECK_THROWS_AS(top_windows(peaks, {1, 2}, -1), std::invalid_argument);
}

TEST_CASE("pixels, integer outputs and work in place give what each channel does in double") {
  using pixel = std::array<std::uint8_t, 3>;
  auto random = support::seeded(51);
  for (int round = 0; round < 150; ++round) {
    const auto given = crossed_case<std::uint8_t>(random, 0, 15);
    const auto& one = given.options;
    const window_options<pixel> all{one.border, one.no_data.value(), one.region,    1,   one.anchor,
                                    one.stride, one.ignore,          one.min_count, 200, one.ddof};
    grid<pixel> cells(shape_of(given.cells));
    for (pixel& each : cells)
      std::ranges::generate(each, [&] { return random.between<std::uint8_t>(0, 15); });
    const footprint window = footprint_of(given);
    CAPTURE(round, given.text());
    const auto check = [&](const auto& into, const auto& by_channel) {
      grid<pixel> out = window_output_shape(cells, window, all) == shape_of(cells)
                            ? cells
                            : grid<pixel>(window_output_shape(cells, window, all));
      into(out, shape_of(out) == shape_of(cells) ? out : cells);
      for (index_t i = 0; i < 3; ++i) {
        auto options = one;
        options.fill = 200;
        const auto rounded = [](double value) {
          return static_cast<std::uint8_t>(std::nearbyint(value));
        };
        const auto wanted = by_channel(grid<std::uint8_t>(channel(cells, i)), options);
        REQUIRE(grid<std::uint8_t>(channel(out, i)) ==
                grid<std::uint8_t>(transformed(wanted, rounded)));
      }
    };
    using plane = const grid<std::uint8_t>&;
    using options = const window_options<std::uint8_t>&;
    check([&](auto& out, const auto& in) { window_means_into(out, in, window, all); },
          [&](plane in, options o) { return window_means(in, window, o); });
    check([&](auto& out, const auto& in) { window_maxima_into(out, in, window, all); },
          [&](plane in, options o) { return window_maxima(in, window, o); });
    check([&](auto& out, const auto& in) { window_covariances_into(out, in, in, window, all); },
          [&](plane in, options o) { return window_variances(in, window, o); });
  }
}

TEST_CASE("moments fill each output by its own count") {
  const grid<float> cells{{1, 3, NAN, NAN, 5}};
  grid<double> means(1, 4);
  grid<double> variances(1, 4);
  window_moments_into(means, variances, cells, {1, 2}, {.no_data = NAN, .fill = -1, .ddof = 1});
  CHECK(means == grid<double>{{2, 3, -1, 5}});
  CHECK(variances == grid<double>{{2, -1, -1, -1}});
  window_moments_into(means, variances, grid<std::uint8_t>{{1, 3, 0, 0, 5}}, {1, 2},
                      {.no_data = 0, .fill = -1, .ddof = 1});
  CHECK(means == grid<double>{{2, 3, -1, 5}});
  CHECK(variances == grid<double>{{2, -1, -1, -1}});
}

TEST_CASE("a short stride, strips and threads change no bit of a large output") {
  const auto cells = support::seeded(52).grid<double>({70, 4300}, -1, 1);
  const auto check = [&](const auto& window) {
    window_options<double> options{.border = {border::shrink, border::wrap}};
    const auto means = window_means(cells, window, options);
    const auto minima = window_minima(cells, window, options);
    options.stride = {3, 2};
    options.threads = 3;
    const auto thinned = [](const grid<double>& all) {
      grid<double> some(24, 2150);
      for (index_t i = 0; i < 24 * 2150; ++i) some.data()[i] = all(i / 2150 * 3, i % 2150 * 2);
      return some;
    };
    CHECK(window_means(cells, window, options) == thinned(means));
    CHECK(window_minima(cells, window, options) == thinned(minima));
  };
  check(shape{21, 301});
  check(annulus(7, 3));
}

TEST_CASE("extremes are right in very wide windows, and a NaN touches only its own") {
  grid<std::uint8_t> bytes(1, 7000, 9);
  bytes(0, 3500) = 3;
  grid<float> floats(transformed(bytes, [](int value) { return value == 3 ? NAN : 1.F; }));
  support::on_each_vector_path([&] {
    for (const index_t width : {2, 7, 64, 2501}) {
      CHECK(std::ranges::count(window_minima(bytes, {1, width}), 3) == width);
      CHECK(std::ranges::count(window_minima(floats, {1, width}), 1.F) == 7001 - 2 * width);
      CHECK(std::ranges::count(window_maxima(transposed(floats), {width, 1}), 1.F) ==
            7001 - 2 * width);
    }
  });
  CHECK(window_maxima(grid<bool>{{false, true, false, false}}, {1, 2}) ==
        grid<bool>{{true, true, false}});
}

TEST_CASE("the options give the values that a user would work out") {
  grid<std::int16_t> filled(1, 3);
  window_means_into(filled, grid<std::int16_t>{{-9999, -9999, 4, 6}}, {1, 2}, {.no_data = -9999});
  CHECK(filled == grid<std::int16_t>{{-9999, 4, 5}});
  using cells = grid<double>;
  CHECK(window_means(cells{{1, 2, 3, 4}, {5, 6, 7, 8}}, {3, 3},
                     {.border = {border::shrink, border::wrap}})(0, 0) == 26.0 / 6);
  CHECK(naive::close(
      window_means(cells{{1, NAN, NAN, 4, 5, 6}}, {1, 3}, {.no_data = NAN, .min_count = 2}),
      cells{{NAN, NAN, 4.5, 5}}));
  CHECK(window_means(cells{{2, 4, 6, 8}}, {1, 3},
                     {.border = border::shrink, .anchor = cell{0, 2}}) == cells{{2, 3, 4, 6}});
  CHECK(window_means(cells{{1, 2, 3, 4, 5}}, {1, 2},
                     {.border = border::shrink, .anchor = cell{0, 0}, .stride = {1, 2}}) ==
        cells{{1.5, 3.5, 5}});
  CHECK(window_variances(cells{{2, 4, 9}}, {1, 3}, {.ddof = 1})(0, 0) == 13);
  CHECK(window_sums(cells{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}}, disc(1))(0, 0) == 25);
  cells ones(5, 5, 1);
  ones(2, 2) = 1e17;
  CHECK(window_sums(ones, ring({5, 5}, {3, 3})) == cells{{16}});
}

TEST_CASE("a covariance keeps its digits far from zero, and takes grids of two types") {
  const auto heights = support::seeded(53).grid<float>({40, 40}, 3000, 3000.1F);
  const auto covariances = window_covariances(heights, heights, {7, 7});
  CHECK(std::ranges::min(covariances) > 0);
  CHECK(naive::close(covariances, window_variances(heights, {7, 7}), 1e-13));
  CHECK(window_covariances(grid<std::uint8_t>{{1, 3, 9}}, grid<float>{{4, 2, -9999}}, {1, 3},
                           {.no_data = -9999})(0, 0) == -1);
  const double huge = window_covariances(grid<double>{{-1.5e308, 1.5e308}},
                                         grid<double>{{0, 2e-200}}, {1, 2})(0, 0);
  CHECK(std::abs(huge / 1.5e108 - 1) < 1e-14);
}

TEST_CASE("discs and annuli hold the cells that their radii say") {
  for (const double outer : {0.0, 1.0, 1.5, 5.0, 12.3}) {
    for (const double inner : {-1.0, 0.0, 0.9, 4.0}) {
      if (inner >= outer) continue;
      const footprint made = inner < 0 ? disc(outer) : annulus(outer, inner);
      const auto centre = static_cast<index_t>(outer);
      grid<bool> wanted(2 * centre + 1, 2 * centre + 1);
      for (index_t i = 0; i < wanted.rows() * wanted.cols(); ++i) {
        const double squared =
            std::pow(i / wanted.cols() - centre, 2) + std::pow(i % wanted.cols() - centre, 2);
        wanted.data()[i] = squared <= outer * outer && (inner < 0 || squared > inner * inner);
      }
      CHECK(made.size() == shape_of(wanted));
      CHECK(std::ranges::equal(made.rects(), footprint(wanted).rects()));
    }
  }
  CHECK(disc(10).area() == 317);
  CHECK(ring({2001, 2001}, {5, 5}).rects().size() == 4);
}

TEST_CASE("minima in place find voids that lie any number of rows apart") {
  auto random = support::seeded(55);
  grid<std::int16_t> cells = random.grid<std::int16_t>({400, 200}, 0, 99);
  for (std::int16_t& value : cells) value = random.chance(0.6) ? std::int16_t{-1} : value;
  const window_options<std::int16_t> options{.border = border::replicate, .no_data = -1};
  const auto wanted = window_minima(cells, {5, 3}, options);
  CHECK(std::ranges::count(wanted, -1) > 10);
  window_minima_into(cells, cells, {5, 3}, options);
  CHECK(cells == wanted);
}

TEST_CASE("a stream wraps left and right") {
  window_stream<std::uint8_t> stream(3, {1, 2}, {.border = {border::valid, border::wrap}});
  CHECK(std::ranges::equal(stream.push(std::array<std::uint8_t, 3>{1, 2, 4}), std::array{5, 3, 6}));
}

TEST_CASE("an output that .ignore reads is written only once it has been read") {
  auto cells = support::seeded(54).grid<double>({90, 40}, 0, 1);
  grid<double> out = cells;
  const auto is_low = [](double value) { return value < 0.5; };
  const auto wanted =
      window_sums(cells, {3, 3}, {.border = border::wrap, .ignore = transformed(cells, is_low)});
  window_sums_into(out, cells, {3, 3},
                   {.border = border::wrap, .ignore = transformed(out, is_low)});
  CHECK(out == wanted);
}

TEST_CASE("an option or a footprint that makes no sense is refused by name") {
  const grid<std::uint8_t> cells(4, 4);
  grid<std::uint8_t> out(2, 2, 9);
  const auto check = [&](const window_options<std::uint8_t>& options, const char* words) {
    CHECK_THROWS_AS(window_means_into(out, cells, {3, 3}, options), std::invalid_argument);
    CHECK_THROWS_WITH(window_means_into(out, cells, {3, 3}, options), ContainsSubstring(words));
  };
  check({.anchor = cell{3, 0}}, ".anchor {row 3, col 0} lies outside the 3x3 window");
  check({.stride = {1, 0}}, "1x0 .stride");
  check({.ignore = grid<bool>(4, 3)}, ".ignore is 4x3");
  check({.min_count = -1}, ".min_count is -1");
  check({.fill = -9999}, ".fill is -9999");
  check({.ddof = -2}, ".ddof is -2");
  CHECK(out == grid<std::uint8_t>(2, 2, 9));
  CHECK_THROWS_WITH(footprint(grid<bool>(3, 3)), ContainsSubstring("has no cell"));
  CHECK_THROWS_WITH(annulus(2, 2), ContainsSubstring("has no cell"));
  CHECK_THROWS_WITH(disc(NAN), ContainsSubstring("radius"));
  CHECK_THROWS_WITH(disc(1e9), ContainsSubstring("radius"));
  CHECK_THROWS_WITH(ring({3, 3}, {5, 1}), ContainsSubstring("does not fit"));
  CHECK_THROWS_WITH(ring({3, 40'000}, {1, 1}), ContainsSubstring("side over"));
  CHECK_THROWS_WITH(window_covariances(cells, out, {1, 1}), ContainsSubstring("4x4 and 2x2"));
  constexpr index_t most = detail::highest<index_t>;
  CHECK(shape_of(window_means(cells, {1, 1}, {.stride = {most, most}, .min_count = most})) ==
        shape{1, 1});
  CHECK(std::isnan(window_variances(cells, {4, 4}, {.ddof = most})(0, 0)));
}
