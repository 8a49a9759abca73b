// The workers of a balance, and what they can take within a bound on time.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/grid/geometry.hpp>
#include <span>

namespace gridalg::detail::cutting {

/// A run of workers.
struct team {
  index_t first;
  index_t size;

  /// The teams before and after a cut. The first has the first `before` workers, or the last.
  [[nodiscard]] std::array<team, 2> split(index_t before, bool swapped) const {
    const index_t after = size - before;
    if (swapped) return {{{first + after, before}, {first, after}}};
    return {{{first, before}, {first + before, after}}};
  }
};

class workforce {
 public:
  /// With no speeds, there are `count` workers of speed 1.
  workforce(std::span<const double> speeds, index_t count, budget& work)
      : count_(count),
        top_speed_(speeds.empty() ? 1 : *std::max_element(speeds.begin(), speeds.end())),
        speeds_(work),
        speed_before_(work),
        capacity_before_(work) {
    if (std::count(speeds.begin(), speeds.end(), top_speed_) == std::ssize(speeds)) return;
    speeds_.resize(speeds.size());
    speed_before_.resize(speeds.size() + 1);
    capacity_before_.resize(speeds.size() + 1);
    for (std::size_t i = 0; i < speeds.size(); ++i) {
      // A slower worker would vanish from the sums of speeds.
      speeds_[i] = (std::max)(speeds[i] / top_speed_, static_cast<double>(count) * 0x1p-48);
      speed_before_[i + 1] = speed_before_[i] + speeds_[i];
    }
  }

  [[nodiscard]] bool equal() const { return speeds_.empty(); }
  /// All other speeds and times here are relative to this one.
  [[nodiscard]] double top_speed() const { return top_speed_; }
  [[nodiscard]] team everyone() const { return {0, count_}; }
  [[nodiscard]] double bound() const { return bound_; }

  /// The next bound worth trying. Equal workers take whole times.
  [[nodiscard]] double just_below(double time) const { return time - (equal() ? 1 : time / 1e9); }

  /// No capacity need pass the total load.
  void set_bound(double time, std::int64_t total) {
    bound_ = time;
    const auto capacity_at = [&](double speed) {
      return static_cast<std::int64_t>((std::min)(time * speed, static_cast<double>(total)));
    };
    capacity_of_one_ = capacity_at(1);
    for (std::size_t i = 0; i < speeds_.size(); ++i)
      capacity_before_[i + 1] = capacity_before_[i] + capacity_at(speeds_[i]);
  }

  [[nodiscard]] std::int64_t capacity(team workers) const {
    return equal() ? capacity_of_one_ * workers.size : difference(capacity_before_, workers);
  }

  [[nodiscard]] double speed(team workers) const {
    return equal() ? static_cast<double>(workers.size) : difference(speed_before_, workers);
  }

  [[nodiscard]] double time(index_t worker, std::int64_t load) const {
    return equal() ? static_cast<double>(load)
                   : static_cast<double>(load) / speeds_[static_cast<std::size_t>(worker)];
  }

 private:
  template <class Number>
  static Number difference(const metered_vector<Number>& before, team workers) {
    const Number* first = before.data() + workers.first;
    return first[workers.size] - first[0];
  }

  index_t count_;
  double top_speed_;
  double bound_ = 0;
  std::int64_t capacity_of_one_ = 0;
  metered_vector<double> speeds_;  // none if all are equal
  metered_vector<double> speed_before_;
  metered_vector<std::int64_t> capacity_before_;
};

}  // namespace gridalg::detail::cutting
