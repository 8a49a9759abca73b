// The states from which a search has found no tiling: a hash set with open addressing, whose slots
// are a step and the words of a mask, side by side.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/grid/geometry.hpp>

namespace gridalg::detail {

/// Mask gives the number of words where that is fixed.
template <class Mask>
class dead_states {
 public:
  dead_states(const Mask& zero, budget& work) : work_(work), zero_(zero), table_(work) {}

  [[nodiscard]] bool contains(index_t step, const Mask& mask) const {
    return size_ > 0 && table_[find(label_of(step), mask.words.data())] != vacant;
  }

  /// The state must be new.
  void insert(index_t step, const Mask& mask) {
    if (2 * size_ >= slots_) grow();
    put(label_of(step), mask.words.data());
    ++size_;
    work_.status.states = size_;
  }

 private:
  static constexpr std::uint64_t vacant = 0;

  static std::uint64_t label_of(index_t step) { return static_cast<std::uint64_t>(step) + 1; }
  [[nodiscard]] std::size_t words() const { return zero_.words.size(); }

  /// Where this state's slot begins, or the vacant one that it would take.
  [[nodiscard]] std::size_t find(std::uint64_t label, const std::uint64_t* mask) const {
    constexpr std::uint64_t golden_ratio = 0x9e37'79b9'7f4a'7c15;
    std::uint64_t hash = label * golden_ratio;
    for (std::size_t i = 0; i < words(); ++i) {
      hash ^= mask[i];
      hash = (hash ^ hash >> 32) * golden_ratio;
    }
    for (auto slot = static_cast<std::size_t>(hash ^ hash >> 32);; ++slot) {
      const std::size_t begin = (slot & (slots_ - 1)) * (words() + 1);
      if (table_[begin] == vacant) return begin;
      if (table_[begin] == label && std::equal(mask, mask + words(), &table_[begin + 1]))
        return begin;
    }
  }

  void put(std::uint64_t label, const std::uint64_t* mask) {
    const std::size_t begin = find(label, mask);
    table_[begin] = label;
    std::copy_n(mask, words(), &table_[begin + 1]);
  }

  void grow() {
    slots_ = (std::max<std::size_t>)(2 * slots_, 16);
    metered_vector<std::uint64_t> former(slots_ * (words() + 1), vacant, work_);
    former.swap(table_);
    for (std::size_t begin = 0; begin < former.size(); begin += words() + 1) {
      work_.spend(words());
      if (former[begin] != vacant) put(former[begin], &former[begin + 1]);
    }
  }

  budget& work_;
  Mask zero_;
  metered_vector<std::uint64_t> table_;
  std::size_t slots_ = 0;  // a power of two
  std::size_t size_ = 0;
};

}  // namespace gridalg::detail
