// The (max, +) semiring on values. A state's reduced cost rides along, to rank it and rule it out.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/numeric/wide_int.hpp>
#include <gridalg/detail/packing/duals.hpp>
#include <gridalg/detail/tiling/sweep/back_pointers.hpp>

namespace gridalg::detail::packing {

namespace sweep = tiling::sweep;

struct most_value {
  struct weight {
    reduced_cost cost;
    std::uint64_t parities;
    // Fewer than 2^32 pieces of under 2^63 each need 96 bits with the sign, which leaves a word's
    // half for the path.
    std::uint64_t value_low;
    std::int32_t value_high;
    sweep::back_pointers::path path;

    [[nodiscard]] int128 value() const { return (int128(value_high) << 64) + value_low; }
  };

  struct factor {
    std::int64_t value = 0;
    index_t candidate = sweep::untagged;
    reduced_cost cost{};
    std::uint64_t flips = 0;
  };

  budget& work;
  std::int64_t most_loss = 0;            ///< a state that has lost more is dropped
  metered_vector<factor> factors{work};  ///< of this step's moves, by their tags
  sweep::back_pointers paths{work};

  [[nodiscard]] factor factor_of(index_t tag) const {
    return factors[static_cast<std::size_t>(tag)];
  }

  bool extend(weight& so_far, const factor& move) {
    so_far.cost = {so_far.cost.loss + move.cost.loss, so_far.cost.penalty + move.cost.penalty};
    if (so_far.cost.loss > most_loss) return false;
    so_far.parities ^= move.flips;
    const auto added = static_cast<std::uint64_t>(move.value);
    so_far.value_low += added;
    so_far.value_high += (so_far.value_low < added ? 1 : 0) - (move.value < 0 ? 1 : 0);
    so_far.path = paths.extended(so_far.path, move.candidate);
    return true;
  }

  static void merge(weight& best, const weight& other) {
    const bool is_better = other.value_high != best.value_high ? other.value_high > best.value_high
                           : other.value_low != best.value_low
                               ? other.value_low > best.value_low
                               : other.cost.penalty < best.cost.penalty;
    if (is_better) best = other;
  }

  void collect(const sweep::weighted_run<weight>& states) { paths.collect(states); }
};

}  // namespace gridalg::detail::packing
