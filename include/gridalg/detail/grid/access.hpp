// How each family of grids is read. Other libraries' types are recognised by their members.
//
// An access has size(g) and at(g, row, col). Where it can, it adds layout(g) for evenly spaced
// rows, or else row(g, row) for rows that lie anywhere; those two lead to the vector path, and are
// called on non-empty grids only. It sets contiguous_rows if the type alone proves that.
#pragma once

#include <concepts>
#include <gridalg/detail/error.hpp>
#include <gridalg/detail/grid/eigen.hpp>
#include <gridalg/detail/grid/internals.hpp>
#include <gridalg/detail/grid/layout.hpp>
#include <gridalg/grid/geometry.hpp>
#include <iterator>
#include <memory>
#include <stdexcept>
#include <type_traits>

namespace gridalg::detail::inline grids {

/// Anything with rows(), cols() and (row, col): our own types and users'.
template <class G>
concept matrix_like = requires(const G& g, index_t i) {
  { g.rows() } -> std::convertible_to<index_t>;
  { g.cols() } -> std::convertible_to<index_t>;
  requires !std::is_void_v<decltype(g(i, i))>;
};

template <matrix_like G>
struct matrix_access {
  using cell_type = std::remove_cvref_t<std::invoke_result_t<const G&, index_t, index_t>>;
  static constexpr bool contiguous_rows = requires { requires internals::contiguous_rows<G>(); };

  static shape size(const G& g) {
    return {static_cast<index_t>(g.rows()), static_cast<index_t>(g.cols())};
  }

  static decltype(auto) at(auto& g, index_t row, index_t col) {
    using index = std::remove_cvref_t<decltype(g.rows())>;
    return g(static_cast<index>(row), static_cast<index>(col));
  }

  static auto layout(auto& g) -> decltype(internals::layout(g)) { return internals::layout(g); }

  static auto row(auto& g, index_t index) -> decltype(internals::row(g, index)) {
    return internals::row(g, index);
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
  static constexpr bool contiguous_rows = true;

  static shape size(const G& g) {
    if (g.dims > 2) fail<std::invalid_argument>("the cv::Mat has ", g.dims, " dimensions, not 2");
    // An assignment through a cv::Mat& can leave a cv::Mat_ with cells of another type.
    if (!g.empty() && static_cast<const typename G::Mat&>(g).type() != G().type()) {
      fail<std::invalid_argument>("the cv::Mat_ was given cells of another type than its own");
    }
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
                        !c_string<std::remove_reference_t<row_of<const G>>> &&
                        !eigen_expression<std::remove_cvref_t<row_of<const G>>>;

/// Having data() is no proof: a row of a column-major Eigen matrix has it too.
template <class Row>
concept contiguous_row =
    std::contiguous_iterator<decltype(std::ranges::begin(std::declval<Row&>()))> ||
    contiguous_eigen_vector<std::remove_cvref_t<Row>>;

template <range_of_rows G>
struct nested_access {
  using cell_type =
      std::iter_value_t<decltype(std::ranges::begin(std::declval<row_of<const G>&>()))>;
  // A row that is made on demand is gone before its cells are used, so they are copied out.
  static constexpr bool rows_persist =
      std::is_lvalue_reference_v<row_of<const G>> ||
      std::ranges::enable_borrowed_range<std::remove_cvref_t<row_of<const G>>>;
  static constexpr bool contiguous_rows = rows_persist && contiguous_row<row_of<const G>>;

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
    requires contiguous_rows
  {
    auto* first = std::addressof(at(g, index, 0));
    return row_layout<std::remove_pointer_t<decltype(first)>>{first};
  }
};

/// cv::Mat, cv::UMat and cv::MatExpr, which learn the type of their cells at run time.
template <class G>
concept untyped_image =
    !opencv_like<G> && requires(const G& g) { g.type() + g.size().width + g.diag().flags; };

template <class G>
concept packed_matrix = eigen_object<G> && !eigen_dense<G>;

/// For types that are nearly grids. Clang works out a signature before it checks the constraints,
/// and would never reach their advice without some cell type.
struct no_access {
  using cell_type = unsigned char;
};

template <class G>
auto choose_access() {
  if constexpr (untyped_image<G> || packed_matrix<G>) {
    return no_access{};
  } else if constexpr (eigen_dense<G>) {
    return eigen_access<G>{};
  } else if constexpr (matrix_like<G>) {
    return matrix_access<G>{};
  } else if constexpr (opencv_like<G>) {
    return opencv_access<G>{};
  } else if constexpr (mdspan_like<G>) {
    return mdspan_access<G>{};
  } else if constexpr (range_of_rows<G>) {
    return nested_access<G>{};
  }
}

/// void for a type that is nothing like a grid.
template <class G>
using access = decltype(choose_access<std::remove_cvref_t<G>>());

template <class G>
inline constexpr bool is_grid = requires { &access<G>::size; };

template <class G>
struct advice_for {
  static_assert(!untyped_image<G>,
                "gridalg: a cv::Mat is not a grid until you name its cell type. Pass "
                "view_as<T>(mat), from <gridalg/opencv.hpp>");
  static_assert(!packed_matrix<G>,
                "gridalg: this Eigen type does not hold all its cells. Copy it to a dense matrix");
  static constexpr bool given = true;
};

/// Compilers print the constraint that failed, and with it the advice.
constexpr bool or_else(bool holds, const char* /*advice*/) { return holds; }

/// One cell of any grid that has been evaluated(), unchecked. Loops over whole rows use row_reader.
template <class Grid>
decltype(auto) cell_at(Grid& cells, index_t row, index_t col) {
  return access<Grid>::at(cells, row, col);
}

template <class G>
concept has_layout = requires(G& cells) { access<G>::layout(cells); };

template <class G>
concept rows_in_memory = has_layout<G> || requires(G& cells) { access<G>::row(cells, 0); };

/// The code that gathers and transposes is not even compiled for these.
template <class G>
concept always_contiguous = access<G>::contiguous_rows;

/// The grid must not be empty.
template <has_layout Grid>
auto layout_of(Grid& cells) {
  return access<Grid>::layout(cells);
}

/// The grid must not be empty.
template <rows_in_memory Grid>
auto row_in_memory(Grid& cells, index_t row) {
  if constexpr (has_layout<Grid>) {
    return detail::layout_of(cells).row(row);
  } else {
    return access<Grid>::row(cells, row);
  }
}

}  // namespace gridalg::detail::inline grids
