// The bare summed-area table under prefix_sum_2d, pattern_cost and the partitions.
//
// Entry (r, c) is the sum of the cells above row r and left of column c. With unsigned entries it
// wraps, and a rectangle's sum is still right modulo the entry's range.
//
// Each row is the row above plus the running sums of its cells. Threads take a band of rows each,
// and get the row above their band from a first pass that only adds up columns.
#pragma once

#include <algorithm>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/detail/sums/tables/corner_rows.hpp>
#include <gridalg/detail/threads.hpp>

namespace gridalg::detail {

/// Keeps the memory if it is about this large, and else frees it before taking more.
template <class T>
void resize_for_overwrite(buffer<T>& items, index_t size) {
  if (size <= items.size() && items.size() / 2 <= size) return;
  items = {};
  items = buffer<T>(size);
}

/// The number of grid lines along an axis, with room to round it up.
inline index_t lines_across(index_t cells) {
  if (cells > highest<index_t> / 2) throw std::bad_array_new_length();
  return cells + 1;
}

struct ignore_row {
  void operator()(index_t /*index*/, const void* /*entries*/) const {}
};

/// Entry is an unsigned integer, a wide_int, or any type with exact + and -. Nothing is checked.
template <class Entry>
class corner_table {
 public:
  corner_table() = default;

  template <class Source>
  explicit corner_table(const Source& cells, int threads = 1) {
    assign(cells, threads);
  }

  /// Source is a row_source, or has a value_type, size() and reader like one. Each finished
  /// row from 1 on goes to on_row(index, its entries from 1 on), on the thread that built it.
  template <class Source, class OnRow = ignore_row>
  void assign(const Source& cells, int threads = 1, const OnRow& on_row = {}) {
    size_ = cells.size();
    const index_t bands = band_count(threads, size_.rows, size_.cols);
    allocate();
    std::fill_n(writable_row(0), size_.cols + 1, Entry{});
    if (bands == 1) return sum_band(cells, {0, 0, size_.rows}, row(0) + 1, on_row);

    const buffer<Entry> tops = rows_above_bands(cells, bands);
    for_each_band(bands, size_.rows, [&](band part) {
      sum_band(cells, part, tops.data() + part.index * size_.cols, on_row);
    });
  }

  [[nodiscard]] shape size() const { return size_; }

  /// Entries from one row to the next.
  [[nodiscard]] index_t stride() const { return stride_; }

  /// The cols + 1 entries of a row from 0 to rows.
  [[nodiscard]] const Entry* row(index_t index) const {
    return entries_.data() + lead + index * stride_;
  }

  [[nodiscard]] Entry sum(const rect& area) const {
    const Entry* top = row(area.row);
    const Entry* bottom = top + area.rows * stride_;
    const index_t right = area.col + area.cols;
    return static_cast<Entry>((bottom[right] - bottom[area.col]) - (top[right] - top[area.col]));
  }

 private:
  // In a wide table of integers, entry 1 of each row starts a cache line.
  static constexpr index_t line =
      std::unsigned_integral<Entry> ? index_t{cache_line} / bytes_of<Entry> : 1;
  static constexpr index_t lead = line - 1;
  static constexpr index_t least_aligned_cols = 8 * line;
  static constexpr index_t most_streamed_cols = 1 << 17;
  static constexpr index_t most_cached_bytes = index_t{16} << 20;

  Entry* writable_row(index_t index) { return entries_.data() + lead + index * stride_; }

  void allocate() {
    const index_t cols = lines_across(size_.cols);
    stride_ = size_.cols < least_aligned_cols ? cols : ceil_div(cols, line) * line;
    resize_for_overwrite(entries_,
                         checked_area({lines_across(size_.rows), stride_}, "table") + lead);
  }

  template <class Source, class OnRow>
  void sum_band(const Source& cells, band part, const Entry* top, const OnRow& on_row) {
    using T = typename Source::value_type;
    const index_t cols = size_.cols;
    // A table that outgrows the cache is written round it, and a copy of the last row stays behind.
    const bool streams = sums_in_lanes<Entry, T> && cols >= least_aligned_cols &&
                         cols <= most_streamed_cols &&
                         entries_.size() > most_cached_bytes / bytes_of<Entry>;
    buffer<Entry> last_row(streams ? cols : 0);
    typename Source::reader read(cells, 0, cols);
    dispatch_sums<Entry, T>([=, &read, first = writable_row(part.begin + 1), stride = stride_,
                             kept = last_row.data()]<int Bytes>() GRIDALG_KERNEL {
      const Entry* above = top;
      for (index_t r = part.begin; r < part.end; ++r) {
        Entry* entries = first + (r - part.begin) * stride;
        entries[0] = Entry{};
        Entry* below = streams ? kept : entries + 1;
        detail::add_running_sums<Bytes>(read(r), cols, above, below,
                                        streams ? entries + 1 : nullptr);
        on_row(r + 1, below);
        above = below;
      }
    });
    if (streams) simd::end_streaming();
  }

  /// For each band, the entries 1 to cols of the table's row at its top.
  template <class Source>
  [[nodiscard]] buffer<Entry> rows_above_bands(const Source& cells, index_t bands) const {
    const index_t cols = size_.cols;
    buffer<Entry> tops(bands * cols, Entry{});
    for_each_band((std::min)(bands, cols), cols, [&](band strip) {
      const index_t width = strip.end - strip.begin;
      typename Source::reader read(cells, strip.begin, width);
      buffer<Entry> sums(width, Entry{});
      for (index_t next = 1, r = 0; next < bands; ++next) {
        for (const index_t end = nth_band(next, bands, size_.rows).begin; r < end; ++r) {
          detail::add_row(read(r), width, sums.data());
        }
        std::copy_n(sums.data(), width, tops.data() + next * cols + strip.begin);
      }
    });
    for (index_t next = 1; next < bands; ++next) {
      Entry* top = tops.data() + next * cols;
      for (index_t c = 1; c < cols; ++c) top[c] = static_cast<Entry>(top[c] + top[c - 1]);
    }
    return tops;
  }

  shape size_;
  index_t stride_ = 0;
  buffer<Entry> entries_;
};

}  // namespace gridalg::detail
