// The heaviest windows that do not overlap, taken greedily.
//
// The places are cut into tiles of about a window, and a heap holds each tile's best. A window that
// is taken bars places in a few tiles, and such a tile is looked at again when it reaches the top.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/sums/windows/statistics.hpp>
#include <gridalg/grid/grid.hpp>
#include <gridalg/sums/sum_t.hpp>
#include <gridalg/sums/window_sum.hpp>
#include <stdexcept>
#include <utility>
#include <vector>

namespace gridalg::detail::rectangles {

template <class Sum>
class window_ranking {
 public:
  /// `barred` is 0 where a window may be taken.
  window_ranking(const grid<Sum>& sums, grid<std::uint8_t>& barred,
                 const windows::window_plan& plan)
      : sums_(sums),
        barred_(barred),
        plan_(plan),
        tile_{(std::max)(reach(plan.rows), least_tile.rows),
              (std::max)(reach(plan.cols), least_tile.cols)} {
    for (index_t row = 0; row < sums.rows(); row += tile_.rows) {
      for (index_t col = 0; col < sums.cols(); col += tile_.cols) enter({row, col});
    }
  }

  std::vector<window_sum<Sum>> take(index_t count) {
    std::vector<window_sum<Sum>> taken;
    while (std::ssize(taken) < count && !heap_.empty()) {
      std::pop_heap(heap_.begin(), heap_.end(), comes_later);
      const auto [sum, place] = std::move(heap_.back());
      heap_.pop_back();
      if (barred_(place.row, place.col) == 0) {
        taken.push_back({plan_.window_at(place.row, place.col), sum});
        bar_around(place);
      }
      enter({place.row - place.row % tile_.rows, place.col - place.col % tile_.cols});
    }
    return taken;
  }

 private:
  static constexpr shape least_tile{4, 32};

  struct entry {
    Sum sum;
    cell place;
  };

  static bool comes_later(const entry& a, const entry& b) {
    if (a.sum < b.sum || b.sum < a.sum) return a.sum < b.sum;
    return std::pair(a.place.row, a.place.col) > std::pair(b.place.row, b.place.col);
  }

  /// How many outputs away a window still overlaps another.
  static index_t reach(const windows::window_axis& axis) {
    return (std::min)((axis.window - 1) / axis.step, axis.count);
  }

  void enter(cell corner) {
    entry best{Sum{}, {-1, -1}};
    const index_t cols = (std::min)(tile_.cols, sums_.cols() - corner.col);
    for (index_t row = corner.row; row < (std::min)(corner.row + tile_.rows, sums_.rows()); ++row) {
      const Sum* const sums = &sums_(row, corner.col);
      const std::uint8_t* const barred = &barred_(row, corner.col);
      index_t i = 0;
      for (; best.place.row < 0 && i < cols; ++i) {
        if (barred[i] == 0 && tables::is_a_number(sums[i])) best = {sums[i], {row, corner.col + i}};
      }
      for (; i < cols; ++i) {
        if (best.sum < sums[i] && barred[i] == 0) [[unlikely]]
          best = {sums[i], {row, corner.col + i}};
      }
    }
    if (best.place.row < 0) return;
    heap_.push_back(std::move(best));
    std::push_heap(heap_.begin(), heap_.end(), comes_later);
  }

  /// Calls visit(begin, end) for the outputs whose windows overlap this one's along an axis.
  template <class Visit>
  static void for_each_overlap(const windows::window_axis& axis, index_t output,
                               const Visit& visit) {
    const index_t within = (std::min)(axis.window - 1, axis.length);
    const index_t turn = axis.rule == border::wrap ? axis.length : 0;
    for (index_t shift = -turn; shift <= turn; shift += (std::max)(turn, index_t{1})) {
      const index_t place = output * axis.step + shift;
      const index_t end =
          place + within < 0 ? 0 : (std::min)((place + within) / axis.step + 1, axis.count);
      const index_t begin = ceil_div((std::max)(place - within, index_t{0}), axis.step);
      if (begin < end) visit(begin, end);
    }
  }

  void bar_around(cell place) {
    for_each_overlap(plan_.rows, place.row, [&](index_t top, index_t bottom) {
      for_each_overlap(plan_.cols, place.col, [&](index_t left, index_t right) {
        for (index_t row = top; row < bottom; ++row)
          std::fill_n(&barred_(row, left), right - left, 1);
      });
    });
  }

  const grid<Sum>& sums_;
  grid<std::uint8_t>& barred_;
  const windows::window_plan& plan_;
  shape tile_;
  std::vector<entry> heap_;
};

template <class Grid>
std::vector<window_sum<sum_t<Grid>>> top_windows(const Grid& cells, shape window, index_t count,
                                                 const window_options<cell_t<Grid>>& options) {
  using namespace windows;
  using Sum = sum_t<Grid>;
  using Term = tables::summand<cell_t<Grid>>;
  if (count < 0)
    fail<std::invalid_argument>("the number of windows is ", count, " but must be at least 0");
  window_call<Grid, Term> call(cells, window, options);
  window_plan& plan = call.plan;
  if (count == 0 || is_empty(plan.size())) return {};
  const index_t least = least_to_choose(plan);
  plan.min_count = 0;
  plan.fill = nullptr;
  grid<std::uint8_t> barred(plan.size());
  if (may_have_voids(least, call.rows().absent.has_value(), plan)) {
    void_finder finder(call.rows().absent, plan);
    for (index_t row = 0; row < barred.rows(); ++row) {
      if (const std::uint8_t* const voids = finder.voids(row, least))
        std::copy_n(voids, barred.cols(), &barred(row, 0));
    }
  }
  const grid<Sum> sums = windows::output_of<statistic::sum, Sum>(call.rows(), plan);
  return window_ranking<Sum>(sums, barred, plan).take(count);
}

}  // namespace gridalg::detail::rectangles
