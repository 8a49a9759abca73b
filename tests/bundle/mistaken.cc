#include <bits/stdc++.h>
#include <gridalg/sums.hpp>
using namespace std;

int main() {
  vector<int> flat(6);
  cout << gridalg::prefix_sum_2d(flat).sum({0, 0, 2, 3});
}
