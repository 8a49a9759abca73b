// A table beside its floor, and beside itself: on two threads, through views, and on odd floats.
#include <cmath>
#include <cstdint>
#include <cstring>
#include <gridalg/sums/prefix_sum_2d.hpp>
#include <vector>
#include "sums/tables/support.hpp"

using namespace gridalg;
using namespace support;

namespace {

void against_memset(trial& trial, shape size) {
  const auto cells = noise<std::uint8_t>(size);
  prefix_sum_2d<std::uint8_t> table;
  std::vector<std::uint32_t> output(static_cast<std::size_t>(size.rows * size.cols));
  trial.beside([&] { table.assign(cells); },
               [&] { std::memset(output.data(), 1, 4 * output.size()); });
}

template <class T>
void two_threads(trial& trial, shape size) {
  const auto cells = noise<T>(size);
  prefix_sum_2d<T> two;
  prefix_sum_2d<T> one;
  trial.beside([&] { two.assign(cells, {.threads = 2}); }, [&] { one.assign(cells); });
  trial.agree(two.sum(bounds_of(cells)) == one.sum(bounds_of(cells)));
}

/// A table of a view, beside one of the same cells in a grid.
template <class Grid>
void beside_copy(trial& trial, const Grid& view) {
  const grid<cell_t<Grid>> copy(view);
  prefix_sum_2d<cell_t<Grid>> of_view;
  prefix_sum_2d<cell_t<Grid>> of_copy;
  trial.beside([&] { of_view.assign(view); }, [&] { of_copy.assign(copy); });
  trial.agree(of_view.sum({5, 7, 900, 999}) == of_copy.sum({5, 7, 900, 999}));
}

void one_channel(trial& trial) {
  beside_copy(trial, channel(noise<std::uint8_t>({full_hd.rows, 3 * full_hd.cols}), 1, 3));
}

void column_major(trial& trial) {
  beside_copy(trial, transposed(noise<std::uint8_t>({full_hd.cols, full_hd.rows})));
}

void thresholded(trial& trial) {
  beside_copy(trial,
              transformed(noise<std::uint8_t>(full_hd), [](auto value) { return value > 128; }));
}

/// Sums of change(cell), beside those of the cells.
template <class T>
void odd_floats(trial& trial, T (*change)(T)) {
  const auto cells = noise<T>(full_hd);
  const prefix_sum_2d common(cells);
  const prefix_sum_2d odd(transformed(cells, change));
  const auto areas = random_rects(full_hd, full_hd.cols);
  trial.beside(over_all(areas, [&](const rect& area) { return odd.sum(area); }),
               over_all(areas, [&](const rect& area) { return common.sum(area); }));
}

const support::rows rows([] {
  const auto name = [](const char* work) { return concat("prefix_sum_2d.assign/", work); };
  add_row(name("uint8 1080p vs memset of its table"), against_memset, full_hd);
  add_row(name("uint8 8192x8192 vs memset of its table"), against_memset, {8192, 8192});
  add_row(name("uint8 8192x8192 on two threads vs one"), two_threads<std::uint8_t>, {8192, 8192});
  add_row(name("float 4K on two threads vs one"), two_threads<float>, four_k);
  add_row(name("uint8 1080p, one of 3 channels vs a grid"), one_channel);
  add_row(name("uint8 1080p, column-major vs a grid"), column_major);
  add_row(name("uint8 1080p, thresholded vs a grid"), thresholded);
  add_row("prefix_sum_2d.sum/float 1080p with fill values of -3.4e38 vs without", odd_floats<float>,
          [](float value) { return value < -0.95F ? -3.4e38F : value; });
  add_row("prefix_sum_2d.sum/double 1080p from 1e-260 to 1e130 vs from -1 to 2", odd_floats<double>,
          [](double value) { return std::exp(-300 * value); });
});

}  // namespace
