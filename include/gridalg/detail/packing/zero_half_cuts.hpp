// Finds zero-half cuts (Caprara and Fischetti): rows that every packing keeps, but the relaxation's
// primal values do not.
//
// Add up some rows, each of which says that a cell or an earlier cut holds at most so many
// candidates. Halve the sum and round both sides down, and it is still true of whole candidates.
// Three that overlap in pairs give such a cut, and so does any odd cycle of them.
//
// The relaxation breaks the cut if the right side was odd, and the rows' slacks and the primal
// values that were rounded away weigh less than one. These are the sum's terms, and adding two sums
// cancels the terms that are in both. Gaussian elimination modulo 2 cancels the heaviest first.
// That only chooses the rows: whichever they are, the cut is true.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/packing/component.hpp>
#include <gridalg/detail/packing/conflict_graph.hpp>
#include <gridalg/detail/packing/relaxation.hpp>
#include <gridalg/detail/sort.hpp>
#include <utility>

namespace gridalg::detail::packing {

/// How far to look, which depends on how close the primal values are.
struct cut_reach {
  std::size_t most_terms;         ///< longer sums cost the relaxation more time than they save
  std::int64_t heaviest_percent;  ///< of one, that a cut's terms may weigh
  std::int64_t finest_part;       ///< of one, below which a primal value counts as 0
};

inline constexpr cut_reach rough_primals{60, 75, 32};
inline constexpr cut_reach close_primals{200, 92, 200};

class zero_half_separator {
 public:
  GRIDALG_SHARED zero_half_separator(const component& given, const conflict_graph& graph,
                                     const relaxation& relaxed, const cut_reach& reach)
      : work_(given.rows.work()),
        reach_(reach),
        one_(relaxed.scale.one),
        rows_(work_),
        terms_(work_),
        sums_(work_),
        waiting_(work_),
        cuts_(work_),
        scratch_(work_) {
    for (id cell = 0; cell < graph.cells(); ++cell) {
      work_.pace();
      rows_.push_back({graph.candidates_at[cell], 1});
    }
    for (const constraint_row& each : given.rows) {
      if (each.is_cut) rows_.push_back({each.candidates, each.allowed.most});
    }
    weigh_terms(relaxed, graph.candidates());
    start_sums(graph.candidates());
  }

  /// Call once.
  GRIDALG_SHARED metered_vector<constraint_row> find() {
    metered_vector<id> merged(work_);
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
        merged.resize(each.terms.size() + added.terms.size());
        id* end =
            std::set_symmetric_difference(each.terms.begin(), each.terms.end(), added.terms.begin(),
                                          added.terms.end(), merged.begin());
        each.terms.assign({merged.begin(), end});
        each.odd = each.odd != added.odd;
        review(current, place + 1);
      }
      review(pivot, place + 1);
    }
    return std::move(cuts_);
  }

 private:
  struct row {
    id_range candidates;
    index_t most;
  };

  /// Sorts by weight, the heaviest first.
  struct term {
    std::int64_t key;

    term(std::int64_t weight, id source, bool is_slack)
        : key(-(weight << 33 | std::int64_t{source} << 1 | (is_slack ? 1 : 0))) {}
    explicit term(std::int64_t sorted) : key(sorted) {}

    [[nodiscard]] std::int64_t weight() const { return -key >> 33; }
    /// The row of a slack, or the candidate of a primal value.
    [[nodiscard]] id source() const { return static_cast<id>(-key >> 1); }
    [[nodiscard]] bool is_slack() const { return -key % 2 != 0; }
  };

  struct sum {
    metered_vector<id> terms;  ///< ascending, and so the heaviest first
    bool odd;                  ///< whether the right side is
    std::int64_t burden = 0;  ///< on a sum that it is added to: its weight for good, and its length
    id next = none;           ///< that waits for the same term
  };

  [[nodiscard]] term term_at(id place) const { return term(terms_[place]); }

  /// Leaves out primal values too light to matter, and rows too slack to be in any cut.
  void weigh_terms(const relaxation& relaxed, id candidates) {
    for (id candidate = 0; candidate < candidates; ++candidate) {
      work_.pace();
      const std::int64_t primal = relaxed.primal_of(candidate);
      if (primal > one_ / reach_.finest_part) terms_.push_back(term(primal, candidate, false).key);
    }
    for (id index = 0; index < rows_.size(); ++index) {
      work_.pace(rows_[index].candidates.size());
      std::int64_t slack = rows_[index].most * one_;
      for (const id candidate : rows_[index].candidates) slack -= relaxed.primal_of(candidate);
      if (is_light(slack))
        terms_.push_back(term((std::max)(slack, std::int64_t{0}), index, true).key);
    }
    work_.spend(16 * terms_.size());
    sort_keys(terms_.begin(), terms_.end(), work_);
  }

  /// Makes each row a sum by itself.
  void start_sums(id candidates) {
    metered_vector<id> term_of(candidates, none, work_);
    for (id place = 0; place < terms_.size(); ++place) {
      if (!term_at(place).is_slack()) term_of[term_at(place).source()] = place;
    }
    waiting_.assign(terms_.size(), none);
    for (id place = 0; place < terms_.size(); ++place) {
      if (!term_at(place).is_slack()) continue;
      const row& source = rows_[term_at(place).source()];
      scratch_.assign(1, place);
      for (const id candidate : source.candidates) {
        if (scratch_.back() == term_of[candidate]) {
          scratch_.pop_back();
        } else if (term_of[candidate] != none) {
          scratch_.push_back(term_of[candidate]);
        }
      }
      sort_keys(scratch_.begin(), scratch_.end(), work_);
      metered_vector<id> terms(scratch_.size(), work_);
      for (std::size_t i = 0; i < terms.size(); ++i) terms[i] = static_cast<id>(scratch_[i]);
      sums_.push_back({std::move(terms), source.most % 2 != 0});
      review(static_cast<id>(sums_.size() - 1), 0);
    }
  }

  [[nodiscard]] bool is_light(std::int64_t weight) const {
    return 100 * weight < reach_.heaviest_percent * one_;
  }

  /// Makes a cut of a sum, or gives it up, or has it wait for its next term. Terms before `open`
  /// have had their turn.
  GRIDALG_SHARED void review(id index, id open) {
    sum& each = sums_[index];
    work_.spend(2 * each.terms.size());
    std::int64_t weight = 0;
    std::int64_t for_good = 0;
    for (const id place : each.terms) {
      weight += term_at(place).weight();
      if (place < open) for_good = weight;
    }
    if (each.odd && is_light(weight)) return halve(each);
    if (each.terms.back() < open || !is_light(for_good) || each.terms.size() > reach_.most_terms)
      return;
    each.burden = 64 * for_good + one_ * std::ssize(each.terms);
    const id awaited = *std::lower_bound(each.terms.begin(), each.terms.end(), open);
    each.next = std::exchange(waiting_[awaited], index);
  }

  GRIDALG_SHARED void halve(const sum& whole) {
    scratch_.clear();
    index_t most = 0;
    for (const id place : whole.terms) {
      if (!term_at(place).is_slack()) continue;
      const row& added = rows_[term_at(place).source()];
      for (const id candidate : added.candidates) scratch_.push_back(candidate);
      most += added.most;
    }
    work_.spend(8 * scratch_.size());
    sort_keys(scratch_.begin(), scratch_.end(), work_);
    constraint_row cut{work_, {0, most / 2}, true};
    for (std::size_t i = 1; i < scratch_.size(); ++i) {
      if (scratch_[i - 1] == scratch_[i]) cut.candidates.push_back(static_cast<id>(scratch_[i++]));
    }
    cuts_.push_back(std::move(cut));
  }

  budget& work_;
  cut_reach reach_;
  std::int64_t one_;
  metered_vector<row> rows_;
  metered_vector<std::int64_t> terms_;  ///< their keys, in order
  metered_vector<sum> sums_;            ///< independent, so none becomes empty
  metered_vector<id> waiting_;          ///< for each term, the first of the sums that it leads
  metered_vector<constraint_row> cuts_;
  metered_vector<std::int64_t> scratch_;
};

}  // namespace gridalg::detail::packing
