// Expect: the table and the grid have different cell types
#include <gridalg/sums/prefix_sum_2d.hpp>
#include <vector>

int main() {
  const std::vector<std::vector<int>> cells{{1, 2}, {3, 4}};
#ifdef MISTAKE
  const gridalg::prefix_sum_2d<double> table(cells);
#else
  const gridalg::prefix_sum_2d table(cells);
#endif
}
