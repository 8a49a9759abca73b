// What a view holds of its grid, where G is a reference if the view was given an lvalue.
#pragma once

#include <gridalg/detail/grid/eigen.hpp>
#include <memory>
#include <type_traits>
#include <utility>

namespace gridalg::detail::inline grids {

template <class G>
struct owned {
  std::remove_const_t<G> cells;
  explicit owned(G&& given) : cells(std::move(given)) {}
  G& operator*() { return cells; }
  const G& operator*() const { return cells; }
};

template <class G>
struct borrowed {
  G* cells;
  explicit borrowed(G& given) : cells(std::addressof(given)) {}
  G& operator*() const { return *cells; }
};

template <class G>
struct held_values {
  eigen_copy<G> cells;
  explicit held_values(const G& given) : cells(given.derived()) {}
  const eigen_copy<G>& operator*() const { return cells; }
};

template <class G>
using held = std::conditional_t<
    eigen_expression<std::remove_cvref_t<G>>, held_values<std::remove_cvref_t<G>>,
    std::conditional_t<std::is_reference_v<G>, borrowed<std::remove_reference_t<G>>, owned<G>>>;

/// The grid under a view, as const as the view makes it.
template <class View>
using viewed = std::remove_reference_t<decltype(std::declval<View&>().base())>;

}  // namespace gridalg::detail::inline grids
