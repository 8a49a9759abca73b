// Expect: a board's cells must be bool
#include <gridalg/tiling/count_tilings.hpp>

int main() {
  const gridalg::grid<int> defects{{0, 1}};
  const gridalg::piece dot("#", gridalg::turning::none);
#ifdef MISTAKE
  return count_tilings<int>(defects, dot);
#else
  return count_tilings<int>(transformed(defects, [](int defect) { return defect == 0; }), dot);
#endif
}
