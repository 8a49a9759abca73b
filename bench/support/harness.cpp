// Runs the rows that the filter picks, one at a time, through Google Benchmark.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <fstream>
#include <regex>
#include <string_view>
#include "support/harness.hpp"
#include "support/instruction_set.hpp"

namespace support {
namespace {

using run_report = benchmark::BenchmarkReporter::Run;

// Calls that take long vary little, and would take most of the run if repeated as often.
constexpr double slow_seconds = 0.1;
constexpr int slow_repetitions = 3;
constexpr double unrepeated_seconds = 0.7;
// A first call that takes less may only have waited for the system to map a large output.
constexpr double longest_warm_up = 3;

struct named_row {
  std::string name;
  std::function<void(trial&)> run;
};

std::vector<named_row> all_rows;

std::vector<void (*)()>& row_adders() {
  static std::vector<void (*)()> adders;
  return adders;
}

class collector : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& more) override {
    runs.insert(runs.end(), more.begin(), more.end());
  }

  std::vector<Run> runs;
};

template <class Loop>
auto* register_side(const std::string& role, const Loop& loop) {
  return benchmark::RegisterBenchmark(role.c_str(), loop)->UseRealTime();
}

std::vector<run_report> run_registered() {
  collector reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter, ".");
  benchmark::ClearRegisteredBenchmarks();
  return std::move(reporter.runs);
}

double seconds_of(const run_report& run) {
  return run.GetAdjustedRealTime() / benchmark::GetTimeUnitMultiplier(run.time_unit);
}

}  // namespace

// Each side is first called once, which warms it up and tells how often it can be repeated.
void trial::measure(const std::vector<side>& sides) {
  for (const side& one : sides) {
    const auto once = [&](benchmark::State& state) {
      if (!one.first_call) return one.loop(state);
      for (auto _ : state) one.first_call();
    };
    register_side(one.role, once)->Iterations(1)->Repetitions(1);
    results_.push_back({run_registered().front()});
    const double seconds = seconds_of(results_.back().median);
    if (seconds > unrepeated_seconds && seconds < longest_warm_up) {
      register_side(one.role, one.loop)->Iterations(1)->Repetitions(1);
      results_.back() = {run_registered().front()};
    }
  }

  bool any_repeated = false;
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const double seconds = seconds_of(results_[i].median);
    if (seconds > unrepeated_seconds) continue;
    auto* const registered = register_side(sides[i].role, sides[i].loop);
    if (seconds > slow_seconds) registered->Repetitions(slow_repetitions);
    any_repeated = true;
  }
  if (!any_repeated) return;

  for (const run_report& run : run_registered()) {
    result& own = results_[run.run_name.function_name == sides.front().role ? 0 : 1];
    if (run.aggregate_name == "median" || run.repetitions == 1) own.median = run;
    if (run.aggregate_name == "cv") own.variation = run.real_accumulated_time;
  }
}

void trial::per(const std::string& unit, gridalg::index_t count) {
  note("ns a " + unit, 1e9 * seconds_of(results_.at(0).median) / static_cast<double>(count));
}

void add_row(std::string name, std::function<void(trial&)> run) {
  all_rows.push_back({std::move(name), std::move(run)});
}

rows::rows(void (*add)()) { row_adders().push_back(add); }

/// Prints a line for each row, and saves each side's median as "<row>/<role>" in Google
/// Benchmark's JSON.
class report {
 public:
  explicit report(const std::string& path) {
    if (!path.empty()) {
      file_.exceptions(std::ios::failbit);
      file_.open(path);
    }
    json_.SetOutputStream(&file_);
    json_.ReportContext({});
    std::printf("%12s %12s %8s %5s\n", "gridalg, us", "other, us", "ratio", "cv");
  }

  /// Whether the row passed.
  bool add(const named_row& row) {
    trial done;
    try {
      row.run(done);
    } catch (const std::exception& error) {
      done.fail(error.what());
    }
    if (done.failure_.empty() && done.results_.empty()) done.fail("nothing was timed");
    if (done.failure_.empty() && done.must_agree_ && !done.checked_)
      done.fail("the answers were not compared");
    if (done.failure_.empty()) {
      print(row.name, done);
      save(row.name, done);
    } else {
      std::printf("FAILED %s: %s\n", row.name.c_str(), done.failure_.c_str());
    }
    std::fflush(stdout);
    return done.failure_.empty();
  }

  void finish() { json_.Finalize(); }

 private:
  static void print(const std::string& name, const trial& done) {
    const double ours = seconds_of(done.results_.front().median);
    const double other = seconds_of(done.results_.back().median);
    std::printf("%12.3f ", 1e6 * ours);
    if (done.results_.size() == 1) {
      std::printf("%21s", "");
    } else {
      std::printf("%12.3f %8.2f", 1e6 * other, other / ours);
    }
    const double variation =
        std::max(done.results_.front().variation, done.results_.back().variation);
    std::printf(" %4.0f%%  %s", 100 * variation, name.c_str());
    for (const auto& [what, note] : done.notes_) std::printf("; %s %g", what.c_str(), note.value);
    std::printf("%s%s\n", done.remark_.empty() ? "" : "; ", done.remark_.c_str());
  }

  void save(const std::string& name, trial& done) {
    done.results_.front().median.counters = done.notes_;
    done.results_.front().median.report_label = done.remark_;
    for (auto& [median, variation] : done.results_) {
      const std::string role = median.run_name.function_name;
      median.run_name = {};
      median.run_name.function_name = concat(name, "/", role);
      median.counters["cv"] = variation;
      json_.ReportRuns({median});
    }
  }

  std::ofstream file_;
  benchmark::JSONReporter json_;
};

namespace {

/// Removes a flag that Google Benchmark must not see, and returns the rest of its text.
std::optional<std::string> take_flag(std::vector<std::string>& flags, std::string_view start) {
  const auto found =
      std::ranges::find_if(flags, [&](const std::string& flag) { return flag.starts_with(start); });
  if (found == flags.end()) return std::nullopt;
  std::string rest = found->substr(start.size());
  flags.erase(found);
  return rest;
}

/// Whether Google Benchmark knows every flag. Those that were given override our defaults.
bool initialize(std::vector<std::string>& flags) {
  flags.insert(flags.begin() + 1, {"--benchmark_repetitions=7", "--benchmark_min_time=0.01",
                                   "--benchmark_enable_random_interleaving=true"});
  std::vector<char*> pointers(flags.size());
  std::ranges::transform(flags, pointers.begin(), [](std::string& flag) { return flag.data(); });
  auto count = static_cast<int>(pointers.size());
  benchmark::Initialize(&count, pointers.data());
  return !benchmark::ReportUnrecognizedArguments(count, pointers.data());
}

/// As in Google Benchmark, a filter that starts with a minus picks the rows that do not match.
void drop_filtered_rows() {
  const std::string filter = benchmark::GetBenchmarkFilter();
  if (filter.empty() || filter == "all") return;
  const bool negated = filter.starts_with('-');
  const std::regex pattern(filter.substr(negated ? 1 : 0), std::regex::extended);
  std::erase_if(all_rows, [&](const named_row& row) {
    return std::regex_search(row.name, pattern) == negated;
  });
}

int run_program(int count, char** arguments) {
  std::vector<std::string> flags(arguments, arguments + count);
  if (take_flag(flags, "--avx2") && !held_to_avx2()) restart_held_to_avx2(arguments);
  const std::string path = take_flag(flags, "--benchmark_out=").value_or("");
  const bool only_list = take_flag(flags, "--benchmark_list_tests").has_value();
  if (!initialize(flags)) return EXIT_FAILURE;
  apply_instruction_set();
  for (const auto add : row_adders()) add();
  drop_filtered_rows();

  if (only_list) {
    for (const named_row& row : all_rows) std::puts(row.name.c_str());
    return EXIT_SUCCESS;
  }
  report results(path);
  bool passed = true;
  for (const named_row& row : all_rows) passed = results.add(row) && passed;
  results.finish();
  return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}

}  // namespace
}  // namespace support

int main(int count, char** arguments) {
  try {
    return support::run_program(count, arguments);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return EXIT_FAILURE;
  }
}
