// A function of another source's cells, for tables of squares and of marks.
#pragma once

#include <gridalg/detail/buffer.hpp>
#include <gridalg/grid/row_source.hpp>
#include <type_traits>

namespace gridalg::detail {

/// Like transformed, but of a source whose grid's type is erased already.
template <class From, class Function>
struct mapped_source {
  using value_type = std::invoke_result_t<Function, From>;

  const row_source<From>& cells;
  Function function;

  class reader {
   public:
    reader(const mapped_source& source, index_t first_col, index_t cols)
        : function_(source.function), read_(source.cells, first_col, cols), row_(cols) {}

    GRIDALG_INLINE const value_type* operator()(index_t row) {
      detail::transform_run(read_(row), row_.size(), row_.data(), function_);
      return row_.data();
    }

   private:
    Function function_;
    row_reader<From> read_;
    buffer<value_type> row_;
  };

  [[nodiscard]] shape size() const { return cells.size(); }
};

template <class From, class Function>
mapped_source<From, Function> map_cells(const row_source<From>& cells, Function function) {
  return {cells, function};
}

}  // namespace gridalg::detail
