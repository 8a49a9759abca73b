// Expect: these cells are not pixels
#include <gridalg/grid.hpp>

int main() {
  const gridalg::grid<int> samples(2, 6);
#ifdef MISTAKE
  return channel(samples, 1).empty() ? 1 : 0;
#else
  return channel(samples, 1, 3).empty() ? 1 : 0;
#endif
}
