// count_partitions by each of its main methods.
#include <gridalg/partition/count_partitions.hpp>
#include "support/harness.hpp"

using namespace gridalg;

namespace {

void count(support::trial& trial, shape size, part_count parts, const partition_options& options) {
  trial.time([&] { return count_partitions<double>(size, parts, options); });
}

const support::rows rows([] {
  add_row("count_partitions/6 parts of 1000000x1000000", count, {1'000'000, 1'000'000}, 6, {});
  add_row("count_partitions/6 parts of 1000000x1000000, with min_size", count,
          {1'000'000, 1'000'000}, 6, {.min_size = {1000, 1000}});
  add_row("count_partitions/any number of parts of 10x10", count, {10, 10}, any_number, {});
  add_row("count_partitions/any number of parts of 10x10, guillotine", count, {10, 10}, any_number,
          {.cuts = cuts::guillotine});
});

}  // namespace
