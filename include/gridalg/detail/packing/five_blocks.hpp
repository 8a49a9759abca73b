// Rectangles on a plain rectangle, as on a pallet (the recursive five-block heuristic of Morabito
// and Morales).
//
// A block holds one piece, or is cut in two, or is a pinwheel of four blocks round a fifth. Only
// sides that are sums of the pieces' sides matter, and the blocks are solved from the smallest up.
// Most soon meet their bound by area, and only the others need the pinwheels.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/packing/area_bounds.hpp>
#include <gridalg/detail/packing/instance.hpp>
#include <gridalg/detail/packing/offsets.hpp>

namespace gridalg::detail::packing {

class five_blocks {
 public:
  /// Values times areas must fit in 64 bits.
  static constexpr std::uint64_t dearest = 1 << 28;

  /// The instance is uniform, and its board and pieces are rectangles. Supplies are not heeded.
  GRIDALG_SHARED explicit five_blocks(const instance& task)
      : task_(task),
        rate_(*next_densest(task, nullptr)),
        rows_{task.work, task.work},
        cols_{task.work, task.work},
        blocks_(task.work) {
    const marked_lines offsets = normal_offsets(task);
    rows_.list(offsets.rows);
    cols_.list(offsets.cols);
  }

  GRIDALG_SHARED ~five_blocks() = default;

  /// Adds a layout, unless the steps are far too few. Returns whether more could give a better one.
  GRIDALG_SHARED bool solve(std::uint64_t steps, metered_vector<candidate>& places) {
    const std::uint64_t count = std::uint64_t{rows_.sides.size()} * cols_.sides.size();
    if (count > steps / least_steps_per_block) return true;
    blocks_.reserve(static_cast<std::size_t>(count));
    const std::uint64_t end = task_.work.spent() + steps;
    pause_at_ = task_.work.spent();
    for (const index_t rows : rows_.sides) {
      for (const index_t cols : cols_.sides) {
        if (task_.work.spent() > end) return true;
        // What a block leaves of its share goes to the next, and the whole board gets a half.
        pause_at_ = blocks_.size() + 1 == count ? end : pause_at_ + steps / 2 / count;
        blocks_.push_back(best_block({rows, cols}));
      }
    }
    list_pieces(places);
    return hurried_;
  }

 private:
  static constexpr std::uint64_t least_steps_per_block = 64;

  struct axis {
    metered_vector<index_t> sides;  ///< ascending from 0
    metered_vector<id> within;      ///< for each length, the longest side that it holds

    GRIDALG_SHARED void list(const metered_vector<char>& marks) {
      for (const char mark : marks) {
        sides.work().pace();
        if (mark != 0) sides.push_back(std::ssize(within));
        within.push_back(static_cast<id>(sides.size() - 1));
      }
    }
  };

  struct block {
    std::int64_t value = 0;
    id orientation = none;  ///< of its one piece
    rect middle{};          ///< or else of its pinwheel; one without cells makes a plain cut
  };

  [[nodiscard]] const block& at(index_t rows, index_t cols) const {
    return blocks_[rows_.within.data()[rows] * cols_.sides.size() + cols_.within.data()[cols]];
  }

  /// What a block falls short of the densest piece's rate, times that piece's area.
  [[nodiscard]] std::int64_t waste(index_t rows, index_t cols, std::int64_t value) const {
    return rows * cols * rate_.highest - value * rate_.area;
  }
  [[nodiscard]] std::int64_t waste(index_t rows, index_t cols) const {
    return waste(rows, cols, at(rows, cols).value);
  }

  GRIDALG_SHARED block best_block(shape size) {
    block best;
    task_.work.spend(8 * task_.orientations.size());
    for (id index = 0; index < task_.orientations.size(); ++index) {
      const oriented_piece& lying = task_.orientations[index];
      const std::int64_t value = task_.worths[lying.piece].highest;
      if (value > best.value && lying.size.rows <= size.rows && lying.size.cols <= size.cols)
        best = {value, index};
    }
    if (best.value == 0) return best;
    const std::int64_t bound = coverable_cells(task_, size) * rate_.highest / rate_.area;
    for (const index_t* cut = &rows_.sides[1]; best.value < bound && 2 * *cut <= size.rows; ++cut) {
      task_.work.spend();
      const std::int64_t value = at(*cut, size.cols).value + at(size.rows - *cut, size.cols).value;
      if (value > best.value) best = {value, none, {*cut, 0, 0, 0}};
    }
    for (const index_t* cut = &cols_.sides[1]; best.value < bound && 2 * *cut <= size.cols; ++cut) {
      task_.work.spend();
      const std::int64_t value = at(size.rows, *cut).value + at(size.rows, size.cols - *cut).value;
      if (value > best.value) best = {value, none, {0, *cut, 0, 0}};
    }
    for (const index_t* left = &cols_.sides[1]; best.value < bound && *left < size.cols; ++left) {
      for (const index_t* end = &rows_.sides[1]; best.value < bound && *end < size.rows; ++end) {
        if (task_.work.spent() > pause_at_) {
          hurried_ = true;
          return best;
        }
        try_pinwheels(size, left, *end, best);
      }
    }
    return best;
  }

  /// Those whose first block ends at this column and row. A better one has only so much to waste.
  void try_pinwheels(shape size, const index_t* left, index_t bottom, block& best) const {
    task_.work.spend();
    std::int64_t spare = waste(size.rows, size.cols, best.value + 1) - waste(bottom, *left);
    for (const index_t* top = &rows_.sides[1]; spare >= 0 && *top < bottom; ++top) {
      task_.work.spend();
      const std::int64_t second = waste(*top, size.cols - *left);
      for (const index_t* right = left + 1; second <= spare && *right < size.cols; ++right) {
        task_.work.spend(2);
        const std::int64_t rest = second + waste(size.rows - *top, size.cols - *right) +
                                  waste(size.rows - bottom, *right) +
                                  waste(bottom - *top, *right - *left);
        if (rest > spare) continue;
        const std::int64_t gain = (spare - rest) / rate_.area + 1;
        best = {best.value + gain, none, {*top, *left, bottom - *top, *right - *left}};
        spare -= gain * rate_.area;
      }
    }
  }

  void list_pieces(metered_vector<candidate>& places) const {
    metered_vector<rect> open(1, {0, 0, rows_.sides.back(), cols_.sides.back()}, task_.work);
    while (!open.empty()) {
      task_.work.spend(8);
      const auto [row, col, rows, cols] = open.back();
      open.pop_back();
      const auto& [value, orientation, middle] = at(rows, cols);
      if (orientation != none) {
        places.push_back({static_cast<id>(row * task_.model.width() + col), orientation});
      } else if (value > 0) {
        const index_t bottom = middle.row + middle.rows;
        const index_t right = middle.col + middle.cols;
        for (const rect part : {middle, rect{0, 0, bottom, middle.col},
                                rect{0, middle.col, middle.row, cols - middle.col},
                                rect{middle.row, right, rows - middle.row, cols - right},
                                rect{bottom, 0, rows - bottom, right}}) {
          open.push_back({row + part.row, col + part.col, part.rows, part.cols});
        }
      }
    }
  }

  const instance& task_;
  const worth& rate_;
  axis rows_;
  axis cols_;
  metered_vector<block> blocks_;  ///< for each pair of sides
  std::uint64_t pause_at_ = 0;
  bool hurried_ = false;
};

}  // namespace gridalg::detail::packing
