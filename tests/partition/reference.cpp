// Checks against the files of the reference folder.
#include <catch2/catch_test_macros.hpp>
#include <fstream>
#include <gmpxx.h>
#include <gridalg/partition.hpp>
#include <numeric>
#include <string>
#include "partition/drift.hpp"
#include "partition/reference_load.hpp"

using namespace gridalg;
using support::drifted;
using support::reference_load;

namespace {

/// Opens a table and skips its heading.
std::ifstream open_table(const std::string& name) {
  std::ifstream file(GRIDALG_REFERENCE_DIR "/" + name);
  std::string heading;
  REQUIRE(std::getline(file, heading));
  return file;
}

}  // namespace

TEST_CASE("count_partitions matches every reference count") {
  std::ifstream table = open_table("partition_counts.tsv");
  int rows_checked = 0;
  shape size;
  for (std::string parts, allowed, count, source;
       table >> size.rows >> size.cols >> parts >> allowed >> count && std::getline(table, source);
       ++rows_checked) {
    CAPTURE(size.rows, size.cols, parts, allowed);
    const part_count wanted =
        parts == "any" ? part_count(any_number) : part_count(std::stoi(parts));
    CHECK(count_partitions<mpz_class>(size, wanted,
                                      {.cuts = allowed == "any" ? cuts::any : cuts::guillotine})
              .get_str() == count);
  }
  CHECK(table.eof());
  CHECK(rows_checked > 100);
}

TEST_CASE("balance has a sixth of Zoltan's recorded excess, and the proven optimum is no worse",
          "[slow]") {
  std::ifstream table = open_table("loads/zoltan.tsv");
  std::string name;
  std::string rest;
  index_t parts = 0;
  std::int64_t total = 0;
  std::int64_t heaviest = 0;
  std::int64_t bound = 0;
  std::int64_t zoltan = 0;
  double product = 1;
  while (table >> name >> parts >> total >> heaviest >> bound >> zoltan &&
         std::getline(table, rest)) {
    CAPTURE(name, parts);
    const auto load = reference_load(name);
    const auto plan = balance(load, parts);
    CHECK(plan.lower_bound == bound);
    CHECK(plan.max_load <= zoltan);
    if (zoltan > bound)
      product *=
          6 * static_cast<double>(plan.max_load - bound) / static_cast<double>(zoltan - bound);
    if (parts > 16) continue;
    const auto best =
        best_partition(load, parts, objective::min_largest, {.cuts = cuts::guillotine});
    CHECK(*std::max_element(best.sums.begin(), best.sums.end()) <= plan.max_load);
  }
  CHECK(product < 1);
}

TEST_CASE("the best eight parts of each reference load are proven within a hundred million steps") {
  for (const char* name : {"email", "ocean_mask", "peak", "uniform", "world_cities"}) {
    CAPTURE(name);
    const auto load = reference_load(name);
    const auto best =
        best_partition(load, 8, objective::min_largest, {.limits = {.steps = 100'000'000}});
    CHECK(*std::max_element(best.sums.begin(), best.sums.end()) <= balance(load, 8).max_load);
  }
}

TEST_CASE("balance_rectilinear is never heavier than SARMA's recorded loads", "[slow]") {
  std::ifstream table = open_table("loads/sarma.tsv");
  std::string name;
  shape bands;
  int rows_checked = 0;
  for (std::int64_t mean = 0, nicol = 0, subgradient = 0, time = 0;
       table >> name >> bands.rows >> bands.cols >> mean >> nicol >> subgradient >> time;
       ++rows_checked) {
    CAPTURE(name, bands.rows);
    CHECK(balance_rectilinear(reference_load(name), bands).max_load <=
          std::min(nicol, subgradient));
  }
  CHECK(rows_checked == 15);
}

TEST_CASE("rebalance meets Zoltan's recorded excess, and moves under a third as much", "[slow]") {
  std::ifstream table = open_table("loads/zoltan_drift.tsv");
  std::string name;
  index_t parts = 0;
  index_t drift = 0;
  double ours = 0;
  double theirs = 0;
  for (double excess = 0, moved = 0; table >> name >> parts >> drift >> excess >> moved;
       theirs += moved) {
    CAPTURE(name, parts, drift);
    const auto load = reference_load(name);
    const auto next = rebalance(drifted(load, drift), balance(drifted(load, 0), parts).parts,
                                {.tolerance = excess / 100});
    CHECK(static_cast<double>(next.max_load) <=
          static_cast<double>(next.lower_bound) * (1 + excess / 100));
    ours += 100 * static_cast<double>(next.moved) /
            std::accumulate(next.sums.begin(), next.sums.end(), 0.0);
  }
  CHECK(ours < theirs / 3);
}
