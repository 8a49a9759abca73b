// best_partition and for_each_partition beside the textbook loops, and beside visiting everything.
#include <algorithm>
#include <cstdint>
#include <gridalg/partition.hpp>
#include <vector>
#include "support/race.hpp"
#include "support/random.hpp"

using namespace gridalg;

namespace {

/// A contestant's prefix sums.
class flat_table {
 public:
  explicit flat_table(const grid<int>& digits)
      : stride_(digits.cols() + 1), sums_(static_cast<std::size_t>((digits.rows() + 1) * stride_)) {
    for (index_t row = 0; row < digits.rows(); ++row) {
      int* below = sums_.data() + (row + 1) * stride_ + 1;
      int running = 0;
      for (index_t col = 0; col < digits.cols(); ++col)
        below[col] = below[col - stride_] + (running += digits(row, col));
    }
  }

  [[nodiscard]] std::int64_t sum(index_t top, index_t left, index_t bottom, index_t right) const {
    const int* at = sums_.data();
    return at[bottom * stride_ + right] - at[top * stride_ + right] - at[bottom * stride_ + left] +
           at[top * stride_ + left];
  }

  [[nodiscard]] std::int64_t sum(const rect& part) const {
    return sum(part.row, part.col, part.row + part.rows, part.col + part.cols);
  }

 private:
  index_t stride_;
  std::vector<int> sums_;
};

std::int64_t textbook(const grid<int>& digits) {
  const flat_table t(digits);
  const index_t n = digits.rows();
  const index_t m = digits.cols();
  std::int64_t best = 0;
  for (index_t i = 1; i < n; ++i) {
    for (index_t j = i + 1; j < n; ++j)
      best = std::max(best, t.sum(0, 0, i, m) * t.sum(i, 0, j, m) * t.sum(j, 0, n, m));
  }
  for (index_t i = 1; i < m; ++i) {
    for (index_t j = i + 1; j < m; ++j)
      best = std::max(best, t.sum(0, 0, n, i) * t.sum(0, i, n, j) * t.sum(0, j, n, m));
  }
  for (index_t i = 1; i < n; ++i) {
    for (index_t j = 1; j < m; ++j) {
      const std::int64_t top_left = t.sum(0, 0, i, j);
      const std::int64_t top_right = t.sum(0, j, i, m);
      const std::int64_t bottom_left = t.sum(i, 0, n, j);
      const std::int64_t bottom_right = t.sum(i, j, n, m);
      best = std::max(best, top_left * top_right * (bottom_left + bottom_right));
      best = std::max(best, (top_left + top_right) * bottom_left * bottom_right);
      best = std::max(best, top_left * bottom_left * (top_right + bottom_right));
      best = std::max(best, (top_left + bottom_left) * top_right * bottom_right);
    }
  }
  return best;
}

std::int64_t visit_threes(const grid<int>& digits) {
  const flat_table table(digits);
  std::int64_t best = 0;
  for_each_partition(shape_of(digits), 3, [&](std::span<const rect> parts) {
    best = std::max(best, table.sum(parts[0]) * table.sum(parts[1]) * table.sum(parts[2]));
  });
  return best;
}

/// Larger is better. The products here fit 63 bits.
template <class Items, class SumOf>
std::int64_t merit(objective goal, const Items& items, SumOf sum_of) {
  std::int64_t product = 1;
  std::int64_t smallest = INT64_MAX;
  std::int64_t largest = INT64_MIN;
  for (const auto& item : items) {
    const std::int64_t sum = sum_of(item);
    product *= sum;
    smallest = std::min(smallest, sum);
    largest = std::max(largest, sum);
  }
  if (goal == objective::max_product) return product;
  return (goal == objective::min_largest ? 0 : smallest) -
         (goal == objective::max_smallest ? 0 : largest);
}

std::int64_t by_visiting(const grid<int>& digits, index_t parts, objective goal) {
  const flat_table table(digits);
  std::int64_t best = INT64_MIN;
  for_each_partition(shape_of(digits), parts, [&](std::span<const rect> one) {
    best = std::max(best, merit(goal, one, [&](const rect& part) { return table.sum(part); }));
  });
  return best;
}

std::int64_t by_search(const grid<int>& digits, index_t parts, objective goal) {
  return merit(goal, best_partition(digits, parts, goal).sums,
               [](std::int64_t sum) { return sum; });
}

grid<int> random_digits(index_t side, int least = 0) {
  return support::random_source(1).grid<int>({side, side}, least, 9);
}

void best_of_three(benchmark::State& state, index_t side, int least, double target) {
  const grid<int> digits = random_digits(side, least);
  const auto ours = [&] { return by_search(digits, 3, objective::max_product); };
  if (support::agree(state, ours() == textbook(digits)))
    support::race(state, ours, [&] { return textbook(digits); }, target);
}

void each_of_three(benchmark::State& state) {
  const grid<int> digits = random_digits(100);
  const auto ours = [&] { return visit_threes(digits); };
  if (support::agree(state, ours() == textbook(digits)))
    support::race(state, ours, [&] { return textbook(digits); }, 0.8);
}

void best_of_more(benchmark::State& state, index_t side, index_t parts, objective goal) {
  const grid<int> digits = random_digits(side);
  const auto ours = [&] { return by_search(digits, parts, goal); };
  const auto peer = [&] { return by_visiting(digits, parts, goal); };
  if (support::agree(state, ours() == peer())) support::race(state, ours, peer, 100);
}

template <class Function, class... Arguments>
void add_race(const std::string& name, Function function, Arguments... arguments) {
  support::as_race(benchmark::RegisterBenchmark(name.c_str(), function, arguments...));
}

bool add_rows() {
  add_race("best_partition/k=3 100x100 vs textbook", best_of_three, 100, 0, 2);
  add_race("best_partition/k=3 8x8 vs textbook", best_of_three, 8, 0, 0);
  add_race("best_partition/k=3 501x501 vs textbook", best_of_three, 501, 0, 0);
  add_race("best_partition/k=3 100x100 with negative cells vs textbook", best_of_three, 100, -9, 0);
  add_race("for_each_partition/k=3 100x100 vs textbook", each_of_three);
  for (const auto& [name, goal] : {std::pair{"max_product", objective::max_product},
                                   {"min_largest", objective::min_largest},
                                   {"max_smallest", objective::max_smallest},
                                   {"min_spread", objective::min_spread}}) {
    add_race(detail::concat("best_partition/k=4 100x100 ", name, " vs visiting all"), best_of_more,
             100, 4, goal);
    add_race(detail::concat("best_partition/k=5 30x30 ", name, " vs visiting all"), best_of_more,
             30, 5, goal);
  }
  return true;
}

[[maybe_unused]] const bool registered = add_rows();

}  // namespace
