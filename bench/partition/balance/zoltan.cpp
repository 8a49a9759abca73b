// balance beside Zoltan. Besides the times, a row gives each side's excess over the lower bound in
// percent, and our cuts' length over Zoltan's.
#include <cmath>
#include <fstream>
#include <gridalg/io/read.hpp>
#include <gridalg/partition.hpp>
#include <string>
#include <utility>
#include <vector>
#include "partition/balance/zoltan.hpp"
#include "partition/loads.hpp"
#include "support/race.hpp"

using namespace gridalg;
using generated::loads;

namespace {

using load_set = std::vector<std::pair<std::string, loads>>;
constexpr std::array<index_t, 3> part_counts{16, 100, 1000};

load_set reference_loads() {
  load_set set;
  for (const std::string name : {"email", "ocean_mask", "peak", "uniform", "world_cities"}) {
    std::ifstream file(GRIDALG_REFERENCE_DIR "/loads/" + name + ".txt");
    shape size;
    file >> size.rows >> size.cols;
    set.emplace_back(name, read_grid<std::int64_t>(file, size));
  }
  return set;
}

load_set generated_loads() {
  return {{"particles", generated::particles()},
          {"shock_front", generated::shock_front()},
          {"refined_mesh", generated::refined_mesh()},
          {"sea_depth", generated::sea_depth()},
          {"banded_matrix", generated::banded_matrix()}};
}

struct quality {
  std::int64_t max_load = 0;
  double cut_length = 0;
};

quality measure(const loads& load, const grid<int>& owners, index_t parts) {
  std::vector<std::int64_t> sums(static_cast<std::size_t>(parts));
  quality found;
  for (index_t row = 0; row < load.rows(); ++row) {
    for (index_t col = 0; col < load.cols(); ++col) {
      const int owner = owners(row, col);
      found.max_load =
          std::max(found.max_load, sums.at(static_cast<std::size_t>(owner)) += load(row, col));
      if (row > 0 && owners(row - 1, col) != owner) ++found.cut_length;
      if (col > 0 && owners(row, col - 1) != owner) ++found.cut_length;
    }
  }
  return found;
}

struct comparison {
  bool sound;
  double excess;
  double peer_excess;
  double cut_ratio;
};

comparison compare(const loads& load, index_t parts) {
  peer::zoltan_rcb zoltan(load, parts);
  zoltan.partition();
  const auto plan = balance(load, parts);
  const quality ours = measure(load, labels(shape_of(load), plan.parts), parts);
  const quality theirs = measure(load, zoltan.labels(), parts);
  const auto excess = [&](const quality& side) {
    return 100 * static_cast<double>(side.max_load - plan.lower_bound) /
           static_cast<double>(plan.lower_bound);
  };
  return {ours.max_load == plan.max_load && theirs.max_load >= plan.lower_bound, excess(ours),
          excess(theirs), ours.cut_length / theirs.cut_length};
}

void beside_zoltan(benchmark::State& state, const loads* load, index_t parts) {
  const comparison result = compare(*load, parts);
  if (!support::agree(state, result.sound)) return;
  peer::zoltan_rcb zoltan(*load, parts);
  support::race(state, [&] { return balance(*load, parts); }, [&] { zoltan.partition(); }, 2);
  state.counters["excess"] = result.excess;
  state.counters["peer_excess"] = result.peer_excess;
  state.counters["cut_ratio"] = result.cut_ratio;
}

// The geometric mean leaves out the cases in which balance reaches the bound.
void excess_beside_zoltan(benchmark::State& state, const load_set* set) {
  std::vector<comparison> results;
  for (auto _ : state) {
    for (const auto& [name, load] : *set) {
      for (const index_t parts : part_counts) results.push_back(compare(load, parts));
    }
  }
  double logs = 0;
  double cases = 0;
  double least = HUGE_VAL;
  double longest = 0;
  for (const comparison& result : results) {
    longest = std::max(longest, result.cut_ratio);
    if (result.excess == 0) continue;
    logs += std::log(result.peer_excess / result.excess);
    least = std::min(least, result.peer_excess / result.excess);
    ++cases;
  }
  state.counters["ratio"] = std::exp(logs / cases);
  state.counters["target"] = 6;
  state.counters["least_ratio"] = least;
  state.counters["worst_cut_ratio"] = longest;
}

void add_rows(const std::string& kind, const load_set& set) {
  for (const auto& [name, load] : set) {
    for (const index_t parts : part_counts) {
      const std::string row = detail::concat("balance/", name, " k=", parts, " vs Zoltan RCB");
      support::as_race(benchmark::RegisterBenchmark(row.c_str(), beside_zoltan, &load, parts));
    }
  }
  const std::string row = "balance/excess over the bound, " + kind + " loads vs Zoltan RCB";
  benchmark::RegisterBenchmark(row.c_str(), excess_beside_zoltan, &set)->Iterations(1);
}

const load_set reference = reference_loads();
const load_set untuned = generated_loads();
[[maybe_unused]] const bool registered =
    (add_rows("reference", reference), add_rows("untuned", untuned), true);

}  // namespace
