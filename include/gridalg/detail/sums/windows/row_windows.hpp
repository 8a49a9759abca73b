// The second half of every engine: from the totals of a row's columns, over the borders, to the
// taps of its windows.
#pragma once

#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/sums/windows/borders.hpp>
#include <gridalg/detail/sums/windows/run_blocks.hpp>
#include <gridalg/detail/sums/windows/run_ladder.hpp>
#include <gridalg/detail/sums/windows/scan_windows.hpp>
#include <type_traits>
#include <utility>

namespace gridalg::detail::windows {

/// Slides each window of one channel along the row, starting from `sum`.
template <class Sum>
void slide_plainly(const Sum* columns, const window_plan& plan, index_t channel, Sum sum, Sum* to) {
  const index_t step = plan.channels;
  const index_t reach = (plan.cols.width - 1) * step;
  for (index_t i = channel; i < reach; i += step) sum = static_cast<Sum>(sum + columns[i]);
  for (index_t i = channel, end = plan.row_length(); i < end; i += step) {
    sum = static_cast<Sum>(sum + columns[i + reach]);
    to[i] = sum;
    sum = static_cast<Sum>(sum - columns[i]);
  }
}

/// Each row is summed by add() or by slide(), whose result lasts until the next call.
template <class Kind>
class row_windows {
  using Lane = typename Kind::lane;

 public:
  /// The plan's output must not be empty.
  GRIDALG_SHARED explicit row_windows(const window_plan& plan)
      : plan_(plan),
        slots_(plan.cols, plan.channels),
        lead_(line + floor_mod(-slots_.first_read(), line)),
        stride_(stride_for(plan)),
        memory_(checked_area({(plan.cols.has_repeats() ? 3 : 2) * Kind::planes, stride_}), Lane{}),
        ladder_(plan, {first_window(), start(runs)}, takes_blocks() ? block_run : 0) {
    if (plan.cols.has_repeats()) {
      ladder_.windows.add(start(repeated), plan.cols.window - plan.cols.width);
    }
    if constexpr (Kind::planes == 1) {
      slid_.add(start(runs), plan.cols.width);
    } else {
      ladder_.windows.size_for<Kind>(plan.rows.window);
      for (index_t i = 0; i < ladder_.passes.size(); ++i)
        ladder_.passes[i].taps.size_for<Kind>(plan.rows.window);
    }
  }

  row_windows(const row_windows&) = delete;
  row_windows& operator=(const row_windows&) = delete;
  GRIDALG_SHARED ~row_windows() = default;

  [[nodiscard]] const column_slots& row_slots() const { return slots_; }
  [[nodiscard]] index_t stride() const { return stride_; }

  /// The totals of the columns that are read, with spare lanes after them. They start as zeros.
  Lane* columns() { return memory_.data() + lead_ + slots_.first_read(); }

  /// For the Kinds that tell a zero from an absent cell: the next row is this output of the plan's.
  void move_to(index_t output) {
    if (plan_.cols.rule == border::zero) zeros_beyond_ = plan_.rows.counted(output);
  }

  /// By adding alone.
  tapped_row<Kind> add(upcoming_row upcoming = {}) {
    climb(upcoming);
    if (takes_blocks()) join_blocks<Kind>(memory_.data() + start(runs), stride_, plan_);
    if constexpr (!has_blank<Kind>) {
      if (plan_.cols.has_repeats()) add_repeated_columns();
    }
    return {memory_.data(), ladder_.windows, stride_};
  }

  /// For plain sums that are exact, and a plan with no repeated runs. A wide window takes one
  /// column in and one out.
  GRIDALG_SHARED tapped_row<Kind> slide() {
    const index_t width = plan_.cols.width;
    if (width <= widest_climbed()) {
      climb();
      return {memory_.data(), ladder_.windows, stride_};
    }
    fill_borders();
    const Lane* const from = memory_.data() + first_window();
    Lane* const to = memory_.data() + start(runs);
    if (plan_.channels == 1) {
      scan_windows(from, width, plan_.cols.count, to);
    } else {
      slide_pixels(from, width, plan_.channels, plan_.row_length(), to);
    }
    return {memory_.data(), slid_, stride_};
  }

 private:
  enum row_name : index_t { runs = 1, repeated };

  static constexpr index_t line = simd::lanes<Lane, cache_line>;
  /// Up to these widths the ladder beats a scan, and the other ways that take constant time.
  static constexpr index_t widest_unscanned = sizeof(Lane) == 2 ? 7 : 5;
  static constexpr index_t widest_pixel_ladder = 16;
  static constexpr index_t widest_ladder = 200;
  static constexpr index_t widest_narrow_ladder = 2000;  // a block takes only eight lanes at a time

  [[nodiscard]] index_t widest_climbed() const {
    if (plan_.channels == 1) return widest_unscanned;
    const bool pixels_are_quick =
        std::is_integral_v<Lane> && plan_.channels <= simd::lanes<Lane, simd::baseline>;
    return pixels_are_quick ? widest_pixel_ladder : widest_ladder;
  }

  /// A block is one chain of additions, so the very longest windows are safer on the ladder.
  [[nodiscard]] bool takes_blocks() const {
    if constexpr (has_blank<Kind>)
      return plan_.cols.width > (sizeof(Lane) == 8 ? widest_ladder : widest_narrow_ladder);
    return std::is_floating_point_v<Lane> && plan_.cols.width > widest_ladder &&
           plan_.cols.width <= block_run * longest_chain;
  }

  /// An odd number of cache lines, so that planes share no cache set.
  [[nodiscard]] index_t stride_for(const window_plan& plan) const {
    const index_t spare = spare_lanes<Lane> + (takes_blocks() ? 2 * block_run * plan.channels : 0);
    return (ceil_div(lead_ + slots_.size() + spare, line) | 1) * line;
  }

  [[nodiscard]] index_t start(row_name row) const { return row * Kind::planes * stride_ + line; }
  [[nodiscard]] index_t first_window() const { return lead_ + slots_.slot(plan_.cols.start(0)); }

  GRIDALG_SHARED void climb(upcoming_row upcoming = {}) {
    fill_borders();
    for (index_t i = 0; i < ladder_.passes.size(); ++i) {
      const tapped_row<Kind> pass(memory_.data(), ladder_.passes[i].taps, stride_);
      pass.write(memory_.data() + start(runs), stride_, ladder_.passes[i].count,
                 std::exchange(upcoming, {}));
    }
  }

  void fill_borders() {
    for (index_t plane = 0; plane < Kind::planes; ++plane) {
      Lane beyond{};
      if constexpr (has_blank<Kind>) {
        if (zeros_beyond_ == 0) beyond = Kind::blank;
      } else if (Kind::stores_count && plane + 1 == Kind::planes) {
        beyond = static_cast<Lane>(zeros_beyond_);
      }
      slots_.fill_borders(memory_.data() + plane * stride_ + lead_, beyond);
    }
  }

  /// Only a Kind that needs no merge_sizes takes repeated runs.
  GRIDALG_COLD void add_repeated_columns() {
    using single = decltype(Kind::template load<1>(nullptr, 0));
    const auto add = [](single& to, const single& from) { to = Kind::merge(to, from, {}); };
    for (index_t channel = 0; channel < plan_.channels; ++channel) {
      const Lane* const row = memory_.data() + lead_ + channel;
      const single total = total_of_repeats(
          plan_.cols, single(),
          [&](single& to, index_t at) {
            add(to, Kind::template load<1>(row + slots_.slot(at), stride_));
          },
          add);
      for (index_t i = channel; i < plan_.row_length(); i += plan_.channels) {
        Kind::store(memory_.data() + start(repeated) + i, stride_, total);
      }
    }
  }

  window_plan plan_;
  column_slots slots_;
  index_t lead_;  // lanes before the slots, so that those which are read start a cache line
  index_t stride_;
  buffer<Lane> memory_;  // the planes of the columns, the runs and the repeated columns
  run_ladder ladder_;
  tap_list slid_;
  index_t zeros_beyond_ = 0;  // in a column beyond the edge
};

/// As row_windows, in plain loops, for wide and users' sums.
template <class Sum>
class plain_row_windows {
 public:
  GRIDALG_SHARED explicit plain_row_windows(const window_plan& plan)
      : plan_(plan),
        slots_(plan.cols, plan.channels),
        memory_(slots_.size() + plan.row_length(), Sum{}) {}

  [[nodiscard]] const column_slots& row_slots() const { return slots_; }
  Sum* columns() { return memory_.data() + slots_.first_read(); }

  GRIDALG_SHARED const Sum* slide() {
    Sum* const row = memory_.data();
    slots_.fill_borders(row, Sum{});
    for (index_t channel = 0; channel < plan_.channels; ++channel) {
      windows::slide_plainly(row + slots_.slot(plan_.cols.start(0)), plan_, channel,
                             plan_.cols.has_repeats() ? repeated_columns(channel) : Sum{},
                             row + slots_.size());
    }
    return row + slots_.size();
  }

 private:
  [[nodiscard]] Sum repeated_columns(index_t channel) const {
    const auto add = [](Sum& total, const Sum& more) { total = static_cast<Sum>(total + more); };
    return windows::total_of_repeats(
        plan_.cols, Sum{},
        [&](Sum& to, index_t at) { add(to, memory_[slots_.slot(at) + channel]); }, add);
  }

  window_plan plan_;
  column_slots slots_;
  buffer<Sum> memory_;  // the columns, then the windows
};

}  // namespace gridalg::detail::windows
