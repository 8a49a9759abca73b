// The largest product over all partitions, with cells of either sign: branch and bound on the
// skyline walk.
//
// The magnitudes of the sums add up to at most `reach`, and numbers with a given total have their
// largest product when they are as equal as integers can be. That bounds what the parts to come can
// give, and confines every sum to an interval around the mean. Products are compared by their
// logarithms, and exactly where those are too close to tell.
#pragma once

#include <algorithm>
#include <cmath>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/numeric/natural.hpp>
#include <gridalg/detail/partition/best/interval_filter.hpp>
#include <gridalg/detail/partition/enumerate/guillotine_check.hpp>
#include <gridalg/detail/partition/enumerate/skyline_walk.hpp>
#include <span>

namespace gridalg::detail::partition::best {

/// The exact products of a search: one that is being worked out, the best partition's, and the
/// largest with which each skyline was reached.
class product_memo {
 public:
  natural current;
  natural best;

  explicit product_memo(budget& work)
      : current(work), best(work), work_(work), skylines_(work), products_(work) {}
  GRIDALG_SHARED ~product_memo() = default;

  /// Of two ways to one skyline, only the one with the larger product matters.
  GRIDALG_SHARED bool is_best_way_to(std::span<const cell> segments, index_t parts_after) {
    if (enumerate::is_full(skylines_.bytes() + products_.bytes(), work_)) {
      skylines_.clear();
      products_.clear();
    }
    const std::size_t number = enumerate::remember(skylines_, segments, parts_after, work_).number;
    if (!(products_[number] < current)) return false;
    products_.set(number, current);
    return true;
  }

 private:
  budget& work_;
  state_table skylines_;
  natural_list products_;
};

template <class Sum>
class skyline_product final : public enumerate::part_filter, public enumerate::skyline_guide {
 public:
  /// `best` holds a partition into two parts or more, and is replaced by each better one.
  skyline_product(const exact_loads<Sum>& loads, interval_filter<Sum>& filter, bool guillotine_only,
                  metered_vector<rect>& best, budget& work)
      : loads_(loads),
        filter_(filter),
        work_(work),
        guillotine_only_(guillotine_only),
        is_guillotine_(work),
        best_parts_(best),
        parts_(best.size()),
        tolerance_(loads.log_tolerance(static_cast<index_t>(parts_))),
        prefixes_(work),
        exact_(work) {
    prefixes_.resize(parts_ + 1, {0, 1, 0, loads.reach, loads.monotone ? loads.heaviest : 0});
    for (std::size_t i = 0; i < parts_; ++i, work.spend()) extend(i, loads.sum(best[i]));
    take_as_best();
  }

  void narrow(enumerate::part_choices& choices, std::size_t index) override {
    filter_.narrow(choices, index);
  }

  bool admits(const rect& part, std::size_t index) override {
    if (!filter_.admits(part, index)) return false;
    extend(index, filter_.sum_of_part(index));
    return index + 2 == parts_ || may_beat_best(index + 1, prefixes_[index + 1].still_needed);
  }

  bool enter(std::span<const cell> segments, std::size_t placed) override {
    const auto parts_after = static_cast<index_t>(parts_ - placed);
    if (!loads_.monotone || !enumerate::worth_remembering(placed, parts_after)) return true;
    multiply_out(placed);
    return exact_.is_best_way_to(segments, parts_after);
  }

  bool complete(std::span<const rect> parts) override {
    extend(parts_ - 1, filter_.sum_of_part(parts_ - 1));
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

  /// Any number of halvings gives a valid end for the interval, and more gain nothing.
  static constexpr int most_halvings = 32;

  GRIDALG_SHARED void extend(std::size_t index, const Sum& sum) {
    best::spend_if_wide<Sum>(work_);
    const prefix& before = prefixes_[index];
    const Sum size = best::magnitude(sum);
    const int sign = sum < 0 ? -1 : static_cast<int>(sum != 0);
    prefixes_[index + 1] = {size, before.sign * sign, before.log + best::log_of(size),
                            before.reach - size,
                            sum < before.still_needed ? before.still_needed : 0};
  }

  // Makes the magnitude of the product of the first few sums the current one.
  GRIDALG_SHARED void multiply_out(std::size_t count) {
    exact_.current.assign(natural_one);
    for (std::size_t i = 1; i <= count; ++i) best::multiply(exact_.current, prefixes_[i].last);
  }

  [[nodiscard]] bool is_near_best(double log) const {
    return std::abs(log - best_log_) <= tolerance_;
  }

  bool beats_best() {
    const prefix& product = prefixes_.back();
    if (product.sign != best_sign_ || product.sign == 0) return product.sign > best_sign_;
    if (!is_near_best(product.log)) return (product.log > best_log_) == (product.sign > 0);
    multiply_out(parts_);
    return product.sign > 0 ? exact_.best < exact_.current : exact_.current < exact_.best;
  }

  // Whether the first `placed` sums beat the best, with the others as equal as they can be while
  // one of them is at least `largest`.
  GRIDALG_SHARED bool may_beat_best(std::size_t placed, Sum largest) {
    const prefix& product = prefixes_[placed];
    if (best_sign_ < 0) return true;
    const auto others = static_cast<index_t>(parts_ - placed - 1);
    largest = (std::max)(largest, best::floor_div(product.reach + others, others + 1));
    const Sum rest = product.reach - largest;
    if (product.sign == 0 || largest == 0 || rest < others) return false;
    if (best_sign_ == 0) return true;
    const Sum share = others == 0 ? 1 : best::floor_div(rest, others);
    const Sum larger_share = share + 1;
    const auto larger = static_cast<index_t>(rest - share * others);
    const double log = product.log + best::log_of(largest) +
                       static_cast<double>(others - larger) * best::log_of(share) +
                       static_cast<double>(larger) * best::log_of(larger_share);
    if (!is_near_best(log)) return log > best_log_;
    multiply_out(placed);
    best::multiply(exact_.current, largest);
    for (index_t i = 0; i < others; ++i)
      best::multiply(exact_.current, i < larger ? larger_share : share);
    return exact_.best < exact_.current;
  }

  bool may_be_in_better(const Sum& sum) {
    extend(0, sum);
    return may_beat_best(1, 0);
  }

  // Bisects between a sum that may be in a better partition and one that cannot, and returns one
  // that cannot.
  GRIDALG_SHARED Sum boundary(Sum inside, Sum outside) {
    for (int halving = 0; halving < most_halvings; ++halving) {
      const Sum middle = best::floor_div(inside + outside, 2);
      if (middle == inside || middle == outside) break;
      (may_be_in_better(middle) ? inside : outside) = middle;
    }
    return outside;
  }

  GRIDALG_SHARED void take_as_best() {
    best_sign_ = prefixes_.back().sign;
    best_log_ = prefixes_.back().log;
    multiply_out(parts_);
    exact_.best.assign(exact_.current);
    const prefix first = prefixes_[1];
    const Sum mean = best::floor_div(loads_.reach, static_cast<index_t>(parts_));
    interval<Sum> sums{1, 0};
    if (may_be_in_better(mean)) {
      sums.high = boundary(mean, loads_.reach + 1) - 1;
      sums.low = loads_.monotone ? boundary(mean, -1) + 1 : -sums.high;
    }
    filter_.confine_to(sums);
    prefixes_[1] = first;
  }

  const exact_loads<Sum>& loads_;
  interval_filter<Sum>& filter_;
  budget& work_;
  bool guillotine_only_;  // only with negative cells
  enumerate::guillotine_check is_guillotine_;
  metered_vector<rect>& best_parts_;
  std::size_t parts_;
  double tolerance_;
  metered_vector<prefix> prefixes_;  // by the number of sums
  int best_sign_ = 0;
  double best_log_ = 0;
  product_memo exact_;
};

}  // namespace gridalg::detail::partition::best
