// Limits that stop a call at a known point, whatever the clock says.
#pragma once

#include <chrono>
#include <functional>
#include <gridalg/limits.hpp>
#include <string>

namespace stops {

inline const gridalg::limits cancel{.on_progress = [](const gridalg::progress&) { return false; }};
inline const gridalg::limits no_time{.time = std::chrono::seconds(0)};

/// What the call throws at its limit, or "" if it returns.
inline std::string message(const std::function<void()>& call) {
  try {
    call();
  } catch (const gridalg::limit_exceeded& stop) {
    return stop.what();
  }
  return "";
}

}  // namespace stops
