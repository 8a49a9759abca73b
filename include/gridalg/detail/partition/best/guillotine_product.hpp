// The largest product over guillotine partitions, when no cell is negative.
//
// The best product of a rectangle is that of its best cut's two sides. Sums with a given total have
// their largest product when equal, which bounds each side and all that lies outside. The bound
// falls as the cut moves either way from the fair offset, so the search goes out from there until
// the cut can beat neither the rectangle's best nor the partition in hand. Products are compared by
// their logarithms, and exactly where those are too close to tell.
#pragma once

#include <cmath>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/partition/best/guillotine_cuts.hpp>
#include <gridalg/detail/partition/common/exact_loads.hpp>
#include <optional>

namespace gridalg::detail::cutting {

template <class Sum>
class guillotine_product {
 public:
  guillotine_product(const exact_loads<Sum>& loads, const part_rules& rules, budget& work)
      : loads_(loads), rules_(rules), work_(work), known_(work), frames_(work) {}

  /// Replaces a guillotine partition into two parts or more, whose product is not 0, by the best.
  void improve(metered_vector<rect>& best) {
    parts_ = std::ssize(best);
    tolerance_ = loads_.log_tolerance(parts_);
    in_hand_ = 0;
    for (const rect& part : best) in_hand_ += log_of(loads_.sum(part));
    const task whole{rules_.whole(), parts_};
    solved(whole);
    while (!frames_.empty()) resume(frames_.back());
    known_.collect(whole, best);
  }

 private:
  struct best_cut : task_cut {
    double log = -HUGE_VAL;
    natural product;
  };

  struct frame : division_cursor {
    std::size_t entry;  // in known_
    Sum total;
    double needed;  // a smaller logarithm is of no use
    index_t fair = 0;
    index_t direction = 1;
    bool cut_pending = false;
  };

  static double even_log(const Sum& total, index_t parts) {
    const auto count = static_cast<double>(parts);
    return parts == 0 ? 0 : count * (log_of(total) - std::log(count));
  }

  // The task's logarithm if it is known, which is -infinity if it is of no use. Otherwise starts a
  // frame for it.
  std::optional<double> solved(const task& wanted) {
    if (!rules_.may_hold(wanted.area, wanted.parts)) return -HUGE_VAL;
    const Sum total = loads_.sum(wanted.area);
    if (wanted.parts == 1) return log_of(total);
    const auto [entry, is_new] = known_.look_up(wanted);
    if (!is_new) return known_[entry].log;
    frames_.push_back(
        {{wanted},
         entry,
         total,
         in_hand_ - even_log(loads_.reach - total, parts_ - wanted.parts) - tolerance_});
    return std::nullopt;
  }

  natural product_of(const task& done) {
    return done.parts == 1 ? to_natural(loads_.sum(done.area))
                           : known_[known_.look_up(done).first].product;
  }

  // Returns at each new frame, and takes up the same cut again when that is done.
  void resume(frame& top) {
    if (!top.cut_pending && !next_cut(top)) return frames_.pop_back();
    top.cut_pending = true;
    const bool second_is_smaller = 2 * top.cut.parts_before > top.whole.parts;
    const task smaller = top.cut.side(top.whole, second_is_smaller);
    const task larger = top.cut.side(top.whole, !second_is_smaller);
    const std::optional<double> first = solved(smaller);
    if (!first) return;
    if (*first + even_log(loads_.sum(larger.area), larger.parts) >= top.needed) {
      const std::optional<double> second = solved(larger);
      if (!second) return;
      if (*first + *second >= top.needed)
        consider(top, *first + *second, product_of(smaller) * product_of(larger));
    }
    top.cut_pending = false;
  }

  void consider(frame& top, double log, natural product) {
    work_.spend(8 + product.digits().size() * product.digits().size() / 4);
    best_cut& best = known_[top.entry];
    if (!(best.product < product)) return;
    if (best.product.is_zero()) known_.charge(product.heap_bytes());
    best = {top.cut, log, std::move(product)};
    top.needed = (std::max)(top.needed, log - tolerance_);
  }

  // Goes down from below the fair offset, then up from it, then to the next division.
  bool next_cut(frame& top) {
    while (true) {
      work_.spend(16);
      const index_t offset = top.cut.offset += top.direction;
      const index_t before = top.cut.parts_before;
      if (top.offsets.first <= offset && offset <= top.offsets.last) {
        const Sum sum = loads_.along(top.whole.area, top.cut.along)(offset);
        if (even_log(sum, before) + even_log(top.total - sum, top.whole.parts - before) >=
            top.needed)
          return true;
      }
      if (top.direction < 0) {
        top.cut.offset = top.fair - 1;
      } else if (top.next(rules_)) {
        const auto profile = loads_.along(top.whole.area, top.cut.along);
        const Sum share = fraction_of(top.total, top.cut.parts_before, top.whole.parts);
        top.cut.offset = top.fair =
            first_where(top.offsets, [&](index_t at) { return profile(at) > share; });
      } else {
        return false;
      }
      top.direction = -top.direction;
    }
  }

  // total * numerator / denominator, rounded down, for a fraction below 1.
  static Sum fraction_of(const Sum& total, index_t numerator, index_t denominator) {
    const Sum each = floor_div(total, denominator);
    return each * numerator + floor_div((total - each * denominator) * numerator, denominator);
  }

  const exact_loads<Sum>& loads_;
  const part_rules& rules_;
  budget& work_;
  index_t parts_ = 0;
  double tolerance_ = 0;
  double in_hand_ = 0;  // the logarithm of the product to beat
  task_table<best_cut> known_;
  metered_vector<frame> frames_;
};

}  // namespace gridalg::detail::cutting
