// Rows that are computed from another source's rows, for tables of squares, digits and marks.
#pragma once

#include <gridalg/detail/buffer.hpp>
#include <gridalg/grid/row_source.hpp>
#include <type_traits>

namespace gridalg::detail {

/// map_row(from, count, to) computes a run of cells of type T.
template <class T, class Source, class MapRow>
struct mapped_source {
  using value_type = T;

  Source cells;
  MapRow map_row;

  [[nodiscard]] shape size() const { return cells.size(); }

  class reader {
   public:
    reader(const mapped_source& source, index_t first_col, index_t cols)
        : map_row_(source.map_row), read_(source.cells, first_col, cols), row_(cols) {}

    const T* operator()(index_t row) {
      map_row_(read_(row), row_.size(), row_.data());
      return row_.data();
    }

   private:
    MapRow map_row_;
    typename Source::reader read_;
    buffer<T> row_;
  };
};

template <class T, class Source, class MapRow>
mapped_source<T, Source, MapRow> map_rows(const Source& cells, const MapRow& map_row) {
  return {cells, map_row};
}

/// function(cell) in place of each cell.
template <class Source, class Function>
auto map_cells(const Source& cells, const Function& function) {
  using From = typename Source::value_type;
  using To = std::invoke_result_t<Function, From>;
  return detail::map_rows<To>(cells, [function](const From* from, index_t count, To* to) {
    detail::transform_run(from, count, to, function);
  });
}

}  // namespace gridalg::detail
