// Every part against a plain loop or a published number, for toolchains that have no Catch2. It
// also prints results that must be the same everywhere, and is built with min and max as macros.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <random>
#include <sstream>
#include <thread>
#include <vector>
#include "portability/hostile.hpp"
#include "support/random.hpp"

using namespace std;
using namespace gridalg;

namespace {

int failures = 0;

void show(const char* what, const string& result) {
  uint64_t hash = 0;
  for (const char c : result) hash = hash * 1'000'003 + static_cast<unsigned char>(c);
  printf("%s %s\n", what, to_string(hash).c_str());
}

template <class Term>
double plain_sum(const rect& area, Term term) {
  double sum = 0;
  for (index_t row = area.row; row < area.row + area.rows; ++row) {
    for (index_t col = area.col; col < area.col + area.cols; ++col) sum += term(row, col);
  }
  return sum;
}

/// Returns what must be the same for every T.
template <class T>
string check_sums() {
  support::random_source random(3);
  const grid<T> cells(random.grid<uint8_t>({400, 531}, 0, 255));
  const prefix_sum_2d table(cells, {.threads = 2});
  const auto sums = window_sums(cells, {7, 19}, {.threads = 2});
  const auto variances = window_variances(cells, {7, 19});
  const auto query = [&](index_t first, bool& right) {
    for (index_t i = first; i < sums.rows() * sums.cols(); i += 202) {
      const rect area{i / sums.cols(), i % sums.cols(), 7, 19};
      const double sum = plain_sum(area, cells);
      const double spread = plain_sum(
          area, [&](index_t row, index_t col) { return pow(cells(row, col) - sum / 133, 2); });
      right = right && static_cast<double>(table.sum(area)) == sum &&
              static_cast<double>(sums.data()[i]) == sum &&
              abs(variances.data()[i] - spread / 133) < 1e-4;
    }
  };
  bool here = true;
  bool there = true;
#ifdef __EMSCRIPTEN__  // which has no threads by default, so `.threads` runs on one
  query(1, there);
  query(0, here);
#else
  thread reader(query, 1, ref(there));
  query(0, here);
  reader.join();
#endif
  check(here && there, "sums and variances");
  check(max_window(cells, {7, 19}).sum == *max_element(sums.begin(), sums.end()), "max_window");
  const auto peaks = window_maxima(
      cells, disc(4), {.border = border::shrink, .no_data = 255, .stride = {3, 2}, .fill = 0});
  const auto above = transformed(peaks, [](T peak) { return static_cast<int>(peak) - 250; });
  return to_string(max_rect(above).where);
}

#ifndef GRIDALG_LOOSE_MATH
/// With fused multiply-add, this function would give a number near 0 in place of 0.
void check_function_rounds_alike() {
  const grid<double> thirds(3, 200, 1.0 / 3);
  const auto rests = transformed(thirds, [](double third) { return third * 3 - 1; });
  const auto read = window_sums(rests, {1, 1});
  check(count(read.begin(), read.end(), read(0, 199)) == 600, "a function of each cell");
}
#endif

void check_patterns(support::random_source& random) {
  const auto pixels = random.grid<uint8_t>({300, 3 * 451}, 0, 1);
  const auto board = channel(pixels, 1, 3);
  const auto chess = checkerboard<uint8_t>(0, 1);
  for (const shape window : {shape{9, 14}, shape{270, 301}}) {
    const auto [where, cost, phase] = cheapest_window(board, chess, window);
    const auto costs = window_costs(board, chess, window, {.threads = 2});
    const auto differs = [&, shift = phase.col](index_t row, index_t col) {
      return board(row, col) != (row + col + shift) % 2;
    };
    check(static_cast<double>(cost) == plain_sum(where, differs) &&
              cost == *min_element(costs.begin(), costs.end()),
          "cheapest_window");
    show("window", to_string(where));
  }
}

void check_partitions(support::random_source& random) {
  check(count_partitions({4, 4}, any_number) == 70'878, "count_partitions");  // OEIS A116694
  const auto load = random.grid<int>({60, 70}, 0, 99);
  const prefix_sum_2d table(load);
  int64_t best = 0;
  for_each_partition(shape_of(load), 3, [&](span<const rect> parts) {
    best = (max)(best, table.sum(parts[0]) * table.sum(parts[1]) * table.sum(parts[2]));
  });
  const auto sums = best_partition(load, 3, objective::max_product).sums;
  check(sums[0] * sums[1] * sums[2] == best, "best_partition");
  const auto parts = balance(load, 97).parts;
  show("balance", to_svg(load, parts));
  const auto drifted = random.grid<int>(shape_of(load), 0, 99);
  show("rebalance", to_svg(drifted, rebalance(drifted, parts, {.tolerance = 0.1}).parts));
  show("bands", to_svg(load, balance_rectilinear(load, {3, 4}).parts));
  show("fewest", to_svg(load, fewest_rectangles(random.mask(shape_of(load), 0.8))));
}

void check_tilings(support::random_source& random) {
  const auto dominoes = polyominoes(2);
  check(count_tilings(shape{8, 8}, dominoes) == 12'988'816, "count_tilings");  // OEIS A004003
  mt19937 engine(1);
  show("sample", to_text(shape{8, 8}, tiling_sampler(shape{8, 8}, dominoes)(engine), dominoes));
  show("flips", to_text(shape{30, 30}, tiling_sampler(shape{30, 30}, dominoes)(engine), dominoes));
  using residue = modular<1'000'000'007>;
  const piece paving[]{piece("#", turning::none, {.value = 2}),
                       piece("##", turning::rotate, {.value = 3})};
  // OEIS A028420, reduced.
  check(count_tilings<residue>(shape{12, 12}, paving) == 21'622'600, "the dense form");
  show("dense", to_string(count_tilings<residue>(shape{19, 19}, paving, {.threads = 2})));
  show("determinant", to_string(count_tilings<residue>(shape{60, 60}, dominoes)));
  const auto wafer = random.mask({14, 40}, 0.92);
  const piece el("#./##", turning::rotate);
  show("packing", to_text(wafer, max_packing(wafer, el).placements, el));
}

}  // namespace

void check(bool holds, const char* what) {
  if (!holds) fprintf(stderr, "failed: %s\n", what);
  failures += holds ? 0 : 1;
}

int main() {
  support::random_source random(1);
  const string peaks = check_sums<uint8_t>();
  show("peaks", peaks);
#ifndef GRIDALG_LOOSE_MATH
  check(check_sums<float>() == peaks, "the peaks of floats");
  check_function_rounds_alike();
  // Fast math has the processor take these for zero.
  check(to_text(grid<double>{{5e-324}}) == "5e-324\n", "the text of a subnormal");
#endif
  check_numbers();
  check_patterns(random);
  check_partitions(random);
  check_tilings(random);
  check(read_elsewhere("0,1;1,2345678901234567e3\r\n") == grid<double>{{0.1, 1234.5678901234567}},
        "read_grid");
  show("text", to_text(grid<double>{{0.1, -1234.5678901234567, 1e22, 2.3e-308, 100'000}}));
#ifdef PRETEND
  check(detail::simd::supported_width() == (__builtin_cpu_supports("avx512bw") ? 64
                                            : __builtin_cpu_supports("avx2")   ? 32
                                                                               : 16),
        "clang-cl's vectors");
#endif
  return failures == 0 ? 0 : 1;
}
