#pragma GCC optimize("Ofast")
#include <cstdio>
#include <vector>
#define min(a, b) ((a) < (b) ? (a) : (b))
#define size 4
#define cells 1
#include <gridalg/sums.hpp>

int main() {
  std::vector<std::vector<double>> v(cells, std::vector<double>(size));
  for (double& x : v[0]) std::scanf("%lf", &x);
  std::printf("%g\n", min(gridalg::prefix_sum_2d(v).sum({0, 1, 1, 3}), 100.0));
}
