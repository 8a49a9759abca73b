// The largest product over guillotine partitions, when no cell is negative.
//
// The best product of a rectangle is that of its best cut's two sides. Sums with a given total have
// their largest product when equal, which bounds each side and all that lies outside. The bound
// falls as the cut moves either way from the fair offset, so the search goes out from there until
// the cut can beat neither the rectangle's best nor the partition in hand. Products are compared by
// their logarithms, and exactly where those are too close to tell.
#pragma once

#include <algorithm>
#include <cmath>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/numeric/natural.hpp>
#include <gridalg/detail/partition/best/exact_loads.hpp>
#include <gridalg/detail/partition/guillotine/cuts.hpp>

namespace gridalg::detail::partition::best {

using guillotine::cut_memo;
using guillotine::division;
using guillotine::from_middle;
using guillotine::guillotine_cut;
using guillotine::subproblem;

/// What the search asks about sums. It hides their type, so that the search is compiled once.
class factors {
 public:
  /// The logarithm of the sum of an area, or of all else.
  [[nodiscard]] virtual double log_sum(const rect& area, bool outside) const = 0;
  virtual void multiply_by_sum(natural& product, const rect& area) const = 0;
  /// The first offset that gives the first side more than its parts' share.
  [[nodiscard]] virtual index_t fair_offset(const division& cuts) const = 0;

 protected:
  ~factors() = default;
};

template <class Sum>
class exact_factors final : public factors {
 public:
  explicit exact_factors(const exact_loads<Sum>& loads) : loads_(loads) {}

  [[nodiscard]] double log_sum(const rect& area, bool outside) const override {
    const Sum sum = loads_.sum(area);
    return best::log_of(outside ? loads_.total - sum : sum);
  }

  void multiply_by_sum(natural& product, const rect& area) const override {
    best::multiply(product, loads_.sum(area));
  }

  [[nodiscard]] index_t fair_offset(const division& cuts) const override {
    const auto& [area, parts] = cuts.whole;
    const Sum total = loads_.sum(area);
    const Sum each = best::floor_div(total, parts);
    const auto left_over = static_cast<std::int64_t>(total - each * parts);
    const Sum share = each * cuts.cut.parts_before + left_over * cuts.cut.parts_before / parts;
    const prefix_sums<Sum> sum_to(loads_.table, area, cuts.cut.along);
    return first_where(cuts.offsets, [&](index_t offset) { return sum_to(offset) > share; });
  }

 private:
  const exact_loads<Sum>& loads_;
};

class guillotine_product {
 public:
  /// `tolerance` is that of the logarithms, and `steps` the cost of trying one cut.
  guillotine_product(const factors& sums, double tolerance, std::uint64_t steps,
                     const part_rules& rules, budget& work)
      : sums_(sums),
        tolerance_(tolerance),
        steps_(steps),
        rules_(rules),
        work_(work),
        known_(work),
        logs_(work),
        products_(work),
        product_(work),
        frames_(work) {}

  GRIDALG_SHARED ~guillotine_product() = default;

  /// Replaces a guillotine partition into two parts or more, whose product is not 0, by the best.
  GRIDALG_SHARED void improve(metered_vector<rect>& best) {
    parts_ = static_cast<index_t>(best.size());
    for (const rect& part : best) {
      work_.spend(steps_);
      in_hand_ += sums_.log_sum(part, false);
    }
    const subproblem whole{rules_.whole(), parts_};
    double log = 0;
    is_solved(whole, log);
    while (!frames_.empty()) resume(frames_.back());
    known_.collect(whole, best);
  }

 private:
  struct frame : division {
    std::size_t number;  // in known_
    double needed;       // a smaller logarithm is of no use
    index_t fair = 0;
    index_t direction = 1;
    bool cut_pending = false;
  };

  // The logarithm of the product of equal sums.
  [[nodiscard]] GRIDALG_SHARED double even_log(const rect& area, index_t parts,
                                               bool outside = false) const {
    const auto count = static_cast<double>(parts);
    return parts == 0 ? 0 : count * (sums_.log_sum(area, outside) - std::log(count));
  }

  [[nodiscard]] double even_log(const subproblem& side) const {
    return even_log(side.area, side.parts);
  }

  // Gives the subproblem's logarithm, which is -infinity if it is of no use; or starts a frame for
  // it.
  GRIDALG_SHARED bool is_solved(const subproblem& wanted, double& log) {
    if (!rules_.may_hold(wanted.area, wanted.parts)) {
      log = no_product;
    } else if (wanted.parts == 1) {
      log = sums_.log_sum(wanted.area, false);
    } else if (const auto [number, is_new] = known_.look_up(wanted); !is_new) {
      log = logs_[number];
    } else {
      logs_.push_back(no_product);
      const double outside = even_log(wanted.area, parts_ - wanted.parts, true);
      frames_.push_back({{wanted}, number, in_hand_ - outside - tolerance_});
      return false;
    }
    return true;
  }

  // Returns at each new frame, and takes up the same cut again when that is done.
  void resume(frame& top) {
    if (!top.cut_pending && !next_cut(top)) return frames_.pop_back();
    top.cut_pending = true;
    const subproblem smaller = top.cut.side(top.whole, top.second_is_smaller());
    const subproblem larger = top.cut.side(top.whole, !top.second_is_smaller());
    double first = 0;
    double second = 0;
    if (!is_solved(smaller, first)) return;
    if (first + even_log(larger) >= top.needed) {
      if (!is_solved(larger, second)) return;
      if (first + second >= top.needed) consider(top, first + second, smaller, larger);
    }
    top.cut_pending = false;
  }

  GRIDALG_SHARED void multiply_by(const subproblem& solved) {
    if (solved.parts == 1) return sums_.multiply_by_sum(product_, solved.area);
    product_ *= products_[known_.look_up(solved).number];
  }

  void consider(frame& top, double log, const subproblem& smaller, const subproblem& larger) {
    product_.assign(natural_one);
    multiply_by(smaller);
    multiply_by(larger);
    if (!(products_[top.number] < product_)) return;
    products_.set(top.number, product_);
    known_[top.number] = top.cut;
    logs_[top.number] = log;
    top.needed = (std::max)(top.needed, log - tolerance_);
  }

  // Goes down from below the fair offset, then up from it, then to the next division.
  bool next_cut(frame& top) {
    while (true) {
      work_.spend(steps_);
      const index_t offset = top.cut.offset += top.direction;
      if (top.offsets.first <= offset && offset <= top.offsets.last &&
          even_log(top.cut.side(top.whole, false)) + even_log(top.cut.side(top.whole, true)) >=
              top.needed)
        return true;
      if (top.direction < 0) {
        top.cut.offset = top.fair - 1;
      } else if (top.next(rules_)) {
        top.cut.offset = top.fair = sums_.fair_offset(top);
      } else {
        return false;
      }
      top.direction = -top.direction;
    }
  }

  static constexpr double no_product = -std::numeric_limits<double>::infinity();

  const factors& sums_;
  double tolerance_;
  std::uint64_t steps_;
  const part_rules& rules_;
  budget& work_;
  index_t parts_ = 0;
  double in_hand_ = 0;  // the logarithm of the product to beat
  cut_memo known_;
  metered_vector<double> logs_;  // of each subproblem's best product
  natural_list products_;
  natural product_;
  metered_vector<frame> frames_;
};

}  // namespace gridalg::detail::partition::best
