// Expect: Copy it to a dense matrix
#include <Eigen/Core>
#include <gridalg/grid.hpp>

int main() {
  const Eigen::MatrixXd cells(2, 2);
#ifdef MISTAKE
  return gridalg::grid(cells.triangularView<Eigen::Upper>()).empty() ? 1 : 0;
#else
  return gridalg::grid(Eigen::MatrixXd(cells.triangularView<Eigen::Upper>())).empty() ? 1 : 0;
#endif
}
