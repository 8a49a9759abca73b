// Splits a range of rows into bands, one for each thread.
#pragma once

#include <algorithm>
#include <cstddef>
#include <exception>
#include <gridalg/detail/error.hpp>
#include <stdexcept>
#include <system_error>
#include <thread>
#include <vector>

namespace gridalg::detail {

/// Band `index` holds the rows [begin, end).
struct band {
  std::ptrdiff_t index;
  std::ptrdiff_t begin;
  std::ptrdiff_t end;
};

/// How many bands to cut: at most `threads`, and none too small to repay starting a thread.
inline std::ptrdiff_t band_count(int threads, std::ptrdiff_t rows, std::ptrdiff_t cols) {
  if (threads < 1) fail<std::invalid_argument>(".threads is ", threads, " but must be at least 1");
  if (threads == 1 || rows == 0 || cols == 0) return 1;
  constexpr std::ptrdiff_t least_cells = 1 << 16;
  constexpr std::ptrdiff_t most_bands = 1024;
  const std::ptrdiff_t worthwhile = rows / (least_cells / cols + 1);
  return std::clamp<std::ptrdiff_t>(threads, 1,
                                    std::clamp<std::ptrdiff_t>(worthwhile, 1, most_bands));
}

inline band nth_band(std::ptrdiff_t index, std::ptrdiff_t bands, std::ptrdiff_t rows) {
  const auto start = [&](std::ptrdiff_t i) { return rows / bands * i + rows % bands * i / bands; };
  return {index, start(index), start(index + 1)};
}

// The work is type-erased so that a program compiles the thread machinery once.
template <class = void>
void run_bands(std::ptrdiff_t bands, std::ptrdiff_t rows, const void* work,
               void (*call)(const void*, band)) {
  std::vector<std::exception_ptr> errors(static_cast<std::size_t>(bands));
  const auto run = [&](std::ptrdiff_t index) noexcept {
    try {
      call(work, nth_band(index, bands, rows));
    } catch (...) {
      errors[static_cast<std::size_t>(index)] = std::current_exception();
    }
  };
  std::vector<std::thread> threads(errors.size());
  for (std::ptrdiff_t index = 1; index < bands; ++index) {
    try {
      threads[static_cast<std::size_t>(index)] = std::thread(run, index);
    } catch (const std::exception&) {  // the system has no thread to give
      run(index);
    }
  }
  run(0);
  for (std::thread& thread : threads) {
    if (thread.joinable()) thread.join();
  }
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

/// Calls work(band) for each band, the first on this thread. If some throw, the topmost band's
/// exception is rethrown once all have ended, which is the one that a single thread would meet.
template <class Work>
void for_each_band(std::ptrdiff_t bands, std::ptrdiff_t rows, const Work& work) {
  if (bands == 1) return work(band{0, 0, rows});
  run_bands(bands, rows, &work,
            [](const void* erased, band part) { (*static_cast<const Work*>(erased))(part); });
}

}  // namespace gridalg::detail
