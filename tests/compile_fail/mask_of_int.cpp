// Expect: needs cells of bool
#include <gridalg/pattern.hpp>

int main() {
  const gridalg::grid<int> board(2, 2);
#ifdef MISTAKE
  const gridalg::grid<int> mask(2, 2);
#else
  const gridalg::grid<bool> mask(2, 2);
#endif
  return best_motif(board, {1, 1}, {.ignore = mask}).cost == 0 ? 0 : 1;
}
