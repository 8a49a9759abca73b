// From an earlier partition to the next: checks it, decides whether it may stay, and counts what
// moves.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <gridalg/detail/partition/balance/balancer.hpp>
#include <gridalg/detail/partition/balance/migration_search.hpp>
#include <gridalg/detail/partition/balance/same_workers.hpp>
#include <gridalg/detail/partition/common/label_parts.hpp>
#include <gridalg/partition/rebalance_options.hpp>
#include <gridalg/partition/rebalance_result.hpp>
#include <span>
#include <stdexcept>
#include <vector>

namespace gridalg::detail::partition::balance {

/// Throws unless the parts lie apart in the grid and cover its load. Returns whether they cover all
/// of it.
template <class T>
bool check_earlier(const row_source<T>& cells, std::span<const rect> parts, budget& work) {
  const shape size = cells.size();
  const auto count = static_cast<std::size_t>(size.rows * size.cols);
  graph::to_id(parts.size());
  work.reserve(count, sizeof(graph::id));
  buffer<graph::id> owners(size.rows * size.cols);
  partition::label_parts(size, parts, owners.data());
  index_t uncovered = owners.size();
  for (const rect& part : parts) uncovered -= part.rows * part.cols;
  if (uncovered > 0) {
    partition::for_each_cell(cells, [&](T value, cell where) {
      if (value > T{} && owners[where.row * size.cols + where.col] == graph::none)
        fail<std::invalid_argument>("cell ", where, " has the load ", +value,
                                    ", but lies in no earlier part");
    });
  }
  work.release(count * sizeof(graph::id));
  return uncovered == 0;
}

class rebalancer {
 public:
  /// The index of homes, and the matching.
  static constexpr std::size_t bytes_per_part = 600;

  /// `covers` says whether the earlier parts cover what they must.
  rebalancer(const part_rules& rules, std::span<const rect> earlier, bool covers, double tolerance)
      : may_stay_(covers), tolerance_(tolerance) {
    earlier_.reserve(earlier.size());
    for (const rect& part : earlier) {
      const auto line = [&](axis along, index_t position) {
        const axis_units& units = rules.on(along);
        return position == units.cells ? units.units : (position + units.step / 2) / units.step;
      };
      const cell first{line(axis::rows, part.row), line(axis::cols, part.col)};
      const rect& nearest = earlier_.emplace_back(
          rect{first.row, first.col, line(axis::rows, part.row + part.rows) - first.row,
               line(axis::cols, part.col + part.cols) - first.col});
      may_stay_ = may_stay_ && has_cells(nearest) && rules.in_cells(nearest) == part &&
                  rules.may_hold(nearest, 1);
    }
  }

  GRIDALG_SHARED std::vector<rect> search(planner& job) const {
    const auto floor = static_cast<double>(job.loads.floor(job.parts));
    // Loads that the table has rounded get a margin, so that the true ones meet the tolerance.
    const double excess =
        floor == 0 ? 0 : without_excess(floor * (job.loads.exact ? tolerance_ : tolerance_ - 1e-9));
    const double bound = floor + std::floor((std::min)((std::max)(excess, 0.0), 0x1p53));
    const double before =
        may_stay_ ? static_cast<double>(job.loads.heaviest(earlier_)) : highest<double>;
    if (before <= bound) return earlier_;
    std::vector<rect> parts = nearby(job, bound);
    if (!parts.empty()) return handed_out(job, parts);

    const std::vector<rect> afresh = job.search(nullptr);
    if (afresh.empty()) return stand_in(job);
    const auto reached = static_cast<double>(job.loads.heaviest(afresh));
    if (before <= reached) return earlier_;
    try {
      if (reached > bound) parts = nearby(job, reached);
    } catch (const limit_exceeded&) {
      if (!job.work.accepts_best_so_far()) throw;
    }
    return handed_out(job, parts.empty() ? afresh : parts);
  }

  [[nodiscard]] std::vector<rect> stand_in(planner& job) const {
    if (may_stay_) return earlier_;
    const std::vector<rect> blocks = job.blocks();
    return blocks.empty() || !job.has_loads ? blocks : handed_out(job, blocks);
  }

 private:
  std::vector<rect> nearby(planner& job, double bound) const {
    worker_pool pool(nullptr, job.parts, job.work);
    std::vector<rect> parts =
        job.leaves_of(pool, [&](const region_rules& regions, const region& root, cut_tree& tree) {
          migration_search(job.loads, regions, pool, root, earlier_, tree, job.work).reach(bound);
        });
    job.finish(parts, false);
    return parts;
  }

  [[nodiscard]] std::vector<rect> handed_out(const planner& job,
                                             const std::vector<rect>& parts) const {
    return with_same_workers(job.loads, earlier_, parts, job.work.stopped());
  }

  std::vector<rect> earlier_;  // in units, at the nearest lines
  bool may_stay_;              // as far as the options go
  double tolerance_;
};

/// The load in each new part that was not in the earlier one.
template <class T>
tables::sum_of<T> moved_load(balancer<T>& balancing, std::span<const rect> earlier,
                             const std::vector<rect>& parts) {
  using Sum = tables::sum_of<T>;
  Sum moved = 0;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const auto [row, col, rows, cols] = parts[i];
    rect kept = intersection(parts[i], earlier[i]);
    if (!has_cells(kept)) kept = {row, col, 0, 0};
    const cell end{kept.row + kept.rows, kept.col + kept.cols};
    for (const rect& gained :
         {rect{row, col, kept.row - row, cols}, rect{end.row, col, row + rows - end.row, cols},
          rect{kept.row, col, kept.rows, kept.col - col},
          rect{kept.row, end.col, kept.rows, col + cols - end.col}}) {
      const Sum sum = has_cells(gained) ? balancing.sum_of_cells(gained) : 0;
      if (sum > highest<Sum> - moved)
        fail<std::overflow_error>("the load that moves does not fit its type");
      moved += sum;
    }
  }
  return moved;
}

template <class T>
GRIDALG_SHARED rebalance_result<tables::sum_of<T>> rebalanced(const row_source<T>& cells,
                                                              std::span<const rect> earlier,
                                                              const rebalance_options& options) {
  if (!(options.tolerance >= 0))
    fail<std::invalid_argument>(".tolerance is ", options.tolerance, "; it must be at least 0");
  budget work(options.limits);
  const bool covers_all = balance::check_earlier(cells, earlier, work);
  balancer<T> balancing(cells, std::ssize(earlier), options, 1, work);
  work.reserve(earlier.size(), rebalancer::bytes_per_part);
  const rebalancer next(balancing.rules(), earlier, covers_all || options.cover == cover::nonzero,
                        options.tolerance);
  auto [parts, sums, max_load, lower_bound] =
      balancing.result_for(balancing.parts_by([&](planner& job) { return next.search(job); },
                                              [&](planner& job) { return next.stand_in(job); }));
  const tables::sum_of<T> moved = balance::moved_load(balancing, earlier, parts);
  return {std::move(parts), std::move(sums), max_load, lower_bound, moved};
}

}  // namespace gridalg::detail::partition::balance
