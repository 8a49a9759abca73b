#pragma GCC optimize("O3,unroll-loops")
#include <bits/stdc++.h>
#pragma GCC target("avx2,popcnt")
#define int long long
#define endl '\n'
#define rep(i, n) for (int i = 0; i < (n); ++i)
#define all(v) (v).begin(), (v).end()
#define fi first
#define se second
#define N 1005
using namespace std;
#include <gridalg/gridalg.hpp>
using namespace gridalg;

int n, m, q, a[N], b, c, d, e, x, y, T, dp[N];

signed main() {
  ios::sync_with_stdio(false);
  cin >> n >> m >> q;
  prefix_sum_2d s(read_grid<int>(cin, {n, m}));
  vector<pair<int, int>> v;
  rep(i, q) {
    cin >> b >> c >> d >> e;
    v.push_back({s.sum({b, c, d, e}), i});
  }
  sort(all(v));
  for (auto p : v) cout << p.se << ' ' << p.fi << endl;
}
