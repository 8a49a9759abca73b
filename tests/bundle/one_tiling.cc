#include <bits/stdc++.h>
#include <gridalg/tiling.hpp>
#include <gridalg/io.hpp>
using namespace gridalg;

int main() {
  int h, w;
  std::cin >> h >> w;
  const auto text = read_grid<char>(std::cin, {h, w});
  const auto open = transformed(text, [](char c) { return c == '.'; });
  std::cout << find_tiling(open, polyominoes(2))->size() << ' '
            << find_tiling(open, polyominoes(3)).has_value() << '\n';
}
