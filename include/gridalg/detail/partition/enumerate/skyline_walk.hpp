// The walk that reaches every partition once, pinwheels included: it tries each part that a skyline
// offers, depth first. A part is offered only if it leaves enough parts to finish the grid and
// enough units to hold them, so the only dead ends are those of the rules on parts.
#pragma once

#include <algorithm>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/partition/enumerate/skyline.hpp>
#include <gridalg/detail/state_table.hpp>
#include <gridalg/partition/part_count.hpp>
#include <span>
#include <utility>

namespace gridalg::detail::partition::enumerate {

/// Decides which parts a walk tries. By default it tries all.
class part_filter {
 public:
  /// May drop choices for the part that has this index.
  virtual void narrow(part_choices& /*choices*/, std::size_t /*index*/) {}
  /// Whether to go on from this part, which has this index.
  virtual bool admits(const rect& /*part*/, std::size_t /*index*/) { return true; }

 protected:
  ~part_filter() = default;
};

struct no_filter final : part_filter {};

/// Follows a walk from skyline to skyline.
class skyline_guide {
 public:
  /// Whether to explore the skyline that this many parts have made. If so, leave() follows.
  virtual bool enter(std::span<const cell> /*segments*/, std::size_t /*placed*/) { return true; }
  virtual void leave() {}
  /// Returns false to stop the walk.
  virtual bool complete(std::span<const rect> parts) = 0;

 protected:
  ~skyline_guide() = default;
};

/// Two ways to reach a skyline take two parts, and a look-up must save more than it costs.
constexpr bool worth_remembering(std::size_t placed, index_t parts_after) {
  return placed >= 2 && parts_after >= 4;
}

GRIDALG_SHARED inline state_table::entry remember(state_table& known,
                                                  std::span<const cell> segments,
                                                  index_t parts_after, budget& work) {
  work.spend(8 + segments.size());
  return known.insert({parts_after, segments.data(), segments.size()});
}

/// Whether a search that can forget should, since growing its memo might pass the memory limit.
inline bool is_full(std::size_t bytes, const budget& work) { return bytes > work.bytes_left() / 4; }

class skyline_walk {
 public:
  /// The grid must not be empty, and its number of units must fit index_t.
  skyline_walk(const part_rules& rules, part_count parts, budget& work)
      : rules_(rules),
        count_(parts),
        work_(work),
        segments_(work),
        offers_(work),
        frames_(work),
        parts_(work) {}

  /// Shows the guide each partition, in units and in row order. Returns whether it finished.
  GRIDALG_SHARED bool run(part_filter& filter, skyline_guide& guide) {
    restart();
    return resume(filter, guide);
  }

  bool run(skyline_guide& guide) {
    no_filter all;
    return run(all, guide);
  }

  /// If `first` is a partition, in row order, an unfiltered walk begins with it and goes on to
  /// those that differ in their last parts. That spares it the dead ends that it could begin in.
  GRIDALG_SHARED void restart(std::span<const rect> first = {}) {
    guided_by_ = first.first(first.size() - (first.empty() ? 0 : 1));
    const rect whole = rules_.whole();
    const index_t area = whole.rows * whole.cols;
    const index_t parts = count_.fixed() ? count_.value() : area;
    const bool has_room = rules_.capacity(whole) >= (count_.fixed() ? parts : 1);
    const double bytes = static_cast<double>(parts) * static_cast<double>(sizeof(frame));
    if (has_room && count_.fixed() && bytes > static_cast<double>(work_.bytes_left()) &&
        frames_.empty())
      work_.out_of_memory(bytes);
    *room_for(segments_, 0, 1) = {};
    depth_ = offers_end_ = 0;
    open({0, 1}, 1, area, parts - 1);
    if (!has_room) offers_end_ = 0;
  }

  /// Goes on from the start, or from where the guide stopped it; until then the parts that it
  /// stopped at stay valid. Final classes are called directly.
  template <class Filter, class Guide>
  bool resume(Filter& filter, Guide& guide) {
    while (true) {
      frame& top = frames_[depth_];
      if (next_part(top, filter)) {
        if (filter.admits(parts_[depth_], depth_) && !place(top, guide)) return false;
      } else if (depth_-- > 0) {
        guide.leave();
      } else {
        return true;
      }
    }
  }

 private:
  // Choices that all leave the same need.
  struct offer {
    part_choices choices;
    index_t need;
  };

  struct segment_run {
    std::size_t first;
    std::size_t count;
  };

  // A skyline, and how far the choice of its next part has come. The offer being taken is the last
  // in offers_, and its rows are those still to come.
  struct frame {
    segment_run segments;
    std::size_t open_segment;
    std::size_t first_offer;
    index_t uncovered;
    index_t parts_after;  // after the next; at most, if the number is not fixed
    index_t last_width;   // for the current height
    bool offer_narrowed;
  };

  static constexpr std::size_t spare_items = 8;

  // The stacks only grow, which spares the walk most of the cost of pushing and popping.
  template <class Item>
  static Item* room_for(metered_vector<Item>& stack, std::size_t first, std::size_t count) {
    if (first + count > stack.size()) [[unlikely]]
      stack.resize(first + count + spare_items);
    return stack.data() + first;
  }

  [[nodiscard]] std::span<const rect> placed() const { return {parts_.data(), depth_ + 1}; }
  [[nodiscard]] skyline outline(const frame& at) const {
    return {{segments_.data() + at.segments.first, at.segments.count}, at.open_segment, rules_};
  }

  GRIDALG_SHARED void open(segment_run run, index_t need, index_t uncovered, index_t parts_after) {
    work_.spend(4 + run.count);
    const cell* segments = segments_.data() + run.first;
    const cell* corner = segments;
    for (std::size_t i = 1; i < run.count; ++i) {
      if (segments[i].row < corner->row) corner = segments + i;
    }
    const frame& top = *room_for(frames_, depth_, 1) = {
        run,  static_cast<std::size_t>(corner - segments), offers_end_, uncovered, parts_after, 0,
        false};
    *room_for(parts_, depth_, 2) = {corner->row, corner->col, 0, 0};
    offer* next = room_for(offers_, offers_end_, 4 * run.count + 2);
    outline(top).for_each_choice(
        need, parts_after,
        [&](const part_choices& choices, index_t leaves) { *next++ = {choices, leaves}; });
    if (!guided_by_.empty()) next = offer_first(offers_.data() + offers_end_, next);
    offers_end_ = static_cast<std::size_t>(next - offers_.data());
  }

  // Splits the offer that holds the next guiding part, so that this part is the first to be taken.
  GRIDALG_COLD offer* offer_first(offer* holder, offer* end) {
    const rect part = guided_by_.front();
    guided_by_ = guided_by_.subspan(1);
    while (!holder->choices.rows.holds(part.rows) || !holder->choices.cols.holds(part.cols))
      ++holder;
    end[0] = end[1] = *holder;
    holder->choices.rows.first = part.rows + 1;
    end[0].choices.rows.last = end[1].choices.rows.last = part.rows;
    end[0].choices.cols.last = part.cols - 1;
    end[1].choices.cols.first = part.cols;
    return end + 2;
  }

  // Drops choices that are too large to leave room for the other parts, and asks the filter.
  template <class Filter>
  GRIDALG_INLINE bool narrow(const frame& top, part_choices& choices, Filter& filter) {
    work_.spend();
    if (choices.empty()) return false;
    if (rules_.caps_size()) {
      choices.rows.lower_to(rules_.on(axis::rows).most + 1);
      choices.cols.lower_to(rules_.on(axis::cols).most + 1);
    }
    if (count_.fixed()) {
      const index_t least_area = rules_.on(axis::rows).least * rules_.on(axis::cols).least;
      const index_t room = top.uncovered - top.parts_after * least_area;
      if (choices.rows.last * choices.cols.last > room) {
        choices.rows.lower_to(room / choices.cols.first);
        choices.cols.lower_to(room / choices.rows.first);
      }
    }
    if (!choices.empty()) filter.narrow(choices, depth_);
    return !choices.empty();
  }

  // Moves the part to the next height that has a choice of widths, and to the first of them.
  template <class Filter>
  bool next_height(frame& top, rect& part, Filter& filter) {
    while (offers_end_ > top.first_offer) {
      part_choices& rest = offers_[offers_end_ - 1].choices;
      // One height is narrowed below anyway.
      const bool done = std::exchange(top.offer_narrowed, true) || rest.rows.first == rest.rows.last
                            ? rest.rows.empty()
                            : !narrow(top, rest, filter);
      if (done) {
        --offers_end_;
        top.offer_narrowed = false;
        continue;
      }
      part.rows = rest.rows.last--;
      part_choices level{rest.corner, {part.rows, part.rows}, rest.cols};
      if (rules_.limits_aspect()) {
        const index_range widths = rules_.extents(axis::cols, rules_.in_cells(part).rows, 1);
        level.cols.raise_to(widths.first);
        level.cols.lower_to(widths.last);
      }
      if (narrow(top, level, filter)) {
        part.cols = level.cols.first;
        top.last_width = level.cols.last;
        return true;
      }
    }
    return false;
  }

  template <class Filter>
  GRIDALG_INLINE bool next_part(frame& top, Filter& filter) {
    rect& part = parts_[depth_];
    do {
      work_.spend();
      if (part.cols < top.last_width) {
        ++part.cols;
      } else if (!next_height(top, part, filter)) {
        return false;
      }
    } while (!rules_.is_short_enough(part));
    return true;
  }

  // Goes on from the last part: to a whole partition or to a new frame. False stops the walk.
  template <class Guide>
  GRIDALG_INLINE bool place(const frame& top, Guide& guide) {
    const rect& part = parts_[depth_];
    const index_t need = offers_[offers_end_ - 1].need;
    if (depth_ == 0)
      work_.status.fraction =
          1 - static_cast<double>(part.rows) / static_cast<double>(rules_.units().rows);
    if (need == 0) return (count_.fixed() && top.parts_after > 0) || guide.complete(placed());
    if (top.parts_after == 1) {
      const rect& last = parts_[depth_ + 1] = outline(top).remainder(part);
      return !rules_.is_short_enough(last) || guide.complete({parts_.data(), depth_ + 2});
    }
    segment_run run{top.segments.first + top.segments.count, top.segments.count + 1};
    cell* next = room_for(segments_, run.first, run.count);
    run.count = outline(top).add(part, next);
    if (rules_.caps_size() && count_.fixed() &&
        fewest_to_finish({next, run.count}, rules_) > top.parts_after)
      return true;
    if (guide.enter({next, run.count}, depth_ + 1)) {
      ++depth_;
      open(run, need, top.uncovered - part.rows * part.cols, top.parts_after - 1);
    }
    return true;
  }

  part_rules rules_;
  part_count count_;
  budget& work_;
  metered_vector<cell> segments_;  // the skyline of each frame, one after another
  metered_vector<offer> offers_;
  metered_vector<frame> frames_;
  metered_vector<rect> parts_;  // one for each frame
  std::size_t depth_ = 0;       // the index of the top frame
  std::size_t offers_end_ = 0;
  std::span<const rect> guided_by_;  // the parts that the first descent has still to take
};

}  // namespace gridalg::detail::partition::enumerate
