// Every call that takes limits, on a job that is far too large for them.
#include <catch2/catch_test_macros.hpp>
#include <chrono>
#include <functional>
#include <gridalg/partition.hpp>
#include <gridalg/tiling.hpp>
#include <optional>
#include <string>
#include <vector>
#include "promises/heap.hpp"
#include "tiling/puzzles.hpp"

using namespace gridalg;

namespace {

struct job {
  std::string name;
  std::function<void(const limits&)> run;
  bool returns_best_so_far = false;
};

struct ending {
  std::optional<limit> stopped_by;
  std::size_t peak_heap = 0;
};

ending run(const job& given, const limits& bounds) {
  ending seen;
  seen.peak_heap = support::peak_heap_of([&] {
    try {
      given.run(bounds);
    } catch (const limit_exceeded& stop) {
      seen.stopped_by = stop.which();
    }
  });
  return seen;
}

#define JOB(...) #__VA_ARGS__, [](const limits& bounds) { static_cast<void>(__VA_ARGS__); }

using prime = modular<1'000'000'007>;

const grid<int> load = support::random_source(1).grid<int>({300, 300}, 0, 99);
const grid<double> fractions = support::random_source(2).grid<double>({100, 100}, 0, 1);
const grid<bool> wafer = support::random_source(3).mask({400, 400}, 0.97);
const std::vector<rect> blocks = balance(grid<int>(300, 300, 1), 900).parts;
const std::vector<double> speeds(3000, 1.5);
const std::vector<piece> dominoes = polyominoes(2);
const std::vector<piece> tetrominoes = polyominoes(4);
const std::vector<piece> paving{puzzles::square(1), puzzles::square(2, {.value = 3}), dominoes[0]};
const piece die = puzzles::rectangle({20, 30}, turning::rotate);
const auto ignore = [](auto /*found*/) {};

const std::vector<job> jobs{
    {JOB(for_each_partition({60, 60}, 500, ignore, {.limits = bounds}))},
    {JOB(count_partitions<double>({18, 18}, any_number, {.limits = bounds}))},
    {JOB(count_partitions<double>({30, 30}, 8, {.min_size = {2, 2}, .limits = bounds}))},
    {JOB(count_partitions<double>({30, 30}, 12, {.max_aspect = 3, .limits = bounds}))},
    {JOB(count_partitions<double>({200, 200}, any_number,
                                  {.cuts = cuts::guillotine, .limits = bounds}))},
    {JOB(best_partition(load, 40, objective::min_spread, {.limits = bounds}))},
    {JOB(best_partition(load, 40, objective::max_product, {.limits = bounds}))},
    {JOB(best_partition(fractions, 40, objective::max_product,
                        {.cuts = cuts::guillotine, .limits = bounds}))},
    {JOB(balance(load, 3000, {.limits = bounds})), true},
    {JOB(balance(load, 900, {.max_aspect = 1.1, .limits = bounds})), true},
    {JOB(balance_weighted(load, speeds, {.limits = bounds})), true},
    {JOB(balance_rectilinear(load, {20, 30}, {.limits = bounds})), true},
    {JOB(rebalance(load, blocks, {.tolerance = 0.1, .limits = bounds})), true},
    {JOB(halo_plan({300, 300}, blocks, {.width = 30, .limits = bounds}))},
    {JOB(fewest_rectangles(wafer, bounds))},
    {JOB(best_partition(load, 10, objective::min_spread, {.limits = bounds}))},
    {JOB(count_tilings<prime>({16, 16}, tetrominoes, bounds))},
    {JOB(count_tilings<prime>(wafer, paving, bounds))},
    {JOB(count_tilings<prime>({26, 26}, paving, bounds))},
    {JOB(count_tilings<double>({600, 600}, dominoes, bounds))},
    {JOB(count_tilings_by_copies<prime>({18, 18}, paving, 1, bounds))},
    {JOB(count_distinct_tilings<prime>({22, 22}, paving, bounds))},
    {JOB(count_tilings<prime>({18, 1'000'000'000}, dominoes, bounds))},
    {JOB(count_tilings<double>({14, 1'000'000'000}, dominoes, bounds))},
    {JOB(count_tilings_by_length<prime>(20, 1000, dominoes, bounds))},
    {JOB(find_tiling({3000, 3000}, dominoes, bounds))},
    {JOB(cheapest_tiling({30, 30}, paving, bounds))},
    {JOB(for_each_tiling({300, 300}, dominoes, ignore, bounds))},
    {JOB(tiling_sampler({20, 20}, paving, bounds))},
    {JOB(tiling_sampler({400, 400}, dominoes, bounds))},
    {JOB(find_packing(wafer, puzzles::square(2, {.at_least = 37'000}), bounds))},
    {JOB(best_lattice({3000, 3000}, {2, 3}, bounds))},
    {JOB(max_packing({610, 610}, die, bounds)), true},
    {JOB(max_packing(wafer, dominoes, bounds)), true},
    {JOB(max_packing(wafer, tetrominoes, bounds)), true}};

/// Exceptions, their messages, and other memory that does not grow with the job.
constexpr std::size_t fixed_bytes = 2000;

/// A job that hands over its best so far may end either way.
void check_stopped(const job& given, const ending& seen, limit cause) {
  CHECK(seen.stopped_by.value_or(cause) == cause);
  CHECK((seen.stopped_by || given.returns_best_so_far));
}

}  // namespace

TEST_CASE("every call stops at a cancel, and when it has no time, before it has set up much") {
  constexpr std::size_t one_pass_bytes = 4 << 20;
  for (const job& given : jobs) {
    CAPTURE(given.name);
    int asked = 0;
    const ending cancelled =
        run(given, {.on_progress = [&](const progress&) { return ++asked < 0; }});
    check_stopped(given, cancelled, limit::on_progress);
    CHECK(asked == 1);
    CHECK(cancelled.peak_heap <= one_pass_bytes);

    const ending late = run(given, {.time = std::chrono::seconds(0)});
    check_stopped(given, late, limit::time);
    CHECK(late.peak_heap <= one_pass_bytes);
  }
}

TEST_CASE("every call stops at its steps") {
  for (const job& given : jobs) {
    CAPTURE(given.name);
    check_stopped(given, run(given, {.steps = 50'000}), limit::steps);
  }
}

TEST_CASE("no call takes more than its memory") {
  for (const job& given : jobs) {
    CAPTURE(given.name);
    const ending starved = run(given, {.memory = 1000});
    CHECK(starved.stopped_by == limit::memory);
    CHECK(starved.peak_heap <= 1000 + fixed_bytes);
    for (const std::size_t memory : {20'000U, 300'000U, 3'000'000U}) {
      CAPTURE(memory);
      CHECK(run(given, {.memory = memory, .steps = 3'000'000}).peak_heap <= memory + fixed_bytes);
    }
  }
}
