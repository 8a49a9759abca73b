// labels beside a plain loop, which does not look for overlaps.
#include <gridalg/partition/labels.hpp>
#include <vector>
#include "partition/textbook.hpp"
#include "support/harness.hpp"
#include "support/squares.hpp"

using namespace gridalg;

namespace {

void label_squares(support::trial& trial, index_t side) {
  constexpr shape size{1000, 1000};
  const std::vector<rect> parts = support::squares(size, side);
  grid<int> plain(size);
  trial.race([&] { return labels(size, parts); }, [&] { textbook::label(parts, plain); });
  trial.agree(labels(size, parts) == plain);
}

const support::rows rows([] {
  add_row("labels/100 parts of 1000x1000 vs a plain loop", label_squares, 100);
  add_row("labels/10,000 parts of 1000x1000 vs a plain loop", label_squares, 10);
});

}  // namespace
