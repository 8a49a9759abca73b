// Sums of rectangles under updates, for types with exact + and -: Fenwick's tree in two dimensions.
//
// Along each axis, node i (from 1) holds the cells (i - lowest_bit(i), i]. A prefix is then one
// node for each set bit of its length, and a cell lies in one node for each clear bit of its
// position.
#pragma once

#include <array>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/detail/sums/tables/prefix_rows.hpp>
#include <gridalg/detail/sums/tables/storage.hpp>
#include <gridalg/detail/threads.hpp>

namespace gridalg::detail::tables {

constexpr index_t lowest_bit(index_t node) { return node & -node; }

/// The sum of node(i) over the prefix `end`, less that over the prefix `begin`. The nodes that the
/// two share are not read.
template <class Entry, class Node>
GRIDALG_INLINE Entry fenwick_range(index_t begin, index_t end, const Node& node) {
  Entry sum{};
  for (; end > begin; end &= end - 1) sum = sum + node(end);
  for (; begin > end; begin &= begin - 1) sum = sum - node(begin);
  return sum;
}

/// With unsigned entries, sums are right modulo the entry's range.
template <class Entry>
class fenwick_tree {
 public:
  template <class T>
  void assign(const row_source<T>& cells, int threads) {
    size_ = cells.size();
    const auto [rows, cols] = size_;
    stride_ = cols | 1;  // so that nodes far apart do not share a cache set
    resize_for_overwrite(nodes_, checked_area({rows, stride_}, "table"));
    for_each_band(band_count(threads, rows, cols), rows, [&](band part) {
      row_reader<T> read(cells);
      for (index_t r = part.begin; r < part.end; ++r) fill_row(read(r), &node(r + 1, 1));
    });
    for (index_t r = 1; r <= rows; ++r) {
      const index_t parent = r + lowest_bit(r);
      if (parent <= rows) tables::add_row(&node(r, 1), cols, &node(parent, 1));
    }
  }

  void add(cell where, const Entry& change) {
    const auto [rows, cols] = size_;
    for (index_t r = where.row + 1; r <= rows; r += lowest_bit(r)) {
      Entry* nodes = &node(r, 1);
      for (index_t c = where.col + 1; c <= cols; c += lowest_bit(c)) {
        nodes[c - 1] = nodes[c - 1] + change;
      }
    }
  }

  [[nodiscard]] Entry sum(const rect& area) const {
    return tables::fenwick_range<Entry>(
        area.row, area.row + area.rows, [&](index_t r) GRIDALG_KERNEL {
          const Entry* nodes = nodes_.data() + (r - 1) * stride_;
          return tables::fenwick_range<Entry>(
              area.col, area.col + area.cols,
              [&](index_t c) -> const Entry& { return nodes[c - 1]; });
        });
  }

 private:
  Entry& node(index_t row, index_t col) { return nodes_[(row - 1) * stride_ + col - 1]; }

  // Each node is the difference of two prefix sums.
  template <class T>
  void fill_row(const T* cells, Entry* nodes) const {
    const index_t cols = size_.cols;
    Entry running{};
    for (index_t c = 0; c < cols; ++c) nodes[c] = running = running + static_cast<Entry>(cells[c]);
    for (index_t c = cols; c > 0; --c) {
      if (c != lowest_bit(c)) nodes[c - 1] = nodes[c - 1] - nodes[c - lowest_bit(c) - 1];
    }
  }

  shape size_;
  index_t stride_ = 0;
  buffer<Entry> nodes_;
};

}  // namespace gridalg::detail::tables
