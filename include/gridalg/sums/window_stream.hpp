// Window sums of a grid that arrives one row at a time.
//
// The last rows are kept in a ring, which poses as a grid without end, and the engines of
// window_sums read it. They never look further back than a row above the window.
#pragma once

#include <algorithm>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/grid/make_grid.hpp>
#include <gridalg/sums/windows.hpp>
#include <memory>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

namespace gridalg {
namespace detail {

/// A grid that holds only the last `capacity` rows that were pushed.
template <class T>
struct row_ring {
  static constexpr bool contiguous_rows = true;

  shape size;
  index_t capacity;
  index_t pushed = 0;
  std::vector<buffer<T>> kept;

  row_ring(shape given, index_t most_rows) : size(given), capacity(most_rows) {}

  [[nodiscard]] index_t rows() const { return size.rows; }
  [[nodiscard]] index_t cols() const { return size.cols; }
  const T& operator()(index_t row, index_t col) const { return memory_row(*this, row)[col]; }
  static row_layout<const T> memory_row(const row_ring& self, index_t row) {
    return {self.kept[self.slot(row)].data()};
  }

  void push(const T* cells) {
    if (pushed < capacity) {
      kept.push_back(buffer<T>::generate(size.cols, [&] { return *cells++; }));
    } else {
      std::copy_n(cells, size.cols, kept[slot(pushed)].data());
    }
    ++pushed;
  }

 private:
  [[nodiscard]] std::size_t slot(index_t row) const {
    return static_cast<std::size_t>(row % capacity);
  }
};

}  // namespace detail

/// As in window_options, but a stream cannot wrap.
template <class T>
struct window_stream_options {
  gridalg::border border = gridalg::border::valid;
  no_data_value<T> no_data{};
};

/// Gives the rows of window_sums, bit for bit, while the grid's rows are still coming in. It keeps
/// the last window rows + 2 of them. A stream can be moved but not copied.
template <class T>
class window_stream {
 public:
  using sum_type = detail::sum_of<T>;

  /// For rows of `cols` cells.
  /// @throws std::invalid_argument for negative `cols`, a window side below 1 or border::wrap.
  window_stream(index_t cols, shape window, const window_stream_options<T>& options = {})
      : window_(window), options_(options), ring_(empty_ring(cols)) {
    if (options.border == border::wrap) {
      detail::fail<std::invalid_argument>(
          "a window_stream cannot use border::wrap, whose first sums need the last rows");
    }
    sums_ = detail::buffer<sum_type>(plan_for(ring_->rows()).cols.count);
  }

  /// How many pushes come before the first that gives sums.
  [[nodiscard]] index_t delay() const {
    if (options_.border == border::valid) return window_.rows - 1;
    // Mirrored, the top row of an even window lies one below its bottom row.
    return (window_.rows - (options_.border == border::reflect_101 ? 0 : 1)) / 2;
  }

  /// Takes the next row, and returns the next row of sums, which lasts until the next call. It is
  /// empty for the first delay() rows. Takes O(cols) time on average.
  /// @throws std::invalid_argument if the row has the wrong length; it is not taken.
  /// @throws std::overflow_error if a sum does not fit; the stream goes on with the next row.
  std::span<const sum_type> push(std::span<const T> row) {
    require_not_moved_from();
    if (std::ssize(row) != ring_->cols()) {
      detail::fail<std::invalid_argument>("the row has ", row.size(),
                                          " cells but the stream takes ", ring_->cols());
    }
    ring_->push(row.data());
    const index_t output = ring_->pushed - 1 - delay();
    if (output < 0 || sums_.size() == 0) return {};
    // An engine that throws is dropped, and the next push starts another from the ring.
    std::unique_ptr<engine> running = std::move(engine_);
    if (!running) {
      const detail::window_plan plan = plan_for(ring_->rows());
      running = std::make_unique<engine>(*ring_, options_, plan.row_range(output, plan.rows.count));
    }
    running->rows->write(sums_.data(), false);
    engine_ = std::move(running);
    return {sums_.data(), static_cast<std::size_t>(sums_.size())};
  }

  /// Ends the grid, and returns the rows of sums that reach over its bottom edge: none with
  /// border::valid. The stream is then ready for another grid, even if this throws.
  /// @throws std::overflow_error if a sum does not fit.
  grid<sum_type> finish() {
    require_not_moved_from();
    const auto ended = std::exchange(ring_, empty_ring(ring_->cols()));
    engine_.reset();
    ended->size.rows = ended->pushed;
    const shape size = plan_for(ended->rows()).size();
    const index_t given = (std::max)(ended->rows() - delay(), index_t{0});
    grid<sum_type> rest = detail::grid_for_overwrite<sum_type>({size.rows - given, size.cols});
    if (rest.empty()) return rest;
    const engine last(*ended, options_, plan_for(ended->rows()).row_range(given, size.rows));
    for (index_t row = 0; row < rest.rows(); ++row) last.rows->write(&rest(row, 0), false);
    return rest;
  }

 private:
  using ring = detail::row_ring<T>;

  struct engine {
    detail::window_input<ring> input;
    detail::row_supply<sum_type> rows;

    engine(const ring& cells, const window_stream_options<T>& options,
           const detail::window_plan& plan)
        : input(cells, options.no_data) {
      auto so_far = input.rows();
      so_far.complete = false;
      rows = detail::sum_rows<sum_type>(so_far, plan);
    }
  };

  [[nodiscard]] std::unique_ptr<ring> empty_ring(index_t cols) const {
    detail::checked_area({1, cols}, "row");
    const index_t endless = detail::highest<index_t> / 8 / (std::max)(cols, index_t{1});
    return std::make_unique<ring>(shape{endless, cols}, (std::min)(window_.rows, endless) + 2);
  }

  [[nodiscard]] detail::window_plan plan_for(index_t rows) const {
    return {{rows, ring_->cols()}, window_, options_.border, std::nullopt, 1};
  }

  void require_not_moved_from() const {
    if (!ring_) detail::fail<std::invalid_argument>("the window_stream has been moved from");
  }

  shape window_;
  window_stream_options<T> options_;
  std::unique_ptr<ring> ring_;  // on the heap, so that the engine can point to it across a move
  std::unique_ptr<engine> engine_;
  detail::buffer<sum_type> sums_;
};

}  // namespace gridalg
