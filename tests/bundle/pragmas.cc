#pragma GCC optimize("O3")
#pragma GCC target("avx2,bmi,bmi2,lzcnt,popcnt")
#include <bits/stdc++.h>
#include <gridalg/pattern.hpp>
#include <gridalg/sums.hpp>
#include <immintrin.h>
using namespace std;
using namespace gridalg;
#define int long long
#define x first
#define y second
#define _ ios::sync_with_stdio(0);

signed main() { _
  vector<string> s(2);
  cin >> s[0] >> s[1];
  cout << cheapest_window(s, checkerboard('B', 'W'), {2, 2}).cost << '\n';
  auto t = prefix_sum_2d(transformed(s, [](char c) { return (int)(c == 'W'); }));
  try {
    cout << t.sum({0, 0, 2, 2}) << '\n' << t.sum({0, 0, 5, 5});
  } catch (exception& e) {
    cout << e.what() << '\n';
  }
}
