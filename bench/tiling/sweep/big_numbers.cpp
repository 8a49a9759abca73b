#include <gmpxx.h>
#include <gridalg/tiling/count_tilings.hpp>
#include <gridalg/tiling/polyominoes.hpp>
#include "support/harness.hpp"
#include "tiling/sweep/array_sweep.hpp"

using namespace gridalg;

extern template class textbook::array_sweep<mpz_class>;

namespace {

void dominoes(support::trial& trial, shape size) {
  const auto pieces = polyominoes(2);
  textbook::array_sweep<mpz_class> plain(textbook::masks_at(size, pieces));
  trial.race([&] { return count_tilings<mpz_class>(size, pieces); }, [&] { return plain.count(); });
}

const support::rows rows([] {
  add_row("count_tilings/dominoes 18x18, mpz_class vs a flat array with a list of live masks",
          dominoes, {18, 18});
});

}  // namespace
