// Branch and bound for the largest product of sums.
//
// The magnitudes of the sums add up to at most `reach`, and numbers with a given total have their
// largest product when they are as equal as integers can be. That bounds what the parts to come can
// give, and confines every sum to a window around the mean. Products are compared as doubles, and
// exactly where those are too close to tell.
#pragma once

#include <cmath>
#include <gridalg/partition/guillotine_check.hpp>
#include <gridalg/partition/natural.hpp>
#include <gridalg/partition/window_guide.hpp>
#include <limits>
#include <span>

namespace gridalg::detail::cutting {

template <class Sum>
class product_search : public window_guide<Sum> {
 public:
  /// `best` holds a partition into two parts or more, and is replaced by each better one.
  product_search(const exact_loads<Sum>& loads, const part_rules& rules, bool guillotine_only,
                 metered_vector<rect>& best, budget& work)
      : window_guide<Sum>(loads, rules.whole(), std::ssize(best), work),
        loads_(loads),
        work_(work),
        guillotine_only_(guillotine_only),
        is_guillotine_(work),
        best_parts_(best),
        mean_(floor_div(loads.reach, std::ssize(best))),
        prefixes_(best.size() + 1, {1, 1, loads.reach}, work),
        sums_(best.size(), Sum{}, work),
        best_prefixes_(work) {
    while (scaled(mean_, exponent_) > 0x1p500) exponent_ -= 500;
    unit_ = 1 / scaled(mean_ + 1, exponent_);
    tolerance_ = 4e-15 * static_cast<double>(best.size());
    for (std::size_t i = 0; i < best.size(); ++i) extend(i, loads.sum(best[i]));
    take_as_best();
  }

  bool admits(std::span<const rect> parts) {
    if (!window_guide<Sum>::admits(parts)) return false;
    extend(parts.size() - 1, this->sum_of_part(parts.size() - 1));
    return this->parts_after(parts.size()) == 1 || may_beat_best(parts.size());
  }

  // Of two ways to one skyline, only the one with the larger product matters.
  bool enter(std::span<const cell> skyline, std::size_t placed) {
    if (!loads_.monotone || guillotine_only_ ||
        !worth_remembering(placed, this->parts_after(placed)))
      return true;
    best_prefixes_.clear_if_full();
    natural& known =
        best_prefixes_[best_prefixes_.insert(skyline, this->parts_after(placed)).first];
    natural product = exact_product(placed);
    if (!(known < product)) return false;
    if (known.is_zero()) best_prefixes_.charge(product.heap_bytes());
    known = std::move(product);
    return true;
  }

  bool complete(std::span<const rect> parts) {
    extend(parts.size() - 1, this->sum_of_part(parts.size() - 1));
    if (!beats_best() || (guillotine_only_ && !is_guillotine_(parts))) return true;
    best_parts_.assign(parts.begin(), parts.end());
    take_as_best();
    return true;
  }

 private:
  // The product of the first few sums.
  struct prefix {
    int sign;
    double estimate;  // of its magnitude, in means; NaN if that left the range of a double
    Sum reach;        // what is left for the magnitudes of the other sums
  };

  [[nodiscard]] double in_means(const Sum& sum) const {
    return (exponent_ == 0 ? static_cast<double>(sum) : scaled(sum, exponent_)) * unit_;
  }

  static double trusted(double estimate) {
    return estimate > 1e-100 && estimate < 1e100 ? estimate
                                                 : std::numeric_limits<double>::quiet_NaN();
  }

  void extend(std::size_t index, const Sum& sum) {
    const prefix& before = prefixes_[index];
    sums_[index] = magnitude(sum);
    const int sign = sum < 0 ? -1 : static_cast<int>(sum > 0);
    prefixes_[index + 1] = {before.sign * sign, trusted(before.estimate * in_means(sums_[index])),
                            before.reach - sums_[index]};
  }

  natural exact_product(std::size_t count) {
    natural product = 1;
    for (std::size_t i = 0; i < count; ++i) {
      work_.spend(8 + product.digits().size());
      product = product * to_natural(sums_[i]);
    }
    return product;
  }

  // Compares a magnitude with that of the best product: negative if it is less, and so on.
  template <class Exact>
  int compare_with_best(double estimate, Exact exact) {
    if (estimate > best_.estimate * (1 + tolerance_)) return 1;
    if (estimate < best_.estimate * (1 - tolerance_)) return -1;
    const natural product = exact();
    return static_cast<int>(best_exact_ < product) - static_cast<int>(product < best_exact_);
  }

  bool beats_best() {
    const prefix& product = prefixes_.back();
    if (product.sign != best_.sign || product.sign == 0) return product.sign > best_.sign;
    return product.sign *
               compare_with_best(product.estimate, [&] { return exact_product(sums_.size()); }) >
           0;
  }

  // Whether the first `placed` sums, with the others as equal as they can be, beat the best.
  bool may_beat_best(std::size_t placed) {
    const prefix& product = prefixes_[placed];
    const index_t others = this->parts_after(placed);
    if (best_.sign < 0) return true;
    if (product.sign == 0 || product.reach < others) return false;
    if (best_.sign == 0) return true;
    const Sum share = floor_div(product.reach, others);
    const auto larger = static_cast<index_t>(product.reach - share * others);
    const double estimate = product.estimate * trusted(power(in_means(share), others - larger)) *
                            trusted(power(in_means(share + 1), larger));
    return compare_with_best(estimate, [&] {
             return exact_product(placed) * power(to_natural(share), others - larger) *
                    power(to_natural(share + 1), larger);
           }) > 0;
  }

  // Bisects between a sum that may be in a better partition and one that cannot. Any number of
  // halvings gives a valid end for the window.
  Sum window_end(Sum inside, Sum outside) {
    for (int halving = 0; halving < 24 && magnitude(outside - inside) > 1; ++halving) {
      const Sum middle = floor_div(inside + outside, 2);
      extend(0, middle);
      (may_beat_best(1) ? inside : outside) = middle;
    }
    return inside < outside ? outside - 1 : outside + 1;
  }

  void take_as_best() {
    best_ = prefixes_.back();
    best_exact_ = exact_product(sums_.size());
    const Sum first = sums_[0];
    const prefix of_first = prefixes_[1];
    extend(0, mean_);
    sum_window<Sum> window{1, 0};
    if (may_beat_best(1)) {
      window.high = window_end(mean_, loads_.reach + 1);
      window.low = loads_.monotone ? window_end(mean_, -1) : -window.high;
    }
    this->set_window(window);
    sums_[0] = first;
    prefixes_[1] = of_first;
  }

  const exact_loads<Sum>& loads_;
  budget& work_;
  bool guillotine_only_;
  guillotine_check is_guillotine_;
  metered_vector<rect>& best_parts_;
  Sum mean_;
  int exponent_ = 0;  // brings sums into the range of a double
  double unit_ = 1;
  double tolerance_ = 0;             // more than the relative error of two estimates
  metered_vector<prefix> prefixes_;  // by the number of sums
  metered_vector<Sum> sums_;         // their magnitudes
  prefix best_{};
  natural best_exact_;
  state_table<natural> best_prefixes_;
};

}  // namespace gridalg::detail::cutting
