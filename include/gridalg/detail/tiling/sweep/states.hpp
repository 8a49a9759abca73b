// How the sweep's states lie in memory: end to end, each a mask and then its weight.
#pragma once

#include <algorithm>
#include <cstddef>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/metered_block.hpp>
#include <gridalg/detail/tiling/sweep/mask.hpp>
#include <new>

namespace gridalg::detail::tiling::sweep {

/// Where the weight lies in a state whose mask has so many words.
template <class Weight>
constexpr std::size_t weight_offset(std::size_t words) {
  static_assert(alignof(Weight) <= __STDCPP_DEFAULT_NEW_ALIGNMENT__);
  constexpr std::size_t alignment = ceil_div(alignof(Weight), sizeof(word));
  return (words + alignment - 1) / alignment * alignment;
}

template <class Weight>
inline constexpr std::size_t weight_words = ceil_div(sizeof(Weight), sizeof(word));

template <class Weight>
constexpr std::size_t state_words(std::size_t words) {
  return weight_offset<Weight>(words) + weight_words<Weight>;
}

template <class Weight>
GRIDALG_INLINE Weight& weight_at(word* place) {
  return *reinterpret_cast<Weight*>(place);
}

template <class Weight>
GRIDALG_INLINE Weight& put_weight(word* place, const Weight& weight) {
  return *::new (static_cast<void*>(place)) Weight(weight);
}

/// Some states in the order of their masks.
struct run {
  word* first = nullptr;
  std::size_t size = 0;
  std::size_t stride = 0;  ///< the words of a state

  [[nodiscard]] word* mask(std::size_t index) const { return first + index * stride; }
  [[nodiscard]] run part(std::size_t begin, std::size_t end) const {
    return {mask(begin), end - begin, stride};
  }

  /// How many states are below a bound, by the first `words` of their masks.
  [[nodiscard]] std::size_t count_below(const word* bound, std::size_t words) const {
    std::size_t low = 0;
    for (std::size_t high = size; low < high;) {
      const std::size_t middle = (low + high) / 2;
      const std::size_t i = mask_width<any_words>{words}.deciding_word(mask(middle), bound);
      if (mask(middle)[i] < bound[i]) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
};

template <class Weight>
struct weighted_run : run {
  [[nodiscard]] word* weight_place(std::size_t index) const {
    return mask(index + 1) - weight_words<Weight>;
  }
  [[nodiscard]] Weight& weight(std::size_t index) const {
    return weight_at<Weight>(weight_place(index));
  }
};

/// Room for states, which is not cleared.
class state_buffer : metered_block {
 public:
  using metered_block::metered_block;

  [[nodiscard]] word* first() const { return reinterpret_cast<word*>(first_); }
  void swap(state_buffer& other) noexcept { metered_block::swap(other); }

  /// Room for so many words, of which the first `kept` stay as they are.
  word* make_room(std::size_t words, std::size_t kept = 0) {
    if (words > static_cast<std::size_t>(limit_ - first_) / sizeof(word)) [[unlikely]]
      grow(words, kept);
    return first();
  }

 private:
  // Doubles, but more gently as the limit comes near.
  GRIDALG_COLD void grow(std::size_t words, std::size_t kept) {
    constexpr std::size_t least_spare = 64;
    if (kept == 0) state_buffer(work()).swap(*this);
    end_ = first_ + kept * sizeof(word);
    reserve(words + (std::min)(words + least_spare, work().bytes_left() / sizeof(word) / 16),
            sizeof(word), nullptr);
  }
};

}  // namespace gridalg::detail::tiling::sweep
