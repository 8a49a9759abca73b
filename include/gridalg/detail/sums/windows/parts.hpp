// The totals of any window, from engines that know only sliding boxes.
//
// A footprint is a few rectangles. Those that differ only in their column share a box, whose row of
// totals is then tapped once for each. Nothing is subtracted, so a cell in a hole touches nothing.
// A stride across is the last step: the row of totals is thinned before a statistic is worked out.
#pragma once

#include <algorithm>
#include <cstring>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/sums/windows/plan.hpp>
#include <gridalg/detail/sums/windows/taps.hpp>
#include <memory>
#include <span>

namespace gridalg::detail::windows {

class window_parts {
 public:
  const window_plan plan;
  /// The lanes in a row of windows that is not thinned.
  const index_t length = plan.cols.unthinned().count * plan.channels;

  GRIDALG_COLD explicit window_parts(const window_plan& given)
      : plan(given), ends_(std::ssize(rects()) + 1, 0) {
    const auto all = rects();
    index_t boxes = 0;
    for (const rect* part = all.data(); part != all.data() + all.size(); ++part) {
      const bool is_alike = boxes > 0 && part->row == part[-1].row && part->rows == part[-1].rows &&
                            part->cols == part[-1].cols;
      ends_[is_alike ? boxes : ++boxes] = part + 1 - all.data();
    }
    ends_.truncate(boxes + 1);
  }

  [[nodiscard]] index_t boxes() const { return ends_.size() - 1; }

  [[nodiscard]] std::span<const rect> rects() const {
    return plan.rects.empty() ? std::span(&whole_, 1) : plan.rects;
  }

  [[nodiscard]] std::span<const rect> rects_of(index_t box) const {
    return {rects().data() + ends_[box], rects().data() + ends_[box + 1]};
  }

  /// The box slides from the left of the first window to the right of the last.
  [[nodiscard]] GRIDALG_COLD window_plan plan_of(index_t box) const {
    window_plan own = plan;
    own.cols = plan.cols.unthinned();
    if (plan.rects.empty()) return own;
    const rect& part = rects_of(box)[0];
    own.rects = {};
    own.rows.before -= part.row;
    own.rows.window = own.rows.width = part.rows;
    own.cols.window = own.cols.width = part.cols;
    own.cols.count += plan.cols.width - part.cols;
    return own;
  }

  [[nodiscard]] index_t length_of(index_t box) const {
    return length + (plan.cols.width - rects_of(box)[0].cols) * plan.channels;
  }

 private:
  rect whole_{0, 0, 1, plan.cols.width};
  buffer<index_t> ends_;  // of each box's rects, after a 0
};

/// Keeps every step-th pixel of a row, which has vectors to spare after it. `to` may be `from`.
template <class Lane>
GRIDALG_SHARED void thin_row(const Lane* from, Lane* to, const window_plan& plan) {
  const index_t channels = plan.channels;
  index_t step = plan.cols.step;
  for (; channels == 1 && step % 2 == 0; from = to) {
    step /= 2;
    simd::dispatch<simd::avx2>(
        [=, count = (plan.cols.count - 1) * step + 1]<int Bytes>() GRIDALG_KERNEL {
          constexpr int n = simd::lanes<Lane, Bytes>;
          for (index_t i = 0; i < count; i += n) {
            simd::store(to + i, simd::shuffle<simd::every_other<0>>(
                                    simd::load<n>(from + 2 * i), simd::load<n>(from + 2 * i + n)));
          }
        });
  }
  const index_t end = step > 1 ? plan.row_length() : 0;
  if (channels == 1) {
    for (index_t i = 0; i < end; ++i) to[i] = from[i * step];
  } else if (channels <= 4) {
    for (index_t i = 0; i < end; i += channels) simd::store(to + i, simd::load<4>(from + i * step));
  } else {
    for (index_t i = 0; i < end; i += channels)
      std::memmove(to + i, from + i * step, static_cast<std::size_t>(channels) * sizeof(Lane));
  }
}

/// Joins the boxes' rows of totals that lie in lanes. A few rows at a time are added to the totals
/// so far, while they are still in the cache.
template <class Kind>
class joined_rows {
  using Lane = typename Kind::lane;

 public:
  window_parts parts;

  GRIDALG_COLD explicit joined_rows(const window_plan& plan)
      : parts(plan),
        stride_(
            (ceil_div(parts.length + (plan.rects.empty() ? 0 : plan.cols.width * plan.channels) +
                          spare_lanes<Lane>,
                      line) |
             1) *
            line),
        memory_(
            checked_area({((std::min)(parts.boxes(), waiting_rows) + 1) * Kind::planes, stride_}),
            Lane{}) {}

  GRIDALG_SHARED void take(index_t box, const tapped_row<Kind>& totals) {
    if (box == 0) {
      taps_.clear();
      cells_ = 0;
    } else if (box % waiting_rows == 0) {
      add_up();
    }
    const index_t start = (box % waiting_rows + 1) * Kind::planes * stride_;
    totals.write(memory_.data() + start, stride_, parts.length_of(box));
    for (const rect& part : parts.rects_of(box)) {
      if (taps_.is_full()) add_up();
      taps_.add(start + part.col * parts.plan.channels, part.rows * part.cols);
      cells_ += part.rows * part.cols;
    }
  }

  GRIDALG_SHARED tapped_row<Kind> join() {
    if (parts.plan.cols.step > 1) {
      if (!parts.plan.rects.empty()) add_up();
      for (index_t plane = 0; plane < Kind::planes; ++plane) {
        Lane* const to = memory_.data() + plane * stride_;
        windows::thin_row(to + taps_.begin()->offset, to, parts.plan);
      }
      start_from_totals();
    }
    return tapped();
  }

 private:
  static constexpr index_t line = simd::lanes<Lane, cache_line>;
  static constexpr index_t waiting_rows = 4;

  tapped_row<Kind> tapped() {
    if constexpr (Kind::planes > 1) taps_.size_for<Kind>(1);
    return {memory_.data(), taps_, stride_};
  }

  void start_from_totals() {
    taps_.clear();
    taps_.add(0, cells_);
  }

  GRIDALG_SHARED void add_up() {
    tapped().write(memory_.data(), stride_, parts.length);
    start_from_totals();
  }

  index_t stride_;
  buffer<Lane> memory_;  // the totals so far, and then the rows that wait
  tap_list taps_;
  index_t cells_ = 0;  // that they cover
};

/// The same in plain loops, for wide and users' sums.
template <class Sum>
class plainly_joined_rows {
 public:
  window_parts parts;

  GRIDALG_COLD explicit plainly_joined_rows(const window_plan& plan)
      : parts(plan), sums_(plan.row_length(), Sum{}) {}

  GRIDALG_SHARED void take(index_t box, const Sum* totals) {
    const index_t channels = parts.plan.channels;
    if (box == 0) std::fill_n(sums_.data(), sums_.size(), Sum{});
    for (const rect& part : parts.rects_of(box)) {
      const Sum* from = totals + part.col * channels;
      for (index_t first = 0; first < sums_.size(); first += channels) {
        for (index_t i = 0; i < channels; ++i)
          sums_[first + i] =
              static_cast<Sum>(sums_[first + i] + from[first * parts.plan.cols.step + i]);
      }
    }
  }

  [[nodiscard]] const Sum* join() const { return sums_.data(); }

 private:
  buffer<Sum> sums_;
};

/// A Box is made from cells and the plan of a sliding box, and its next() gives a row of totals.
template <class Box, class Joined>
class window_totals {
 public:
  /// The plan's output must not be empty.
  template <class Cells>
  GRIDALG_SHARED window_totals(const Cells& cells, const window_plan& plan)
      : joined_(plan.is_sliding_box() ? nullptr : new Joined(plan)),
        boxes_(buffer<Box>::generate(
            joined_ ? joined_->parts.boxes() : 1, [&, box = index_t{0}]() mutable {
              return Box(cells, joined_ ? joined_->parts.plan_of(box++) : plan);
            })) {}

  window_totals(const window_totals&) = delete;
  window_totals& operator=(const window_totals&) = delete;
  GRIDALG_SHARED ~window_totals() = default;

  /// The next row, which lasts until the next call.
  GRIDALG_SHARED auto next() {
    for (index_t box = 0;;) {
      const auto totals = boxes_[box].next();
      if (!joined_) return totals;
      joined_->take(box, totals);
      if (++box == boxes_.size()) return joined_->join();
    }
  }

  [[nodiscard]] std::span<const Box> boxes() const {
    return {boxes_.data(), static_cast<std::size_t>(boxes_.size())};
  }

 private:
  std::unique_ptr<Joined> joined_;
  buffer<Box> boxes_;
};

}  // namespace gridalg::detail::windows
