// A row_source as a grid again, so that views can be laid over it.
#pragma once

#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/grid/grid_interface.hpp>

namespace gridalg::detail::inline grids {

template <class T>
class source_view : public grid_interface<source_view<T>> {
 public:
  explicit source_view(const row_source<T>& source)
      : grid_interface<source_view>(source.size()), source_(source) {}

  static T get(const source_view& self, index_t row, index_t col) {
    T scratch{};
    return *self.lend_run({row, col}, 1, &scratch);
  }

  const T* lend_run(cell first, index_t count, T* scratch) const {
    return source_.read(first, count, scratch);
  }

 private:
  row_source<T> source_;
};

}  // namespace gridalg::detail::inline grids
