// Equal blocks in whole rows and columns of parts, which a balance must do no worse than.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/partition/balance/balance_loads.hpp>
#include <gridalg/detail/partition/common/even_blocks.hpp>

namespace gridalg::detail::partition::balance {

/// The ways to lay them are named by their bands of rows. Those of the two closest factors count,
/// as MPI_Dims_create chooses them; so do the squarest, and all up to `plain_aspect`. Thinner ones
/// may be a shade lighter by chance, but at many times the cuts.
class plain_blocks {
 public:
  plain_blocks(const balance_loads& loads, const part_rules& rules, index_t parts)
      : loads_(loads), rules_(rules), parts_(parts) {
    for_each_layout([&](index_t bands) {
      closest_ = (std::max)(closest_, (std::min)(bands, parts / bands));
      if (squarest_ == 0 || aspect_of(bands) < aspect_of(squarest_)) squarest_ = bands;
    });
  }

  /// The squarest, if no partition is lighter and none has much shorter cuts; or else 0.
  [[nodiscard]] index_t unbeatable() const {
    const std::int64_t floor = loads_.floor(parts_);
    return squarest_ > 0 && aspect_of(squarest_) <= 2 && heaviest(squarest_, floor) <= floor
               ? squarest_
               : 0;
  }

  /// The lightest, if its heaviest block is below this load; or else 0.
  [[nodiscard]] GRIDALG_SHARED index_t lighter_than(std::int64_t load) const {
    index_t best = 0;
    for_each_layout([&](index_t bands) {
      if (bands != squarest_ && (std::min)(bands, parts_ / bands) != closest_ &&
          aspect_of(bands) > plain_aspect)
        return;
      const std::int64_t found = heaviest(bands, load);
      if (found > load || (found == load && (best == 0 || aspect_of(bands) >= aspect_of(best))))
        return;
      best = bands;
      load = found;
    });
    return best;
  }

 private:
  static constexpr double plain_aspect = 4;

  template <class Use>
  void for_each_layout(Use use) const {
    const index_range allowed = band_counts(rules_, axis::rows, parts_);
    for (index_t bands = allowed.first; bands <= allowed.last; ++bands) {
      if (parts_ % bands == 0) use(bands);
    }
  }

  [[nodiscard]] double aspect_of(index_t bands) const {
    const index_t abreast = parts_ / bands;
    const double tall = static_cast<double>(rules_.cells().rows) * static_cast<double>(abreast);
    const double wide = static_cast<double>(rules_.cells().cols) * static_cast<double>(bands);
    return without_excess((std::max)(tall, wide) / (std::min)(tall, wide));
  }

  // Just something above `most`, if the load is, or if the blocks fail the rules.
  [[nodiscard]] GRIDALG_SHARED std::int64_t heaviest(index_t bands, std::int64_t most) const {
    std::int64_t found = 0;
    const bool fit = for_each_block(rules_, {axis::rows, bands}, parts_, [&](const rect& block) {
      found = (std::max)(found, loads_.sum(block).load);
      return found <= most;
    });
    return fit ? found : most + 1;
  }

  const balance_loads& loads_;
  const part_rules& rules_;
  index_t parts_;
  index_t closest_ = 0;  // the smaller of those two factors
  index_t squarest_ = 0;
};

}  // namespace gridalg::detail::partition::balance
