// balance beside Zoltan. Besides the times, a row gives each side's excess over the lower bound in
// percent, and our cuts' length over Zoltan's.
#include <fstream>
#include <functional>
#include <gridalg/io/read.hpp>
#include <gridalg/partition.hpp>
#include <set>
#include <string>
#include <vector>
#include "partition/balance/zoltan.hpp"
#include "partition/loads.hpp"
#include "support/harness.hpp"

using namespace gridalg;
using generated::loads;

namespace {

loads reference_load(const std::string& name) {
  std::ifstream file(GRIDALG_REFERENCE_DIR "/loads/" + name + ".txt");
  shape size;
  file >> size.rows >> size.cols;
  return read_grid<std::int64_t>(file, size);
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

void race_zoltan(support::trial& trial, const loads& load, index_t parts) {
  peer::zoltan_rcb zoltan(load, parts);
  trial.race([&] { return balance(load, parts); }, [&] { zoltan.partition(); });
  const auto plan = balance(load, parts);
  const quality ours = measure(load, labels(shape_of(load), plan.parts), parts);
  const quality theirs = measure(load, zoltan.labels(), parts);
  trial.agree(ours.max_load == plan.max_load && theirs.max_load >= plan.lower_bound);
  if (!are_rectangles(zoltan.labels())) trial.fail("Zoltan's parts are not rectangles");
  const auto excess = [&](const quality& side) {
    return 100 * static_cast<double>(side.max_load - plan.lower_bound) /
           static_cast<double>(plan.lower_bound);
  };
  trial.note("Excess %", excess(ours));
  trial.note("Excess % of Zoltan", excess(theirs));
  trial.note("Length of cuts over Zoltan's", ours.cut_length / theirs.cut_length);
}

void add_load(const std::string& name, const std::function<loads()>& make) {
  for (const index_t parts : {16, 100, 1000}) {
    support::add_row(support::concat("balance/", name, ", ", parts, " parts vs Zoltan"),
                     [=](support::trial& trial) { race_zoltan(trial, make(), parts); });
  }
}

const support::rows rows([] {
  for (const char* name : {"email", "ocean_mask", "peak", "uniform", "world_cities"})
    add_load(name, [name] { return reference_load(name); });
  add_load("untuned particles", generated::particles);
  add_load("untuned shock front", generated::shock_front);
  add_load("untuned refined mesh", generated::refined_mesh);
  add_load("untuned sea depth", generated::sea_depth);
  add_load("untuned banded matrix", generated::banded_matrix);
});

}  // namespace
