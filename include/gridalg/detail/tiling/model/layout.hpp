// A board as the sweep sees it: cropped to its free cells, transposed if that shortens the
// frontier, and numbered row by row in steps. A turned piece is then a list of offsets from its
// first cell.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/sweep/mask.hpp>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/grid/grid.hpp>
#include <gridalg/tiling/piece.hpp>
#include <gridalg/tiling/placement.hpp>
#include <span>
#include <tuple>
#include <utility>

namespace gridalg::detail {

/// Which way the sweep moves from one of its rows to the next.
enum class heading { best, down, across };

class layout {
 public:
  /// One orientation of a piece that the board has room for.
  struct footprint {
    placement placed;   // its origin is counted from the first cell, in the board's own axes
    index_t first_col;  // of the first cell, in the bounding box
    shape size;
    metered_vector<index_t> offsets;  // ascending from 0
  };

  layout(const grid<bool>& board, piece_list pieces, heading way, budget& work)
      : box_(free_box(board, work)), free_(work), footprints_(work) {
    transposed_ = way == heading::best
                      ? frontier_estimate(pieces, true) < frontier_estimate(pieces, false)
                      : way == heading::across;
    size_ = turned(shape{box_.rows, box_.cols});
    copy_free_cells(board, work);
    for (index_t number = 0; const piece& kind : pieces) {
      for (const orientation& lying : kind.orientations()) {
        if (kind.at_most() > 0 && has_room_for(lying)) add_footprint(number, lying, work);
      }
      ++number;
    }
    // Like pieces side by side merge sooner, and flat ones first keep a search's frontier even.
    std::sort(footprints_.begin(), footprints_.end(), [](const footprint& a, const footprint& b) {
      const auto order = std::lexicographical_compare_three_way(a.offsets.begin(), a.offsets.end(),
                                                                b.offsets.begin(), b.offsets.end());
      if (order != 0) return order < 0;
      return std::tie(a.first_col, a.placed.piece) < std::tie(b.first_col, b.placed.piece);
    });
  }

  /// The part of the board that holds its free cells.
  [[nodiscard]] const rect& box() const { return box_; }
  [[nodiscard]] index_t rows() const { return size_.rows; }
  [[nodiscard]] index_t width() const { return size_.cols; }
  [[nodiscard]] index_t steps() const { return size_.rows * size_.cols; }
  /// The number of free cells.
  [[nodiscard]] index_t area() const { return area_; }
  [[nodiscard]] bool is_rectangle() const { return area_ == steps(); }
  [[nodiscard]] heading way() const { return transposed_ ? heading::across : heading::down; }
  /// The most steps that one piece spans.
  [[nodiscard]] index_t reach() const { return reach_; }
  [[nodiscard]] std::span<const footprint> footprints() const { return footprints_; }

  [[nodiscard]] const footprint& footprint_of(index_t index) const {
    return footprints_[static_cast<std::size_t>(index)];
  }

  [[nodiscard]] bool is_free(index_t step) const {
    return (free_[word_of(step)] & top_bit >> bit_of(step)) != 0;
  }

  /// Which of the 64 cells from this step on are free, in a mask's order.
  [[nodiscard]] std::uint64_t free_ahead(index_t step) const {
    return free_[word_of(step)] << bit_of(step) |
           free_[word_of(step) + 1] >> 1 >> (63 - bit_of(step));
  }

  [[nodiscard]] cell position_of(index_t step) const { return {step / width(), step % width()}; }

  /// Whether the piece lies on free cells only, with its first cell at this position.
  [[nodiscard]] bool fits(const footprint& print, cell first) const {
    const rect box{first.row, first.col - print.first_col, print.size.rows, print.size.cols};
    if (!contains(size_, box)) return false;
    return is_rectangle() || all_free(print, first.row * width() + first.col);
  }

  /// One number for a footprint at a step.
  [[nodiscard]] index_t tag_of(index_t step, index_t print) const {
    return step * std::ssize(footprints_) + print;
  }

  [[nodiscard]] index_t step_of(index_t tag) const { return tag / std::ssize(footprints_); }
  [[nodiscard]] const footprint& footprint_at(index_t tag) const {
    return footprint_of(tag % std::ssize(footprints_));
  }

  [[nodiscard]] placement placement_of(const footprint& print, cell first) const {
    const auto& [piece, origin, quarter_turns, flipped] = print.placed;
    const cell anchor = turned(first);
    return {piece,
            {box_.row + anchor.row + origin.row, box_.col + anchor.col + origin.col},
            quarter_turns,
            flipped};
  }

  [[nodiscard]] placement placement_of(index_t tag) const {
    return placement_of(footprint_at(tag), position_of(step_of(tag)));
  }

 private:
  static std::size_t word_of(index_t step) { return static_cast<std::size_t>(step) / word_bits; }
  static std::size_t bit_of(index_t step) { return static_cast<std::size_t>(step) % word_bits; }

  [[nodiscard]] bool all_free(const footprint& print, index_t step) const {
    return std::all_of(print.offsets.begin(), print.offsets.end(),
                       [&](index_t offset) { return is_free(step + offset); });
  }

  static rect free_box(const grid<bool>& board, budget& work) {
    cell first{board.rows(), board.cols()};
    cell end;
    for (index_t row = 0; board.cols() > 0 && row < board.rows(); ++row) {
      work.spend(static_cast<std::uint64_t>(board.cols()));
      index_t left = 0;
      index_t right = board.cols();
      while (left < right && !board(row, left)) ++left;
      if (left == right) continue;
      while (!board(row, right - 1)) --right;
      first = {(std::min)(first.row, row), (std::min)(first.col, left)};
      end = {row + 1, (std::max)(end.col, right)};
    }
    if (end.row == 0) return {};
    return {first.row, first.col, end.row - first.row, end.col - first.col};
  }

  /// Between the board's axes and the sweep's, either way.
  template <class Pair>
  [[nodiscard]] Pair turned(Pair pair) const {
    const auto [first, second] = pair;
    return transposed_ ? Pair{second, first} : pair;
  }

  [[nodiscard]] bool has_room_for(const orientation& lying) const {
    return lying.size.rows <= box_.rows && lying.size.cols <= box_.cols;
  }

  /// The cells below a row that its pieces can reach.
  [[nodiscard]] index_t frontier_estimate(piece_list pieces, bool across) const {
    index_t longest = 1;
    for (const piece& kind : pieces) {
      for (const orientation& lying : kind.orientations()) {
        if (has_room_for(lying))
          longest = (std::max)(longest, across ? lying.size.cols : lying.size.rows);
      }
    }
    return (longest - 1) * (across ? box_.rows : box_.cols);
  }

  void copy_free_cells(const grid<bool>& board, budget& work) {
    free_.resize(word_of(steps()) + 2);
    index_t step = 0;
    for (index_t row = 0; row < size_.rows; ++row) {
      work.spend(static_cast<std::uint64_t>(width()));
      for (index_t col = 0; col < width(); ++col, ++step) {
        const cell source = turned(cell{row, col});
        if (!board(box_.row + source.row, box_.col + source.col)) continue;
        free_[word_of(step)] |= top_bit >> bit_of(step);
        ++area_;
      }
    }
  }

  void add_footprint(index_t number, const orientation& lying, budget& work) {
    work.spend(lying.cells.size());
    metered_vector<index_t> offsets(work);
    offsets.reserve(lying.cells.size());
    for (const cell part : lying.cells)
      offsets.push_back(turned(part).row * width() + turned(part).col);
    std::sort(offsets.begin(), offsets.end());
    const index_t first_col = offsets.front();
    for (index_t& offset : offsets) offset -= first_col;
    reach_ = (std::max)(reach_, offsets.back() + 1);
    const placement placed{number, turned(cell{0, -first_col}), lying.quarter_turns, lying.flipped};
    footprints_.push_back({placed, first_col, turned(lying.size), std::move(offsets)});
  }

  rect box_;
  bool transposed_ = false;
  shape size_;
  index_t area_ = 0;
  index_t reach_ = 1;
  metered_vector<std::uint64_t> free_;
  metered_vector<footprint> footprints_;
};

}  // namespace gridalg::detail
