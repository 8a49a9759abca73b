// Limits on the searches of the partition and tiling parts.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>

namespace gridalg {

/// How far a search has come.
struct progress {
  double fraction = 0;            ///< of the work that is done, from 0 to 1; an estimate
  std::size_t states = 0;         ///< the states that the search holds now
  std::optional<double> best{};   ///< the value of the best answer so far, if there is one
  std::optional<double> bound{};  ///< no answer can be better than this
};

/// At a limit a call throws limit_exceeded. But where `time`, `steps` or `on_progress` is set,
/// max_packing and balance return the best that they found, with its bound.
struct limits {
  /// The bytes that the call may allocate, a number type's own heap aside.
  std::size_t memory = std::size_t{1} << 31;
  /// Any std::chrono duration.
  std::optional<std::chrono::duration<double>> time{};
  /// A budget of work that gives the same result on every machine.
  std::optional<std::uint64_t> steps{};
  /// Called about ten times a second on the caller's thread. Returning false stops the call.
  std::function<bool(const progress&)> on_progress{};
  /// The most threads that a sweep of tilings may use. Other searches use one.
  int threads = 1;
};

/// The field of `limits` that stopped a call.
enum class limit { memory, time, steps, on_progress };

class limit_exceeded : public std::runtime_error {
 public:
  limit_exceeded(limit which, const std::string& message)
      : std::runtime_error(message), which_(which) {}

  [[nodiscard]] limit which() const noexcept { return which_; }

 private:
  limit which_;
};

}  // namespace gridalg
