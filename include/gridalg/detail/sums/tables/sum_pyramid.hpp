// Sums of rectangles without subtraction, so that no cell outside a rectangle touches its sum.
//
// Along each axis the cells are followed by the sums of each four, then the sums of each four of
// those, and so on. A range is covered by at most six nodes a level, and a rectangle by every
// pairing of its rows' nodes with its columns'. A node is always recomputed from its four children,
// so updates leave no trace of earlier values.
#pragma once

#include <array>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/detail/sums/tables/storage.hpp>
#include <gridalg/detail/threads.hpp>

namespace gridalg::detail::tables {

/// One level along one axis: where its nodes start, and how many they are.
struct pyramid_level {
  static constexpr index_t fan_out = 4;

  index_t start;
  index_t length;

  [[nodiscard]] pyramid_level next() const { return {start + length, length / fan_out}; }
};

/// The nodes along an axis of `length` cells that make up the range [begin, end).
class pyramid_cover {
 public:
  pyramid_cover(index_t length, index_t begin, index_t end) {
    constexpr index_t fan_out = pyramid_level::fan_out;
    for (pyramid_level level{0, length}; begin < end; level = level.next()) {
      while (begin < end && begin % fan_out != 0) nodes_[count_++] = level.start + begin++;
      while (begin < end && end % fan_out != 0) nodes_[count_++] = level.start + --end;
      begin /= fan_out;
      end /= fan_out;
    }
  }

  [[nodiscard]] const index_t* begin() const { return nodes_.data(); }
  [[nodiscard]] const index_t* end() const { return nodes_.data() + count_; }

 private:
  static constexpr std::size_t most_levels = 32;

  std::array<index_t, 2 * (pyramid_level::fan_out - 1) * most_levels> nodes_;
  std::size_t count_ = 0;
};

/// Node is made from a cell, has +, and is zero as Node{}. There are 16/9 nodes a cell.
template <class Node>
class sum_pyramid {
 public:
  template <class T>
  void assign(const row_source<T>& cells, int threads) {
    size_ = cells.size();
    stride_ = nodes_along(size_.cols);
    resize_for_overwrite(nodes_, checked_area({nodes_along(size_.rows), stride_}, "table"));
    for_each_band(band_count(threads, size_.rows, size_.cols), size_.rows, [&](band part) {
      row_reader<T> read(cells);
      for (index_t r = part.begin; r < part.end; ++r) fill_row(read(r), row(r));
    });
    for_each_parent(size_.rows, [&](index_t parent, index_t child) {
      for (index_t c = 0; c < stride_; ++c) row(parent)[c] = sum_of_four(row(child) + c, stride_);
    });
  }

  /// Takes O(log rows * log cols) time.
  template <class T>
  void set(cell where, T value) {
    const auto refresh_column = [&](index_t col) {
      for_each_ancestor(size_.rows, where.row, [&](index_t parent, index_t child) {
        row(parent)[col] = sum_of_four(row(child) + col, stride_);
      });
    };
    Node* nodes = row(where.row);
    nodes[where.col] = Node(value);
    refresh_column(where.col);
    for_each_ancestor(size_.cols, where.col, [&](index_t parent, index_t child) {
      nodes[parent] = sum_of_four(nodes + child, 1);
      refresh_column(parent);
    });
  }

  /// Takes O(log rows * log cols) time.
  [[nodiscard]] Node sum(const rect& area) const {
    const pyramid_cover cols(size_.cols, area.col, area.col + area.cols);
    Node sum{};
    for (const index_t r : pyramid_cover(size_.rows, area.row, area.row + area.rows)) {
      const Node* nodes = nodes_.data() + r * stride_;
      Node strip{};
      for (const index_t c : cols) strip = strip + nodes[c];
      sum = sum + strip;
    }
    return sum;
  }

 private:
  static constexpr index_t fan_out = pyramid_level::fan_out;

  static index_t nodes_along(index_t length) {
    pyramid_level level{0, checked_length(length)};
    while (level.length > 0) level = level.next();
    return level.start;
  }

  /// Calls visit(node, its first child) for all nodes above the cells, children first.
  template <class Visit>
  static void for_each_parent(index_t length, const Visit& visit) {
    for (pyramid_level level{0, length}; level.length > 0; level = level.next()) {
      const pyramid_level parents = level.next();
      for (index_t i = 0; i < parents.length; ++i) {
        visit(parents.start + i, level.start + i * fan_out);
      }
    }
  }

  /// The same for just the nodes above one cell.
  template <class Visit>
  static void for_each_ancestor(index_t length, index_t position, const Visit& visit) {
    pyramid_level level{0, length};
    for (index_t i = position / fan_out; i < level.next().length; i /= fan_out) {
      visit(level.next().start + i, level.start + i * fan_out);
      level = level.next();
    }
  }

  static Node sum_of_four(const Node* first, index_t step) {
    return (first[0] + first[step]) + (first[2 * step] + first[3 * step]);
  }

  template <class T>
  void fill_row(const T* cells, Node* nodes) const {
    for (index_t c = 0; c < size_.cols; ++c) nodes[c] = Node(cells[c]);
    for_each_parent(size_.cols, [&](index_t parent, index_t child) {
      nodes[parent] = sum_of_four(nodes + child, 1);
    });
  }

  Node* row(index_t index) { return nodes_.data() + index * stride_; }

  shape size_;
  index_t stride_ = 0;
  buffer<Node> nodes_;
};

}  // namespace gridalg::detail::tables
