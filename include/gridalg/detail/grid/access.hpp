// How each family of grids is read. Other libraries' types are recognised by their members.
//
// An access has size(g) and at(g, row, col). Where it can, it adds layout(g) for evenly spaced
// rows, or else row(g, row) for rows that lie anywhere; those two lead to the vector path, and are
// called on non-empty grids only.
#pragma once

#include <concepts>
#include <gridalg/detail/grid/layout.hpp>
#include <gridalg/grid/geometry.hpp>
#include <iterator>
#include <memory>
#include <stdexcept>
#include <type_traits>

namespace gridalg::detail {

/// The base of gridalg's own grids and views, which tell their layout themselves.
struct native_grid {};

/// Anything with rows(), cols() and (row, col): our own types, Eigen's and users'.
template <class G>
concept matrix_like = requires(const G& g, index_t i) {
  { g.rows() } -> std::convertible_to<index_t>;
  { g.cols() } -> std::convertible_to<index_t>;
  requires !std::is_void_v<decltype(g(i, i))>;
};

template <matrix_like G>
struct matrix_access {
  using cell_type = std::remove_cvref_t<std::invoke_result_t<const G&, index_t, index_t>>;

  static shape size(const G& g) {
    return {static_cast<index_t>(g.rows()), static_cast<index_t>(g.cols())};
  }

  static decltype(auto) at(auto& g, index_t row, index_t col) {
    using index = std::remove_cvref_t<decltype(g.rows())>;
    return g(static_cast<index>(row), static_cast<index>(col));
  }

  static auto layout(auto& g)
    requires std::derived_from<G, native_grid> && requires { g.memory_layout(); }
  {
    return g.memory_layout();
  }

  static auto row(auto& g, index_t index)
    requires std::derived_from<G, native_grid> && requires { g.memory_row(index); }
  {
    return g.memory_row(index);
  }

  // Eigen gives rowStride() to just those expressions that lie in memory.
  static auto layout(auto& g)
    requires requires { g.rowStride() + g.colStride(); }
  {
    return grid_layout<std::remove_pointer_t<decltype(g.data())>>{
        g.data(), g.rowStride() * bytes_of<cell_type>, g.colStride() * bytes_of<cell_type>};
  }
};

template <class G>
concept opencv_like = requires(const G& g) {
  typename G::channel_type;
  g.rows + g.cols + g.dims;
  g.step[0];
  g(0, 0);
};

template <opencv_like G>
struct opencv_access {
  using cell_type = typename G::value_type;

  static shape size(const G& g) {
    if (g.dims > 2) fail<std::invalid_argument>("the cv::Mat has ", g.dims, " dimensions, not 2");
    return {g.rows, g.cols};
  }

  static auto& at(auto& g, index_t row, index_t col) {
    return g(static_cast<int>(row), static_cast<int>(col));
  }

  static auto layout(auto& g) {
    return grid_layout<std::remove_reference_t<decltype(g(0, 0))>>{&g(0, 0),
                                                                   static_cast<index_t>(g.step[0])};
  }
};

template <class G>
concept mdspan_like = requires(const G& g) {
  requires G::rank() == 2;
  g.accessor().access(g.data_handle(), 0);
  g.mapping()(0, 0);
};

/// Whether an mdspan has the default accessor, the only one known to read plain memory.
template <class G>
inline constexpr bool reads_plain_memory = false;
template <template <class...> class Span, class T, class Extents, class Layout, class Accessor>
inline constexpr bool reads_plain_memory<Span<T, Extents, Layout, Accessor>> =
    std::same_as<Accessor, typename Span<T, Extents>::accessor_type>;

template <mdspan_like G>
struct mdspan_access {
  using cell_type = typename G::value_type;

  static shape size(const G& g) {
    return {static_cast<index_t>(g.extent(0)), static_cast<index_t>(g.extent(1))};
  }

  static decltype(auto) at(const G& g, index_t row, index_t col) {
    using index = typename G::index_type;
    const auto offset = g.mapping()(static_cast<index>(row), static_cast<index>(col));
    return g.accessor().access(g.data_handle(), static_cast<std::size_t>(offset));
  }

  static auto layout(const G& g)
    requires(G::is_always_strided() && reads_plain_memory<G>)
  {
    return grid_layout<typename G::element_type>{
        std::addressof(at(g, 0, 0)), static_cast<index_t>(g.stride(0)) * bytes_of<cell_type>,
        static_cast<index_t>(g.stride(1)) * bytes_of<cell_type>};
  }
};

template <class Range>
concept indexable = requires(Range& range) {
  { std::ranges::begin(range) } -> std::random_access_iterator;
  std::ranges::size(range);
};

template <class G>
using row_of = decltype(*std::ranges::begin(std::declval<G&>()));

/// An array of characters is taken for text, whose closing NUL would become a cell.
template <class Row, class T = std::remove_cvref_t<std::remove_extent_t<Row>>>
concept c_string = std::is_array_v<Row> &&
                   (std::same_as<T, char> || std::same_as<T, wchar_t> || std::same_as<T, char8_t> ||
                    std::same_as<T, char16_t> || std::same_as<T, char32_t>);

template <class G>
concept range_of_rows = indexable<const G> && indexable<row_of<const G>> &&
                        !c_string<std::remove_reference_t<row_of<const G>>>;

template <range_of_rows G>
struct nested_access {
  using cell_type =
      std::iter_value_t<decltype(std::ranges::begin(std::declval<row_of<const G>&>()))>;
  // A row that is made on demand is gone before its cells are used, so they are copied out.
  static constexpr bool rows_persist =
      std::is_lvalue_reference_v<row_of<const G>> ||
      std::ranges::enable_borrowed_range<std::remove_cvref_t<row_of<const G>>>;

  static shape size(const G& g) {
    const auto width = [&](index_t row) { return std::ranges::ssize(std::ranges::begin(g)[row]); };
    const index_t rows = std::ranges::ssize(g);
    const index_t cols = rows == 0 ? 0 : width(0);
    for (index_t row = 1; row < rows; ++row) {
      if (width(row) != cols) {
        fail<std::invalid_argument>("the rows are ragged: row ", row, " has ", width(row),
                                    " cells but row 0 has ", cols);
      }
    }
    return {rows, cols};
  }

  static decltype(auto) at(auto& g, index_t row, index_t col) {
    auto&& cells = std::ranges::begin(g)[row];
    if constexpr (rows_persist) {
      return std::ranges::begin(cells)[col];
    } else {
      return cell_type(std::ranges::begin(cells)[col]);
    }
  }

  static auto row(auto& g, index_t index)
    requires rows_persist && requires { std::ranges::data(std::ranges::begin(g)[index]); }
  {
    auto* first = std::ranges::data(std::ranges::begin(g)[index]);
    return row_layout<std::remove_pointer_t<decltype(first)>>{first};
  }
};

template <class G>
auto choose_access() {
  if constexpr (matrix_like<G>) {
    return matrix_access<G>{};
  } else if constexpr (opencv_like<G>) {
    return opencv_access<G>{};
  } else if constexpr (mdspan_like<G>) {
    return mdspan_access<G>{};
  } else if constexpr (range_of_rows<G>) {
    return nested_access<G>{};
  }
}

/// void for a type that is no grid.
template <class G>
using access = decltype(choose_access<std::remove_cvref_t<G>>());

}  // namespace gridalg::detail
