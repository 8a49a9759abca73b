#include <Eigen/Core>
#include <gridalg/sums/prefix_sum_2d.hpp>
#include "grid/same_cells.hpp"

using namespace gridalg;
using support::check_reads_as;
using support::route;

TEST_CASE("Eigen's matrices, blocks, maps and expressions are grids") {
  using row_major = Eigen::Matrix<int, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  const grid<int> expected{{1, 2, 3}, {4, 5, 6}};
  const Eigen::Map<const row_major> map(expected.data(), 2, 3);
  row_major by_rows = map;
  const Eigen::MatrixXi by_columns = map;

  check_reads_as(map, expected, route::in_place);
  check_reads_as(by_rows, expected, route::in_place);
  check_reads_as(by_columns, expected, route::copied);
  check_reads_as(by_columns.array(), expected, route::copied);
  check_reads_as(by_rows.block(0, 1, 2, 2), grid<int>{{2, 3}, {5, 6}}, route::in_place);
  check_reads_as(by_columns.block(0, 1, 2, 2), grid<int>{{2, 3}, {5, 6}}, route::copied);
  check_reads_as(by_columns.row(1), grid<int>{{4, 5, 6}}, route::copied);
  check_reads_as(by_columns.transpose(), grid(transposed(expected)), route::in_place);
  check_reads_as(transposed(by_columns), grid(transposed(expected)), route::in_place);
  check_reads_as(by_rows + by_columns, grid<int>{{2, 4, 6}, {8, 10, 12}}, route::copied);
  check_reads_as(Eigen::Map<const row_major, 0, Eigen::Stride<3, 2>>(expected.data(), 2, 2),
                 grid<int>{{1, 3}, {4, 6}}, route::copied);
  CHECK(prefix_sum_2d(by_columns).sum({0, 1, 2, 2}) == 16);

  subgrid(by_rows.block(1, 1, 1, 2), {0, 1, 1, 1})(0, 0) = 9;
  CHECK(by_rows(1, 2) == 9);
}
