// Finds the candidates and thins them, 64 at a time.
//
// Each orientation has a plane with a bit for each position, set where it fits. The planes lie end
// to end, so "orientation b, d positions on" is a fixed distance from any bit of a's plane.
//
// A candidate is dominated by a rival, one that overlaps it, if the rival can replace it and has no
// rival of its own that the candidate lacks: some best packing then does without the candidate. On
// narrow or flawed boards this alone decides most cells.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/packing/instance.hpp>
#include <gridalg/detail/packing/room.hpp>
#include <gridalg/detail/sort.hpp>
#include <gridalg/detail/tiling/model/bit_grid.hpp>

namespace gridalg::detail::packing {

class candidate_planes {
 public:
  GRIDALG_SHARED explicit candidate_planes(instance& task)
      : task_(task),
        planes_(static_cast<id>(task.orientations.size())),
        words_(ceil_div(task.model.positions(), word_bits)),
        margin_(2 * task.model.reach() / word_bits + 2),
        bits_(task.work),
        distances_(task.work),
        rules_(task.work),
        rivals_(task.work) {
    bits_.resize(static_cast<std::size_t>(start_of(planes_)));
    const bool has_rules = task.total_area <= most_rule_work / planes_;
    has_rules ? find_small_pieces() : find_large_pieces();
    if (task.is_thinned()) keep_to_starts();
    if (!has_rules) return;
    find_rivals();
    make_rules();
    while (drop_dominated() * words_per_change > words_) {
    }
  }

  /// Fills the instance's candidates, and calls visit(index, alone) for each. One that is known to
  /// overlap no other is alone.
  template <class Visit>
  void list_candidates(Visit visit) {
    std::uint64_t count = 0;
    for (const word live : bits_) count += static_cast<std::uint64_t>(std::popcount(live));
    task_.candidates.reserve(graph::to_id(count));
    for (index_t at = 0; at < words_; ++at) {
      for (id index = 0; index < planes_; ++index) {
        const word* live = plane(index) + at;
        const word alone = rivals_.empty() ? 0 : without(*live, live, rivals_[index]);
        task_.work.spend(2);
        task_.work.pace(word_bits);
        for_each_bit(*live, 0, [&](index_t bit) {
          task_.candidates.push_back({static_cast<id>(at * word_bits + bit), index});
          visit(static_cast<id>(task_.candidates.size() - 1),
                (alone & tiling::top_bit >> bit) != 0);
        });
      }
    }
  }

 private:
  /// Of the orientations' number times their total area. Past this, the rules cost more than they
  /// save.
  static constexpr std::size_t most_rule_work = 160;
  /// Stopping when fewer words change keeps the time linear; later reductions find the rest.
  static constexpr index_t words_per_change = 32;

  /// Some of distances_.
  struct range {
    std::size_t begin;
    std::size_t end;
  };

  /// The rival at this distance dominates unless a candidate lies at one of the `others`.
  struct rule {
    id plane;
    index_t rival;
    range others;
  };

  [[nodiscard]] index_t start_of(id plane) const {
    return margin_ + static_cast<index_t>(plane) * (words_ + margin_);
  }
  word* plane(id index) { return bits_.data() + start_of(index); }

  void find_small_pieces() {
    for (id index = 0; index < planes_; ++index) {
      const oriented_piece& lying = task_.orientations[index];
      for (index_t at = 0; at < words_; ++at) {
        task_.work.spend(lying.offsets.size() + 1);
        const index_t start = at * word_bits;
        plane(index)[at] = task_.worth_using(lying, start, task_.model.fits_ahead(lying, start));
      }
    }
  }

  GRIDALG_SHARED void find_large_pieces() {
    room bare(task_);
    for (id index = 0; index < planes_; ++index) bare.find_places(index, plane(index));
  }

  GRIDALG_SHARED void keep_to_starts() {
    for (id index = 0; index < planes_; ++index) {
      for (index_t at = 0; at < words_; ++at) {
        word& live = plane(index)[at];
        task_.work.spend(static_cast<std::uint64_t>(std::popcount(live)));
        for_each_bit(live, 0, [&](index_t bit) {
          if (!task_.may_start_at(static_cast<id>(at * word_bits + bit)))
            live ^= tiling::top_bit >> bit;
        });
      }
    }
  }

  /// Wherever the two lie.
  [[nodiscard]] bool can_replace(const oriented_piece& taken, const oriented_piece& left) const {
    return task_.worths[taken.piece].lowest >= task_.worths[left.piece].highest &&
           instance::can_stand_in(taken, left, task_.stock);
  }

  /// Clears each of `bits` that has a candidate at one of these distances.
  word without(word bits, const word* from, range distances) const {
    for (auto i = distances.begin; i < distances.end && bits != 0; ++i) {
      bits &= ~tiling::bits_from(from, distances_[i]);
    }
    return bits;
  }

  /// Lists for each orientation, in order, the distances at which another candidate overlaps it.
  void find_rivals() {
    distances_.reserve(64);
    for (id a = 0; a < planes_; ++a) {
      const std::size_t begin = distances_.size();
      for (id b = 0; b < planes_; ++b) {
        for (const index_t ours : task_.orientations[a].offsets) {
          for (const index_t theirs : task_.orientations[b].offsets) {
            const index_t distance = (start_of(b) - start_of(a)) * word_bits + ours - theirs;
            if (distance != 0) distances_.push_back(distance);
          }
        }
      }
      sort_keys(distances_.begin() + begin, distances_.end(), task_.work);
      const index_t* end = std::unique(distances_.begin() + begin, distances_.end());
      distances_.truncate(static_cast<std::size_t>(end - distances_.begin()));
      rivals_.push_back({begin, distances_.size()});
    }
  }

  void make_rules() {
    const index_t plane_bits = (words_ + margin_) * word_bits;
    rules_.reserve(distances_.size());
    for (id a = 0; a < planes_; ++a) {
      for (auto i = rivals_[a].begin; i < rivals_[a].end; ++i) {
        const index_t rival = distances_[i];
        const auto b = static_cast<id>(
            (static_cast<index_t>(a) * plane_bits + rival + plane_bits / 2) / plane_bits);
        if (!can_replace(task_.orientations[b], task_.orientations[a])) continue;
        task_.work.pace(rivals_[b].end - rivals_[b].begin);
        const std::size_t begin = distances_.size();
        auto shared = rivals_[a].begin;
        for (auto j = rivals_[b].begin; j < rivals_[b].end; ++j) {
          const index_t other = rival + distances_[j];
          while (shared + 1 < rivals_[a].end && distances_[shared] < other) ++shared;
          if (other != 0 && other != distances_[shared]) distances_.push_back(other);
        }
        rules_.push_back({a, rival, {begin, distances_.size()}});
      }
    }
  }

  /// One pass down the board; returns how often a word changed. Rules apply one at a time, so of
  /// two candidates that dominate each other one stays.
  index_t drop_dominated() {
    index_t changes = 0;
    for (index_t at = 0; at < words_;) {
      task_.work.spend(distances_.size() / 4 + 1);
      word dropped = 0;
      for (const rule& each : rules_) {
        word& live = plane(each.plane)[at];
        const word dominated =
            without(live & tiling::bits_from(&live, each.rival), &live, each.others);
        live &= ~dominated;
        dropped |= dominated;
      }
      ++(dropped == 0 ? at : changes);
    }
    return changes;
  }

  instance& task_;
  id planes_;
  index_t words_;
  index_t margin_;  ///< empty words around each plane, enough for a rival's rival
  metered_vector<word> bits_;
  metered_vector<index_t> distances_;
  metered_vector<rule> rules_;
  metered_vector<range> rivals_;
};

}  // namespace gridalg::detail::packing
