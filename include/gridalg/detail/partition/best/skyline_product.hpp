// The largest product over all partitions, with cells of either sign: branch and bound on the
// skyline walk.
//
// The magnitudes of the sums add up to at most `reach`, and numbers with a given total have their
// largest product when they are as equal as integers can be. That bounds what the parts to come can
// give, and confines every sum to a window around the mean. Products are compared by their
// logarithms, and exactly where those are too close to tell.
#pragma once

#include <algorithm>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/numeric/natural.hpp>
#include <gridalg/detail/partition/best/window_guide.hpp>
#include <gridalg/detail/partition/enumerate/guillotine_check.hpp>
#include <span>

namespace gridalg::detail::cutting {

template <class Sum>
class skyline_product : public window_guide<Sum> {
 public:
  /// `best` holds a partition into two parts or more, and is replaced by each better one.
  skyline_product(const exact_loads<Sum>& loads, const part_rules& rules, bool guillotine_only,
                  metered_vector<rect>& best, budget& work)
      : window_guide<Sum>(loads, rules.whole(), std::ssize(best), work),
        loads_(loads),
        work_(work),
        guillotine_only_(guillotine_only),
        is_guillotine_(work),
        best_parts_(best),
        tolerance_(loads.log_tolerance(std::ssize(best))),
        prefixes_(best.size() + 1, {0, 1, 0, loads.reach, loads.monotone ? loads.heaviest : 0},
                  work),
        best_prefixes_(work) {
    for (std::size_t i = 0; i < best.size(); ++i) extend(i, loads.sum(best[i]));
    take_as_best();
  }

  bool admits(std::span<const rect> parts) {
    if (!window_guide<Sum>::admits(parts)) return false;
    extend(parts.size() - 1, this->sum_of_part(parts.size() - 1));
    return this->parts_after(parts.size()) == 1 ||
           may_beat_best(parts.size(), prefixes_[parts.size()].still_needed);
  }

  // Of two ways to one skyline, only the one with the larger product matters.
  bool enter(std::span<const cell> ledges, std::size_t placed) {
    if (!loads_.monotone || !worth_remembering(placed, this->parts_after(placed))) return true;
    best_prefixes_.clear_if_full();
    natural& known = best_prefixes_[best_prefixes_.insert(ledges, this->parts_after(placed)).first];
    natural product = exact_product(placed);
    if (!(known < product)) return false;
    if (known.is_zero()) best_prefixes_.charge(product.heap_bytes());
    known = std::move(product);
    return true;
  }

  bool complete(std::span<const rect> parts) {
    extend(parts.size() - 1, this->sum_of_part(parts.size() - 1));
    if (beats_best() && (!guillotine_only_ || is_guillotine_(parts))) {
      best_parts_.assign(parts);
      take_as_best();
    }
    return true;
  }

 private:
  // The product of the first few sums.
  struct prefix {
    Sum last;  // the magnitude of the last of them
    int sign;
    double log;        // of its magnitude
    Sum reach;         // what is left for the magnitudes of the other sums
    Sum still_needed;  // one of those is at least this, for it holds the heaviest unit
  };

  void extend(std::size_t index, const Sum& sum) {
    const prefix& before = prefixes_[index];
    const Sum size = magnitude(sum);
    const int sign = sum < 0 ? -1 : static_cast<int>(sum > 0);
    prefixes_[index + 1] = {size, before.sign * sign, before.log + log_of(size),
                            before.reach - size,
                            sum < before.still_needed ? before.still_needed : 0};
  }

  natural exact_product(std::size_t count) {
    natural product = 1;
    for (std::size_t i = 1; i <= count; ++i) {
      work_.spend(8 + product.digits().size());
      product = product * to_natural(prefixes_[i].last);
    }
    return product;
  }

  // Compares a magnitude with that of the best product: negative if it is less, and so on.
  template <class Exact>
  int compare_with_best(double log, Exact exact) {
    if (std::abs(log - best_.log) > tolerance_) return log > best_.log ? 1 : -1;
    const natural product = exact();
    return static_cast<int>(best_exact_ < product) - static_cast<int>(product < best_exact_);
  }

  bool beats_best() {
    const prefix& product = prefixes_.back();
    if (product.sign != best_.sign || product.sign == 0) return product.sign > best_.sign;
    return product.sign *
               compare_with_best(product.log, [&] { return exact_product(best_parts_.size()); }) >
           0;
  }

  // Whether the first `placed` sums beat the best, with the others as equal as they can be while
  // one of them is at least `largest`.
  bool may_beat_best(std::size_t placed, Sum largest = 0) {
    const prefix& product = prefixes_[placed];
    if (best_.sign < 0) return true;
    const index_t others = this->parts_after(placed) - 1;
    largest = (std::max)(largest, -floor_div(-product.reach, others + 1));
    const Sum rest = product.reach - largest;
    if (product.sign == 0 || largest == 0 || rest < others) return false;
    if (best_.sign == 0) return true;
    const Sum share = others == 0 ? 1 : floor_div(rest, others);
    const auto larger = static_cast<index_t>(rest - share * others);
    const double log = product.log + log_of(largest) +
                       static_cast<double>(others - larger) * log_of(share) +
                       static_cast<double>(larger) * log_of(share + 1);
    return compare_with_best(log, [&] {
             return exact_product(placed) * to_natural(largest) *
                    power(to_natural(share), others - larger) *
                    power(to_natural(share + 1), larger);
           }) > 0;
  }

  // Bisects between a sum that may be in a better partition and one that cannot. Any number of
  // halvings gives a valid end for the window.
  Sum window_end(Sum inside, Sum outside) {
    for (int halving = 0; halving < 32 && magnitude(outside - inside) > 1; ++halving) {
      const Sum middle = floor_div(inside + outside, 2);
      extend(0, middle);
      (may_beat_best(1) ? inside : outside) = middle;
    }
    return inside < outside ? outside - 1 : outside + 1;
  }

  void take_as_best() {
    best_ = prefixes_.back();
    best_exact_ = exact_product(best_parts_.size());
    const prefix first = prefixes_[1];
    const Sum mean = floor_div(loads_.reach, std::ssize(best_parts_));
    extend(0, mean);
    sum_window<Sum> window{1, 0};
    if (may_beat_best(1)) {
      window.high = window_end(mean, loads_.reach + 1);
      window.low = loads_.monotone ? window_end(mean, -1) : -window.high;
    }
    this->set_window(window);
    prefixes_[1] = first;
  }

  const exact_loads<Sum>& loads_;
  budget& work_;
  bool guillotine_only_;  // only with negative cells
  guillotine_check is_guillotine_;
  metered_vector<rect>& best_parts_;
  double tolerance_;
  metered_vector<prefix> prefixes_;  // by the number of sums
  prefix best_{};
  natural best_exact_;
  state_table<natural> best_prefixes_;
};

}  // namespace gridalg::detail::cutting
