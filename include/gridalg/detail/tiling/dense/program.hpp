// What half a row does to a group's local parts, as a straight-line program of sums.
//
// The sorted sweep writes it, in a semiring whose weights name values. A move only passes a name
// on, so all that is left of the sweep is its merges. They are then put off until a result needs
// them, which keeps what they read in the cache, and each value gets a slot that is free again
// after its last use.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/tiling/dense/layout.hpp>
#include <gridalg/detail/tiling/sweep/move_list.hpp>
#include <gridalg/detail/tiling/sweep/states.hpp>
#include <utility>

namespace gridalg::detail::tiling::dense {

/// A slot holds a weight for each lane of a strip, and is known by the place of its first. Slot 0
/// is always zero, and the local parts come after it.
using slot = std::uint32_t;

struct program {
  struct sum {
    slot to;
    slot first;
    slot second;
    slot third;  ///< mostly 0, and then not read
  };

  metered_vector<sum> sums;
  metered_vector<std::int64_t> costs;   ///< if moves cost: what each sum adds to its last two terms
  metered_vector<slot> results;         ///< `tile_side` for each tile that a strip writes
  metered_vector<std::size_t> targets;  ///< those tiles for the first strip; the others' follow
  std::size_t slot_count = 0;

  explicit program(budget& work) : sums(work), costs(work), results(work), targets(work) {}
};

class recorder {
 public:
  /// The number of a value in the low bits, and above them a cost that is still to be added to it.
  using weight = std::int64_t;

  static constexpr int number_bits = 26;
  static constexpr std::size_t most_values = std::size_t{1} << number_bits;
  /// A half row of 63 such costs fits a weight.
  static constexpr std::int64_t most_cost = std::int64_t{1} << (57 - number_bits);

  /// The moves cost their pieces' values, or nothing.
  recorder(const problem& task, bool has_costs)
      : task_(task),
        has_costs_(has_costs),
        values_(task.work),
        costs_(task.work),
        order_(task.work),
        ends_(task.work),
        vacant_(task.work) {}

  /// Values 1 to `inputs` are the local parts.
  void start(std::size_t inputs) {
    values_.clear();
    values_.resize(given_ = inputs + 1);
    costs_.clear();
    fresh_ = given_;
  }

  [[nodiscard]] bool has_costs() const { return has_costs_; }
  [[nodiscard]] std::size_t values() const { return values_.size(); }

  [[nodiscard]] weight factor_of(index_t tag) const {
    return has_costs_ && tag != sweep::untagged ? task_.value_of(tag) * unit_cost : 0;
  }

  static bool extend(weight& path, weight factor) {
    path += factor;
    return true;
  }

  /// Only one state holds a sum that was made at this cell, so that can take a third term.
  void merge(weight& sum, weight other) {
    if (number_in(sum) < number_in(other)) std::swap(sum, other);
    const std::uint32_t later = number_in(sum);
    if (later < fresh_ || values_[later].third != 0) {
      sum = new_sum(sum, other);
      return;
    }
    values_[later].third = number_in(other);
    if (has_costs_) costs_[2 * (later - given_) + 1] = cost_in(other) - cost_in(sum);
  }

  void collect(const sweep::run& /*states*/) { fresh_ = values(); }

  /// Writes the sums that these states need, and makes each one's weight its slot.
  GRIDALG_SHARED void compile(const sweep::weighted_run<weight>& results, program& made) {
    for (std::size_t i = 0; i < results.size; ++i) {
      task_.work.pace();
      weight& result = results.weight(i);
      if (result != number_in(result)) result = new_sum(0, result);
      use(number_in(result), static_cast<std::uint32_t>(i / results_in_a_batch) + 1);
    }
    order_sums(results.size / results_in_a_batch + 1);
    assign_slots(made);
    for (std::size_t i = 0; i < results.size; ++i)
      results.weight(i) = values_[number_in(results.weight(i))].place;
  }

 private:
  static constexpr weight unit_cost = weight{1} << number_bits;
  /// A batch's sums are independent enough to overlap, and their slots fit the first cache.
  static constexpr std::size_t results_in_a_batch = 128;

  struct value {
    std::uint32_t first;
    std::uint32_t second;
    std::uint32_t third;
    std::uint32_t uses;
    std::uint32_t place;  // the first batch that needs it, from 1; and later its slot
  };

  static std::int64_t cost_in(weight path) { return path >> number_bits; }
  static std::uint32_t number_in(weight path) {
    return static_cast<std::uint32_t>(path & (unit_cost - 1));
  }

  weight new_sum(weight first, weight second) {
    const weight sum = first - number_in(first) + number_in(static_cast<weight>(values()));
    values_.push_back({number_in(first), number_in(second), 0, 0, 0});
    if (has_costs_) {
      costs_.push_back(cost_in(second) - cost_in(first));
      costs_.push_back(0);
    }
    return sum;
  }

  void use(std::uint32_t number, std::uint32_t batch) {
    value& used = values_[number];
    used.place = (std::min)(used.place - 1, batch - 1) + 1;
    ++used.uses;
  }

  /// By batch, without those that nothing needs.
  void order_sums(std::size_t batches) {
    ends_.clear();
    ends_.resize(batches + 1);
    for (std::size_t number = values(); number-- > given_;) {
      task_.work.pace();
      const value sum = values_[number];
      if (sum.uses == 0) continue;
      use(sum.first, sum.place);
      use(sum.second, sum.place);
      if (sum.third != 0) use(sum.third, sum.place);
      ++ends_[sum.place];
    }
    for (std::uint32_t total = 0; std::uint32_t& end : ends_) end = total += end;
    order_.resize(ends_.back());
    for (auto number = static_cast<std::uint32_t>(given_); number < values(); ++number) {
      task_.work.pace();
      if (values_[number].uses != 0) order_[ends_[values_[number].place - 1]++] = number;
    }
  }

  void assign_slots(program& made) {
    task_.work.spend(values());
    vacant_.resize(values() + 1);
    slot* vacancy = vacant_.data();
    ++values_[0].uses;
    for (made.slot_count = 0; made.slot_count < given_; ++made.slot_count) {
      value& input = values_[made.slot_count];
      *vacancy = input.place = static_cast<slot>(made.slot_count * tile_side);
      vacancy += input.uses == 0 ? 1 : 0;
    }
    const auto read = [&](std::uint32_t number) {
      value& term = values_[number];
      *vacancy = term.place;
      vacancy += --term.uses == 0 ? 1 : 0;
      return term.place;
    };
    made.sums.resize(order_.size());
    made.costs.resize(has_costs_ ? 2 * order_.size() : 0);
    std::int64_t* cost = made.costs.data();
    for (program::sum* next = made.sums.data(); const std::uint32_t number : order_) {
      task_.work.pace();
      value& sum = values_[number];
      if (sum.third != 0) next->third = read(sum.third);
      next->second = read(sum.second);
      next->first = read(sum.first);
      sum.place =
          vacancy != vacant_.data() ? *--vacancy : static_cast<slot>(made.slot_count++ * tile_side);
      next++->to = sum.place;
      if (has_costs_) {
        *cost++ = costs_[2 * (number - given_)];
        *cost++ = costs_[2 * (number - given_) + 1];
      }
    }
  }

  const problem& task_;
  bool has_costs_;
  std::size_t given_ = 0;  // the values that are no sums
  std::size_t fresh_ = 0;  // the first sum at this cell
  metered_vector<value> values_;
  metered_vector<std::int64_t> costs_;  // two for each sum
  metered_vector<std::uint32_t> order_;
  metered_vector<std::uint32_t> ends_;  // of each batch in that order
  metered_vector<slot> vacant_;
};

}  // namespace gridalg::detail::tiling::dense
