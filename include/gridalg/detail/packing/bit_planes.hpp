// Finds the spots and thins them, 64 at a time.
//
// Each form has a plane with a bit for each position, set where the form fits. The planes lie end
// to end, so "form b, d positions on" is a fixed distance from any bit of form a's plane.
//
// A spot is dominated by a rival, a spot that overlaps it, if the rival can replace it and has no
// rival of its own that the spot lacks: some best packing then does without the spot. On narrow or
// flawed boards this alone decides most cells.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <gridalg/detail/packing/puzzle.hpp>
#include <gridalg/grid/grid.hpp>

namespace gridalg::detail::pack {

class bit_planes {
 public:
  bit_planes(const grid<bool>& free, puzzle& given)
      : task_(given),
        words_(ceil_div<index_t>(given.positions(), 64)),
        bits_(given.work),
        distances_(given.work),
        rules_(given.work),
        rivals_(given.work) {
    std::size_t total_area = 0;
    for (const form& each : task_.forms) {
      margin_ = (std::max)(margin_, index_t{each.offsets.back()} / 32 + 2);
      total_area += each.offsets.size();
    }
    // The board's own plane comes last.
    bits_.resize(static_cast<std::size_t>(start_of(task_.forms.size() + 1)));
    copy_board(free);
    find_fits();
    if (total_area * task_.forms.size() > most_rule_work) return;
    find_rivals();
    make_rules();
    // Stopping when few words change keeps the time linear; later reductions find the rest.
    while (drop_dominated() * 32 > words_) {
    }
  }

  /// Fills the puzzle's spots, and calls visit(spot, alone) for each. A spot that is known to
  /// overlap no other is alone.
  template <class Visit>
  void list_spots(Visit visit) {
    std::size_t count = 0;
    std::size_t covered = 0;
    for_each_word([&](id form, index_t, const word& live) {
      const auto spots = static_cast<std::size_t>(std::popcount(live));
      count += spots;
      covered += spots * task_.forms[form].offsets.size();
    });
    to_id(covered);  // as `overlaps` must
    task_.spots.reserve(count);
    for_each_word([&](id form, index_t at, const word& live) {
      const word alone = rivals_.empty() ? 0 : without(live, &live, rivals_[form]);
      for (word left = live; left != 0; left &= left - 1) {
        const int bit = std::countr_zero(left);
        task_.spots.push_back({static_cast<id>(at * 64 + bit), form});
        visit(static_cast<id>(task_.spots.size() - 1), (alone >> bit & 1) != 0);
      }
    });
  }

 private:
  using word = std::uint64_t;

  /// Of the forms' number times their total area. Past this, the rules cost more than they save.
  static constexpr std::size_t most_rule_work = 160;

  struct run {
    std::size_t begin;
    std::size_t end;
  };

  /// The rival at this distance dominates unless a spot lies at one of the `others`.
  struct rule {
    id form;
    index_t rival;
    run others;
  };

  [[nodiscard]] index_t start_of(std::size_t plane) const {
    return margin_ + static_cast<index_t>(plane) * (words_ + margin_);
  }

  word* plane(std::size_t index) { return bits_.data() + start_of(index); }

  /// The 64 bits that start `distance` bits after `from`.
  static word read(const word* from, index_t distance) {
    from += distance >> 6;
    const auto shift = static_cast<int>(distance & 63);
    return from[0] >> shift | from[1] << 1 << (63 - shift);
  }

  /// Clears each of `bits` that has a spot at one of these distances.
  word without(word bits, const word* from, run distances) const {
    for (auto i = distances.begin; i < distances.end && bits != 0; ++i)
      bits &= ~read(from, distances_[i]);
    return bits;
  }

  template <class Visit>
  void for_each_word(Visit visit) {
    for (index_t at = 0; at < words_; ++at) {
      task_.work.spend(task_.forms.size());
      for (id form = 0; form < task_.forms.size(); ++form) visit(form, at, plane(form)[at]);
    }
  }

  void copy_board(const grid<bool>& free) {
    word* board = plane(task_.forms.size());
    for (index_t row = 0; row < free.rows(); ++row) {
      const bool* cells = &free(row, 0);
      task_.work.spend(static_cast<std::size_t>(free.cols()) / 8 + 1);
      for (index_t col = 0; col < free.cols();) {
        const index_t position = row * task_.stride + col;
        word bits = cells[col];
        if (col + 8 <= free.cols() && std::endian::native == std::endian::little) {
          std::memcpy(&bits, cells + col, 8);
          bits = bits * 0x0102'0408'1020'4080 >> 56;  // gathers the low bit of each byte
          col += 7;
        }
        ++col;
        board[position >> 6] |= bits << (position & 63);
        board[(position >> 6) + 1] |= bits >> 1 >> (63 - (position & 63));
      }
    }
  }

  void find_fits() {
    const word* board = plane(task_.forms.size());
    for_each_word([&](id form, index_t at, word& live) {
      const list<id>& offsets = task_.forms[form].offsets;
      task_.work.spend(offsets.size());
      live = ~word{0};
      for (const id offset : offsets) live &= read(board + at, offset);
    });
  }

  /// Lists for each form, in order, the distances at which another spot overlaps it.
  void find_rivals() {
    distances_.reserve(64);
    for (id a = 0; a < task_.forms.size(); ++a) {
      const auto begin = std::ssize(distances_);
      for (id b = 0; b < task_.forms.size(); ++b) {
        for (const id ours : task_.forms[a].offsets) {
          for (const id theirs : task_.forms[b].offsets) {
            const index_t distance = (start_of(b) - start_of(a)) * 64 + ours - theirs;
            if (distance != 0) distances_.push_back(distance);
          }
        }
      }
      std::sort(distances_.begin() + begin, distances_.end());
      distances_.truncate(static_cast<std::size_t>(
          std::unique(distances_.begin() + begin, distances_.end()) - distances_.begin()));
      rivals_.push_back({static_cast<std::size_t>(begin), distances_.size()});
    }
  }

  void make_rules() {
    const index_t plane_bits = (words_ + margin_) * 64;
    rules_.reserve(distances_.size());
    for (id a = 0; a < task_.forms.size(); ++a) {
      for (auto i = rivals_[a].begin; i < rivals_[a].end; ++i) {
        const index_t rival = distances_[i];
        const auto b =
            static_cast<std::size_t>((a * plane_bits + rival + plane_bits / 2) / plane_bits);
        if (!can_replace(task_.forms[b], task_.forms[a], task_.stock)) continue;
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
  /// two spots that dominate each other one stays.
  index_t drop_dominated() {
    index_t changes = 0;
    for (index_t at = 0; at < words_;) {
      task_.work.spend(distances_.size() / 4);
      word dropped = 0;
      for (const rule& each : rules_) {
        word& live = plane(each.form)[at];
        const word dominated = without(live & read(&live, each.rival), &live, each.others);
        live &= ~dominated;
        dropped |= dominated;
      }
      ++(dropped == 0 ? at : changes);
    }
    return changes;
  }

  puzzle& task_;
  index_t words_;
  index_t margin_ = 0;  ///< empty words around each plane, enough for a rival's rival
  list<word> bits_;
  list<index_t> distances_;
  list<rule> rules_;
  list<run> rivals_;
};

}  // namespace gridalg::detail::pack
