// A grid among the options of a call. Its type is erased, so that the options can be
// written in braces.
#pragma once

#include <algorithm>
#include <concepts>
#include <gridalg/detail/grid/as_cost.hpp>
#include <gridalg/detail/grid/extent.hpp>
#include <gridalg/detail/grid/option_internals.hpp>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/grid/grid.hpp>
#include <gridalg/grid/subgrid.hpp>
#include <gridalg/grid/transformed.hpp>
#include <memory>
#include <type_traits>
#include <utility>

namespace gridalg {

/// Any grid_like, read as T, or none. Like a view, it borrows an lvalue and owns an rvalue.
template <class T>
class optional_grid {
 public:
  optional_grid() = default;

  template <grid_argument Grid>
  optional_grid(Grid&& cells) {  // NOLINT(bugprone-forwarding-reference-overload)
    using held = detail::amount_of<cell_t<Grid>, T>;
    if constexpr (std::same_as<cell_t<Grid>, held>) {
      const rect whole = gridalg::bounds_of(cells);
      hold(gridalg::subgrid(std::forward<Grid>(cells), whole));
    } else {
      static_assert(!std::same_as<T, bool>,
                    "gridalg: .ignore needs cells of bool, true where a cell does not count. Say "
                    "which with transformed(cells, [](auto c) { return c == ...; })");
      hold(gridalg::transformed(std::forward<Grid>(cells), detail::as_cost<held>{}));
      from_unsigned_ = std::is_unsigned_v<cell_t<Grid>>;
    }
  }

 private:
  friend detail::option_internals;

  template <class View>
  void hold(View view) {
    struct owner {
      explicit owner(View&& given) : cells(std::move(given)), source(cells) {}
      View cells;
      detail::row_source<cell_t<View>> source;
    };
    const auto held = std::make_shared<owner>(std::move(view));
    if constexpr (std::same_as<cell_t<View>, T>) {
      source_ = {held, &held->source};
      if constexpr (std::same_as<T, bool>) hull_ = detail::hull_of(held->cells);
    } else {
      small_ = {held, &held->source};
    }
  }

  [[nodiscard]] optional_grid copy() const {
    optional_grid copied;
    const auto copy_from = [&]<class Held>(const detail::row_source<Held>& source) {
      grid<Held> cells(source.size());
      detail::row_reader<Held> read(source);
      for (index_t row = 0; !cells.empty() && row < cells.rows(); ++row)
        std::copy_n(read(row), cells.cols(), &cells(row, 0));
      copied = optional_grid(std::move(cells));
    };
    if (source_) copy_from(*source_);
    if constexpr (!std::same_as<T, bool>) {
      if (small_) copy_from(*small_);
    }
    copied.from_unsigned_ = from_unsigned_;
    return copied;
  }

  // At most one of these is set.
  std::shared_ptr<const detail::row_source<T>> source_;
  std::shared_ptr<const detail::row_source<detail::small_amount<T>>> small_;
  detail::extent hull_{};
  bool from_unsigned_ = false;
};

}  // namespace gridalg
