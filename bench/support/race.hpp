// Times ours beside a peer or a floor within one Google Benchmark row.
#pragma once

#include <algorithm>
#include <benchmark/benchmark.h>
#include <chrono>
#include <limits>

namespace support {

/// Seconds for each of `calls` calls in a row.
template <class Work>
double seconds_per_call(Work& work, long calls) {
  const auto start = std::chrono::steady_clock::now();
  for (long call = 0; call < calls; ++call) {
    if constexpr (std::is_void_v<decltype(work())>) {
      work();
    } else {
      auto result = work();
      benchmark::DoNotOptimize(result);
    }
    benchmark::ClobberMemory();
  }
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  return taken.count() / static_cast<double>(calls);
}

/// The best time of one side of a race. Short calls are timed in batches; a call that takes over
/// half a second is timed twice, and over two seconds once.
template <class Work>
class runner {
 public:
  explicit runner(Work& work) : work_(work), best_(seconds_per_call(work, 1)) {}

  void run() {
    if (best_ > (++turns_ == 1 ? 2 : 0.5)) return;
    const long calls = std::clamp(static_cast<long>(2e-4 / std::max(best_, 1e-9)), 1L, 10'000L);
    // The first batches also win back the cache from the other side.
    const int batches = best_ < 0.002 ? 12 : best_ < 0.02 ? 3 : 1;
    for (int batch = 0; batch < batches; ++batch) {
      best_ = std::min(best_, seconds_per_call(work_, calls));
    }
  }

  [[nodiscard]] double best() const { return best_; }

 private:
  Work& work_;
  double best_;
  int turns_ = 0;
};

/// Runs both sides in turn and reports the best time of each, their `ratio` (the peer's time over
/// ours) and the `target` for it, if there is one. Register the benchmark with RACE.
template <class Ours, class Peer>
void race(benchmark::State& state, Ours ours, Peer peer, double target = 0) {
  runner<Ours> our_side(ours);
  runner<Peer> peer_side(peer);
  for (auto _ : state) {
    our_side.run();
    peer_side.run();
    state.SetIterationTime(our_side.best());
  }
  state.counters["ours_us"] = our_side.best() * 1e6;
  state.counters["peer_us"] = peer_side.best() * 1e6;
  state.counters["ratio"] = peer_side.best() / our_side.best();
  if (target > 0) state.counters["target"] = target;
}

/// Marks the row as failed unless both sides gave the same answer; then the caller returns.
[[nodiscard]] inline bool agree(benchmark::State& state, bool same) {
  if (!same) state.SkipWithError("the two sides disagree");
  return same;
}

inline void as_race(benchmark::internal::Benchmark* row) {
  row->Iterations(7)->UseManualTime()->Unit(benchmark::kMicrosecond);
}

}  // namespace support

#define RACE(...) BENCHMARK(__VA_ARGS__)->Apply(support::as_race)
