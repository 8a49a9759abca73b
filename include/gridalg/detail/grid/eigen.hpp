// Eigen's types, which fall in four kinds:
//
// - Those in memory (matrices, maps, Refs, and their blocks and transposes) are read by strides.
// - Other views that can be assigned to (reversed, indexed, reshaped) are read a cell at a time.
// - Expressions are evaluated before they are read. Asked for one cell, Eigen works out each whole
//   product or solve inside them, and draws a new number for Random.
// - The rest (triangular, sparse) are no grids: their (row, col) does not give what their copy
// holds.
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

/// An indexed view has strides that are wrong in Eigen 5, and has no data() in Eigen 3.4. Whatever
/// is built on one works out its own strides from those.
template <class G>
constexpr bool has_true_strides() {
  using self = std::remove_cvref_t<decltype(std::declval<const G&>().derived())>;
  if constexpr (
      !requires(const self& g) { g.data() + g.rowStride() + g.colStride(); } ||
      requires(const self& g) { g.rowIndices(); }) {
    return false;
  } else if constexpr (requires(const self& g) { g.nestedExpression(); }) {
    return has_true_strides<
        std::remove_cvref_t<decltype(std::declval<const self&>().nestedExpression())>>();
  } else {
    return true;
  }
}

template <class G>
concept eigen_in_memory = eigen_dense<G> && has_true_strides<G>();

template <class G>
concept contiguous_eigen_vector = eigen_in_memory<G> && int{G::InnerStrideAtCompileTime} == 1;

template <class G>
concept eigen_expression = eigen_dense<G> && !eigen_in_memory<G> && !requires(G& g, index_t i) {
  { g(i, i) } -> std::same_as<typename G::Scalar&>;
};

/// An expression's values, or any other grid itself.
template <class G>
decltype(auto) evaluated(const G& cells) {
  if constexpr (eigen_expression<G>) {
    return typename G::PlainObject(cells.derived());
  } else {
    return cells;
  }
}

template <class G>
using evaluated_t = std::remove_cvref_t<decltype(detail::evaluated(std::declval<const G&>()))>;

template <eigen_dense G>
struct eigen_access {
  using cell_type = typename G::Scalar;

  static shape size(const G& g) { return {g.rows(), g.cols()}; }

  static auto at(auto& g, index_t row, index_t col) -> decltype(g(row, col)) {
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
