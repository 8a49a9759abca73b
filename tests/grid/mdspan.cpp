#include <array>
#include <experimental/mdspan>
#include <gridalg/sums/prefix_sum_2d.hpp>
#include "grid/same_cells.hpp"

using namespace gridalg;
using support::check_reads_as;
using support::route;
namespace md = std::experimental;

namespace {

/// Looks like plain memory, but is not.
struct backwards {
  using offset_policy = backwards;
  using element_type = const int;
  using reference = const int&;
  using data_handle_type = const int*;
  static reference access(const int* last, std::size_t i) { return *(last - i); }
};

/// Has stride(), but only some of its mappings are strided. This one wraps each row by one cell.
struct rotated {
  template <class Extents>
  struct mapping : md::layout_right::mapping<Extents> {
    using layout_type = rotated;
    using md::layout_right::mapping<Extents>::mapping;
    static constexpr bool is_always_strided() { return false; }
    int operator()(int row, int col) const { return row * 3 + (col + 1) % 3; }
  };
};

}  // namespace

TEST_CASE("an mdspan is a grid, whatever its layout and accessor") {
  using extents = md::dextents<int, 2>;
  const grid<int> cells{{1, 2, 3}, {4, 5, 6}};
  const md::mdspan<const int, extents> by_rows(cells.data(), 2, 3);
  const md::layout_stride::mapping<extents> corners(extents(2, 2), std::array{3, 2});

  check_reads_as(by_rows, cells, route::in_place);
  check_reads_as(md::mdspan<const int, extents, md::layout_left>(cells.data(), 3, 2),
                 grid(transposed(cells)), route::copied);
  check_reads_as(md::mdspan<const int, extents, md::layout_stride>(cells.data(), corners),
                 grid<int>{{1, 3}, {4, 6}}, route::copied);
  check_reads_as(
      md::mdspan<const int, extents, md::layout_right, backwards>(cells.data() + 5, 2, 3),
      grid<int>{{6, 5, 4}, {3, 2, 1}}, route::copied);
  check_reads_as(md::mdspan<const int, extents, rotated>(cells.data(), 2, 3),
                 grid<int>{{2, 3, 1}, {5, 6, 4}}, route::copied);
  CHECK(prefix_sum_2d(by_rows).sum({0, 1, 2, 2}) == 16);
  STATIC_CHECK(!grid_like<md::mdspan<int, md::dextents<int, 3>>>);
}
