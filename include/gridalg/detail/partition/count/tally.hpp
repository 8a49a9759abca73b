// Counts of partitions by their number of parts: the coefficients of a polynomial.
#pragma once

#include <algorithm>
#include <cmath>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/numeric/natural.hpp>
#include <gridalg/detail/partition/common/rules.hpp>
#include <vector>

namespace gridalg::detail::cutting {

/// The ways to choose `chosen` of `all`, neither of which may be negative.
inline natural binomial(index_t all, index_t chosen, budget& work) {
  if (chosen > all) return 0;
  chosen = (std::min)(chosen, all - chosen);
  // The result has at least `chosen` bits, and natural divides by one digit.
  if (chosen > highest<std::int32_t> || static_cast<std::size_t>(chosen) > work.bytes_left() / 16)
    work.out_of_memory(0);
  natural ways = 1;
  for (index_t i = 0; i < chosen; ++i) {
    work.spend(4 + 2 * ways.digits().size());
    ways = ways * static_cast<std::uint64_t>(all - i);
    ways.divide(static_cast<std::uint32_t>(i + 1));
  }
  return ways;
}

/// Leaves out counts of more parts than are wanted. For any_number it has one count for them all.
class tally {
 public:
  /// Counts against the memory limit that many tallies of a grid of that many units.
  static void reserve(double tallies, double units, part_count wanted, budget& work) {
    const double terms = wanted.fixed() ? static_cast<double>(wanted.value()) + 1 : 1;
    // A unit has two walls to choose, and a part one far corner.
    const double bits =
        wanted.fixed() ? (std::min)(2 * units, terms * std::log2(units + 1)) : 2 * units;
    const double bytes = tallies * (sizeof(tally) + terms * (2 * sizeof(natural) + 8 + bits / 4));
    if (bytes >= static_cast<double>(work.bytes_left())) work.out_of_memory(0);
    work.reserve(static_cast<std::size_t>(bytes));
  }

  /// The one partition of nothing.
  static tally one() {
    tally empty;
    empty.counts_.emplace_back(1);
    return empty;
  }

  [[nodiscard]] natural of(part_count wanted) const {
    const std::size_t last = last_term(wanted);
    return last < counts_.size() ? counts_[last] : natural();
  }

  /// The steps that an addition takes.
  [[nodiscard]] std::size_t steps() const {
    return 1 + counts_.size() * (counts_.empty() ? 0 : 1 + counts_.back().digits().size() / 4);
  }

  /// Gives each partition one more part.
  void add_part(part_count wanted) {
    if (!wanted.fixed() || counts_.empty()) return;
    if (counts_.size() <= last_term(wanted)) counts_.emplace_back();
    std::rotate(counts_.begin(), counts_.end() - 1, counts_.end());
    counts_[0] = natural();
  }

  tally& operator+=(const tally& other) {
    if (counts_.size() < other.counts_.size()) counts_.resize(other.counts_.size());
    for (std::size_t i = 0; i < other.counts_.size(); ++i) counts_[i] += other.counts_[i];
    return *this;
  }

  /// The other's partitions must be among these.
  tally& operator-=(const tally& other) {
    for (std::size_t i = 0; i < counts_.size() && i < other.counts_.size(); ++i)
      counts_[i] -= other.counts_[i];
    return *this;
  }

  tally& operator*=(const natural& factor) {
    for (natural& count : counts_) count = count * factor;
    return *this;
  }

  /// Adds each partition of `a` beside each of `b`.
  void add_pairs(const tally& a, const tally& b, part_count wanted, budget& work) {
    work.spend(a.steps() * b.steps());
    for (std::size_t i = 0; i < a.counts_.size(); ++i) {
      if (a.counts_[i].is_zero()) continue;
      for (std::size_t j = 0; j < b.counts_.size() && i + j <= last_term(wanted); ++j) {
        if (b.counts_[j].is_zero()) continue;
        if (counts_.size() <= i + j) counts_.resize(i + j + 1);
        counts_[i + j].add_product(a.counts_[i], b.counts_[j]);
      }
    }
  }

 private:
  static std::size_t last_term(part_count wanted) {
    return wanted.fixed() ? static_cast<std::size_t>(wanted.value()) : 0;
  }

  std::vector<natural> counts_;
};

}  // namespace gridalg::detail::cutting
