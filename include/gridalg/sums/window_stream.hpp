// Window sums of a grid that arrives one row at a time.
#pragma once

#include <gridalg/detail/sums/tables/sum_of.hpp>
#include <gridalg/detail/sums/windows/sum_stream.hpp>
#include <gridalg/grid/grid.hpp>
#include <gridalg/sums/border.hpp>
#include <gridalg/sums/no_data_value.hpp>
#include <gridalg/sums/sum_traits.hpp>
#include <span>

namespace gridalg {

/// As in window_options, but a stream can wrap only left and right.
template <class T>
struct window_stream_options {
  border_pair border{};
  no_data_value<T> no_data{};
};

/// Gives the rows of window_sums, bit for bit, while the grid's rows are still coming in. It keeps
/// the last window rows + 2 of them. A stream can be moved but not copied.
template <class T>
class window_stream {
 public:
  using sum_type = detail::tables::sum_of<T>;

  /// For rows of `cols` cells.
  /// @throws std::invalid_argument for negative `cols`, a window side below 1, or rows that wrap.
  window_stream(index_t cols, shape window, const window_stream_options<T>& options = {})
      : stream_(cols, window, options.border, options.no_data) {}

  /// How many pushes come before the first that gives sums.
  [[nodiscard]] index_t delay() const { return stream_.delay(); }

  /// Takes the next row, and returns the next row of sums, which lasts until the next call. It is
  /// empty for the first delay() rows. Takes O(cols) time on average.
  /// @throws std::invalid_argument if the row has the wrong length; it is not taken.
  /// @throws std::overflow_error if a sum does not fit; the stream goes on with the next row.
  std::span<const sum_type> push(std::span<const T> row) { return stream_.push(row); }

  /// Ends the grid, and returns the rows of sums that reach over its bottom edge: none with
  /// border::valid. The stream is then ready for another grid, even if this throws.
  /// @throws std::overflow_error if a sum does not fit.
  grid<sum_type> finish() { return stream_.finish(); }

 private:
  detail::windows::sum_stream<T> stream_;
};

}  // namespace gridalg
