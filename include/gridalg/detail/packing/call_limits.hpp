// The limits of a call that packs. They differ from the caller's at both ends: they are a little
// late until there is a first packing, and they end a search that the caller has given no end.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/error.hpp>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/limits.hpp>

namespace gridalg::detail::packing {

/// How long handing over may overrun a limit: half of the 50 ms that docs/limits.md allows, and the
/// time of a pass over the board.
inline std::chrono::duration<double> grace_for(index_t cells) {
  return std::chrono::duration<double>(0.025 + 10e-9 * static_cast<double>(cells));
}

class call_limits {
  const limits& given_;
  limits now_;

 public:
  budget work{now_};

  /// The caller's limits must outlive it.
  GRIDALG_SHARED call_limits(const limits& given, shape board)
      : given_(given), now_(lenient(board.rows * board.cols)), cells_(board.rows * board.cols) {
    if (given.on_progress) start_ = std::chrono::steady_clock::now();
  }

  GRIDALG_SHARED ~call_limits() = default;

  [[nodiscard]] bool accepts_best_so_far() const {
    return given_.time || given_.steps || given_.on_progress;
  }
  [[nodiscard]] bool reports_progress() const { return static_cast<bool>(given_.on_progress); }

  /// The steps after which a search is given up. A beam forgets as it goes, so it could run for
  /// hours before it ran out of memory.
  [[nodiscard]] std::uint64_t patience() const {
    if (given_.time || given_.steps) return highest<std::uint64_t>;
    return (std::max)(given_.memory, limits{}.memory) / bytes_per_step +
           patience_per_cell * static_cast<std::uint64_t>(cells_);
  }

  /// Ends the leniency. The caller's steps count from here.
  GRIDALG_SHARED void enforce() {
    is_enforced_ = true;
    now_.time = given_.time;
    // The budget looks at its steps only now and then, and so many more make it look at once.
    const std::uint64_t jump = given_.steps ? 1 << 20 : 0;
    now_.steps = sum(work.spent() + jump, given_.steps.value_or(patience()));
    if (is_cancelled_) work.stop();
    work.spend(jump);
    if (is_cancelled_) throw limit_exceeded(limit::on_progress, "");
  }

  /// Which of the caller's limits a stop stands for. A search that is given up needs .time.
  [[nodiscard]] limit cause_of(const limit_exceeded& stop) const {
    if (stop.which() == limit::memory) return limit::memory;
    if (is_cancelled_) return limit::on_progress;
    return stop.which() == limit::steps && given_.steps ? limit::steps : limit::time;
  }

  /// For a stop that leaves no answer.
  [[noreturn]] GRIDALG_COLD void fail_after(const limit_exceeded& stop) const {
    const limit cause = cause_of(stop);
    if (cause == limit::memory) throw stop;
    const char* const advice = cause == limit::on_progress ? ".on_progress returned false"
                               : cause == limit::steps     ? "it ran out of steps; raise .steps"
                               : given_.time               ? "it ran out of time; raise .time"
                               : given_.steps ? "the search is too large, so no limit would help"
                                              : "it gave up; set .time to search for that long";
    throw limit_exceeded(
        cause,
        concat("gridalg: the call found no packing with the least supplies before ", advice));
  }

 private:
  /// By default that makes a few seconds, and more for a board so large that a pass takes long.
  static constexpr std::uint64_t bytes_per_step = 2;
  static constexpr std::uint64_t patience_per_cell = 256;
  /// Enough for the plain layouts, unless there are very many pieces.
  static constexpr std::uint64_t free_steps = 1 << 24;
  static constexpr std::uint64_t free_steps_per_cell = 64;

  static std::uint64_t sum(std::uint64_t a, std::uint64_t b) {
    return a + (std::min)(b, highest<std::uint64_t> - a);
  }

  limits lenient(index_t cells) {
    limits late{.memory = given_.memory};
    if (given_.time) late.time = (std::max)(*given_.time, {}) + grace_for(cells);
    if (given_.steps)
      late.steps =
          sum(free_steps + free_steps_per_cell * static_cast<std::uint64_t>(cells), *given_.steps);
    if (given_.on_progress) late.on_progress = [this](const progress& now) { return goes_on(now); };
    return late;
  }

  bool goes_on(const progress& status) {
    if (!is_cancelled_ && !given_.on_progress(status)) {
      is_cancelled_ = true;
      const auto end = std::chrono::steady_clock::now() - start_ + grace_for(cells_);
      now_.time = (std::min)(now_.time.value_or(end), std::chrono::duration<double>(end));
    }
    return !is_cancelled_ || !is_enforced_;
  }

  index_t cells_;
  std::chrono::steady_clock::time_point start_;
  bool is_enforced_ = false;
  bool is_cancelled_ = false;
};

}  // namespace gridalg::detail::packing
