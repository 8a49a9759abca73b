// The partition that a rebalance starts from, and what a cut or a part takes from its workers.
//
// Each earlier part has a home, the unit at the middle of its load. Its worker is expected to go
// with that unit, so a cut moves whatever it parts from a home, and all but one of the homes in a
// part lose their workers. No load is then counted twice, and the estimate adds up over a tree.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/partition/balance/balance_loads.hpp>
#include <gridalg/detail/partition/common/part_index.hpp>
#include <span>

namespace gridalg::detail::partition::balance {

class earlier_parts {
 public:
  /// What lies about a line across a region.
  struct line {
    index_t homes_before;
    std::int64_t parted;  ///< the load that a cut here would part from its homes
  };

  /// The parts are in units, and may be empty. They must outlive this.
  earlier_parts(const balance_loads& loads, std::span<const rect> parts, budget& work)
      : loads_(loads),
        parts_(parts),
        homes_(homes_of(loads, parts, work)),
        index_({homes_.data(), homes_.size()}, work),
        lines_(work) {}

  /// The load that must come to a new part from others.
  [[nodiscard]] GRIDALG_SHARED std::int64_t moved_to(const rect& part) const {
    std::int64_t kept = 0;
    index_.for_each_meeting(part, [&](std::size_t i) {
      kept = (std::max)(kept, loads_.sum(intersection(parts_[i], part)).load);
    });
    return loads_.sum(part).load - kept;
  }

  /// Whether the area is just so many earlier parts, none with more than this load.
  [[nodiscard]] GRIDALG_SHARED bool may_stay(const rect& area, index_t parts,
                                             std::int64_t most) const {
    std::int64_t held = 0;
    bool fit = true;
    index_.for_each_meeting(area, [&](std::size_t i) {
      const std::int64_t load = loads_.sum(intersection(parts_[i], area)).load;
      held += load;
      fit = fit && load <= most;
      --parts;
    });
    return fit && parts == 0 && held == loads_.sum(area).load;
  }

  /// By offset, from 0 to the area's extent. They last until the next call.
  GRIDALG_SHARED const line* lines_across(const rect& area, axis along) {
    const auto length = static_cast<std::size_t>(extent(area, along));
    lines_.clear();
    lines_.resize(length + 1);
    index_.for_each_meeting(area, [&](std::size_t i) {
      const rect part = intersection(parts_[i], area);
      const prefix_sums<weight> sum_to(loads_.table, part, along);
      const std::int64_t total = sum_to(extent(part, along)).load;
      const index_t home = start(homes_[i], along) - start(part, along);
      line* const within = lines_.data() + (start(part, along) - start(area, along));
      ++within[home + 1].homes_before;
      for (index_t offset = 1; offset < extent(part, along); ++offset)
        within[offset].parted += offset <= home ? sum_to(offset).load : total - sum_to(offset).load;
      lines_.work().pace(static_cast<std::size_t>(extent(part, along)));
    });
    for (std::size_t i = 0; i < length; ++i) lines_[i + 1].homes_before += lines_[i].homes_before;
    return lines_.data();
  }

 private:
  static metered_vector<rect> homes_of(const balance_loads& loads, std::span<const rect> parts,
                                       budget& work) {
    metered_vector<rect> homes(work);
    homes.reserve(parts.size());
    for (const rect& part : parts) {
      const auto middle = [&](axis along) {
        const prefix_sums<weight> sum_to(loads.table, part, along);
        const index_t length = extent(part, along);
        const std::int64_t total = sum_to(length).load;
        return total == 0 ? length / 2 : first_where({0, length - 1}, [&](index_t i) {
          return 2 * sum_to(i + 1).load > total;
        });
      };
      homes.push_back(has_cells(part)
                          ? rect{part.row + middle(axis::rows), part.col + middle(axis::cols), 1, 1}
                          : rect{});
    }
    return homes;
  }

  const balance_loads& loads_;
  std::span<const rect> parts_;
  metered_vector<rect> homes_;
  part_index index_;
  metered_vector<line> lines_;
};

}  // namespace gridalg::detail::partition::balance
