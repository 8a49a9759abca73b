// Sums of rectangles without subtraction, so that no cell outside a rectangle touches its sum.
//
// Along each axis the cells are followed by the sums of each four, then the sums of each four of
// those, and so on. A range is covered by at most six nodes a level, and a rectangle by every
// pairing of its rows' nodes with its columns'. A node is always recomputed from its four children,
// so updates leave no trace of earlier values. Those lie in its own row wherever they can, since
// there they share a cache line.
#pragma once

#include <algorithm>
#include <array>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/grid/row_source.hpp>
#include <gridalg/detail/sums/tables/storage.hpp>
#include <gridalg/detail/threads.hpp>

namespace gridalg::detail::tables {

/// One level along one axis: where its nodes start, and how many they are.
struct pyramid_level {
  static constexpr int fan_out_bits = 2;
  static constexpr index_t fan_out = 1 << fan_out_bits;

  /// A level this long is padded, so that no four siblings of the next straddle a cache line.
  static constexpr index_t least_padded = 64;

  index_t start;
  index_t length;

  [[nodiscard]] pyramid_level next() const {
    const index_t gap = length < least_padded ? 0 : -length & (fan_out - 1);
    return {start + length + gap, length >> fan_out_bits};
  }
};

/// The nodes along an axis of `length` cells that make up the range [begin, end).
class pyramid_cover {
 public:
  // No branch could guess how many nodes a level gives, so three are written at each end, and only
  // those that are wanted are counted.
  GRIDALG_INLINE pyramid_cover(index_t length, index_t begin, index_t end) {
    constexpr index_t spare = pyramid_level::fan_out - 1;
    index_t* next = nodes_.data();
    const auto take = [&](index_t first, index_t count) GRIDALG_KERNEL {
      GRIDALG_UNROLL
      for (index_t i = 0; i < spare; ++i) next[i] = first + i;
      next += count;
    };
    for (pyramid_level level{0, length}; begin < end; level = level.next()) {
      const index_t inner_begin = (std::min)((begin + spare) & ~spare, end);
      const index_t inner_end = (std::max)(end & ~spare, inner_begin);
      take(level.start + begin, inner_begin - begin);
      take(level.start + inner_end, end - inner_end);
      begin = inner_begin >> pyramid_level::fan_out_bits;
      end = inner_end >> pyramid_level::fan_out_bits;
    }
    count_ = next - nodes_.data();
  }

  [[nodiscard]] const index_t* begin() const { return nodes_.data(); }
  [[nodiscard]] const index_t* end() const { return nodes_.data() + count_; }

  /// Makes the count a multiple of four.
  GRIDALG_INLINE void pad_with(index_t node) {
    std::fill_n(nodes_.data() + count_, 3, node);
    count_ = (count_ + 3) & -4;
  }

 private:
  static constexpr std::size_t most_levels = 32;

  std::array<index_t, 2 * (pyramid_level::fan_out - 1) * most_levels + 3> nodes_;
  index_t count_;
};

inline double sum_of_four(double a, double b, double c, double d) { return (a + b) + (c + d); }

/// Node is double, or has its own sum_of_four. There are 16/9 nodes a cell.
template <class Node>
class sum_pyramid {
 public:
  /// A cell's node is node_of(cell).
  template <class T, class NodeOf>
  void assign(const row_source<T>& cells, int threads, const NodeOf& node_of) {
    allocate(cells.size());
    for_each_band(band_count(threads, size_.rows, size_.cols), size_.rows, [&](band part) {
      row_reader<T> read(cells);
      for (index_t r = part.begin; r < part.end; ++r) {
        const T* from = read(r);
        Node* nodes = row(r);
        for (index_t c = 0, cols = size_.cols; c < cols; ++c) nodes[c] = node_of(from[c]);
        sum_along_row(nodes);
      }
    });
    sum_along_columns();
  }

  void assign_zeros(shape size) {
    allocate(size);
    std::fill_n(nodes_.data(), nodes_.size(), Node{});
  }

  [[nodiscard]] shape size() const { return size_; }

  [[nodiscard]] const Node& at(cell where) const { return row(where.row)[where.col]; }

  /// Takes O(log rows * log cols) time.
  void set(cell where, const Node& value) {
    const index_t stride = stride_;
    Node* const column = nodes_.data() + where.col;
    climb(size_.rows, where.row, column, stride, value,
          [&](index_t r, const Node& changed) GRIDALG_KERNEL {
            Node* const nodes = row(r);
            climb(size_.cols, where.col, nodes, 1, changed,
                  [nodes](index_t c, const Node& node) GRIDALG_KERNEL { nodes[c] = node; });
          });
  }

  /// Calls visit(node) for the O(log rows * log cols) nodes that make up a rectangle.
  template <class Visit>
  GRIDALG_INLINE void for_each_node(const rect& area, const Visit& visit) const {
    const pyramid_cover cols(size_.cols, area.col, area.col + area.cols);
    for (const index_t r : pyramid_cover(size_.rows, area.row, area.row + area.rows)) {
      for (const index_t c : cols) visit(row(r)[c]);
    }
  }

  /// Four columns at a time, in sums of their own, so that an addition need not wait for the last.
  [[nodiscard]] GRIDALG_SHARED Node sum(const rect& area) const {
    pyramid_cover cols(size_.cols, area.col, area.col + area.cols);
    cols.pad_with(stride_ - 1);
    Node sum{};
    for (const index_t r : pyramid_cover(size_.rows, area.row, area.row + area.rows)) {
      const Node* nodes = row(r);
      Node strip{};
      for (const index_t* c = cols.begin(); c != cols.end(); c += 4) {
        strip += sum_of_four(nodes[c[0]], nodes[c[1]], nodes[c[2]], nodes[c[3]]);
      }
      sum += strip;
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

  void allocate(shape size) {
    size_ = size;
    stride_ = pyramid_level{0, nodes_along(size.cols) + 1}.next().start;  // a row ends in a zero
    resize_for_overwrite(nodes_, checked_area({nodes_along(size.rows), stride_}, "table"));
  }

  /// Calls visit(node, its first child) for all nodes above the cells, children first.
  template <class Visit>
  GRIDALG_INLINE static void for_each_parent(index_t length, const Visit& visit) {
    for (pyramid_level level{0, length}; level.length >= fan_out; level = level.next()) {
      const pyramid_level parents = level.next();
      for (index_t i = 0; i < parents.length; ++i) {
        visit(parents.start + i, level.start + i * fan_out);
      }
    }
  }

  /// Calls store(index, new value) for a node of the lowest level and each of its ancestors, along
  /// an axis whose nodes lie `step` apart. Whichever sibling comes first, the same pairs are added.
  template <class Store>
  GRIDALG_INLINE static void climb(index_t length, index_t i, const Node* nodes, index_t step,
                                   Node value, const Store& store) {
    for (pyramid_level level{0, length};; level = level.next(), i >>= pyramid_level::fan_out_bits) {
      store(level.start + i, value);
      if ((i | (fan_out - 1)) >= level.length) return;
      const Node* first = nodes + level.start * step;
      value =
          sum_of_four(value, first[(i ^ 1) * step], first[(i ^ 2) * step], first[(i ^ 3) * step]);
    }
  }

  GRIDALG_INLINE static Node sum_from(const Node* first, index_t step) {
    return sum_of_four(first[0], first[step], first[2 * step], first[3 * step]);
  }

  GRIDALG_INLINE void sum_along_row(Node* nodes) const {
    for_each_parent(size_.cols, [&](index_t parent, index_t child)
                                    GRIDALG_KERNEL { nodes[parent] = sum_from(nodes + child, 1); });
    nodes[stride_ - 1] = Node{};
  }

  void sum_along_columns() {
    for_each_parent(size_.rows, [&](index_t parent, index_t child) {
      Node* nodes = row(parent);
      const Node* below = row(child);
      const index_t stride = stride_;
      for (index_t c = 0, cols = size_.cols; c < cols; ++c) nodes[c] = sum_from(below + c, stride);
      sum_along_row(nodes);
    });
  }

  Node* row(index_t index) { return nodes_.data() + index * stride_; }
  [[nodiscard]] const Node* row(index_t index) const { return nodes_.data() + index * stride_; }

  shape size_;
  index_t stride_ = 0;
  buffer<Node> nodes_;
};

}  // namespace gridalg::detail::tables
