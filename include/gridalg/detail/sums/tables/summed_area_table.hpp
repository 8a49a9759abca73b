// The one summed-area table (Crow, 1984), under the public tables, patterns and partitions.
//
// Entry (r, c) is the sum of the cells above row r and left of column c. With unsigned entries it
// wraps, and a rectangle's sum is still right modulo the entry's range.
//
// Each row is the row above plus the running sums of its cells. Threads take a band of rows each,
// and get the row above their band from a first pass that only adds up columns.
#pragma once

#include <algorithm>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/detail/sums/tables/prefix_rows.hpp>
#include <gridalg/detail/sums/tables/storage.hpp>
#include <gridalg/detail/threads.hpp>
#include <gridalg/grid/geometry.hpp>
#include <optional>

namespace gridalg::detail::tables {

/// A row whose cell c is function(c). A table asks for each cell once, from left to right.
template <class Function>
struct computed_row {
  Function function;

  GRIDALG_INLINE auto operator[](index_t col) const { return function(col); }
};

/// A source whose row r is rows_from(the grid's row r): a computed_row or the like.
template <class Cell, class RowsFrom>
struct computed_source {
  const row_source<Cell>& cells;
  RowsFrom rows_from;

  class reader {
   public:
    reader(const computed_source& source, index_t first_col, index_t cols)
        : rows_from_(source.rows_from), read_(source.cells, first_col, cols) {}

    GRIDALG_INLINE auto operator()(index_t index) { return rows_from_(read_(index)); }

   private:
    RowsFrom rows_from_;
    row_reader<Cell> read_;
  };

  [[nodiscard]] shape size() const { return cells.size(); }
};

template <class Cell, class RowsFrom>
computed_source(const row_source<Cell>&, RowsFrom) -> computed_source<Cell, RowsFrom>;

struct ignore_row {
  void operator()(index_t /*index*/, const void* /*entries*/) const {}
};

/// Entry is an integer, a wide_int, or any type with exact + and - whose Entry{} is zero. Unsigned
/// entries and pairs of them are summed in vectors. Nothing is checked.
template <class Entry>
class summed_area_table {
 public:
  /// The items of sizeof(Entry) that assign_rows allocates, for a caller that meters its memory.
  [[nodiscard]] static std::size_t entries_for(shape size) {
    return static_cast<std::size_t>(table_entries(size) + (streams(size) ? size.cols : 0));
  }

  /// Builds on this thread. row_at(r) is called once for each row, from the top, and gives a
  /// pointer to its cells or a computed_row. It may throw, say at a time limit.
  template <class RowAt>
  void assign_rows(shape size, RowAt&& row_at) {
    allocate(size);
    sum_band(row_at, {0, 0, size.rows}, row(0) + 1, ignore_row{});
  }

  /// Source is a row_source, or has a size() and a reader like one. Each finished row from 1 on
  /// goes to on_row(index, its entries from 1 on), on the thread that built it.
  template <class Source, class OnRow = ignore_row>
  void assign(const Source& cells, int threads, const OnRow& on_row = {}) {
    allocate(cells.size());
    if (threads == 1) return read_and_sum(cells, {0, 0, size_.rows}, row(0) + 1, on_row);
    const index_t bands = band_count(threads, size_.rows, size_.cols);
    const buffer<Entry> tops = rows_above_bands(cells, bands);
    for_each_band(bands, size_.rows, [&](band part) {
      read_and_sum(cells, part, tops.data() + part.index * size_.cols, on_row);
    });
  }

  [[nodiscard]] shape size() const { return size_; }

  /// Entries from one row to the next.
  [[nodiscard]] index_t stride() const { return stride_; }

  /// The cols + 1 entries of a row from 0 to rows.
  [[nodiscard]] const Entry* row(index_t index) const {
    return entries_.data() + lead + index * stride_;
  }

  [[nodiscard]] GRIDALG_INLINE Entry sum(const rect& area) const {
    const Entry* top = row(area.row);
    const Entry* bottom = top + area.rows * stride_;
    const index_t right = area.col + area.cols;
    return static_cast<Entry>((bottom[right] - bottom[area.col]) - (top[right] - top[area.col]));
  }

 private:
  // In a wide table of integers, entry 1 of each row starts a cache line.
  static constexpr index_t line =
      std::unsigned_integral<word_of<Entry>> ? index_t{cache_line} / bytes_of<Entry> : 1;
  static constexpr index_t lead = line - 1;
  /// Padding a shorter row would waste over an eighth of it.
  static constexpr index_t least_aligned_cols = 8 * line;
  /// The copy of a longer row would not stay in the cache either.
  static constexpr index_t most_streamed_cols = 1 << 17;
  static constexpr index_t most_cached_bytes = index_t{16} << 20;

  static index_t stride_for(index_t cols) {
    const index_t lines = lines_across(cols);
    return cols < least_aligned_cols ? lines : ceil_div(lines, line) * line;
  }

  static index_t table_entries(shape size) {
    return checked_area({lines_across(size.rows), stride_for(size.cols)}, "table") + lead;
  }

  /// A table that outgrows the cache is written round it, and a copy of the last row stays behind.
  static bool streams(shape size) {
    return std::unsigned_integral<word_of<Entry>> && size.cols >= least_aligned_cols &&
           size.cols <= most_streamed_cols &&
           table_entries(size) > most_cached_bytes / bytes_of<Entry>;
  }

  Entry* writable_row(index_t index) { return entries_.data() + lead + index * stride_; }

  GRIDALG_SHARED void allocate(shape size) {
    resize_for_overwrite(entries_, table_entries(size));
    size_ = size;
    stride_ = stride_for(size.cols);
    std::fill_n(writable_row(0), size.cols + 1, Entry{});
  }

  template <class Source, class OnRow>
  GRIDALG_SHARED void read_and_sum(const Source& cells, band part, const Entry* top,
                                   const OnRow& on_row) {
    typename Source::reader read(cells, 0, size_.cols);
    sum_band(read, part, top, on_row);
  }

  template <class RowAt, class OnRow>
  void sum_band(RowAt& row_at, band part, const Entry* top, const OnRow& on_row) {
    using Row = decltype(row_at(index_t{}));
    const index_t cols = size_.cols;
    const bool streamed = sums_in_lanes<Entry, Row> && streams(size_);
    std::optional<buffer<Entry>> last_row;  // even an empty buffer costs a call to free
    if (streamed) last_row.emplace(cols);
    dispatch_sums<Entry, Row>(
        [=, &row_at, first = writable_row(part.begin + 1), stride = stride_,
         kept = streamed ? last_row->data() : nullptr]<int Bytes>() GRIDALG_KERNEL {
          const Entry* above = top;
          for (index_t r = part.begin; r < part.end; ++r) {
            Entry* entries = first + (r - part.begin) * stride;
            entries[0] = Entry{};
            Entry* below = streamed ? kept : entries + 1;
            tables::add_running_sums<Bytes>(row_at(r), cols, above, below,
                                            streamed ? entries + 1 : nullptr);
            on_row(r + 1, below);
            above = below;
          }
        });
    if (streamed) simd::end_streaming();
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
          tables::add_row(read(r), width, sums.data());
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

}  // namespace gridalg::detail::tables
