// Applies the border rule, so that the kernels see none.
//
// Rows beyond the edge are read from the rows that they repeat. Columns beyond the edge are never
// read: their sums are copied from those of the columns that they repeat, once for each output row.
#pragma once

#include <algorithm>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/detail/sums/windows/plan.hpp>
#include <optional>

namespace gridalg::detail::windows {

/// The layout of a row of column sums: a slot for each sample at each position that the windows
/// cover, and at each column that one of those repeats.
class column_slots {
 public:
  GRIDALG_SHARED column_slots(const window_axis& axis, index_t channels)
      : channels_(channels), origin_(axis.start(0)), end_(axis.start(axis.count - 1) + axis.width) {
    for (const repeated_run& run : axis.repeats) {
      if (run.times > 0) cover(run.first, run.first + run.count);
    }
    read_begin_ = origin_;
    read_end_ = end_;
    const bool inside = origin_ >= 0 && end_ <= axis.length;
    // A narrow region of a wrapped grid reads round the edge, and skips the columns between.
    if (!inside && (axis.rule != border::wrap || end_ - origin_ >= axis.length)) plan_copies(axis);
  }

  [[nodiscard]] index_t size() const { return slot(end_); }
  [[nodiscard]] index_t slot(index_t position) const { return (position - origin_) * channels_; }

  /// The slots whose sums come from the grid, and the sample that the first of them reads.
  [[nodiscard]] index_t first_read() const { return slot(read_begin_); }
  [[nodiscard]] index_t read_count() const { return (read_end_ - read_begin_) * channels_; }
  [[nodiscard]] index_t first_sample() const { return read_begin_ * channels_; }

  /// Sets the other slots; `outside` is the sum of a column that holds no cell of the grid.
  template <class Sum>
  void fill_borders(Sum* sums, const Sum& outside) const {
    const slot_copy* const end = copies_.data() + copies_.size();
    for (const slot_copy* copy = copies_.data(); copy != end; ++copy) {
      sums[copy->to] = copy->from == window_axis::outside ? outside : sums[copy->from];
    }
  }

 private:
  struct slot_copy {
    index_t to;
    index_t from;
  };

  void cover(index_t begin, index_t end) {
    origin_ = (std::min)(origin_, begin);
    end_ = (std::max)(end_, end);
  }

  void plan_copies(const window_axis& axis) {
    const index_t first = origin_;
    const index_t left = (std::max)(-origin_, index_t{0});
    const index_t inside = (std::min)(end_, axis.length) - first - left;
    const index_t beyond = end_ - first - inside;
    const auto position = [&](index_t i) { return first + i + (i < left ? 0 : inside); };
    read_begin_ = first + left;
    read_end_ = read_begin_ + inside;
    for (index_t i = 0; i < beyond; ++i) {
      const index_t source = axis.source(position(i));
      if (source == window_axis::outside) continue;
      read_begin_ = (std::min)(read_begin_, source);
      read_end_ = (std::max)(read_end_, source + 1);
    }
    cover(read_begin_, read_end_);
    copies_ = buffer<slot_copy>(beyond * channels_);
    for (index_t i = 0; i < beyond; ++i) {
      const index_t source = axis.source(position(i));
      for (index_t channel = 0; channel < channels_; ++channel) {
        copies_[i * channels_ + channel] = {
            slot(position(i)) + channel,
            source == window_axis::outside ? source : slot(source) + channel};
      }
    }
  }

  index_t channels_;
  index_t origin_;
  index_t end_;
  index_t read_begin_ = 0;
  index_t read_end_ = 0;
  buffer<slot_copy> copies_;
};

/// Reads the columns that a column_slots asks for, from the row at any position.
template <class T>
class bordered_reader {
 public:
  GRIDALG_SHARED bordered_reader(const row_source<T>& cells, const window_axis& rows,
                                 const column_slots& row_slots)
      : bordered_reader(cells, rows, floor_mod(row_slots.first_sample(), cells.size().cols),
                        row_slots.read_count()) {}

  bordered_reader(const bordered_reader&) = delete;
  bordered_reader& operator=(const bordered_reader&) = delete;
  GRIDALG_SHARED ~bordered_reader() = default;

  /// Null for a row that holds no cell of the grid. The cells last until the next call.
  const T* operator()(index_t position) {
    const bool plain = position >= 0 && position < rows_.length && !past_edge_;
    return plain ? read_(position) : read_beyond(position);
  }

  /// Where a row of the grid lies, if that is known without reading it; else null.
  [[nodiscard]] const T* place_of(index_t position) const {
    return position >= 0 && position < rows_.length ? read_.place_of(position) : nullptr;
  }

 private:
  GRIDALG_SHARED const T* read_beyond(index_t position) {
    const index_t row = rows_.source(position);
    if (row == window_axis::outside) return nullptr;
    if (!past_edge_) return read_(row);
    T* const rest = std::copy_n(read_(row), to_edge_, joined_.data());
    std::copy_n((*past_edge_)(row), joined_.size() - to_edge_, rest);
    return joined_.data();
  }

  bordered_reader(const row_source<T>& cells, const window_axis& rows, index_t first, index_t count)
      : rows_(rows),
        to_edge_((std::min)(count, cells.size().cols - first)),
        read_(cells, first, to_edge_) {
    if (to_edge_ == count) return;
    past_edge_.emplace(cells, 0, count - to_edge_);
    joined_ = buffer<T>(count);
  }

  window_axis rows_;
  index_t to_edge_;
  row_reader<T> read_;
  std::optional<row_reader<T>> past_edge_;
  buffer<T> joined_;
};

}  // namespace gridalg::detail::windows
