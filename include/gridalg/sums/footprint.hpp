// A window of any form.
#pragma once

#include <algorithm>
#include <concepts>
#include <gridalg/detail/error.hpp>
#include <gridalg/detail/grid/held.hpp>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <span>
#include <stdexcept>
#include <tuple>
#include <utility>
#include <vector>

namespace gridalg {

/// The cells of a box that a window takes. The box stands where a rectangular window would: it sets
/// the default anchor, and the places that border::valid leaves.
class footprint {
 public:
  /// The longest side of a box.
  static constexpr index_t longest_side = 32'767;

  /// The true cells of a mask, whose shape is the box. Takes O(rows * cols) time.
  /// @throws std::invalid_argument if no cell is true, or a side is too long.
  template <grid_argument Mask>
    requires std::same_as<cell_t<Mask>, bool>
  explicit footprint(const Mask& mask)
      : footprint(gridalg::shape_of(mask), [cells = detail::held<const Mask&>(mask)](
                                               index_t col, index_t rows, const auto& add_run) {
          for (index_t row = 0, top = 0; row <= rows; ++row) {
            if (row < rows && detail::cell_at(*cells, row, col)) continue;
            add_run(std::exchange(top, row + 1), row);
          }
        }) {}

  /// A whole box, for a variable that may hold any window. Throws as for a mask.
  template <class = void>  // so that only programs that call it compile it
  explicit footprint(shape box)
      : footprint(box,
                  [](index_t /*col*/, index_t rows, const auto& add_run) { add_run(0, rows); }) {}

  /// Of the box.
  [[nodiscard]] shape size() const { return size_; }

  /// The number of its cells.
  [[nodiscard]] index_t area() const { return area_; }

  /// Its cells, as runs down the columns that are joined with the like runs beside them. Those of
  /// one top and size follow each other.
  [[nodiscard]] std::span<const rect> rects() const { return rects_; }

 private:
  friend detail::internals;

  /// runs_in(col, rows, add_run) calls add_run(top, end) from the top down, for runs that may be
  /// empty.
  template <class RunsIn>
  footprint(shape box, const RunsIn& runs_in) : size_(box) {
    if ((std::max)(box.rows, box.cols) > longest_side) {
      detail::fail<std::invalid_argument>("the ", box, " footprint has a side over ", longest_side);
    }
    detail::checked_area(box, "footprint");
    std::vector<std::size_t> last_from(static_cast<std::size_t>(box.rows));  // counted from 1
    for (index_t col = 0; col < box.cols; ++col) {
      runs_in(col, box.rows, [&](index_t top, index_t end) {
        if (top >= end) return;
        area_ += end - top;
        std::size_t& last = last_from[static_cast<std::size_t>(top)];
        if (rect* const before = last == 0 ? nullptr : &rects_[last - 1];
            before != nullptr && before->rows == end - top && before->col + before->cols == col) {
          ++before->cols;
        } else {
          rects_.push_back({top, col, end - top, 1});
          last = rects_.size();
        }
      });
    }
    if (area_ == 0) detail::fail<std::invalid_argument>("the ", box, " footprint has no cell");
    std::sort(rects_.begin(), rects_.end(), [](const rect& a, const rect& b) {
      return std::tie(a.row, a.rows, a.cols, a.col) < std::tie(b.row, b.rows, b.cols, b.col);
    });
  }

  template <class RunsIn>
  footprint(detail::internals /*key*/, shape box, const RunsIn& runs_in)
      : footprint(box, runs_in) {}

  shape size_;
  index_t area_ = 0;
  std::vector<rect> rects_;
};

}  // namespace gridalg
