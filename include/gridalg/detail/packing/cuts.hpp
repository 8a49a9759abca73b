// Finds cuts: quotas that every packing keeps, but the relaxation's shares do not.
//
// Add up some rows, each of which says that a cell or an earlier cut holds at most so many spots.
// Halve the sum and round both sides down, and it is still true of whole spots. Three spots that
// overlap in pairs give such a cut, and so does any odd ring of spots.
//
// The shares break the cut if the right side was odd, and the rows' slacks and the shares that were
// rounded away weigh less than one. These are the sum's terms, and adding two sums cancels the
// terms that are in both. Gaussian elimination modulo 2 cancels the heaviest first. That only
// chooses the rows: whichever they are, the cut is true.
#pragma once

#include <algorithm>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <gridalg/detail/packing/overlaps.hpp>
#include <gridalg/detail/packing/puzzle.hpp>
#include <gridalg/detail/packing/relaxation.hpp>
#include <iterator>
#include <span>
#include <utility>

namespace gridalg::detail::pack {

class cut_finder {
 public:
  cut_finder(const part& given, const overlaps& graph, const relaxation& relaxed, budget& work)
      : work_(work),
        one_(relaxed.scale.one),
        rows_(work),
        terms_(work),
        sums_(work),
        waiting_(work),
        cuts_(work) {
    for (id cell = 0; cell < graph.cells(); ++cell) rows_.push_back({graph.spots_at[cell], 1});
    for (const quota& each : given.quotas) {
      if (each.is_cut) rows_.push_back({each.spots, each.allowed.most});
    }
    weigh_terms(relaxed, graph.spots());
    start_sums(graph.spots());
  }

  /// Call once.
  list<quota> find() {
    list<id> merged(work_);
    for (id place = 0; place < terms_.size(); ++place) {
      id pivot = waiting_[place];
      if (pivot == none) continue;
      for (id index = pivot; index != none; index = sums_[index].next) {
        if (sums_[index].burden < sums_[pivot].burden) pivot = index;
      }
      const sum& added = sums_[pivot];
      for (id index = waiting_[place]; index != none;) {
        sum& each = sums_[index];
        const id current = std::exchange(index, each.next);
        if (current == pivot) continue;
        merged.clear();
        std::set_symmetric_difference(each.terms.begin(), each.terms.end(), added.terms.begin(),
                                      added.terms.end(), std::back_inserter(merged));
        each.terms = merged;
        each.odd = each.odd != added.odd;
        review(current, place + 1);
      }
      review(pivot, place + 1);
    }
    return std::move(cuts_);
  }

 private:
  /// Longer sums give cuts that cost the relaxation more time than they save.
  static constexpr std::size_t most_terms = 60;

  struct row {
    std::span<const id> spots;
    index_t most;
  };

  struct term {
    std::int64_t weight;
    id source;  ///< the row of a slack, or the spot of a share
    bool is_slack;

    auto operator<=>(const term&) const = default;
  };

  struct sum {
    list<id> terms;           ///< ascending, and so the heaviest first
    bool odd;                 ///< whether the right side is
    std::int64_t burden = 0;  ///< on a sum that it is added to: its weight for good, and its length
    id next = none;           ///< that waits for the same term
  };

  /// Leaves out shares too light to matter, and rows too slack to be in any cut.
  void weigh_terms(const relaxation& relaxed, id spots) {
    for (id spot = 0; spot < spots; ++spot) {
      const std::int64_t share = relaxed.share_of(spot);
      if (share > one_ / 32) terms_.push_back({share, spot, false});
    }
    for (id index = 0; index < rows_.size(); ++index) {
      std::int64_t slack = rows_[index].most * one_;
      for (const id spot : rows_[index].spots) slack -= relaxed.share_of(spot);
      if (is_light(slack)) terms_.push_back({(std::max)(slack, std::int64_t{0}), index, true});
    }
    work_.spend(16 * terms_.size());
    std::sort(terms_.begin(), terms_.end(), std::greater<>());
  }

  /// Makes each row a sum by itself.
  void start_sums(id spots) {
    list<id> term_of(spots, none, work_);
    for (id place = 0; place < terms_.size(); ++place) {
      if (!terms_[place].is_slack) term_of[terms_[place].source] = place;
    }
    waiting_.assign(terms_.size(), none);
    for (id place = 0; place < terms_.size(); ++place) {
      if (!terms_[place].is_slack) continue;
      const row& source = rows_[terms_[place].source];
      list<id> terms(1, place, work_);
      for (const id spot : source.spots) {
        if (terms.back() == term_of[spot]) {
          terms.pop_back();
        } else if (term_of[spot] != none) {
          terms.push_back(term_of[spot]);
        }
      }
      std::sort(terms.begin(), terms.end());
      sums_.push_back({std::move(terms), source.most % 2 != 0});
      review(static_cast<id>(sums_.size() - 1), 0);
    }
  }

  /// Well below one, since the shares are rough.
  [[nodiscard]] bool is_light(std::int64_t weight) const { return 4 * weight < 3 * one_; }

  /// Makes a cut of a sum, or gives it up, or has it wait for its next term. Terms before `open`
  /// have had their turn.
  void review(id index, id open) {
    sum& each = sums_[index];
    work_.spend(2 * each.terms.size());
    std::int64_t weight = 0;
    std::int64_t for_good = 0;
    for (const id place : each.terms) {
      weight += terms_[place].weight;
      if (place < open) for_good = weight;
    }
    if (each.odd && is_light(weight)) return halve(each);
    if (each.terms.back() < open || !is_light(for_good) || each.terms.size() > most_terms) return;
    each.burden = 64 * for_good + one_ * std::ssize(each.terms);
    const id awaited = *std::lower_bound(each.terms.begin(), each.terms.end(), open);
    each.next = std::exchange(waiting_[awaited], index);
  }

  void halve(const sum& whole) {
    list<id> spots(work_);
    index_t most = 0;
    for (const id place : whole.terms) {
      if (!terms_[place].is_slack) continue;
      const row& added = rows_[terms_[place].source];
      spots.append(added.spots);
      most += added.most;
    }
    work_.spend(8 * spots.size());
    std::sort(spots.begin(), spots.end());
    quota cut{list<id>(work_), {0, most / 2}, true};
    for (std::size_t i = 1; i < spots.size(); ++i) {
      if (spots[i - 1] == spots[i]) cut.spots.push_back(spots[i++]);
    }
    cuts_.push_back(std::move(cut));
  }

  budget& work_;
  std::int64_t one_;
  list<row> rows_;
  list<term> terms_;  ///< the heaviest first
  list<sum> sums_;    ///< independent, so none becomes empty
  list<id> waiting_;  ///< for each term, the first of the sums that it leads
  list<quota> cuts_;
};

}  // namespace gridalg::detail::pack
