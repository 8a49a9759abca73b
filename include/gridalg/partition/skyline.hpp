// The walk that reaches every partition once, pinwheels included.
//
// The next part always starts at the first uncovered unit in row order, so what is covered hangs
// from the top edge, and its outline is a skyline: a list of ledges, each the first uncovered unit
// of a run of columns. The fewest rectangles that finish a skyline is the number of its levels,
// where equal levels are one unless a ledge between them hangs lower. The walk keeps that number,
// `need`, and offers only parts that leave enough others to meet it. So it has no dead ends but
// those of `.min_size` and `.max_aspect`.
#pragma once

#include <algorithm>
#include <gridalg/detail/budget.hpp>
#include <gridalg/partition/rules.hpp>
#include <span>

namespace gridalg::detail::cutting {

/// The rectangles that start at one corner and have these heights and widths.
struct part_choices {
  cell corner;
  index_range rows;
  index_range cols;
};

/// A guide steers the walk by hiding members of this one, which goes everywhere. It adds
/// `bool complete(std::span<const rect> parts)`, and returns false from it to stop.
struct open_guide {
  /// May drop choices for the part that has this index.
  static void narrow(part_choices& /*choices*/, std::size_t /*index*/) {}
  /// Whether to go on from these parts, of which the last is new.
  static bool admits(std::span<const rect> /*parts*/) { return true; }
  /// Whether to explore a skyline that this many parts have made. If so, leave() follows.
  static bool enter(std::span<const cell> /*skyline*/, std::size_t /*parts*/) { return true; }
  static void leave() {}
};

/// Two ways to reach a skyline take two parts, and a look-up must save more than it costs.
constexpr bool worth_remembering(std::size_t placed, index_t parts_after) {
  return placed >= 2 && parts_after >= 4;
}

class skyline_walk {
 public:
  /// The grid must not be empty, and its units must fit index_t.
  skyline_walk(const part_rules& rules, part_count parts, budget& work)
      : rules_(rules),
        count_(parts),
        work_(work),
        ledges_(work),
        offers_(work),
        frames_(work),
        parts_(work) {}

  /// Shows the guide each partition, in units and in row order. Returns whether it finished.
  template <class Guide>
  bool run(Guide& guide) {
    const rect whole = rules_.whole();
    const index_t area = whole.rows * whole.cols;
    const index_t parts = count_.fixed() ? count_.value() : area;
    if (parts == 0 || rules_.capacity(whole) < (count_.fixed() ? parts : 1)) return true;
    parts_.assign(1, whole);
    if (parts == 1) return !rules_.may_hold(whole, 1) || guide.complete(parts_);

    ledges_.assign(1, cell{});
    offers_.clear();
    frames_.clear();
    parts_.clear();
    open(0, 1, area, parts - 1);
    while (true) {
      if (next_part(guide)) {
        if (guide.admits(parts_) && !place(guide)) return false;
      } else {
        close();
        if (frames_.empty()) return true;
        guide.leave();
      }
    }
  }

 private:
  // Choices that all leave the same need.
  struct offer {
    part_choices choices;
    index_t need;
  };

  // A skyline, and how far the choice of its next part has come.
  struct frame {
    std::size_t first_ledge;
    std::size_t first_offer;
    std::size_t open_ledge;  // the one that the next part starts at
    index_t uncovered;
    index_t parts_after;  // after the next; at most, if the number is not fixed
    offer taken;          // its rows are those still to come
    index_t last_width;   // for the current height
  };

  [[nodiscard]] index_t end_of(std::size_t ledge, std::size_t ledges_end) const {
    return ledge + 1 < ledges_end ? ledges_[ledge + 1].col : rules_.units().cols;
  }

  // Starts a frame for the skyline at the end of ledges_.
  void open(std::size_t first_ledge, index_t need, index_t uncovered, index_t parts_after) {
    std::size_t open_ledge = first_ledge;
    for (std::size_t i = first_ledge + 1; i < ledges_.size(); ++i) {
      if (ledges_[i].row < ledges_[open_ledge].row) open_ledge = i;
    }
    work_.spend(4 + ledges_.size() - first_ledge);
    frames_.push_back({first_ledge,
                       offers_.size(),
                       open_ledge,
                       uncovered,
                       parts_after,
                       {{{}, {1, 0}, {}}, 0},
                       0});
    parts_.push_back({ledges_[open_ledge].row, ledges_[open_ledge].col, 0, 0});
    make_offers(frames_.back(), need);
  }

  void close() {
    ledges_.resize(frames_.back().first_ledge);
    frames_.pop_back();
    parts_.pop_back();
  }

  // Lowers the part's bottom past each wall, the nearest ledge on either side that hangs as low.
  // Ending level with a wall adds no level; passing two equal walls makes their level count twice.
  void make_offers(const frame& top, index_t need) {
    const index_t floor = rules_.units().rows;
    std::size_t left = top.open_ledge;
    std::size_t right = top.open_ledge + 1;
    for (index_t bottom = ledges_[top.open_ledge].row + 1;
         bottom <= floor && need <= top.parts_after + 1;) {
      while (left > top.first_ledge && ledges_[left - 1].row < bottom) --left;
      while (right < ledges_.size() && ledges_[right].row < bottom) ++right;
      const index_t left_wall = left > top.first_ledge ? ledges_[left - 1].row : floor;
      const index_t right_wall = right < ledges_.size() ? ledges_[right].row : floor;
      const index_t wall = (std::min)(left_wall, right_wall);
      offer_bottoms(top, {bottom, wall - 1}, need);
      offer_bottoms(top, {wall, wall}, need - 1);
      if (wall == floor) return;
      if (left_wall == right_wall) ++need;
      bottom = wall + 1;
    }
  }

  // `need` is what a part as wide as the ledge leaves; a narrower one leaves one more.
  void offer_bottoms(const frame& top, index_range bottoms, index_t need) {
    if (need > top.parts_after) return;
    const ruler& down = rules_.on(axis::rows);
    const ruler& across = rules_.on(axis::cols);
    const cell corner = ledges_[top.open_ledge];
    bottoms.raise_to(corner.row + down.least);
    if (bottoms.last < down.units) bottoms.lower_to(down.usable - down.least);
    if (bottoms.empty()) return;
    const index_range rows{bottoms.first - corner.row, bottoms.last - corner.row};
    const index_t end = end_of(top.open_ledge, ledges_.size());
    const index_range narrower{across.least,
                               (std::min)(end, across.usable) - across.least - corner.col};
    offers_.push_back({{corner, rows, {end - corner.col, end - corner.col}}, need});
    if (need < top.parts_after && !narrower.empty())
      offers_.push_back({{corner, rows, narrower}, need + 1});
  }

  // Drops choices that are too large to leave room for the other parts, and asks the guide.
  template <class Guide>
  bool narrow(part_choices& choices, Guide& guide) {
    work_.spend();
    const frame& top = frames_.back();
    if (count_.fixed()) {
      const index_t least_area = rules_.on(axis::rows).least * rules_.on(axis::cols).least;
      const index_t room = top.uncovered - top.parts_after * least_area;
      if (choices.rows.last * choices.cols.last > room) {
        choices.rows.lower_to(room / choices.cols.first);
        choices.cols.lower_to(room / choices.rows.first);
      }
    }
    if (choices.rows.empty() || choices.cols.empty()) return false;
    guide.narrow(choices, frames_.size() - 1);
    return !choices.rows.empty() && !choices.cols.empty();
  }

  // Moves the last part to the next height that has a choice of widths, and to the first of them.
  template <class Guide>
  bool next_height(Guide& guide) {
    frame& top = frames_.back();
    part_choices& rest = top.taken.choices;
    rect& part = parts_.back();
    while (true) {
      while (rest.rows.empty()) {
        if (offers_.size() == top.first_offer) return false;
        top.taken = offers_.back();
        offers_.pop_back();
        if (!narrow(rest, guide)) rest.rows = {1, 0};
      }
      part.rows = rest.rows.last--;
      part_choices level{rest.corner, {part.rows, part.rows}, rest.cols};
      if (rules_.limits_aspect()) {
        const index_range widths = rules_.extents(axis::cols, rules_.in_cells(part).rows, 1);
        level.cols.raise_to(widths.first);
        level.cols.lower_to(widths.last);
      }
      if (narrow(level, guide)) {
        part.cols = level.cols.first;
        top.last_width = level.cols.last;
        return true;
      }
    }
  }

  template <class Guide>
  bool next_part(Guide& guide) {
    do {
      work_.spend();
      if (parts_.back().cols < frames_.back().last_width) {
        ++parts_.back().cols;
      } else if (!next_height(guide)) {
        return false;
      }
    } while (rules_.limits_aspect() && !rules_.may_hold(parts_.back(), 1));
    return true;
  }

  // Goes on from the last part: to a whole partition or to a new frame. False stops the walk.
  template <class Guide>
  bool place(Guide& guide) {
    const frame& top = frames_.back();
    const rect part = parts_.back();
    if (frames_.size() == 1) {
      work_.status.fraction =
          1 - static_cast<double>(part.rows) / static_cast<double>(rules_.units().rows);
    }
    if (top.taken.need == 0)
      return (count_.fixed() && top.parts_after > 0) || guide.complete(parts_);
    if (top.parts_after == 1) {
      parts_.push_back(remainder(top, part));
      const bool go_on =
          (rules_.limits_aspect() && !rules_.may_hold(parts_.back(), 1)) || guide.complete(parts_);
      parts_.pop_back();
      return go_on;
    }
    const std::size_t first_ledge = ledges_.size();
    append_skyline(top, part);
    if (guide.enter(std::span<const cell>(ledges_).subspan(first_ledge), parts_.size())) {
      open(first_ledge, top.taken.need, top.uncovered - part.rows * part.cols, top.parts_after - 1);
    } else {
      ledges_.resize(first_ledge);
    }
    return true;
  }

  // Calls use(ledge, its end) for each ledge of the frame with the part added; equal ones unmerged.
  template <class Use>
  void for_each_ledge(const frame& top, const rect& part, Use use) const {
    const std::size_t ledges_end = ledges_.size();
    for (std::size_t i = top.first_ledge; i < ledges_end; ++i) {
      cell ledge = ledges_[i];
      const index_t end = end_of(i, ledges_end);
      if (i == top.open_ledge) {
        ledge.col += part.cols;
        use(cell{part.row + part.rows, part.col}, ledge.col);
      }
      if (ledge.col < end) use(ledge, end);
    }
  }

  void append_skyline(const frame& top, const rect& part) {
    for_each_ledge(top, part, [&](cell ledge, index_t /*end*/) {
      if (ledge.col == 0 || ledge.row != ledges_.back().row) ledges_.push_back(ledge);
    });
  }

  // What the part leaves uncovered, when that is one rectangle.
  [[nodiscard]] rect remainder(const frame& top, const rect& part) const {
    const index_t floor = rules_.units().rows;
    rect rest;
    for_each_ledge(top, part, [&](cell ledge, index_t end) {
      if (ledge.row == floor) return;
      if (rest.rows == 0) rest = {ledge.row, ledge.col, floor - ledge.row, 0};
      rest.cols = end - rest.col;
    });
    return rest;
  }

  part_rules rules_;
  part_count count_;
  budget& work_;
  metered_vector<cell> ledges_;  // the skyline of each frame, one after another
  metered_vector<offer> offers_;
  metered_vector<frame> frames_;
  metered_vector<rect> parts_;  // one for each frame
};

}  // namespace gridalg::detail::cutting
