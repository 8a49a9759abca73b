#include <gmpxx.h>
#include <gridalg/tiling/count_tilings.hpp>
#include <gridalg/tiling/polyominoes.hpp>
#include <vector>
#include "support/harness.hpp"
#include "tiling/sweep/array_sweep.hpp"

using namespace gridalg;

extern template class textbook::array_sweep<mpz_class>;

namespace {

void monomers_and_dominoes(support::trial& trial, shape size) {
  const std::vector<piece> pieces{polyominoes(1)[0], polyominoes(2)[0]};
  textbook::array_sweep<mpz_class> plain(textbook::masks_at(size, pieces));
  trial.race([&] { return count_tilings<mpz_class>(size, pieces); }, [&] { return plain.count(); });
}

void dominoes(support::trial& trial, shape size) {
  trial.time([&] { return count_tilings<mpz_class>(size, polyominoes(2)); });
}

const support::rows rows([] {
  add_row(
      "count_tilings/monomers and dominoes 16x16, mpz_class vs a flat array with a list of live "
      "masks",
      monomers_and_dominoes, {16, 16});
  add_row("count_tilings/dominoes 200x200, mpz_class", dominoes, {200, 200});
});

}  // namespace
