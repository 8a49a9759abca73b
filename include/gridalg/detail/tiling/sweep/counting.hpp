// The semirings that count. Each has one() to start from, and number<Work>(weight) for the result
// in the working type.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/numeric/count.hpp>
#include <gridalg/detail/numeric/saturating.hpp>
#include <gridalg/detail/tiling/sweep/states.hpp>
#include <limits>
#include <type_traits>

namespace gridalg::detail::tiling::sweep {

/// A move leaves a count as it is.
struct counting_base {
  static index_t factor_of(index_t tag) { return tag; }
  static bool extend(const auto& /*count*/, index_t /*factor*/) { return true; }
  static void collect(const run& /*states*/) {}
};

/// For numbers that are plain data, which lie in the states themselves.
template <class Work>
struct plain_counting : counting_base {
  using weight = Work;

  explicit plain_counting(budget& /*work*/) {}
  static weight one() { return Work(1); }
  static void merge(weight& sum, const weight& other) { sum = Work(sum + other); }
  template <class>
  static Work number(const weight& count) {
    return count;
  }
};

/// For checked counts of up to 64 bits. No state has a count of 0, so a weight is the count less
/// one, which frees the highest word to mean "2^64 or more".
struct word_counting : counting_base {
  using weight = std::uint64_t;

  explicit word_counting(budget& /*work*/) {}
  static weight one() { return 0; }
  static void merge(weight& sum, weight other) {
    sum = (saturating<weight>(sum) + saturating<weight>(other) + saturating<weight>(1)).value();
  }
  template <class Work>
  static Work number(weight count) {
    return detail::count_from<Work>(count) + Work(1);
  }
};

/// For numbers that are dear to copy, as GMP's are. A weight is a place in a pool, which states
/// share; only a sum takes a new place. Places are used again, and with them a number's own memory.
template <class Work>
class pooled_counting : public counting_base {
 public:
  using weight = std::size_t;

  explicit pooled_counting(budget& work)
      : work_(work), numbers_(1, Work(1), work), vacant_(work), in_use_(work) {}

  static weight one() { return 0; }

  void merge(weight& sum, weight other) {
    work_.spend(steps_per_sum);
    if (vacant_.empty()) {
      vacant_.push_back(numbers_.size());
      numbers_.push_back(Work(0));
    }
    Work& place = numbers_[vacant_.back()];
    if constexpr (requires { place = place + place; }) {
      place = numbers_[sum] + numbers_[other];
    } else {
      place = Work(numbers_[sum] + numbers_[other]);
    }
    sum = vacant_.back();
    vacant_.pop_back();
    ++sums_;
  }

  void collect(const weighted_run<weight>& states) {
    if (sums_ < states.size + numbers_.size() / 4) return;
    sums_ = 0;
    in_use_.assign(numbers_.size(), 0);
    for (std::size_t i = 0; i < states.size; ++i) {
      work_.pace();
      in_use_[states.weight(i)] = 1;
    }
    vacant_.clear();
    for (weight place = numbers_.size() - 1; place != one(); --place) {
      work_.pace();
      if (in_use_[place] == 0) vacant_.push_back(place);
    }
  }

  template <class>
  [[nodiscard]] const Work& number(weight count) const {
    return numbers_[count];
  }

 private:
  static constexpr std::uint64_t steps_per_sum = 16;

  budget& work_;
  metered_vector<Work> numbers_;
  metered_vector<weight> vacant_;
  metered_vector<std::uint8_t> in_use_;
  std::size_t sums_ = 0;  // since the last collection
};

template <class Count, class Work = working_count<Count>>
using counting =
    std::conditional_t<bounded_integer<Count> && std::numeric_limits<Count>::digits <= 64,
                       word_counting,
                       std::conditional_t<std::is_trivially_copyable_v<Work> &&
                                              alignof(Work) <= __STDCPP_DEFAULT_NEW_ALIGNMENT__,
                                          plain_counting<Work>, pooled_counting<Work>>>;

}  // namespace gridalg::detail::tiling::sweep
