// max_packing beside HiGHS, on the reference boards and on fresh ones of the same kinds. HiGHS gets
// the plain model, a binary variable for each placement and a row for each cell and limited piece,
// one thread and 10 s. Writing the model is not timed.
#include <algorithm>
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
#include "support/harness.hpp"
#include "support/random.hpp"

using namespace gridalg;

namespace {

struct highs_result {
  std::int64_t value;
  std::int64_t upper_bound;
};

/// A sparse column for each placement, and the most that each row may sum to.
struct model {
  std::vector<HighsInt> starts;
  std::vector<HighsInt> rows;
  std::vector<double> values;
  std::vector<double> most;
};

model model_of(const grid<bool>& board, const std::vector<piece>& pieces) {
  model made;
  auto& [starts, rows, values, most] = made;
  most.assign(static_cast<std::size_t>(board.rows() * board.cols()), 1);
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
  return made;
}

highs_result solve_by_highs(const model& problem) {
  const auto& [starts, rows, values, most] = problem;
  const std::vector<double> zeros(starts.size(), 0);
  const std::vector<double> ones(rows.size(), 1);
  const std::vector<HighsInt> whole(starts.size(), kHighsVarTypeInteger);

  const std::unique_ptr<void, void (*)(void*)> highs(Highs_create(), Highs_destroy);
  Highs_setBoolOptionValue(highs.get(), "output_flag", 0);
  Highs_setIntOptionValue(highs.get(), "threads", 1);
  Highs_setDoubleOptionValue(highs.get(), "time_limit", 10);
  Highs_setDoubleOptionValue(highs.get(), "mip_rel_gap", 0);
  const std::vector<double> no_least(most.size(), -Highs_getInfinity(highs.get()));
  Highs_passMip(highs.get(), static_cast<HighsInt>(starts.size()),
                static_cast<HighsInt>(most.size()), static_cast<HighsInt>(rows.size()),
                kHighsMatrixFormatColwise, kHighsObjSenseMaximize, 0, values.data(), zeros.data(),
                ones.data(), no_least.data(), most.data(), starts.data(), rows.data(), ones.data(),
                whole.data());
  Highs_run(highs.get());
  double bound = 0;
  Highs_getDoubleInfoValue(highs.get(), "mip_dual_bound", &bound);
  const double value = Highs_getObjectiveValue(highs.get());  // infinite if it has no packing
  return {
      std::isfinite(value) ? std::llround(value) : 0,
      std::llround(std::floor(std::min(bound, std::reduce(values.begin(), values.end())) + 1e-6))};
}

/// Where gridalg has no proof within a second, the row compares that second with HiGHS's time.
void race_highs(support::trial& trial, const grid<bool>& board, const std::vector<piece>& pieces) {
  const model problem = model_of(board, pieces);
  packing ours;
  highs_result peer{};
  trial.race([&] { ours = max_packing(board, pieces, {.time = std::chrono::seconds(1)}); },
             [&] { peer = solve_by_highs(problem); });
  trial.agree(ours.value <= peer.upper_bound && peer.value <= ours.upper_bound);
  if (ours.optimal && peer.value == peer.upper_bound) return;
  trial.remark(support::concat("not both proven: ours ", ours.value, "..", ours.upper_bound,
                               ", HiGHS ", peer.value, "..", peer.upper_bound));
}

void add_board(const std::string& name, const grid<bool>& board, const std::vector<piece>& pieces) {
  add_row("max_packing/" + name + " vs HiGHS", race_highs, board, pieces);
}

/// For the one reference board that takes branches.
void prove(support::trial& trial, const support::reference_board& board) {
  packing found;
  trial.time(
      [&] { found = max_packing(board.free, board.piece, {.time = std::chrono::minutes(2)}); });
  trial.remark(support::concat(found.value, " pieces, of at most ", found.upper_bound));
}

const support::rows rows([] {
  for (const auto& board : support::reference_boards()) {
    add_board(board.name, board.free, {board.piece});
    if (board.name == "square_100x100_p05")
      add_row("max_packing/" + board.name + ", to a proof", prove, board);
  }

  support::random_source random(31);
  const auto add_fresh = [&](const char* name, shape size, int percent,
                             const std::vector<piece>& pieces) {
    add_board(support::concat("untuned ", name, " on ", size, ", ", percent, "% defects"),
              random.mask(size, 1 - percent / 100.0), pieces);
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
});

}  // namespace
