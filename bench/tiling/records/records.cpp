// Counts one step past the published records, modulo a prime, each beside a second method that
// shares no code with gridalg. This takes minutes and 4 GiB, so it is no part of any suite.
#include <algorithm>
#include <benchmark/benchmark.h>
#include <cstddef>
#include <cstdint>
#include <gridalg/tiling/count_tilings.hpp>
#include <map>
#include <string>
#include <utility>
#include <vector>

using namespace gridalg;

namespace {

constexpr std::uint32_t prime = 1'000'000'007;

std::uint32_t plus(std::uint32_t a, std::uint32_t b) { return std::min(a + b, a + b - prime); }

/// In place, with a bit of the mask for each column.
std::uint32_t monomers_and_dominoes_by_array(index_t side) {
  std::vector<std::uint32_t> counts(std::size_t{1} << side);
  counts[0] = 1;
  for (index_t row = 0; row < side; ++row) {
    for (std::size_t bit = 1; bit < counts.size(); bit *= 2) {
      const bool is_last = 2 * bit == counts.size();
      for (std::size_t first = 0; first < counts.size(); first += 4 * bit) {
        for (std::size_t mask = first; mask < first + bit; ++mask) {
          const std::uint32_t open = counts[mask];
          counts[mask] = plus(open, std::exchange(counts[mask + bit], open));
          if (is_last) continue;
          const std::uint32_t beside = counts[mask + 2 * bit];
          counts[mask + 2 * bit] =
              plus(plus(beside, open), std::exchange(counts[mask + 3 * bit], beside));
        }
      }
    }
  }
  return counts[0];
}

/// The cells that stick out of a row are a word in 0 and 11, and those words are ranked by
/// Fibonacci numbers. After j columns the counts are a matrix: the new row's first j cells, ranked
/// from their end, by the old row's others, ranked from their start. Rows so alternate in
/// direction.
std::uint32_t squares_by_fibonacci_ranks(index_t side) {
  const auto cols = static_cast<std::size_t>(side);
  std::vector<std::size_t> words{1, 1};
  while (words.size() <= cols) words.push_back(words.end()[-1] + words.end()[-2]);
  std::vector<std::uint32_t> two_back(words[cols]);
  std::vector<std::uint32_t> one_back = two_back;
  std::vector<std::uint32_t> now = two_back;
  now[0] = 1;
  for (index_t row = 0; row < side; ++row) {
    for (std::size_t done = 1; done <= cols; ++done) {
      two_back.swap(one_back);
      one_back.swap(now);
      const std::size_t left = cols - done;
      const std::size_t length = words[left];
      for (std::size_t start = 0; start < words[done - 1]; ++start) {
        const std::uint32_t* const single = &one_back[start * words[left + 1]];
        if (done < 2 || start >= words[done - 2]) {
          std::copy_n(single, length, &now[start * length]);
          continue;
        }
        const std::uint32_t* const pair = &two_back[start * words[left + 2]];
        for (std::size_t rest = 0; rest < length; ++rest) {
          now[start * length + rest] = plus(single[rest], pair[words[left + 1] + rest]);
          now[(words[done - 1] + start) * length + rest] = pair[rest];
        }
      }
    }
  }
  return now[0];
}

/// The second method runs last, and all must give the same count.
void add_record(const std::string& name, const piece& second, index_t side, std::size_t gibibytes,
                std::uint32_t (*second_method)(index_t)) {
  static std::map<std::string, std::uint64_t> first_counts;
  for (const int threads : {1, 2, 0}) {
    const auto run = [=](benchmark::State& state) {
      for (auto _ : state) {
        const std::uint64_t count =
            threads == 0
                ? second_method(side)
                : count_tilings<modular<prime>>({side, side}, {piece("#", turning::none), second},
                                                {.memory = gibibytes << 30, .threads = threads})
                      .value();
        state.SetLabel(std::to_string(count));
        if (first_counts.emplace(name, count).first->second != count)
          state.SkipWithError("the counts differ");
      }
    };
    const std::string method =
        threads == 0 ? "/second method" : "/threads " + std::to_string(threads);
    benchmark::RegisterBenchmark((name + method).c_str(), run)
        ->Iterations(1)
        ->Unit(benchmark::kSecond)
        ->UseRealTime();
  }
}

}  // namespace

int main(int argc, char** argv) {
  add_record("monomers and dominoes 28x28", piece("##", turning::rotate), 28, 2,
             monomers_and_dominoes_by_array);
  add_record("1x1 and 2x2 squares 41x41", piece("##/##", turning::none), 41, 4,
             squares_by_fibonacci_ranks);
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
