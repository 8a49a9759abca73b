// Expect: .value_at must return an integer
#include <gridalg/tiling/piece.hpp>

int main() {
#ifdef MISTAKE
  const gridalg::piece_options options{.value_at = [](auto /*cells*/) { return 0.75; }};
#else
  const gridalg::piece_options options{.value_at = [](auto /*cells*/) { return 75; }};
#endif
  return options.value_at ? 0 : 1;
}
