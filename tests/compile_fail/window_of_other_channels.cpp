// Expect: the output's cells must have as many channels as the input's
#include <array>
#include <gridalg/sums.hpp>

int main() {
#ifdef MISTAKE
  gridalg::grid<float> out(2, 2);
#else
  gridalg::grid<std::array<float, 3>> out(2, 2);
#endif
  gridalg::window_sums_into(out, gridalg::grid<std::array<float, 3>>(3, 3), {2, 2});
}
