// The searches for a rectangle, and many sums at once, beside the textbook's.
#include <cstdint>
#include <gridalg/sums.hpp>
#include <vector>
#include "sums/rectangles/plain.hpp"
#include "sums/tables/support.hpp"
#include "support/harness.hpp"
#include "support/random.hpp"

using namespace gridalg;
using namespace support;

namespace {

template <class T>
void heaviest(trial& trial, shape size) {
  const grid<T> cells(random_source(1).grid<int>(size, -100, 100));
  std::vector<T> line(static_cast<std::size_t>(size.cols));
  trial.race(
      [&] { return static_cast<std::int64_t>(max_rect(cells).sum); },
      [&] {
        return static_cast<std::int64_t>(plain::max_rect_sum(cells.data(), size, line.data()));
      });
}

void largest(trial& trial, shape size, double share) {
  const auto mask = random_source(1).mask(size, share);
  std::vector<int> heights(static_cast<std::size_t>(size.cols + 1));
  auto stack = heights;
  const auto ours = [&] {
    const rect found = largest_rect(mask);
    return found.rows * found.cols;
  };
  trial.race(ours,
             [&] { return plain::largest_area(mask.data(), size, heights.data(), stack.data()); });
}

void top(trial& trial, index_t count) {
  const auto cells = noise<std::uint8_t>(full_hd);
  trial.beside([&] { return top_windows(cells, {15, 15}, count); },
               [&] { return window_sums(cells, {15, 15}); });
}

void many_sums(trial& trial, shape size) {
  const prefix_sum_2d table(noise<std::uint8_t>(size));
  grid<std::uint32_t> entries(size.rows + 1, size.cols + 1);
  for (index_t row = 0; row <= size.rows; ++row) {
    for (index_t col = 0; col <= size.cols; ++col)
      entries(row, col) = static_cast<std::uint32_t>(table.sum({0, 0, row, col}));
  }
  const auto areas = random_rects(size, 1 << 20);
  std::vector<std::int64_t> ours(areas.size());
  auto theirs = ours;
  trial.race([&] { table.sums(areas, ours); },
             [&] { plain::sums(entries.data(), entries.cols(), areas, theirs.data()); });
  trial.agree(ours == theirs);
}

const support::rows rows([] {
  for (const shape size : {shape{8, 8}, shape{100, 100}, shape{540, 960}}) {
    add_row(concat("max_rect/int ", size, " vs Kadane's method"), heaviest<int>, size);
    add_row(concat("max_rect/double ", size, " vs Kadane's method"), heaviest<double>, size);
  }
  add_row("largest_rect/1080p, half true vs a stack", largest, full_hd, 0.5);
  add_row("largest_rect/1080p, 99.9% true vs a stack", largest, full_hd, 0.999);
  for (const index_t count : {20, 2000})
    add_row(concat("top_windows/uint8 1080p 15x15, the first ", count, " vs window_sums"), top,
            count);
  for (const shape size : {shape{256, 256}, full_hd, four_k})
    add_row(concat("prefix_sum_2d.sums/uint8 ", size, " vs four bare loads"), many_sums, size);
});

}  // namespace
