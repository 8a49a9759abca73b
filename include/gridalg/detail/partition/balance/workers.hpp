// The workers of a balance, and what they can take within a bound on time.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/grid/geometry.hpp>

namespace gridalg::detail::partition::balance {

/// A run of workers.
struct worker_range {
  index_t first;
  index_t size;

  /// Those on one side of a cut. The first side has the first `before` workers, or the last.
  [[nodiscard]] worker_range side(index_t before, bool swapped, bool second) const {
    const index_t count = second ? size - before : before;
    return {second == swapped ? first : first + size - count, count};
  }
};

class worker_pool {
 public:
  /// With no speeds, there are `count` workers of speed 1.
  GRIDALG_SHARED worker_pool(const double* speeds, index_t count, budget& work)
      : count_(count), speeds_(work), speed_before_(work), capacity_before_(work) {
    if (speeds == nullptr) return;
    const auto size = static_cast<std::size_t>(count);
    double slowest = top_speed_ = speeds[0];
    for (std::size_t i = 1; i < size; ++i) {
      slowest = (std::min)(slowest, speeds[i]);
      top_speed_ = (std::max)(top_speed_, speeds[i]);
    }
    if (slowest == top_speed_) return;
    speeds_.resize(size);
    speed_before_.resize(size + 1);
    capacity_before_.resize(size + 1);
    // A slower worker would vanish from the sums of speeds.
    const double least_speed = static_cast<double>(count) * 0x1p-48;
    for (std::size_t i = 0; i < size; ++i) {
      speeds_[i] = (std::max)(speeds[i] / top_speed_, least_speed);
      speed_before_[i + 1] = speed_before_[i] + speeds_[i];
    }
  }

  [[nodiscard]] bool equal() const { return speeds_.empty(); }
  /// All other speeds and times here are relative to this one.
  [[nodiscard]] double top_speed() const { return top_speed_; }
  [[nodiscard]] worker_range everyone() const { return {0, count_}; }
  [[nodiscard]] double bound() const { return bound_; }

  /// The next bound worth trying. Equal workers take whole times.
  [[nodiscard]] double just_below(double time) const { return time - (equal() ? 1 : time / 1e9); }

  /// No capacity need pass the total load.
  GRIDALG_SHARED void set_bound(double time, std::int64_t total) {
    bound_ = time;
    const auto capacity_at = [&](double speed) {
      return static_cast<std::int64_t>((std::min)(time * speed, static_cast<double>(total)));
    };
    capacity_of_one_ = capacity_at(1);
    for (std::size_t i = 0; i < speeds_.size(); ++i)
      capacity_before_[i + 1] = capacity_before_[i] + capacity_at(speeds_[i]);
  }

  [[nodiscard]] std::int64_t capacity(worker_range workers) const {
    return equal() ? capacity_of_one_ * workers.size : difference(capacity_before_, workers);
  }

  [[nodiscard]] double speed(worker_range workers) const {
    return equal() ? static_cast<double>(workers.size) : difference(speed_before_, workers);
  }

  [[nodiscard]] double time(index_t worker, std::int64_t load) const {
    return equal() ? static_cast<double>(load)
                   : static_cast<double>(load) / speeds_[static_cast<std::size_t>(worker)];
  }

 private:
  template <class Number>
  static Number difference(const metered_vector<Number>& before, worker_range workers) {
    const Number* first = before.data() + workers.first;
    return first[workers.size] - first[0];
  }

  index_t count_;
  double top_speed_ = 1;
  double bound_ = 0;
  std::int64_t capacity_of_one_ = 0;
  metered_vector<double> speeds_;  // none if all are equal
  metered_vector<double> speed_before_;
  metered_vector<std::int64_t> capacity_before_;
};

}  // namespace gridalg::detail::partition::balance
