// Each part of gridalg on a small case, and then on a large one against the clock.
#include <chrono>
#include <gridalg/gridalg.hpp>
#include <iostream>
#include <random>
#include <string>
#include <vector>

using namespace gridalg;

namespace {

const grid<int> rain{{0, 1, 0, 0, 2, 1, 0, 0},
                     {1, 0, 2, 5, 7, 3, 1, 0},
                     {0, 2, 4, 9, 8, 6, 0, 1},
                     {3, 1, 0, 4, 5, 2, 1, 0},
                     {6, 2, 1, 0, 1, 0, 0, 2}};

/// Cells from 0 to `kinds` - 1.
grid<int> noise(index_t rows, index_t cols, unsigned kinds) {
  std::mt19937 random(1);
  grid<int> cells(rows, cols);
  for (int& value : cells) value = static_cast<int>(random() % kinds);
  return cells;
}

template <class Work>
void time_it(const char* job, Work work) {
  const auto start = std::chrono::steady_clock::now();
  const auto answer = work();
  const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
  std::cout << job << ": " << answer << ", in " << taken.count() << " ms\n\n";
}

void sums() {
  std::cout << "SUMS\n" << to_text(rain);
  const prefix_sum_2d table(rain);
  std::cout << "The left half sums to " << table.sum({.row = 0, .col = 0, .rows = 5, .cols = 4})
            << ".\n";
  const auto [where, sum] = max_window(rain, {2, 3});
  std::cout << "The heaviest 2x3 window is " << to_string(where) << ", with " << sum << ":\n"
            << to_text(subgrid(rain, where));

  const auto large = noise(2000, 2000, 256);
  time_it("The heaviest 15x15 window of 2000x2000",
          [&] { return max_window(large, {15, 15}).sum; });
}

void patterns() {
  const std::vector<std::string> board{"BBBBBBBB", "BBWBWBWB", "WWBWBBBW", "BBWBWBWW", "BWBWXWBB"};
  const auto chess = checkerboard('B', 'W');
  const auto [where, cost, phase] = cheapest_window(board, chess, {4, 6});
  const auto mended = repainted(board, chess, where, phase);
  std::cout << "PATTERNS\n"
            << to_text(board) << "With " << cost << " repaints, " << to_string(where)
            << " is a checkerboard:\n"
            << to_text(subgrid(mended, where));

  const grid<char> large(transformed(noise(2000, 2000, 2), [](int value) { return "BW"[value]; }));
  time_it("The fewest repaints for 100x100 of 2000x2000",
          [&] { return cheapest_window(large, chess, {100, 100}).cost; });
}

void partitions() {
  const auto [parts, sums] = best_partition(rain, 5, objective::min_largest);
  std::cout << "PARTITIONS\nOf the " << count_partitions(shape_of(rain), 5)
            << " ways to cut the first grid in five, this has the lightest heaviest part:\n"
            << to_text(shape_of(rain), parts) << "Its sums are "
            << to_text(grid_view(sums.data(), 1, 5));

  const auto large = noise(512, 512, 100);
  time_it("The busiest of 1000 workers on 512x512, over the lower bound", [&] {
    const auto plan = balance(large, 1000);
    return static_cast<double>(plan.max_load) / static_cast<double>(plan.lower_bound);
  });
}

void tilings() {
  const std::vector<std::string> wafer{"#........#", "....#.....", ".......#..", "..#.......",
                                       "#........#"};
  const auto board = transformed(wafer, [](char c) { return c == '.'; });
  const piece chip("##/##", turning::none);
  const auto best = max_packing(board, {chip});
  std::cout << "TILINGS\nAt most " << best.value << " chips avoid the defects:\n"
            << to_text(board, best.placements, {chip}) << "Dominoes tile a chessboard in "
            << count_tilings(shape{8, 8}, polyominoes(2)) << " ways.\n";

  const auto large = transformed(noise(200, 200, 100), [](int value) { return value >= 15; });
  time_it("The most chips on 200x200 with 15% defects, proven",
          [&] { return max_packing(large, {chip}).value; });
}

}  // namespace

int main() {
  std::cout.precision(3);
  sums();
  patterns();
  partitions();
  tilings();
}
