// Expect: a variance needs integer or float cells
#include <complex>
#include <gridalg/grid.hpp>
#include <gridalg/sums/variance_table.hpp>

using number = std::complex<double>;

template <>
struct gridalg::sum_traits<number> {
  using sum_type = number;
};

int main() {
  const gridalg::grid<number> cells(2, 2);
#ifdef MISTAKE
  const gridalg::variance_table table(cells);
#else
  const gridalg::variance_table table(
      gridalg::transformed(cells, [](number z) { return z.real(); }));
#endif
}
