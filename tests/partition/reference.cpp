// Checks against the files of the reference folder.
#include <catch2/catch_test_macros.hpp>
#include <fstream>
#include <gmpxx.h>
#include <gridalg/io/read.hpp>
#include <gridalg/partition.hpp>
#include <string>

using namespace gridalg;

namespace {

/// Opens a table and skips its heading.
std::ifstream open_table(const std::string& name) {
  std::ifstream file(GRIDALG_REFERENCE_DIR "/" + name);
  std::string heading;
  REQUIRE(std::getline(file, heading));
  return file;
}

grid<std::int64_t> read_load(const std::string& name) {
  std::ifstream file(GRIDALG_REFERENCE_DIR "/loads/" + name + ".txt");
  shape size;
  file >> size.rows >> size.cols;
  return read_grid<std::int64_t>(file, size);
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
    const auto load = read_load(name);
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
