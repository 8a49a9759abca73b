// Candidates that can be solved apart from all others, and what is known of their best packing.
#pragma once

#include <cstdint>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/numeric/wide_int.hpp>
#include <gridalg/detail/packing/instance.hpp>
#include <optional>

namespace gridalg::detail::packing {

/// How many of some candidates every packing of their component holds.
struct constraint_row {
  /// As the component numbers them, ascending; one that stands twice counts twice.
  metered_vector<id> candidates;
  supply allowed;
  bool is_cut = false;       ///< or else the supply of a piece
  std::int32_t dual = 0;     ///< above 0 it answers to the most, and below 0 to the least
  std::int64_t inertia = 1;  ///< one over the dual's step size
};

struct component {
  metered_vector<id> candidates;  ///< ascending
  inventory stock;
  int128 bound = 0;               ///< no packing of these candidates is worth more
  std::optional<int128> value{};  ///< of the best packing so far
  int128 floor = 0;    ///< the least that the least supplies are worth; a best packing has no less
  index_t widest = 0;  ///< the most cells that were open at once in its last sweep
  bool is_annealed = false;
  std::uint64_t spent = 0;                                 ///< steps so far
  metered_vector<constraint_row> rows{candidates.work()};  ///< kept from one round to the next
  metered_vector<std::int32_t> planes{candidates.work()};  ///< of the relaxation, likewise
  metered_vector<char> barred{candidates.work()};  ///< in a branch, a mark for each candidate

  /// For the relaxation, to which a candidate that is barred is a loss.
  [[nodiscard]] std::int64_t value_of(const instance& task, id local) const {
    return barred.empty() || barred[local] == 0 ? task.value_of(candidates[local]) : -1;
  }

  [[nodiscard]] int128 to_beat() const { return value ? *value : floor - 1; }
  /// Without a value, a settled component cannot meet its least supplies.
  [[nodiscard]] bool settled() const { return bound <= to_beat(); }

  void tighten(const int128& proven) {
    if (proven < bound) bound = proven;
  }
};

}  // namespace gridalg::detail::packing
