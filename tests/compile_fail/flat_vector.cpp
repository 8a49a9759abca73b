// Expect: this is not a grid
#include <gridalg/grid.hpp>
#include <vector>

int main() {
  const std::vector<int> flat(6);
#ifdef MISTAKE
  return gridalg::shape_of(flat).rows == 2 ? 0 : 1;
#else
  return gridalg::shape_of(gridalg::grid_view(flat.data(), 2, 3)).rows == 2 ? 0 : 1;
#endif
}
