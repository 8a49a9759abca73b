// Holds one call to its limits. A search spends steps as it works and allocates through
// metered_vector; either throws limit_exceeded.
#pragma once

#include <chrono>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/error.hpp>
#include <gridalg/limits.hpp>
#include <memory>
#include <stdexcept>
#include <type_traits>
#include <vector>

namespace gridalg::detail {

class budget {
 public:
  /// The search keeps this up to date, for on_progress.
  progress status;

  /// The limits must outlive the budget.
  explicit budget(const limits& given) : limits_(given) {
    if (given.time && std::isnan(given.time->count())) fail<std::invalid_argument>(".time is NaN");
    if (given.time || given.on_progress) start_ = clock::now();
  }
  explicit budget(limits&&) = delete;
  budget(const budget&) = delete;
  budget& operator=(const budget&) = delete;

  /// Whether the caller asked for the best answer so far at a limit, instead of an exception.
  [[nodiscard]] bool accepts_best_so_far() const {
    return limits_.time || limits_.steps || limits_.on_progress;
  }

  /// A step is one pass of an inner loop: a few nanoseconds.
  void spend(std::uint64_t steps = 1) {
    spent_ += steps;
    if (spent_ > next_check_) [[unlikely]]
      check();
  }

  [[nodiscard]] std::uint64_t spent() const { return spent_; }
  [[nodiscard]] std::size_t bytes_left() const { return limits_.memory - held_; }

  /// Counts `count` items of `size` bytes against the memory limit, before they are allocated.
  void reserve(std::size_t count, std::size_t size = 1) {
    std::size_t bytes = 0;
    if (multiply_overflows(count, size, bytes) || bytes > bytes_left()) out_of_memory();
    held_ += bytes;
  }

  void release(std::size_t bytes) noexcept { held_ -= bytes; }

  /// For a search that can tell beforehand that it will not fit.
  [[noreturn]] void out_of_memory() const {
    exceed(limit::memory, "the call needs more than its limit of ", limits_.memory,
           " bytes; raise .memory");
  }

 private:
  using clock = std::chrono::steady_clock;
  using seconds = std::chrono::duration<double>;
  static constexpr std::uint64_t steps_between_checks = 1 << 14;
  static constexpr seconds time_between_reports{0.1};

  template <class... Parts>
  [[noreturn]] GRIDALG_COLD static void exceed(limit which, const Parts&... parts) {
    throw limit_exceeded(which, detail::concat("gridalg: ", parts...));
  }

  // After a throw next_check_ stays behind, so each later spend() throws again.
  GRIDALG_COLD void check() {
    if (limits_.steps && spent_ > *limits_.steps) {
      exceed(limit::steps, "the call passed its limit of ", *limits_.steps, " steps; raise .steps");
    }
    if (limits_.time || limits_.on_progress) check_clock(clock::now() - start_);
    next_check_ = spent_ + steps_between_checks;
    if (limits_.steps && *limits_.steps < next_check_) next_check_ = *limits_.steps;
  }

  void check_clock(seconds elapsed) {
    if (limits_.time && elapsed >= *limits_.time) {
      exceed(limit::time, "the call passed its limit of ", limits_.time->count(),
             " s; raise .time");
    }
    if (limits_.on_progress && !cancelled_ && elapsed >= next_report_) {
      next_report_ = elapsed + time_between_reports;
      cancelled_ = !limits_.on_progress(status);
    }
    if (cancelled_)
      exceed(limit::on_progress, "the call stopped because .on_progress returned false");
  }

  const limits& limits_;
  std::uint64_t spent_ = 0;
  std::uint64_t next_check_ = 0;
  std::size_t held_ = 0;
  clock::time_point start_;
  seconds next_report_{0};
  bool cancelled_ = false;
};

/// An allocator that counts against a budget, which must outlive it. It converts from the budget:
/// `metered_vector<int> items(size, work)`.
template <class T>
struct metered {
  using value_type = T;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;

  budget* account;

  metered(budget& work) noexcept : account(&work) {}
  template <class U>
  metered(const metered<U>& other) noexcept : account(other.account) {}

  T* allocate(std::size_t count) {
    account->reserve(count, item_size);
    return std::allocator<T>().allocate(count);
  }

  void deallocate(T* items, std::size_t count) noexcept {
    std::allocator<T>().deallocate(items, count);
    account->release(count * item_size);
  }

  friend bool operator==(const metered&, const metered&) = default;

 private:
  static constexpr std::size_t item_size = sizeof(T);  // NOLINT(bugprone-sizeof-expression)
};

template <class T>
using metered_vector = std::vector<T, metered<T>>;

}  // namespace gridalg::detail
