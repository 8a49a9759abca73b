// Proposes the cuts of a region that leave each side no more load than its workers can take, and
// says how risky each is.
//
// The region's spare capacity is due to its sides in proportion to their grain. A cut's risk is the
// share of its due that the tighter side goes without, plus prices on thin parts, on uneven numbers
// of workers and on sides that suit `.max_aspect` badly. The constants come from trials; none is
// critical.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/partition/balance/effort.hpp>
#include <gridalg/detail/partition/balance/regions.hpp>
#include <span>

namespace gridalg::detail::partition::balance {

/// A product to add to something. Rounding it keeps compilers from fusing the two, as they do on
/// some processors only, so the same cuts win everywhere.
inline double term(double a, double b) { return static_cast<float>(a * b); }

struct ranked_cut {
  region_cut cut;
  bool second_is_tighter;
  double risk;
};

/// Below this `.max_aspect` a square cannot be halved, and most cuts lead to dead ends.
inline constexpr double tight_aspect = 2;

/// What the search varies from one attempt to the next.
struct cut_policy {
  /// What thinness weighs against a side that gets none of its due.
  double thinness_price = 0.7;
  /// A cut that adds more thinness than this is passed over.
  double thinness_allowed = highest<double>;
  /// Share out the area instead of the load.
  bool by_area = false;
  /// Offer every offset that fits, and not just the fairest two.
  bool thorough = false;
  /// What it weighs to move a part's load away from the earlier partition, if there is one.
  double moving_price = 0;
};

/// Steers a search towards an earlier partition. It is abstract so that balance compiles none of
/// it.
class cut_guide {
 public:
  /// A cut, and what it adds to the risk.
  struct offer {
    region_cut cut;
    double risk;
  };

  /// The cuts to rank, each of which leaves both sides a load that their workers can take. They
  /// last until the next call.
  virtual std::span<const offer> offers(const region& whole, double moving_price) = 0;
  /// What a new part adds to a tree's traffic.
  [[nodiscard]] virtual double traffic_to(const rect& part) const = 0;

 protected:
  ~cut_guide() = default;
};

class cut_ranking {
 public:
  cut_ranking(const balance_loads& loads, const region_rules& rules, const worker_pool& pool,
              cut_guide* guide, effort& spent)
      : loads_(loads), rules_(rules), pool_(pool), guide_(guide), effort_(spent) {
    const rect all = rules.of_parts().in_cells(rules.of_parts().whole());
    usual_area_ = real(all.rows * all.cols) / real(pool.everyone().size);
  }

  /// Appends the cuts. The load must be within the workers' capacity.
  GRIDALG_SHARED void propose(const region& whole, const cut_policy& policy,
                              metered_vector<ranked_cut>& cuts) const {
    const weight total = loads_.sum(whole.area);
    const double spare = real(pool_.capacity(whole.workers) - total.load);
    const double spare_per_grain = (std::min)((spare + 0.5) / real(total.grain + 1),
                                              most_spare_per_grain * loads_.grain_scale);
    const request job{whole,  total, spare_per_grain, policy.by_area || total.load == 0,
                      policy, cuts};
    if (guide_ != nullptr) {
      for (const auto& [cut, risk] : guide_->offers(whole, policy.moving_price))
        rank(job, cut, fair_share(job, cut), risk);
      return;
    }
    for (const axis along : {axis::rows, axis::cols}) {
      if (extent(whole.area, along) < 2) continue;
      scan(job, along, false);
      if (!pool_.equal()) scan(job, along, true);
    }
  }

 private:
  // What all cuts of one region share.
  struct request {
    region whole;
    weight total;
    double spare_per_grain;
    bool by_area;
    cut_policy policy;
    metered_vector<ranked_cut>& cuts;

    // The capacity that is due to a weight.
    [[nodiscard]] double demand(weight mass) const {
      return real(mass.load) + term(real(mass.grain), spare_per_grain);
    }
  };

  // The first side's demand and its extent, were a cut fair.
  struct share {
    double due;
    double even;
  };

  /// Under a tight aspect, so few workers often need the least fair cuts that fit, for their
  /// shapes.
  static constexpr index_t few_workers = 8;
  /// Of a large region's numbers of workers, only about so many are tried on each axis.
  static constexpr index_t divisions_offered = 32;
  /// More spare capacity than the grain calls for is better shared evenly.
  static constexpr double most_spare_per_grain = 1.5;
  /// A lone worker has no cut to make, so going without its due matters little.
  static constexpr double lone_worker_discount = 8;
  static constexpr double unevenness_price = 0.3;
  static constexpr double misfit_price = 3;
  /// Uneven loads stretch parts, so equal ones should use only so much of what `.max_aspect`
  /// allows.
  static constexpr double safe_share_of_aspect = 0.7;

  static double real(std::int64_t number) { return static_cast<double>(number); }

  // Goes through the numbers of workers on the first side, and finds the offsets that suit each.
  GRIDALG_SHARED void scan(const request& job, axis along, bool swapped) const {
    const prefix_sums<weight> sum_to(loads_.table, job.whole.area, along);
    const worker_range all = job.whole.workers;
    const index_t length = extent(job.whole.area, along);
    const index_t lines_each = length / all.size;
    const index_t skipped = job.policy.by_area ? 0 : all.size / divisions_offered;
    index_t last = 0;  // the largest offset that the first side can take
    for (index_t before = 1 + skipped / 2; before < all.size; ++before, effort_.add(1)) {
      const std::int64_t most = pool_.capacity(all.side(before, swapped, false));
      const std::int64_t least = job.total.load - pool_.capacity(all.side(before, swapped, true));
      const auto too_far = [&](index_t offset) {
        return offset == length || sum_to(offset).load > most;
      };
      last = first_around({last + 1, length}, last + lines_each + 1, too_far) - 1;
      if (last == 0 || sum_to(last).load < least) continue;

      index_range offsets = rules_.offsets(job.whole, along, before, job.policy.thorough);
      offsets.lower_to(last);
      if (offsets.empty()) continue;
      offsets.first = first_around(offsets, offsets.last,
                                   [&](index_t offset) { return sum_to(offset).load >= least; });
      if (offsets.empty()) continue;
      offer(job, {0, before, along, swapped}, offsets);
      before += skipped;
    }
  }

  [[nodiscard]] share fair_share(const request& job, const region_cut& cut) const {
    const double speed = pool_.speed(job.whole.workers.side(cut.before, cut.swapped, false));
    return {job.demand(job.total) * speed / pool_.speed(job.whole.workers),
            real(extent(job.whole.area, cut.along) * cut.before) / real(job.whole.workers.size)};
  }

  // Ranks the offsets on either side of the one that gives both sides their due.
  GRIDALG_SHARED void offer(const request& job, region_cut cut, index_range offsets) const {
    const prefix_sums<weight> sum_to(loads_.table, job.whole.area, cut.along);
    const share wanted = fair_share(job, cut);
    const index_range fitting = offsets;
    if (offsets.last - offsets.first > 1 && !job.policy.thorough) {
      const index_t guess =
          std::clamp(static_cast<index_t>(wanted.even) + 1, offsets.first, offsets.last);
      const index_t fair = job.by_area ? guess : first_around(offsets, guess, [&](index_t offset) {
        return job.demand(sum_to(offset)) >= wanted.due;
      });
      offsets.raise_to(fair - 1);
      offsets.lower_to(fair);
    }
    const auto rank_at = [&](index_t offset) {
      cut.offset = offset;
      rank(job, cut, wanted, 0);
    };
    for (index_t offset = offsets.first; offset <= offsets.last; ++offset) rank_at(offset);
    if (rules_.of_parts().max_aspect() >= tight_aspect || job.whole.workers.size > few_workers)
      return;
    if (fitting.first < offsets.first) rank_at(fitting.first);
    if (fitting.last > offsets.last) rank_at(fitting.last);
  }

  GRIDALG_SHARED void rank(const request& job, const region_cut& cut, share fair,
                           double added_risk) const {
    effort_.add(2);
    const region first = rules_.side(job.whole, cut, false);
    const region second = rules_.side(job.whole, cut, true);
    if (!rules_.allows(first, job.policy.thorough) || !rules_.allows(second, job.policy.thorough))
      return;
    const double thinness = thinness_of(first) + thinness_of(second);
    if (thinness > job.policy.thinness_allowed &&
        thinness - job.policy.thinness_allowed > thinness_of(job.whole))
      return;

    const auto [due, even] = fair;
    const weight mass = loads_.sum(first.area);
    const double excess = (job.demand(mass) - due) / job.spare_per_grain;
    const double first_lacks = excess / need(mass.grain, first.workers);
    const double second_lacks = -excess / need(job.total.grain - mass.grain, second.workers);
    const double lack = job.by_area ? std::abs(real(cut.offset) - even) / even
                                    : (std::max)(first_lacks, second_lacks);
    const index_t more_on_first = first.workers.size - second.workers.size;
    const double unevenness = real(std::abs(more_on_first)) / real(job.whole.workers.size);
    ranked_cut ranked{cut, second_lacks > first_lacks,
                      added_risk + lack + term(thinness, job.policy.thinness_price) +
                          term(unevenness, unevenness_price)};
    if (rules_.of_parts().limits_aspect()) {
      ranked.risk += misfit_of(first) + misfit_of(second);
      // Either side may fail by its shape, and the smaller does so sooner.
      if (more_on_first != 0) ranked.second_is_tighter = more_on_first > 0;
    }
    job.cuts.push_back(ranked);
  }

  static double need(std::int64_t grain, worker_range workers) {
    return real(grain + 1) * (workers.size == 1 ? lone_worker_discount : 1);
  }

  // How much longer the parts' edges must be than those of squares, in sides of a usual part. It is
  // 0 unless the area is too narrow for squares.
  [[nodiscard]] GRIDALG_SHARED double thinness_of(const region& side) const {
    const rect cells = rules_.of_parts().in_cells(side.area);
    const double longer = real((std::max)(cells.rows, cells.cols));
    const double abreast = real((std::min)(cells.rows, cells.cols)) * real(side.workers.size);
    if (longer <= abreast) return 0;
    const double gap = std::sqrt(longer) - std::sqrt(abreast);
    return gap * gap /
           std::sqrt(
               (std::max)(usual_area_, real(cells.rows * cells.cols) / real(side.workers.size)));
  }

  // How near parts of equal area would come to failing `.max_aspect`, if laid in rows or in
  // columns.
  [[nodiscard]] GRIDALG_SHARED double misfit_of(const region& side) const {
    const index_t parts = side.workers.size;
    if (parts == 1) return 0;
    const rect cells = rules_.of_parts().in_cells(side.area);
    const double safe = 1 + term(rules_.of_parts().max_aspect() - 1, safe_share_of_aspect);
    const double ratio =
        real((std::max)(cells.rows, cells.cols)) / real((std::min)(cells.rows, cells.cols));
    double least = highest<double>;
    // A line of n parts has squares if n * n is this.
    for (const double ideal : {real(parts) * ratio, real(parts) / ratio}) {
      const auto aspect = [&](index_t n) {
        return (std::max)(ideal, real(n * n)) / (std::min)(ideal, real(n * n));
      };
      const auto fewer = static_cast<index_t>(real(parts) / std::sqrt(ideal));
      for (const index_t wanted : {fewer, fewer + 1}) {
        const index_t lines = std::clamp(wanted, index_t{1}, parts);
        least =
            (std::min)(least, (std::max)(aspect(parts / lines), aspect(ceil_div(parts, lines))));
        if (least <= safe) return 0;
      }
    }
    return term(least / safe - 1, misfit_price);
  }

  const balance_loads& loads_;
  const region_rules& rules_;
  const worker_pool& pool_;
  cut_guide* guide_;
  effort& effort_;
  double usual_area_;
};

}  // namespace gridalg::detail::partition::balance
