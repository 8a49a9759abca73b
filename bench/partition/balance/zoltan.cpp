// balance and rebalance beside Zoltan. Besides the times, a row gives each side's excess over the
// lower bound in percent, and our cuts' length over Zoltan's.
#include <functional>
#include <gridalg/partition.hpp>
#include <numeric>
#include <set>
#include <string>
#include <vector>
#include "partition/balance/zoltan.hpp"
#include "partition/drift.hpp"
#include "partition/loads.hpp"
#include "partition/reference_load.hpp"
#include "support/harness.hpp"

using namespace gridalg;
using generated::loads;

namespace {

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

/// Whether each part has one top-left corner, and no 2x2 block holds just three of its cells.
bool are_rectangles(const grid<int>& owners) {
  std::set<int> seen;
  for (index_t row = 0; row < owners.rows(); ++row) {
    for (index_t col = 0; col < owners.cols(); ++col) {
      const int owner = owners(row, col);
      const bool above = row > 0 && owners(row - 1, col) == owner;
      const bool left = col > 0 && owners(row, col - 1) == owner;
      if (!above && !left && !seen.insert(owner).second) return false;
      if (row == 0 || col == 0) continue;
      const bool diagonal = owners(row - 1, col - 1) == owner;
      if (int{above} + int{left} + int{diagonal} == 2) return false;
      const int other = owners(row - 1, col - 1);
      if (other != owner && owners(row - 1, col) == other && owners(row, col - 1) == other)
        return false;
    }
  }
  return true;
}

double percent_over(std::int64_t load, std::int64_t bound) {
  return 100 * static_cast<double>(load - bound) / static_cast<double>(bound);
}

void race_zoltan(support::trial& trial, const loads& load, index_t parts,
                 const balance_options& options = {}) {
  peer::zoltan_rcb zoltan(load, parts);
  trial.race([&] { return balance(load, parts, options); }, [&] { zoltan.partition(); });
  const auto plan = balance(load, parts, options);
  const quality ours = measure(load, labels(shape_of(load), plan.parts), parts);
  const quality theirs = measure(load, zoltan.labels(), parts);
  trial.agree(ours.max_load == plan.max_load && theirs.max_load >= plan.lower_bound);
  if (!are_rectangles(zoltan.labels())) trial.fail("Zoltan's parts are not rectangles");
  trial.note("Excess %", percent_over(ours.max_load, plan.lower_bound));
  trial.note("Excess % of Zoltan", percent_over(theirs.max_load, plan.lower_bound));
  trial.note("Length of cuts over Zoltan's", ours.cut_length / theirs.cut_length);
}

/// Each side starts from its own partition, and we get Zoltan's excess as our tolerance, but no
/// more than 5%.
void race_after_drift(support::trial& trial, const loads& plain, index_t parts, index_t percent) {
  loads load = support::drifted(plain, 0);
  peer::zoltan_rcb zoltan(load, parts);
  zoltan.keep_cuts();
  zoltan.partition();
  const grid<int> their_first = zoltan.labels();
  const std::vector<rect> our_first = balance(load, parts).parts;
  load = support::drifted(plain, percent);
  zoltan.partition();
  const grid<int> their_next = zoltan.labels();
  const double their_excess =
      percent_over(measure(load, their_next, parts).max_load, balance(load, parts).lower_bound);
  rebalance_result<std::int64_t> next;
  trial.time([&] {
    next = rebalance(load, our_first, {.tolerance = std::min(their_excess / 100, 0.05)});
  });
  double their_moved = 0;
  for (index_t i = 0; i < load.rows() * load.cols(); ++i)
    their_moved +=
        their_first.data()[i] != their_next.data()[i] ? static_cast<double>(load.data()[i]) : 0;
  const double total = std::accumulate(load.begin(), load.end(), 0.0);
  trial.note("Excess %", percent_over(next.max_load, next.lower_bound));
  trial.note("Excess % of Zoltan", their_excess);
  trial.note("Moved %", 100 * static_cast<double>(next.moved) / total);
  trial.note("Moved % by Zoltan", 100 * their_moved / total);
}

/// Every nth row and column.
loads thinned(const loads& load, index_t step) {
  return generated::tabulate({load.rows() / step, load.cols() / step}, [&](double row, double col) {
    return load(static_cast<index_t>(row) * step, static_cast<index_t>(col) * step);
  });
}

void add_load(const std::string& name, const std::function<loads()>& make) {
  using support::add_row;
  using support::concat;
  using support::trial;
  for (const index_t parts : {16, 100, 1000})
    add_row(concat("balance/", name, ", ", parts, " parts vs Zoltan"),
            [=](trial& row) { race_zoltan(row, make(), parts); });
  for (const double aspect : {4, 2}) {
    add_row(concat("balance/", name, ", 1000 parts, max_aspect ", aspect, " vs Zoltan"),
            [=](trial& row) { race_zoltan(row, make(), 1000, {.max_aspect = aspect}); });
  }
  add_row(concat("balance/", name, " thinned by 5, 64 parts vs Zoltan"),
          [=](trial& row) { race_zoltan(row, thinned(make(), 5), 64); });
  for (const index_t percent : {5, 20}) {
    add_row(concat("rebalance/", name, ", 100 parts, ", percent, "% drift"),
            [=](trial& row) { race_after_drift(row, make(), 100, percent); });
  }
}

const support::rows rows([] {
  for (const char* name : {"email", "ocean_mask", "peak", "uniform", "world_cities"})
    add_load(name, [name] { return support::reference_load(name); });
  add_load("untuned particles", generated::particles);
  add_load("untuned shock front", generated::shock_front);
  add_load("untuned refined mesh", generated::refined_mesh);
  add_load("untuned sea depth", generated::sea_depth);
  add_load("untuned banded matrix", generated::banded_matrix);
});

}  // namespace
