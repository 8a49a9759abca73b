// Expect: results on floats would be wrong under -ffast-math
#define __FAST_MATH__ 1  // NOLINT(bugprone-reserved-identifier): as that flag does
#include <gridalg/sums.hpp>

int main() {
#ifdef MISTAKE
  const gridalg::grid<double> cells(3, 3);
#else
  const gridalg::grid<int> cells(3, 3);
#endif
  return gridalg::prefix_sum_2d(cells).sum({0, 0, 2, 2}) == 0 ? 0 : 1;
}
