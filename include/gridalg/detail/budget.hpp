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
#include <stdexcept>

namespace gridalg::detail {

class budget {
 public:
  /// The search keeps this up to date, for on_progress.
  progress status;

  /// The limits must outlive the budget.
  explicit budget(const limits& given) : limits_(given) {
    if (given.time && std::isnan(given.time->count())) fail<std::invalid_argument>(".time is NaN");
    if (given.threads < 1)
      fail<std::invalid_argument>(".threads is ", given.threads, " but must be at least 1");
    if (is_timed()) start_ = clock::now();
  }
  explicit budget(limits&&) = delete;
  budget(const budget&) = delete;
  budget& operator=(const budget&) = delete;

  /// Whether the caller asked for the best answer so far at a limit, instead of an exception.
  [[nodiscard]] bool accepts_best_so_far() const { return is_timed() || limits_.steps; }

  /// A step is one pass of an inner loop: a few nanoseconds.
  void spend(std::uint64_t steps = 1) {
    spent_ += steps;
    if (spent_ > next_check_) [[unlikely]]
      check();
  }

  /// For work that costs time but no steps, such as clearing memory. Once the call has been stopped
  /// it does nothing, so that the best answer so far can still be handed over.
  void watch_clock() {
    if (is_timed() && !stopped_) check_clock();
  }

  /// As watch_clock, for a loop: it looks only once in so many operations.
  void pace(std::size_t operations = 1) {
    unwatched_ += operations;
    if (unwatched_ > operations_between_looks) [[unlikely]]
      look_at_clock();
  }

  /// Ends the search, whatever the cause. The time to hand over counts from the last call.
  void stop() {
    if (is_timed()) stopped_at_ = clock::now();
    stopped_ = true;
  }

  /// Whether handing over the best answer so far has taken longer than this. Never, unless the
  /// caller watches the clock, so that .steps alone give the same result on every machine.
  [[nodiscard]] bool is_overdue(std::chrono::duration<double> grace) const {
    return stopped_ && is_timed() && clock::now() - stopped_at_ > grace;
  }

  /// Only the caller's thread may use the budget.
  [[nodiscard]] std::size_t threads() const { return static_cast<std::size_t>(limits_.threads); }
  [[nodiscard]] bool stopped() const { return stopped_; }
  [[nodiscard]] std::uint64_t spent() const { return spent_; }
  [[nodiscard]] std::size_t bytes_left() const { return limits_.memory - held_; }

  /// Counts `count` items of `size` bytes against the memory limit, before they are allocated.
  void reserve(std::size_t count, std::size_t size = 1) {
    std::size_t bytes = 0;
    if (multiply_overflows(count, size, bytes) || bytes > bytes_left()) {
      out_of_memory(static_cast<double>(count) * static_cast<double>(size));
    }
    held_ += bytes;
  }

  void release(std::size_t bytes) noexcept { held_ -= bytes; }

  /// For a search that can tell beforehand that it will need so many more bytes than are left.
  [[noreturn]] GRIDALG_COLD void out_of_memory(double bytes) const {
    const double needed = static_cast<double>(held_) + bytes;
    if (needed >= addressable_bytes)
      out_of_reach("the call needs more memory than a program can address");
    fail_at(limit::memory, "the call needs more than its limit of ", limits_.memory,
            " bytes; raise .memory");
  }

  /// For a size that the library cannot handle under any limits.
  [[noreturn]] GRIDALG_COLD static void out_of_reach(const char* cause) {
    fail_at(limit::memory, cause, ", so no limit would help");
  }

 private:
  using clock = std::chrono::steady_clock;
  using seconds = std::chrono::duration<double>;

  static constexpr std::uint64_t steps_between_checks = 1 << 14;
  static constexpr std::size_t operations_between_looks = 1 << 16;
  static constexpr seconds time_between_reports{0.1};
  /// A process on x86-64 or AArch64 has 47 or 48 bits of addresses.
  static constexpr double addressable_bytes = sizeof(void*) == 8 ? 0x1p48 : 0x1p32;

  template <class... Parts>
  [[noreturn]] GRIDALG_COLD static void fail_at(limit which, Parts... parts) {
    throw limit_exceeded(which, detail::concat("gridalg: ", parts...));
  }

  [[nodiscard]] bool is_timed() const { return limits_.time || limits_.on_progress; }

  // After a throw next_check_ stays behind, so each later spend() throws again.
  GRIDALG_COLD void check() {
    if (limits_.steps && spent_ > *limits_.steps) {
      stop();
      fail_at(limit::steps, "the call passed its limit of ", *limits_.steps,
              " steps; raise .steps");
    }
    if (is_timed()) check_clock();
    next_check_ = spent_ + steps_between_checks;
    if (limits_.steps && *limits_.steps < next_check_) next_check_ = *limits_.steps;
  }

  GRIDALG_COLD void look_at_clock() {
    unwatched_ = 0;
    watch_clock();
  }

  GRIDALG_COLD void check_clock() {
    const seconds elapsed = clock::now() - start_;
    const bool late = limits_.time && elapsed >= *limits_.time;
    if (!late && !stopped_ && limits_.on_progress && elapsed >= next_report_) {
      next_report_ = elapsed + time_between_reports;
      if (!limits_.on_progress(status)) stop();
    }
    if (!late && !stopped_) return;
    stop();
    next_check_ = 0;
    if (late) {
      fail_at(limit::time, "the call passed its limit of ", limits_.time->count(),
              " s; raise .time");
    }
    fail_at(limit::on_progress, "the call stopped because .on_progress returned false");
  }

  const limits& limits_;
  std::uint64_t spent_ = 0;
  std::uint64_t next_check_ = 0;
  std::size_t unwatched_ = 0;
  std::size_t held_ = 0;
  clock::time_point start_;
  clock::time_point stopped_at_;
  seconds next_report_{0};
  bool stopped_ = false;
};

/// What attempt() returns, or false if it runs out of memory, so that another method can be tried.
template <class Attempt>
bool unless_out_of_memory(const Attempt& attempt) {
  try {
    return attempt();
  } catch (const limit_exceeded& stop) {
    if (stop.which() != limit::memory) throw;
    return false;
  }
}

}  // namespace gridalg::detail
