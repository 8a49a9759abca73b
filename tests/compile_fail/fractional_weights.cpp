// Expect: Ask for costs in double
#include <gridalg/pattern.hpp>

int main() {
  const gridalg::grid<int> board(2, 2);
  const gridalg::grid<float> weights(2, 2, 0.5F);
  const auto chess = gridalg::checkerboard(0, 1);
#ifdef MISTAKE
  return window_costs(board, chess, {1, 1}, {.weights = weights}).empty() ? 1 : 0;
#else
  return window_costs<double>(board, chess, {1, 1}, {.weights = weights}).empty() ? 1 : 0;
#endif
}
