#include <gridalg/sums.hpp>

int main() {
  const gridalg::grid<int> cells{{1, 2, 3}, {4, 5, 6}};
  const gridalg::prefix_sum_2d table(cells, {.threads = 2});
  return table.sum({0, 1, 2, 2}) == 16 ? 0 : 1;
}
