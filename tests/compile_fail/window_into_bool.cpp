// Expect: the output's cells must be integers, floats or the sum_type
#include <gridalg/sums.hpp>

int main() {
#ifdef MISTAKE
  gridalg::grid<bool> out(2, 2);
#else
  gridalg::grid<int> out(2, 2);
#endif
  gridalg::window_sums_into(out, gridalg::grid<bool>(3, 3), {2, 2});
}
