// Window sums of a grid that arrives one row at a time.
//
// The last rows are kept in a ring, which poses as a grid without end, and the engines of
// window_sums read it. They never look further back than a row above the window.
#pragma once

#include <algorithm>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/grid/make_grid.hpp>
#include <gridalg/detail/sums/tables/sum_of.hpp>
#include <gridalg/detail/sums/windows/engines.hpp>
#include <memory>
#include <span>
#include <stdexcept>
#include <utility>
#include <vector>

namespace gridalg::detail::windows {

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

template <class T>
class sum_stream {
 public:
  using sum_type = tables::sum_of<T>;

  sum_stream(index_t cols, shape window, border_pair rule, const no_data_value<T>& no_data)
      : window_(window), rule_(rule), no_data_(no_data), ring_(empty_ring(cols)) {
    if (rule.rows == border::wrap) {
      fail<std::invalid_argument>(
          "a window_stream cannot use border::wrap above and below, whose first sums need the last "
          "rows");
    }
    sums_ = buffer<sum_type>(plan_for(ring_->rows()).cols.count);
  }

  [[nodiscard]] index_t delay() const {
    if (rule_.rows == border::valid) return window_.rows - 1;
    // Mirrored, the top row of an even window lies one below its bottom row.
    return (window_.rows - (rule_.rows == border::reflect_101 ? 0 : 1)) / 2;
  }

  std::span<const sum_type> push(std::span<const T> row) {
    require_not_moved_from();
    if (std::ssize(row) != ring_->cols()) {
      fail<std::invalid_argument>("the row has ", row.size(), " cells but the stream takes ",
                                  ring_->cols());
    }
    if (ring_->pushed == ring_->rows()) {  // only a 32-bit program gets this far
      fail<std::overflow_error>("a window_stream of ", ring_->cols(), " columns takes at most ",
                                ring_->rows(), " rows");
    }
    ring_->push(row.data());
    const index_t output = ring_->pushed - 1 - delay();
    if (output < 0 || sums_.size() == 0) return {};
    // An engine that throws is dropped, and the next push starts another from the ring.
    std::unique_ptr<engine> running = std::move(engine_);
    if (!running) {
      const window_plan plan = plan_for(ring_->rows());
      running = std::make_unique<engine>(*ring_, no_data_, plan.row_range(output, plan.rows.count));
    }
    running->rows->write({sums_.data()});
    engine_ = std::move(running);
    return {sums_.data(), static_cast<std::size_t>(sums_.size())};
  }

  grid<sum_type> finish() {
    require_not_moved_from();
    const auto ended = std::exchange(ring_, empty_ring(ring_->cols()));
    engine_.reset();
    ended->size.rows = ended->pushed;
    const shape size = plan_for(ended->rows()).size();
    const index_t given = (std::max)(ended->rows() - delay(), index_t{0});
    grid<sum_type> rest = grid_for_overwrite<sum_type>({size.rows - given, size.cols});
    if (rest.empty()) return rest;
    const engine last(*ended, no_data_, plan_for(ended->rows()).row_range(given, size.rows));
    for (index_t row = 0; row < rest.rows(); ++row) last.rows->write({&rest(row, 0)});
    return rest;
  }

 private:
  using ring = row_ring<T>;

  struct engine {
    window_input<ring> input;
    row_supply<sum_type> rows;

    engine(const ring& cells, const no_data_value<T>& no_data, const window_plan& plan)
        : input(cells, no_data) {
      auto so_far = input.rows();
      so_far.complete = false;
      rows = windows::sum_rows<sum_type>(so_far, plan);
    }
  };

  [[nodiscard]] std::unique_ptr<ring> empty_ring(index_t cols) const {
    checked_area({1, cols}, "row");
    const index_t endless = highest<index_t> / 8 / (std::max)(cols, index_t{1});
    return std::make_unique<ring>(shape{endless, cols}, (std::min)(window_.rows, endless) + 2);
  }

  [[nodiscard]] window_plan plan_for(index_t rows) const {
    return {{rows, ring_->cols()}, window_, {.border = rule_}};
  }

  void require_not_moved_from() const {
    if (!ring_) fail<std::invalid_argument>("the window_stream has been moved from");
  }

  shape window_;
  border_pair rule_;
  no_data_value<T> no_data_;
  std::unique_ptr<ring> ring_;  // on the heap, so that the engine can point to it across a move
  std::unique_ptr<engine> engine_;
  buffer<sum_type> sums_;
};

}  // namespace gridalg::detail::windows
