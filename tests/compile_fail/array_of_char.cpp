// Expect: this is not a grid
#include <gridalg/grid.hpp>
#include <string>

int main() {
#ifdef MISTAKE
  const char rows[2][3] = {"BW", "WB"};
#else
  const std::string rows[2] = {"BW", "WB"};
#endif
  return gridalg::shape_of(rows).cols == 2 ? 0 : 1;
}
