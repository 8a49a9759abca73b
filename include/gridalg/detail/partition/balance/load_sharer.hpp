// What balance and balance_weighted share: from the caller's cells to a search, and back to parts
// and sums in the caller's terms.
#pragma once

#include <algorithm>
#include <gridalg/detail/partition/balance/balance_search.hpp>
#include <gridalg/partition/options.hpp>
#include <span>
#include <vector>

namespace gridalg::detail::cutting {

template <class T>
class load_sharer {
 public:
  using Sum = sum_of<T>;

  load_sharer(const row_source<T>& cells, index_t parts, const balance_options& options,
              budget& work)
      : cells_(cells),
        rules_(cells.size(), options),
        parts_(checked_parts(rules_, parts)),
        cover_(options.cover),
        work_(work),
        loads_(cells, rules_, parts, work) {
    require_number_cells<T>();
    work.reserve(static_cast<std::size_t>(parts), sizeof(rect) + sizeof(Sum));
  }

  /// Part i is for a worker of speeds[i]. With no speeds, or equal ones, parts come in row order.
  [[nodiscard]] partition_result<Sum> share(std::span<const double> speeds) const {
    partition_result<Sum> shared = try_to_share(speeds);
    if (shared.parts.empty()) fail_options_not_met(cells_.size(), parts_);
    return shared;
  }

  /// Gives no parts if it finds none that meet the options.
  [[nodiscard]] partition_result<Sum> try_to_share(std::span<const double> speeds) const {
    const region_rules regions(loads_, rules_, cover_);
    workforce crew(speeds, parts_, work_);
    balance_search search(loads_, regions, crew, work_);
    if (!search.run()) return {};

    partition_result<Sum> shared{std::vector<rect>(static_cast<std::size_t>(parts_)), {}};
    search.for_each_part([&](index_t worker, const rect& area) {
      shared.parts[static_cast<std::size_t>(worker)] =
          cover_ == cover::nonzero ? regions.trimmed(area, 1) : area;
    });
    if (crew.equal()) std::sort(shared.parts.begin(), shared.parts.end(), in_row_order);
    shared.sums.reserve(shared.parts.size());
    for (rect& part : shared.parts) {
      shared.sums.push_back(sum_of_units(part));
      part = rules_.in_cells(part);
    }
    return shared;
  }

  [[nodiscard]] Sum heaviest_unit() const { return sum_of_units(loads_.heaviest_unit); }

 private:
  [[nodiscard]] Sum sum_of_units(const rect& area) const {
    return loads_.exact ? static_cast<Sum>(loads_.sum(area).load)
                        : cutting::sum_of_cells(cells_, rules_.in_cells(area));
  }

  row_source<T> cells_;
  part_rules rules_;
  index_t parts_;
  cover cover_;
  budget& work_;
  balance_loads loads_;
};

}  // namespace gridalg::detail::cutting
