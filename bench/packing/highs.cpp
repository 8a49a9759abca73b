// max_packing beside HiGHS, on the reference boards and on fresh ones of the same kinds. HiGHS gets
// the plain model, a binary variable for each placement and a row for each cell and limited piece,
// one thread and 20 s. Only its solve is timed.
#include <algorithm>
#include <benchmark/benchmark.h>
#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gridalg/tiling/max_packing.hpp>
#include <interfaces/highs_c_api.h>
#include <memory>
#include <numeric>
#include <string>
#include <vector>
#include "packing/reference_boards.hpp"
#include "support/race.hpp"
#include "support/random.hpp"

using namespace gridalg;

namespace {

struct highs_result {
  std::int64_t value;
  std::int64_t upper_bound;
  double seconds;
};

highs_result solve_by_highs(const grid<bool>& board, const std::vector<piece>& pieces) {
  std::vector<HighsInt> starts;
  std::vector<HighsInt> rows;
  std::vector<double> values;
  std::vector<double> most(static_cast<std::size_t>(board.rows() * board.cols()), 1);
  for (const piece& kind : pieces) {
    const bool limited = kind.at_most() < board.rows() * board.cols();
    if (limited) most.push_back(static_cast<double>(kind.at_most()));
    for (const orientation& turn : kind.orientations()) {
      for (index_t row = 0; row + turn.size.rows <= board.rows(); ++row) {
        for (index_t col = 0; col + turn.size.cols <= board.cols(); ++col) {
          const auto is_free = [&](cell part) { return board(row + part.row, col + part.col); };
          if (!std::all_of(turn.cells.begin(), turn.cells.end(), is_free)) continue;
          starts.push_back(static_cast<HighsInt>(rows.size()));
          values.push_back(static_cast<double>(kind.value()));
          for (const cell part : turn.cells) {
            rows.push_back(static_cast<HighsInt>((row + part.row) * board.cols() + col + part.col));
          }
          if (limited) rows.push_back(static_cast<HighsInt>(most.size() - 1));
        }
      }
    }
  }
  const std::vector<double> zeros(starts.size(), 0);
  const std::vector<double> ones(rows.size(), 1);
  const std::vector<HighsInt> whole(starts.size(), kHighsVarTypeInteger);

  const std::unique_ptr<void, void (*)(void*)> highs(Highs_create(), Highs_destroy);
  Highs_setBoolOptionValue(highs.get(), "output_flag", 0);
  Highs_setIntOptionValue(highs.get(), "threads", 1);
  Highs_setDoubleOptionValue(highs.get(), "time_limit", 20);
  Highs_setDoubleOptionValue(highs.get(), "mip_rel_gap", 0);
  const std::vector<double> no_least(most.size(), -Highs_getInfinity(highs.get()));
  Highs_passMip(highs.get(), static_cast<HighsInt>(starts.size()),
                static_cast<HighsInt>(most.size()), static_cast<HighsInt>(rows.size()),
                kHighsMatrixFormatColwise, kHighsObjSenseMaximize, 0, values.data(), zeros.data(),
                ones.data(), no_least.data(), most.data(), starts.data(), rows.data(), ones.data(),
                whole.data());
  auto run = [&] { return Highs_run(highs.get()); };
  const double seconds = support::seconds_per_call(run, 1);
  double bound = 0;
  Highs_getDoubleInfoValue(highs.get(), "mip_dual_bound", &bound);
  return {
      std::llround(std::max(Highs_getObjectiveValue(highs.get()), 0.0)),
      std::llround(std::floor(std::min(bound, std::reduce(values.begin(), values.end())) + 1e-6)),
      seconds};
}

/// The ratios so far of one set of boards.
struct tally {
  double log_sum = 0;
  int boards = 0;
};

/// Where gridalg has no proof within a second, the row compares that second with HiGHS's time.
void race_highs(benchmark::State& state, const grid<bool>& board, const std::vector<piece>& pieces,
                tally& set) {
  auto ours = [&] { return max_packing(board, pieces, {.time = std::chrono::seconds(1)}); };
  const packing found = ours();
  highs_result peer = solve_by_highs(board, pieces);
  if (!support::agree(state, found.value <= peer.upper_bound && peer.value <= found.upper_bound))
    return;
  support::runner our_side(ours);
  for (auto _ : state) {
    our_side.run();
    if (peer.seconds < 0.05)
      peer.seconds = std::min(peer.seconds, solve_by_highs(board, pieces).seconds);
    state.SetIterationTime(our_side.best());
  }
  const double ratio = peer.seconds / our_side.best();
  state.counters["ours_us"] = our_side.best() * 1e6;
  state.counters["peer_us"] = peer.seconds * 1e6;
  state.counters["ratio"] = ratio;
  if (peer.value == peer.upper_bound) state.counters["target"] = 5;
  state.SetLabel(detail::concat("ours ", found.value, "..", found.upper_bound, ", HiGHS ",
                                peer.value, "..", peer.upper_bound));
  if (peer.value == peer.upper_bound && !found.optimal)
    state.SkipWithError("only HiGHS has a proof");
  set.log_sum += std::log(ratio);
  ++set.boards;
}

void add_row(const std::string& name, const grid<bool>& board, const std::vector<piece>& pieces,
             tally& set) {
  benchmark::RegisterBenchmark(
      ("max_packing/" + name + " vs HiGHS").c_str(),
      [=, &set](benchmark::State& state) { race_highs(state, board, pieces, set); })
      ->Apply(support::as_race);
}

void add_mean(const std::string& name, const tally& set) {
  benchmark::RegisterBenchmark(("max_packing/" + name + ", geometric mean vs HiGHS").c_str(),
                               [&set](benchmark::State& state) {
                                 for (auto _ : state)
                                   state.counters["ratio"] =
                                       std::exp(set.log_sum / std::max(set.boards, 1));
                                 state.counters["target"] = 30;
                               })
      ->Iterations(1);
}

bool add_rows() {
  static tally reference;
  for (const auto& board : support::reference_boards())
    add_row(board.name, board.free, {board.piece}, reference);
  add_mean("reference boards", reference);

  static tally fresh;
  support::random_source random(31);
  const auto add_fresh = [&](const char* name, shape size, int percent,
                             const std::vector<piece>& pieces) {
    add_row(detail::concat("fresh ", name, " on ", size, ", ", percent, "% defects"),
            random.mask(size, 1 - percent / 100.0), pieces, fresh);
  };
  add_fresh("2x2", {28, 44}, 4, {piece("##/##", turning::rotate)});
  add_fresh("2x2", {48, 56}, 6, {piece("##/##", turning::rotate)});
  add_fresh("2x2", {90, 90}, 12, {piece("##/##", turning::rotate)});
  add_fresh("3x3", {60, 60}, 3, {piece("###/###/###", turning::rotate)});
  add_fresh("2x3", {24, 30}, 6, {piece("###/###", turning::rotate)});
  add_fresh("2x3", {12, 80}, 4, {piece("###/###", turning::rotate)});
  add_fresh("1x4", {22, 22}, 12, {piece("####", turning::rotate)});
  add_fresh("L-tromino", {14, 24}, 20, {piece("#./##", turning::rotate)});
  add_fresh("S-tetromino", {12, 20}, 10, {piece(".##/##.", turning::rotate)});
  add_fresh("domino", {90, 110}, 20, {piece("##", turning::rotate)});
  add_fresh("1x3", {50, 50}, 20, {piece("###", turning::rotate)});
  add_fresh("unturned L-tromino", {60, 60}, 12, {piece("#./##", turning::none)});
  add_fresh("2x2 and 100 2x3", {100, 100}, 15,
            {piece("##/##", turning::none),
             piece("###/###", turning::rotate, {.value = 2, .at_most = 100})});
  add_fresh("weighted dominoes", {60, 60}, 10,
            {piece("##", turning::none, {.value = 3}), piece("#/#", turning::none, {.value = 2})});
  add_fresh("dominoes and monominoes", {60, 60}, 10,
            {piece("##", turning::rotate, {.value = 3}), piece("#", turning::none)});
  add_mean("fresh boards", fresh);
  return true;
}

const bool rows_added = add_rows();

}  // namespace
