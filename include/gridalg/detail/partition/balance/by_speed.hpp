// Shares the loads among workers of different speeds.
//
// The search gives each region a run of workers, so their order matters. Fastest first suits most
// loads. Heavy cells that lie far apart each need a fast worker, so if that order falls short, the
// workers are mixed, and then treated as equals. Each time the largest part goes to the fastest
// worker, and so on down, which is the best way to hand out given parts.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/partition/balance/balancer.hpp>
#include <gridalg/detail/partition/common/merge_sort.hpp>
#include <gridalg/detail/sums/tables/sum_of.hpp>
#include <numeric>
#include <stdexcept>
#include <vector>

namespace gridalg::detail::partition::balance {

/// No limit but that on memory stops this, since even blocks need the speeds.
template <class Speeds>
std::vector<double> checked_speeds(const Speeds& given, budget& work) {
  std::vector<double> speeds;
  for (const auto& item : given) {
    const auto speed = static_cast<double>(item);
    if (!is_finite(speed) || speed <= 0)
      fail<std::invalid_argument>("speed ", speeds.size(), " is ", speed,
                                  "; it must be positive and finite");
    if (speeds.size() == speeds.capacity()) {
      const std::size_t before = speeds.size();
      work.reserve(2 * before + 1, sizeof(double));
      speeds.reserve(2 * before + 1);
      work.release(before * sizeof(double));
    }
    speeds.push_back(speed);
  }
  return speeds;
}

/// Metered memory whose allocation, unlike a metered_vector's, no look at the clock can stop.
template <class Item>
buffer<Item> reserved(std::size_t count, budget& work) {
  work.reserve(count, sizeof(Item));
  return buffer<Item>(static_cast<index_t>(count));
}

/// Indices in the order of their values, none of which may be negative: the largest first, and in
/// their own order on a tie.
class ranking {
 public:
  ranking(std::size_t count, budget& work)
      : work_(work), items_(reserved<item>(count + count / 2, work)) {}

  std::size_t operator[](std::size_t rank) const { return items_.data()[rank].index; }

  /// If a limit stops a long sort, the indices stay in their own order.
  template <class Value>
  void sort(const std::vector<Value>& values) {
    list(values);
    try {
      partition::merge_sort(
          items_.data(), values.size(), [](const item& a) { return a.key; },
          items_.data() + values.size(), work_);
    } catch (const limit_exceeded&) {
      if (!work_.accepts_best_so_far()) throw;
      list(values);
    }
  }

 private:
  struct item {
    std::uint64_t key;
    std::size_t index;
  };

  template <class Value>
  void list(const std::vector<Value>& values) {
    for (std::size_t i = 0; i < values.size(); ++i) {
      if constexpr (std::is_integral_v<Value>) {
        items_.data()[i] = {~static_cast<std::uint64_t>(values[i]), i};
      } else {
        items_.data()[i] = {~bits_of(values[i]), i};
      }
    }
  }

  budget& work_;
  buffer<item> items_;  // and after them, the sort's scratch
};

template <class T>
class weighted_balancer {
 public:
  using Sum = tables::sum_of<T>;
  using plan = balance_result<Sum, double>;

  weighted_balancer(const row_source<T>& cells, const std::vector<double>& speeds,
                    const balance_options& options, budget& work)
      : speeds_(speeds),
        work_(work),
        balancer_(cells, static_cast<index_t>(speeds.size()), options, results_held, work),
        workers_(speeds.size(), work),
        parts_(speeds.size(), work),
        ordered_(reserved<double>(speeds.size(), work)) {
    workers_.sort(speeds);
    for (const double speed : speeds) fastest_ = (std::max)(fastest_, speed);
    for (const double speed : speeds) all_speeds_ += speed / fastest_;
  }

  plan run() {
    plan best = hand_out(balancer_.first_parts(in_order(1)));
    if (speeds_[workers_[0]] == speeds_[workers_[speeds_.size() - 1]]) return best;
    // A stride in the golden ratio gives every run a fair sample of the speeds.
    const auto golden = static_cast<std::size_t>(std::uint64_t{speeds_.size()} * 377 / 610);
    for (const bool as_equals : {false, true}) {
      if (best.max_load <= close_enough * best.lower_bound || work_.stopped()) break;
      std::vector<rect> parts = search_again(as_equals ? nullptr : in_order(golden));
      if (parts.empty()) continue;
      plan other = hand_out(std::move(parts));
      if (other.max_load < best.max_load) best = std::move(other);
    }
    return best;
  }

 private:
  /// The best plan, and another before and after it is handed out.
  static constexpr std::size_t results_held = 3;
  /// Another order of the workers seldom beats a plan that is this near its bound.
  static constexpr double close_enough = 1.05;

  // The speeds at every stride-th rank, round and round until all are taken.
  const double* in_order(std::size_t stride) {
    const std::size_t count = speeds_.size();
    while (std::gcd(stride, count) != 1) ++stride;
    for (std::size_t i = 0, rank = 0; i < count; ++i, rank = (rank + stride) % count)
      ordered_.data()[i] = speeds_[workers_[rank]];
    return ordered_.data();
  }

  std::vector<rect> search_again(const double* speeds) {
    try {
      return balancer_.search_again(speeds);
    } catch (const limit_exceeded&) {
      if (!work_.accepts_best_so_far()) throw;
      return {};
    }
  }

  GRIDALG_SHARED plan hand_out(std::vector<rect> parts) {
    const std::vector<Sum> sums = balancer_.sum_parts(parts);
    parts_.sort(sums);
    plan given{std::vector<rect>(parts.size()), std::vector<Sum>(parts.size())};
    for (std::size_t rank = 0; rank < parts.size(); ++rank) {
      const std::size_t worker = workers_[rank];
      given.parts[worker] = parts[parts_[rank]];
      given.sums[worker] = sums[parts_[rank]];
      given.max_load =
          (std::max)(given.max_load, static_cast<double>(given.sums[worker]) / speeds_[worker]);
    }
    const double bound = (std::max)(balance::total_over(sums, all_speeds_, fastest_),
                                    static_cast<double>(balancer_.heaviest_unit()) / fastest_);
    given.lower_bound = (std::min)(bound, given.max_load);
    return given;
  }

  const std::vector<double>& speeds_;
  budget& work_;
  balancer<T> balancer_;
  ranking workers_;
  ranking parts_;
  buffer<double> ordered_;
  double fastest_ = 0;
  double all_speeds_ = 0;  // relative to the fastest, so that it cannot overflow
};

template <class T>
balance_result<tables::sum_of<T>, double> by_speed(const row_source<T>& cells,
                                                   const std::vector<double>& speeds,
                                                   const balance_options& options, budget& work) {
  return weighted_balancer<T>(cells, speeds, options, work).run();
}

}  // namespace gridalg::detail::partition::balance
