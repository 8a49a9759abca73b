// balance_rectilinear, with its heaviest part over the lightest that SARMA has recorded.
#include <algorithm>
#include <fstream>
#include <gridalg/partition/balance_rectilinear.hpp>
#include <string>
#include "partition/reference_load.hpp"
#include "support/harness.hpp"

using namespace gridalg;

namespace {

void in_bands(support::trial& trial, const std::string& name, shape bands, double sarma) {
  const auto load = support::reference_load(name);
  balance_result<std::int64_t> plan;
  trial.time([&] { plan = balance_rectilinear(load, bands); });
  trial.note("Load over SARMA's", static_cast<double>(plan.max_load) / sarma);
}

const support::rows rows([] {
  std::ifstream table(GRIDALG_REFERENCE_DIR "/loads/sarma.tsv");
  std::string name;
  std::getline(table, name);
  shape bands;
  for (double mean = 0, nicol = 0, subgradient = 0, time = 0;
       table >> name >> bands.rows >> bands.cols >> mean >> nicol >> subgradient >> time;) {
    support::add_row(
        support::concat("balance_rectilinear/", name, ", ", bands, " bands"),
        [=](support::trial& trial) { in_bands(trial, name, bands, std::min(nicol, subgradient)); });
  }
});

}  // namespace
