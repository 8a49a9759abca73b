// Cuts right across the grid both ways.
//
// Nicol's method solves each axis in turn, exactly, until neither gains. It soon sticks, so some
// lines are then moved at random and it goes on from there, back to the best if that was no use
// (iterated local search). The draws are fixed, so the same load always gives the same parts.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <gridalg/detail/partition/balance/balancer.hpp>
#include <gridalg/detail/partition/balance/band_cutter.hpp>
#include <gridalg/detail/partition/common/draws.hpp>
#include <stdexcept>
#include <utility>
#include <vector>

namespace gridalg::detail::partition::balance {

struct band_layout {
  band_lines rows;
  band_lines cols;
  std::int64_t load = highest<std::int64_t>;  ///< of the heaviest part

  explicit band_layout(budget& work) : rows(work), cols(work) {}
  band_lines& on(axis along) { return along == axis::rows ? rows : cols; }
};

class rectilinear_search {
 public:
  rectilinear_search(const planner& job, shape bands)
      : job_(job),
        bands_(bands),
        floor_(job.loads.floor(job.parts)),
        cutter_(job.loads, job.rules, job.work),
        trial_(job.work),
        current_(job.work) {}

  /// `parts` are equal blocks that meet the rules. Whether it returns or throws, they are then the
  /// best so far.
  GRIDALG_SHARED void improve(std::vector<rect>& parts) {
    for (index_t i = 0; i < bands_.rows; ++i)
      trial_.rows.push_back(parts.data()[i * bands_.cols].row);
    for (index_t j = 0; j < bands_.cols; ++j) trial_.cols.push_back(parts.data()[j].col);
    for (const axis along : {axis::rows, axis::cols})
      trial_.on(along).push_back(job_.rules.on(along).units);
    best_load_ = job_.loads.heaviest(parts);
    descend(axis::rows, parts);
    if (bands_.rows == 1 || bands_.cols == 1) return;
    trial_ = current_;
    if (share_evenly(axis::rows) && share_evenly(axis::cols)) descend(axis::rows, parts);
    const shape units = job_.rules.units();
    for (index_t left = restarts_per_line * (units.rows + units.cols);
         left > 0 && best_load_ > floor_ && cutter_.effort < allowance; --left) {
      trial_ = current_;
      const axis along = draws_.coin() ? axis::rows : axis::cols;
      if (shake(along)) descend(other(along), parts);
      job_.work.status.fraction =
          static_cast<double>(cutter_.effort) / static_cast<double>(allowance);
    }
  }

 private:
  /// About 30 ms. Ten times as much gains under a percent.
  static constexpr std::int64_t allowance = 10'000'000;
  static constexpr index_t restarts_per_line = 4;

  bool settle(axis along) {
    band_lines& lines = trial_.on(along);
    std::sort(lines.begin(), lines.end());
    cutter_.hold(along, trial_.on(other(along)), draws_.coin());
    return cutter_.settle(lines);
  }

  // Gives each band of one axis the same load.
  bool share_evenly(axis along) {
    band_lines& lines = trial_.on(along);
    const prefix_sums<weight> sum_to(job_.loads.table, job_.rules.whole(), along);
    const auto bands = std::ssize(lines) - 1;
    for (index_t i = 1; i < bands; ++i)
      lines.data()[i] = first_where({0, lines.back()}, [&](index_t line) {
        return sum_to(line).load * bands >= sum_to(lines.back()).load * i;
      });
    return settle(along);
  }

  // Moves one line to any band, or each by up to a quarter, an eighth or a sixteenth of a band.
  bool shake(axis along) {
    index_t* const lines = trial_.on(along).data();
    const index_t bands = std::ssize(trial_.on(along)) - 1;
    if (draws_.coin()) {
      const index_t band = draws_.below(bands);
      const index_t line = lines[band] + draws_.below(lines[band + 1] - lines[band]);
      lines[1 + draws_.below(bands - 1)] = line;
    } else {
      const index_t fraction = 4 << draws_.below(3);
      for (index_t i = 1, before = 0; i < bands; ++i) {
        const index_t gap = (draws_.coin() ? before : lines[i + 1]) - lines[i];
        const index_t rounding = draws_.below(fraction);
        const index_t step = (draws_.below(std::abs(gap)) + rounding) / fraction;
        before = std::exchange(lines[i], lines[i] + (gap > 0 ? step : -step));
      }
    }
    return settle(along);
  }

  // Nicol's method on trial_, from this axis. A step that gains nothing still moves lines, which
  // may free the next.
  GRIDALG_SHARED void descend(axis along, std::vector<rect>& parts) {
    trial_.load = highest<std::int64_t>;
    for (int stuck = 0; stuck < 2; along = other(along)) {
      cutter_.hold(along, trial_.on(other(along)), draws_.coin());
      const std::int64_t load = cutter_.cut(trial_.on(along), floor_);
      stuck = load < trial_.load ? 0 : stuck + 1;
      trial_.load = load;
    }
    if (trial_.load < best_load_) {
      best_load_ = trial_.load;
      rect* part = parts.data();
      for (const index_t* row = trial_.rows.begin(); row + 1 != trial_.rows.end(); ++row) {
        for (const index_t* col = trial_.cols.begin(); col + 1 != trial_.cols.end(); ++col)
          *part++ = {row[0], col[0], row[1] - row[0], col[1] - col[0]};
      }
      job_.work.status.best = static_cast<double>(best_load_) * job_.loads.scale;
      job_.work.status.bound = static_cast<double>(floor_) * job_.loads.scale;
    }
    if (trial_.load <= current_.load) std::swap(current_, trial_);
  }

  const planner& job_;
  shape bands_;
  std::int64_t floor_;
  band_cutter cutter_;
  band_layout trial_;
  band_layout current_;
  std::int64_t best_load_ = 0;
  draws draws_;
};

/// In units.
GRIDALG_SHARED inline std::vector<rect> equal_bands(const part_rules& rules, shape bands) {
  const index_t count = bands.rows * bands.cols;
  const auto is_allowed = [&](axis along, index_t wanted) {
    return rules.fewest(rules.whole(), along) <= wanted &&
           wanted <= rules.capacity(rules.whole(), along);
  };
  std::vector<rect> parts(static_cast<std::size_t>(count));
  if (!is_allowed(axis::rows, bands.rows) || !is_allowed(axis::cols, bands.cols) ||
      !lay_bands(rules, {axis::rows, bands.rows}, parts.data(), count))
    fail_to_meet("there is no rectilinear", rules, count);
  return parts;
}

template <class T>
GRIDALG_SHARED balance_result<tables::sum_of<T>> in_bands(const row_source<T>& cells, shape bands,
                                                          const balance_options& options) {
  if (bands.rows < 1 || bands.cols < 1)
    fail<std::invalid_argument>("the ", cells.size(), " grid cannot be cut into ", bands, " bands");
  if (bands.rows > cells.size().rows || bands.cols > cells.size().cols)
    fail<no_solution>("the ", cells.size(), " grid cannot be cut into ", bands, " bands");
  budget work(options.limits);
  balancer<T> balancing(cells, bands.rows * bands.cols, options, 1, work);
  std::vector<rect> parts = equal_bands(balancing.rules(), bands);
  const auto finished = [&](planner& job) {
    job.finish(parts, false);
    return std::move(parts);
  };
  const auto improved = [&](planner& job) {
    rectilinear_search(job, bands).improve(parts);
    return finished(job);
  };
  return balancing.result_for(balancing.parts_by(improved, finished));
}

}  // namespace gridalg::detail::partition::balance
