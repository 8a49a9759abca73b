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
    const index_t bands = band_count(threads, rows, cols);
    const auto add_children = [this](index_t r) {
      for (index_t step = 1; step < lowest_bit(r); step *= 2) {
        tables::add_row(&node(r - step, 1), size_.cols, &node(r, 1));
      }
    };
    // The first band's rows take in their children at once, while those are in the cache.
    for_each_band(bands, rows, [&](band part) {
      row_reader<T> read(cells);
      for (index_t r = part.begin; r < part.end; ++r) {
        fill_row(read(r), &node(r + 1, 1));
        if (part.index == 0) add_children(r + 1);
      }
    });
    for (index_t r = nth_band(0, bands, rows).end + 1; r <= rows; ++r) add_children(r);
  }

  void add(cell where, const Entry change) {
    const auto [rows, cols] = size_;
    const index_t stride = stride_;
    for (index_t r = where.row + 1; r <= rows; r += lowest_bit(r)) {
      Entry* nodes = nodes_.data() + (r - 1) * stride;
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

  // Four nodes at a time, and then the tree above every fourth.
  template <class T>
  void fill_row(const T* cells, Entry* nodes) const {
    const index_t cols = size_.cols;
    const auto term = [cells](index_t c) { return static_cast<Entry>(cells[c]); };
    index_t c = 0;
    for (; c + 4 <= cols; c += 4) {
      const Entry first = term(c);
      const Entry pair = first + term(c + 1);
      const Entry third = term(c + 2);
      nodes[c + 3] = pair + third + term(c + 3);
      nodes[c] = first;
      nodes[c + 1] = pair;
      nodes[c + 2] = third;
    }
    for (; c < cols; ++c) nodes[c] = c % 4 == 1 ? term(c - 1) + term(c) : term(c);
    for (c = 4; c <= cols; c += 4) {
      const index_t parent = c + lowest_bit(c);
      if (parent <= cols) nodes[parent - 1] = nodes[parent - 1] + nodes[c - 1];
    }
  }

  shape size_;
  index_t stride_ = 0;
  buffer<Entry> nodes_;
};

}  // namespace gridalg::detail::tables
