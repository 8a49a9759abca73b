// Built against Eigen 3.4 with its assertions, and against Eigen 5 without.
#include <Eigen/Core>
#include <Eigen/LU>
#include <Eigen/SparseCore>
#include <complex>
#include <gridalg/io/write.hpp>
#include <gridalg/pattern.hpp>
#include <gridalg/sums.hpp>
#include <vector>
#include "grid/same_cells.hpp"

using namespace gridalg;
using Eigen::Dynamic;
using Eigen::MatrixXd;
using Eigen::seq;
using support::check_reads_as;
using support::route;

namespace {

using by_rows = Eigen::Matrix<double, Dynamic, Dynamic, Eigen::RowMajor>;
using any_stride = Eigen::Stride<Dynamic, Dynamic>;

/// Tall enough to be read in bands.
MatrixXd numbered(index_t rows = 36, index_t cols = 6) {
  MatrixXd cells(rows, cols);
  for (index_t i = 0; i < cells.size(); ++i) cells.data()[i] = static_cast<double>(i * i % 101);
  return cells;
}

grid<double> copy_of(const by_rows& cells) {
  return grid<double>(grid_view(cells.data(), cells.rows(), cells.cols()));
}

template <class Grid>
void check_as_copy(const Grid& cells) {
  support::check_cells(cells, copy_of(cells));
}

template <class Grid>
void check_under_views(const Grid& cells) {
  const grid<double> copy = copy_of(cells);
  const rect lower{1, 0, copy.rows() - 1, copy.cols()};
  support::check_cells(transposed(subgrid(cells, lower)), grid(transposed(subgrid(copy, lower))));
  support::check_cells(transformed(cells, std::identity{}), copy);
}

/// `part_of` picks the output from a matrix, and nothing else may be written.
template <class PartOf>
void check_as_output(const PartOf& part_of) {
  MatrixXd written = numbered();
  MatrixXd expected = written;
  const MatrixXd values = -numbered(part_of(written).rows(), part_of(written).cols());
  part_of(expected) = values;
  window_sums_into(part_of(written), values, {1, 1});
  CHECK(written == expected);
}

template <class... Types>
constexpr bool no_grids = (!grid_like<Types> && ...);

}  // namespace

TEST_CASE("Eigen's types that lie in memory are read there") {
  MatrixXd m = numbered();
  by_rows r = m;
  check_reads_as(r, copy_of(r), route::in_place);
  check_reads_as(m, copy_of(m), route::copied);
  check_reads_as(r.block(1, 2, 20, 3), copy_of(r.block(1, 2, 20, 3)), route::in_place);
  check_reads_as(m.transpose(), copy_of(m.transpose()), route::in_place);
  check_reads_as(Eigen::Ref<const by_rows>(r), copy_of(r), route::in_place);
  check_as_copy(m.array());
  check_as_copy(static_cast<const Eigen::MatrixBase<MatrixXd>&>(m));
  check_as_copy(m.block(1, 2, 20, 3));
  check_as_copy(m.row(1));
  check_as_copy(m.row(1).transpose());
  check_as_copy(m.row(1).segment(1, 3));
  check_as_copy(r.col(1));
  check_as_copy(m.block<1, 3>(2, 1));
  check_as_copy(m.diagonal());
  check_as_copy(r.diagonal(1).transpose());
  check_as_copy(Eigen::Map<const MatrixXd, 0, any_stride>(m.data(), 17, 3, {36, 2}));
  check_as_copy(Eigen::Map<const Eigen::RowVectorXd, 0, Eigen::InnerStride<3>>(m.data(), 9));
  check_as_copy(Eigen::Ref<const Eigen::RowVectorXd, 0, Eigen::InnerStride<>>(m.row(2)));
  check_under_views(m.block(1, 2, 20, 3));
}

TEST_CASE("Eigen's indexed, reshaped and reversed views read as their copies") {
  MatrixXd m = numbered();
  const by_rows r = m;
  check_as_copy(m(1, seq(0, 5, 2)));
  check_as_copy(r(seq(0, 5, 2), 1));
  check_as_copy(m(seq(0, 35, 2), seq(0, 5, 2)));
  check_as_copy(r(seq(0, 35, 2), seq(5, 0, -1)));
#if EIGEN_VERSION_AT_LEAST(5, 0, 0)  // 3.4 cannot copy these itself
  check_as_copy(m(1, seq(0, 5, 2)).transpose());
  check_as_copy(m(seq(0, 35, 2), seq(0, 5, 2)).row(1));
#endif
  check_as_copy(m(std::vector{3, 1, 1}, std::vector{5, 0}));
  check_as_copy(m.reshaped(18, 12));
  check_as_copy(m.reshaped<Eigen::RowMajor>(18, 12));
  check_as_copy(m.topRows(4).reshaped(3, 8));
  check_as_copy(m.row(1).reshaped(2, 3));
  check_as_copy(m.row(1).reshaped<Eigen::RowMajor>(2, 3));
  check_as_copy(m.reverse());
  check_as_copy(r.rowwise().reverse());
  check_under_views(m(seq(0, 35, 2), seq(0, 5, 2)));

  Eigen::MatrixXcd waves = m * std::complex<double>(1, 2);
  check_as_copy(waves.imag());
  check_as_copy(waves.row(1).real());
}

TEST_CASE("Eigen's expressions read as their copies") {
  const MatrixXd m = numbered();
  const MatrixXd square = m.topRows(6) + 500 * MatrixXd::Identity(6, 6);
  Eigen::PermutationMatrix<Dynamic> swap(6);
  swap.indices() << 2, 0, 1, 5, 4, 3;
  check_as_copy(m + m);
  check_as_copy(m.replicate(2, 2));
  check_as_copy(m.colwise().sum());
  check_as_copy(m * square);
  check_as_copy((m * square + m).bottomRows(3));
  check_as_copy(m * swap);
  check_as_copy(square.topLeftCorner<2, 2>().inverse());
  check_as_copy(square.triangularView<Eigen::Lower>().solve(m.col(0).head(6)));
  check_under_views(m * square);
}

TEST_CASE("a call works out each cell of an expression once") {
  // As Random does, this gives another value each time that it is asked.
  double drawn = 0;
  const auto draws = MatrixXd::NullaryExpr(20, 5, [&] { return ++drawn; });
  const auto draws_in = [&](const auto& call) {
    drawn = 0;
    call();
    return drawn;
  };
  CHECK(draws_in([&] { return grid(draws); }) == 100);
  CHECK(draws_in([&] { return prefix_sum_2d(draws); }) == 100);
  CHECK(draws_in([&] { return window_sums(draws, {2, 2}, {.no_data = 7}); }) == 100);
  CHECK(draws_in([&] { return repainted(draws, checkerboard(0.0, 1.0), {0, 0, 2, 2}, {}); }) ==
        100);
  CHECK(draws_in([&] { return to_text(draws); }) == 100);
  CHECK(draws_in([&] { return prefix_sum_2d(transposed(draws)); }) == 100);
}

TEST_CASE("Eigen's rows and columns in a container are read in place only if they are contiguous") {
  MatrixXd m = numbered();
  const grid<double> top = copy_of(m.topRows(2));
  const grid<double> left = copy_of(m.leftCols(2).transpose());
  using any_vector = Eigen::Ref<const Eigen::VectorXd, 0, Eigen::InnerStride<>>;
  const Eigen::VectorXd first = m.row(0);
  check_reads_as(std::vector{m.row(0), m.row(1)}, top, route::copied);
  check_reads_as(std::vector<any_vector>{first, m.row(1).transpose()}, top, route::copied);
  check_reads_as(std::vector{m.col(0), m.col(1)}, left, route::in_place);
  check_reads_as(std::vector<Eigen::VectorXd>{m.col(0), m.col(1)}, left, route::in_place);

  std::vector rows{m.row(0), m.row(1)};
  MatrixXd expected = m;
  expected.topRows(2).setOnes();
  window_sums_into(rows, grid<double>(2, 6, 1), {1, 1});
  CHECK(m == expected);
}

TEST_CASE("Eigen's views are outputs") {
  check_as_output([](MatrixXd& m) { return m.block(1, 2, 20, 3); });
  check_as_output([](MatrixXd& m) { return m.diagonal(); });
  check_as_output([](MatrixXd& m) { return m(1, seq(0, 5, 2)); });
  check_as_output([](MatrixXd& m) { return m.reverse(); });

  MatrixXd m = numbered();
  const MatrixXd reversed = m.reverse();
  window_sums_into(m, m.reverse(), {1, 1});
  CHECK(m == reversed);
  subgrid(m.block(1, 1, 1, 2), {0, 1, 1, 1})(0, 0) = -9;
  CHECK(m(1, 2) == -9);
  STATIC_CHECK(!writable_grid<decltype(m + m)>);
  STATIC_CHECK(!writable_grid<decltype(transposed(m + m))>);
  STATIC_CHECK(!writable_grid<Eigen::Map<const MatrixXd>>);
}

TEST_CASE("Eigen's types that are not dense are no grids") {
  MatrixXd m;
  STATIC_CHECK(
      no_grids<decltype(m.triangularView<Eigen::Upper>()),
               decltype(m.selfadjointView<Eigen::Upper>()), decltype(m.col(0).asDiagonal()),
               Eigen::DiagonalMatrix<double, 3>, Eigen::PermutationMatrix<Dynamic>,
               Eigen::SparseMatrix<double>, decltype(m.sparseView()),
               std::vector<Eigen::Product<MatrixXd, Eigen::VectorXd>>>);
}
