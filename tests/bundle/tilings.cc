// Saved on Windows, with CRLF and a byte order mark.
#ifdef LOCAL
#define _GLIBCXX_DEBUG
#endif
#include<bits/stdc++.h>
#  include "gridalg/gridalg.hpp"  // it's quoted
#ifdef LOCAL
#include "debug.h"
#else
#define debug(...) 42
#endif
#include "template.h"
#include "template.h"
/*
#include <gridalg/missing.hpp>
*/
using namespace std;
using namespace gridalg;

const char* title = R"x(tilings // )"
#include <gridalg/missing.hpp>
)x";

int main() {
#ifndef ONLINE_JUDGE
  freopen("input.txt", "r", stdin);
#endif
  int h, w;
  cin >> h >> w;
  auto s = read_grid<char>(cin, {h, w});
  FOR(i, h) debug(s(i, 0));
  auto open = transformed(s, [](char c) { return c == '.'; });
  cout << title << count_tilings<modular<MOD>>(open, polyominoes(2)) << '\n';
  cout << count_tilings(shape{8, 8}, polyominoes(2)) << '\n';
  cout << count_tilings(shape{12, 12}, {piece("#", turning::none), piece("##/##", turning::none)}) << ' '
       << count_tilings<modular<MOD>>(shape{14, 14}, {polyominoes(1)[0], polyominoes(2)[0]}) << '\n';
}
