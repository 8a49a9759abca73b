// The benchmarks' harness. A row sets gridalg beside one other side. Each side is registered with
// Google Benchmark, the repetitions of the two are interleaved at random, and the ratio is that of
// their medians. A row's function runs only if --benchmark_filter matches its name, so its input
// lives on its stack, and only while it is timed.
//
//   void blur(support::trial& trial, shape size, int side) {
//     ...                                          // make the input, and an output for each side
//     trial.race([&] { ours... }, [&] { theirs... });
//     trial.agree(ours == theirs);
//   }
//   const support::rows rows([] {
//     for (const int side : {3, 15})
//       add_row(concat("window_means_into/uint8 1080p ", side, " vs cv::blur"), blur, {1080, 1920},
//               side);
//   });
//
// Names read "call/work vs other side", and the report groups rows by their call. It also gives the
// geometric mean of the rows whose name starts with "everyday ", and shows them without that word.
// scripts/speed/headlines.py picks the README's rows by their names.
//
// Hand-written baselines go in files of their own, listed after BASELINES in CMakeLists.txt, as in
// bench/io. They are built with -O3 for the instruction set in use. Declare them in a header,
// instantiate templates explicitly, and hand them memory that is allocated beforehand. A program
// that uses OpenCV includes support/opencv.hpp.
//
//   cmake --preset bench -DGRIDALG_OPENCV_DIR=<where OpenCV 5 is installed>
//   cmake --build build/bench --target bench_io
//   build/bench/bin/bench_io --avx2 --benchmark_filter=double
//
// --avx2 holds gridalg, the baselines, OpenCV and the C library to AVX2. A row takes about 0.2 s;
// --benchmark_repetitions and --benchmark_min_time change that.
#pragma once

#include <benchmark/benchmark.h>
#include <concepts>
#include <functional>
#include <gridalg/grid.hpp>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace support {

using gridalg::detail::concat;

inline constexpr gridalg::shape full_hd{1080, 1920};

/// What a row's function times its sides with. It calls one of race, beside and time, once.
class trial {
 public:
  /// Beside a peer that does the same job. If both return something that == compares, other than a
  /// float, their answers are checked here. Otherwise the row must call agree.
  template <class Ours, class Peer>
  void race(Ours ours, Peer peer) {
    using our_answer = decltype(ours());
    using peer_answer = decltype(peer());
    must_agree_ = true;
    if constexpr (std::equality_comparable_with<our_answer, peer_answer> &&
                  !std::is_floating_point_v<our_answer> && !std::is_floating_point_v<peer_answer>) {
      std::optional<our_answer> our_first;
      std::optional<peer_answer> peer_first;
      measure({{"gridalg", looping(ours), [&] { our_first.emplace(ours()); }},
               {"peer", looping(peer), [&] { peer_first.emplace(peer()); }}});
      agree(*our_first == *peer_first);
    } else {
      measure({{"gridalg", looping(ours), {}}, {"peer", looping(peer), {}}});
    }
  }

  /// Beside a yardstick that does another job: a floor such as memset, or gridalg on other input.
  template <class Ours, class Yardstick>
  void beside(Ours ours, Yardstick yardstick) {
    measure({{"gridalg", looping(ours), {}}, {"yardstick", looping(yardstick), {}}});
  }

  /// With nothing beside it.
  template <class Ours>
  void time(Ours ours) {
    measure({{"gridalg", looping(ours), {}}});
  }

  /// Fails the row unless both sides gave the same answer.
  void agree(bool same) {
    checked_ = true;
    if (!same) fail("the two sides disagree");
  }

  void fail(std::string reason) { failure_ = std::move(reason); }

  /// A figure or a remark for the report to show with the row.
  void note(const std::string& name, double value) { notes_[name] = value; }
  void remark(std::string text) { remark_ = std::move(text); }

  /// After timing, notes our time for each of `count` units of work, which shows how it grows.
  void per(const std::string& unit, gridalg::index_t count);

 private:
  friend class report;

  struct side {
    std::string role;
    std::function<void(benchmark::State&)> loop;
    std::function<void()> first_call;  // if it differs from the rest
  };

  struct result {
    benchmark::BenchmarkReporter::Run median;
    double variation = 0;  // the repetitions' standard deviation over their mean
  };

  template <class Work>
  static auto looping(Work& work) {
    return [&work](benchmark::State& state) {
      for (auto _ : state) {
        if constexpr (std::is_void_v<decltype(work())>) {
          work();
        } else {
          auto answer = work();
          benchmark::DoNotOptimize(answer);
        }
        benchmark::ClobberMemory();
      }
    };
  }

  void measure(const std::vector<side>& sides);

  std::vector<result> results_;
  benchmark::UserCounters notes_;
  std::string remark_;
  std::string failure_;
  bool must_agree_ = false;
  bool checked_ = false;
};

void add_row(std::string name, std::function<void(trial&)> run);

/// A row that calls run(trial, arguments...).
template <class First, class... Rest>
void add_row(std::string name, void (*run)(trial&, First, Rest...),
             const std::decay_t<First>& first, const std::decay_t<Rest>&... rest) {
  add_row(std::move(name), [=](trial& trial) { run(trial, first, rest...); });
}

/// Has `add` called at the start of main.
struct rows {
  explicit rows(void (*add)());
};

}  // namespace support
