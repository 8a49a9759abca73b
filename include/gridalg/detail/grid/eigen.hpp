// Eigen's types, which fall in four kinds:
//
// - Those in memory (matrices, maps, Refs, and their blocks and transposes) are read by strides.
// - Other views that can be assigned to (reversed, indexed, reshaped) are right a cell at a time.
// - Expressions are evaluated before they are read. Asked for one cell, Eigen works out each whole
//   product or solve inside them, and draws a new number for Random.
// - The rest (triangular, sparse) are no grids: their (row, col) is not what their copy holds.
#pragma once

#include <concepts>
#include <gridalg/detail/grid/layout.hpp>
#include <gridalg/grid/geometry.hpp>
#include <type_traits>
#include <utility>

namespace gridalg::detail::inline grids {

template <class G>
concept eigen_object = requires(const G& g) {
  typename G::StorageIndex;
  g.derived().rows();
  G::RowsAtCompileTime;
};

template <class G>
concept eigen_dense = eigen_object<G> && requires { typename G::ConstColwiseReturnType; };

template <class G>
using derived_of = std::remove_cvref_t<decltype(std::declval<const G&>().derived())>;

template <class G>
using nested_of = std::remove_cvref_t<decltype(std::declval<const G&>().nestedExpression())>;

template <class G>
concept has_strides = requires(const G& g) { g.data() + g.rowStride() + g.colStride(); };

/// A reshaped view of spaced cells. Eigen 3.4 leaves the spacing out of its outer stride, so even
/// its (row, col) gives other cells than its copy holds.
template <class G>
inline constexpr bool reshapes_spaced_cells = false;
template <template <class, int, int, int> class Reshaped, class Nested, int Rows, int Cols,
          int Order>
  requires eigen_dense<Nested> && has_strides<Reshaped<Nested, Rows, Cols, Order>>
inline constexpr bool reshapes_spaced_cells<Reshaped<Nested, Rows, Cols, Order>> =
    int{Nested::InnerStrideAtCompileTime} != 1;

enum class eigen_kind { expression, assignable, in_memory };

/// A view works out its strides and cells from what it views, and so is trusted no further.
template <class G>
constexpr eigen_kind kind_of() {
  eigen_kind kind = eigen_kind::expression;
  if constexpr (reshapes_spaced_cells<G>) {
    return kind;
  } else if constexpr (has_strides<G> && !requires(const G& g) { g.rowIndices(); }) {
    kind = eigen_kind::in_memory;  // but for an indexed view, whose strides Eigen 5 gets wrong
  } else if constexpr (requires(G& g, index_t i) {
                         { g(i, i) } -> std::same_as<typename G::Scalar&>;
                       }) {
    kind = eigen_kind::assignable;
  }
  if constexpr (requires { requires eigen_dense<nested_of<G>>; }) {
    if (kind_of<nested_of<G>>() < kind) kind = kind_of<nested_of<G>>();
  }
  return kind;
}

template <class G>
concept eigen_in_memory = eigen_dense<G> && kind_of<derived_of<G>>() == eigen_kind::in_memory;

template <class G>
concept eigen_expression = eigen_dense<G> && kind_of<derived_of<G>>() == eigen_kind::expression;

template <class G>
concept contiguous_eigen_vector = eigen_in_memory<G> && int{G::InnerStrideAtCompileTime} == 1;

/// A Matrix or Array of any size, in the same order. The PlainObject of some indexed views is a row
/// in column-major order, which Eigen itself refuses.
template <class Plain>
struct resizable;
template <template <class, int, int, int, int, int> class Matrix, class T, int Rows, int Cols,
          int Options, int MostRows, int MostCols>
struct resizable<Matrix<T, Rows, Cols, Options, MostRows, MostCols>> {
  static constexpr int dynamic = -1;
  using type = Matrix<T, dynamic, dynamic, Options, dynamic, dynamic>;
};

template <eigen_dense G>
using eigen_copy = typename resizable<typename G::PlainObject>::type;

/// An expression's values, or any other grid itself.
template <class G>
decltype(auto) evaluated(const G& cells) {
  if constexpr (eigen_expression<G>) {
    return eigen_copy<G>(cells.derived());
  } else {
    return cells;
  }
}

/// For a member that keeps the result of evaluated(): a const reference, or else a value.
template <class G>
using evaluated_t = decltype(detail::evaluated(std::declval<const G&>()));

template <eigen_dense G>
struct eigen_access {
  using cell_type = typename G::Scalar;

  static shape size(const G& g) { return {g.rows(), g.cols()}; }

  static auto at(auto& g, index_t row, index_t col)
      -> std::conditional_t<eigen_expression<G>, cell_type, decltype(g(row, col))> {
    static_assert(!eigen_expression<G>, "gridalg: call .eval() on this Eigen expression");
    return g(row, col);
  }

  static auto layout(auto& g)
    requires eigen_in_memory<G>
  {
    auto& self = g.derived();
    return grid_layout<std::remove_pointer_t<decltype(self.data())>>{
        self.data(), self.rowStride() * bytes_of<cell_type>,
        self.colStride() * bytes_of<cell_type>};
  }
};

}  // namespace gridalg::detail::inline grids
