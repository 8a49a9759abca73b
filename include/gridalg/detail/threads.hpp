// Splits a range of rows into bands, one for each thread.
#pragma once

#include <algorithm>
#include <cstddef>
#include <exception>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/error.hpp>
#include <stdexcept>
#include <thread>

namespace gridalg::detail {

/// Band `index` holds the rows [begin, end).
struct band {
  std::ptrdiff_t index;
  std::ptrdiff_t begin;
  std::ptrdiff_t end;
};

/// How many bands to cut: at most `threads`, and none too small to repay starting a thread.
GRIDALG_SHARED inline std::ptrdiff_t band_count(int threads, std::ptrdiff_t rows,
                                                std::ptrdiff_t cols) {
  if (threads < 1) fail<std::invalid_argument>(".threads is ", threads, " but must be at least 1");
  if (threads == 1 || rows == 0 || cols == 0) return 1;
  constexpr std::ptrdiff_t least_cells = 1 << 16;  // as long to sum as a thread takes to start
  constexpr std::ptrdiff_t most_bands = 1024;      // more than a machine has cores
  const std::ptrdiff_t worthwhile = rows / (least_cells / cols + 1);
  return std::clamp<std::ptrdiff_t>(threads, 1,
                                    std::clamp<std::ptrdiff_t>(worthwhile, 1, most_bands));
}

inline band nth_band(std::ptrdiff_t index, std::ptrdiff_t bands, std::ptrdiff_t rows) {
  const auto start = [&](std::ptrdiff_t i) { return rows / bands * i + rows % bands * i / bands; };
  return {index, start(index), start(index + 1)};
}

/// One band's work, with its type erased so that a program compiles the thread machinery once.
struct band_worker {
  const void* work = nullptr;
  void (*call)(const void*, band) = nullptr;
  band part{};
  std::exception_ptr error;
  std::thread thread;

  void run() noexcept {
    try {
      call(work, part);
    } catch (...) {
      error = std::current_exception();
    }
  }
};

template <class Worker = band_worker>
GRIDALG_SHARED void run_bands(std::ptrdiff_t bands, std::ptrdiff_t rows, const void* work,
                              void (*call)(const void*, band)) {
  buffer<Worker> workers(bands);
  for (std::ptrdiff_t index = bands - 1; index >= 0; --index) {
    Worker& worker = workers[index];
    worker.work = work;
    worker.call = call;
    worker.part = nth_band(index, bands, rows);
    try {
      if (index > 0) worker.thread = std::thread([&worker] { worker.run(); });
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the system has none to give
    }
    if (!worker.thread.joinable()) worker.run();
  }
  for (std::ptrdiff_t index = 1; index < bands; ++index) {
    if (workers[index].thread.joinable()) workers[index].thread.join();
  }
  for (std::ptrdiff_t index = 0; index < bands; ++index) {
    if (workers[index].error) std::rethrow_exception(workers[index].error);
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
