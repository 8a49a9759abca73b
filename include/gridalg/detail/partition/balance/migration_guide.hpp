// Offers a rebalance the cuts of a region, each at a price for the load that it moves.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <gridalg/detail/partition/balance/cut_ranking.hpp>
#include <gridalg/detail/partition/balance/earlier_parts.hpp>
#include <span>

namespace gridalg::detail::partition::balance {

class migration_guide final : public cut_guide {
 public:
  migration_guide(const balance_loads& loads, const region_rules& rules, const worker_pool& pool,
                  std::span<const rect> parts, effort& spent, budget& work)
      : loads_(loads),
        rules_(rules),
        pool_(pool),
        effort_(spent),
        earlier_(loads, parts, work),
        offers_(work) {
    const part_rules& of_parts = rules.of_parts();
    const auto count = static_cast<double>(parts.size());
    part_load_ = static_cast<double>(loads.sum(of_parts.whole()).load + 1) / count;
    const double side =
        std::sqrt(static_cast<double>(of_parts.cells().rows * of_parts.cells().cols) / count);
    load_per_length_ = part_load_ / side / sides_per_part_moved;
  }

  std::span<const offer> offers(const region& whole, double moving_price) override {
    const index_t workers = whole.workers.size;
    if (may_stay(whole)) moving_price = prohibitive_price;
    offers_.clear();
    // A line runs through about the root of a region's parts.
    for (const axis along : {axis::rows, axis::cols})
      offer_lines(whole, along,
                  moving_price / part_load_ / std::sqrt(static_cast<double>(workers)));
    return {offers_.data(), offers_.size()};
  }

  [[nodiscard]] double traffic_to(const rect& part) const override {
    return static_cast<double>(earlier_.moved_to(part)) / load_per_length_;
  }

  [[nodiscard]] bool may_stay(const region& whole) const {
    return earlier_.may_stay(whole.area, whole.workers.size, pool_.capacity({0, 1}));
  }

 private:
  static constexpr double prohibitive_price = 1e9;
  /// Moving a whole part is as bad as so many more sides of parts in cuts. It keeps them from
  /// growing thin.
  static constexpr double sides_per_part_moved = 20;
  /// What it moves of a part's load to leave a home without a worker. Less than all, as the
  /// lightest go.
  static constexpr double share_of_an_eviction = 0.5;

  // At each offset, the first side gets as many workers as it has homes, or as is fair.
  void offer_lines(const region& whole, axis along, double price) {
    const index_t length = extent(whole.area, along);
    const index_t workers = whole.workers.size;
    const earlier_parts::line* const lines = earlier_.lines_across(whole.area, along);
    const prefix_sums<weight> sum_to(loads_.table, whole.area, along);
    const std::int64_t total = sum_to(length).load;
    const std::int64_t capacity = (std::max)(pool_.capacity({0, 1}), std::int64_t{1});
    effort_.add(length / 4 + workers);
    for (index_t offset = 1; offset < length; ++offset) {
      const std::int64_t load = sum_to(offset).load;
      index_range fitting{static_cast<index_t>(ceil_div(load, capacity)),
                          workers - static_cast<index_t>(ceil_div(total - load, capacity))};
      fitting.raise_to(1);
      fitting.lower_to(workers - 1);
      if (fitting.empty()) continue;
      const index_t homes = lines[offset].homes_before;
      const auto add = [&](index_t before) {
        if (!rules_.offsets(whole, along, before, false).holds(offset)) return;
        const index_t evicted =
            (std::max)(homes - before, index_t{0}) +
            (std::max)(lines[length].homes_before - homes - (workers - before), index_t{0});
        const double moved = static_cast<double>(lines[offset].parted) +
                             term(static_cast<double>(evicted), part_load_ * share_of_an_eviction);
        offers_.push_back({{offset, before, along}, term(moved, price)});
      };
      const index_t kept = std::clamp(homes, fitting.first, fitting.last);
      const auto even = total == 0 ? workers * offset / length
                                   : static_cast<index_t>((load * workers + total / 2) / total);
      const index_t fair = std::clamp(even, fitting.first, fitting.last);
      add(kept);
      if (fair != kept) add(fair);
    }
  }

  const balance_loads& loads_;
  const region_rules& rules_;
  const worker_pool& pool_;
  effort& effort_;
  earlier_parts earlier_;
  metered_vector<offer> offers_;
  double part_load_ = 0;
  double load_per_length_ = 0;
};

}  // namespace gridalg::detail::partition::balance
