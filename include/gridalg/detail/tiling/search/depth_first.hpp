// The states and moves of the sweep, taken depth first, so that a tiling comes out before any table
// is full. Dead ends are remembered: besides the way to each tiling, the search costs about as much
// as the sweep at the worst. Once tilings prove to be many, their endings are remembered too.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/state_table.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/detail/tiling/search/candidates.hpp>
#include <gridalg/detail/tiling/search/endings.hpp>
#include <gridalg/detail/tiling/search/search_outcome.hpp>
#include <gridalg/detail/tiling/sweep/tiling_moves.hpp>
#include <gridalg/tiling/placement.hpp>
#include <span>

namespace gridalg::detail::tiling::search {

template <std::same_as<problem> Problem>  // so that only programs that search compile it
class depth_first {
 public:
  GRIDALG_SHARED explicit depth_first(const Problem& task)
      : task_(task),
        moves_(task),
        sites_(task, moves_),
        frontier_(moves_.all.words(), task.work),
        masks_(moves_.first_mask),
        path_(task.work),
        placed_(task.work),
        dead_(task.work),
        endings_(task.work) {
    sweep::set_leading_bits(frontier_.data(), task.reach());
  }

  /// Goes on to the next tiling.
  GRIDALG_INLINE search_outcome resume(std::uint64_t pause_at = highest<std::uint64_t>) {
    if (!endings_.has_next()) {
      const search_outcome outcome =
          sweep::with_width(frontier_.size(), [&](auto width) { return descend(width, pause_at); });
      pieces_ = depth_;
      if (!endings_.has_next()) return outcome;
    }
    pieces_ = endings_.write_next(placed_.data());
    return search_outcome::found;
  }

  /// What resume() has just found.
  [[nodiscard]] std::span<const placement> tiling() const { return {placed_.data(), pieces_}; }

 private:
  /// A state whose current cell is open.
  struct fork {
    index_t position = 0;
    std::size_t tried = 0;  // candidates
    std::size_t candidates = 0;
    std::uint64_t entry = 0;  // the number of states entered, up to this one
    endings::choices successes;
  };

  template <class Width>
  GRIDALG_SHARED search_outcome descend(Width width, std::uint64_t pause_at) {
    for (index_t position = 0; entered_ == 0 || depth_ > 0;) {
      if (entered_ > 0) {
        if (task_.work.spent() > pause_at) return search_outcome::paused;
        if (!take_next_move(width)) {
          leave(width);
          continue;
        }
        position = path_[depth_ - 1].position;
      }
      if (enter(width, position)) return search_outcome::found;
    }
    return search_outcome::exhausted;
  }

  /// Leaves the state after the move in the mask at depth_.
  template <class Width>
  GRIDALG_INLINE bool take_next_move(Width width) {
    fork& from = path_[depth_ - 1];
    if (from.tried == from.candidates) return false;
    const site& here = sites_.at(from.position);
    word* next = &masks_[depth_ * width.words()];
    const auto mask = width.held(next - width.words());
    for (std::size_t index = from.tried; index < from.candidates; ++index) {
      const candidate& option = here.candidates[index];
      if ((mask[0] & option.tested) != option.expected) continue;
      if (moves_.pockets.applies() && !here.pockets.passes(mask[0] + option.added)) continue;
      if (width.words() == 1) {
        *next = mask[0] + option.added;
      } else {
        const sweep::move& move = option.move->masks;
        if (!width.matches(&mask[0], move.tested, move.expected)) continue;
        width.add(&mask[0], move.added, next);
      }
      from.tried = index + 1;
      here.place(option, placed_[depth_ - 1]);
      return true;
    }
    return false;
  }

  /// Takes the mask at depth_ on to its first open cell. Returns true if it is a whole tiling, or
  /// if its endings are known.
  template <class Width>
  GRIDALG_INLINE bool enter(Width width, index_t position) {
    constexpr std::uint64_t entries_between_estimates = 1 << 10;
    if (++entered_ % entries_between_estimates == 0) estimate_progress();
    word* mask = &masks_[depth_ * width.words()];
    const auto frontier = width.held(frontier_.data());
    const index_t end = task_.positions();
    const index_t start = position;
    for (; position < end && (mask[0] >= top_bit || !task_.free()[position]); ++position) {
      if constexpr (Width::is_long) task_.work.pace(width.words());
      width.shift(mask, frontier, mask);
    }
    task_.work.spend((moves_.all.size() + static_cast<std::size_t>(position - start)) *
                     width.words());
    if (position == end) {
      if (!moves_.counters.are_met(mask)) return false;
      succeed(endings::none);
      if (++found_ == tilings_before_recording) record_endings_of(index_t{endings::longest});
      return true;
    }
    if (position >= endings_from_) {
      if (const auto first = endings_.first_step({position, mask, width.words()});
          first != endings::none) {
        succeed(first);
        endings_.start(first, depth_);
        return true;
      }
      if (endings_.is_full()) record_endings_of((end - endings_from_) / 2);
    }
    if (position <= last_dead_ && dead_.contains({position, mask, width.words()})) return false;
    if (depth_ == path_.size()) deepen();
    path_[depth_++] = {position, 0, sites_.at(position).candidates.size(), entered_, {}};
    return false;
  }

  template <class Width>
  GRIDALG_INLINE void leave(Width width) {
    // A dead end that is quicker to find again than to look up is not worth its memory.
    constexpr std::uint64_t shallow = 2;
    const fork& left = path_[--depth_];
    const word* mask = &masks_[depth_ * width.words()];
    if (last_success_ >= left.entry) {
      if (!is_recorded(left)) return;
      endings_.remember({left.position, mask, width.words()}, left.successes);
      succeed(left.successes.first);
    } else if (entered_ - left.entry > shallow) {
      dead_.insert({left.position, mask, width.words()});
      last_dead_ = (std::max)(last_dead_, left.position);
      task_.work.status.states = dead_.size();
    }
  }

  /// The last move led to these endings.
  void succeed(endings::step_id rest) {
    last_success_ = entered_;
    if (depth_ == 0 || !is_recorded(path_[depth_ - 1])) return;
    endings_.add_step(path_[depth_ - 1].successes, placed_[depth_ - 1], rest);
  }

  /// If a fork is, so are all that follow it on the path.
  [[nodiscard]] bool is_recorded(const fork& at) const {
    return at.position >= endings_from_ && at.entry > recorded_after_;
  }

  /// Starts afresh, with the states among so many last positions. The fewer those are, the fewer
  /// the states, so they are halved until their endings fit.
  GRIDALG_SHARED void record_endings_of(index_t positions) {
    endings_.clear();
    placed_.resize(path_.size() + endings::longest);
    endings_from_ = task_.positions() - positions;
    recorded_after_ = entered_;
  }

  /// The path grows in long strides, since on an easy board moving it would take longer than the
  /// search, but not past the most pieces that a tiling can have.
  GRIDALG_SHARED void make_room() {
    constexpr std::size_t least_room = 32;
    constexpr std::size_t stride = 8;
    constexpr std::size_t memory_share = 16;
    index_t smallest = highest<index_t>;
    for (const piece& kind : task_.pieces) smallest = (std::min)(smallest, kind.area());
    const std::size_t bytes = sizeof(fork) + sizeof(placement) + frontier_.size() * sizeof(word);
    const std::size_t spare = task_.work.bytes_left() / memory_share / bytes;
    const std::size_t wanted =
        (std::max)(2 * depth_ + 1, (std::min)(stride * depth_ + least_room, spare));
    const std::size_t room =
        (std::min)(wanted, static_cast<std::size_t>(task_.area() / smallest) + 1);
    path_.reserve(room);
    placed_.reserve(room);
    masks_.reserve((room + 1) * frontier_.size());
  }

  GRIDALG_SHARED void deepen() {
    if (depth_ == path_.capacity()) make_room();
    path_.push_back({});
    placed_.push_back({});
    if (frontier_.size() == 1) {
      masks_.push_back(0);
    } else {
      masks_.resize(masks_.size() + frontier_.size());
    }
  }

  GRIDALG_COLD void estimate_progress() {
    constexpr std::size_t forks_that_matter = 8;
    double done = 0;
    for (std::size_t depth = (std::min)(depth_, forks_that_matter); depth-- > 0;) {
      done = (done + static_cast<double>(path_[depth].tried - 1)) /
             static_cast<double>(path_[depth].candidates);
    }
    task_.work.status.fraction = done;
  }

  /// To record endings costs more than it saves where there are only a few.
  static constexpr std::uint64_t tilings_before_recording = 64;

  const Problem& task_;
  sweep::tiling_moves moves_;
  candidate_cache sites_;
  metered_vector<word> frontier_;
  metered_vector<word> masks_;        // of each fork on the path, and of the state after the last
  metered_vector<fork> path_;         // the first depth_ are in use
  metered_vector<placement> placed_;  // with room for an ending, once they are recorded
  std::size_t depth_ = 0;
  std::size_t pieces_ = 0;
  state_table dead_;
  index_t last_dead_ = -1;  // the greatest position among them
  endings endings_;
  index_t endings_from_ = highest<index_t>;  // a position
  std::uint64_t entered_ = 0;
  std::uint64_t last_success_ = 0;
  std::uint64_t found_ = 0;           // without the help of endings
  std::uint64_t recorded_after_ = 0;  // an entry
};

}  // namespace gridalg::detail::tiling::search
