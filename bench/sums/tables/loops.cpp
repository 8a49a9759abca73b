// Tables beside plain loops, their floors and themselves: growth, threads, layouts and updates.
#include <cstdint>
#include <cstring>
#include <gridalg/sums.hpp>
#include <thread>
#include "sums/tables/support.hpp"

using namespace gridalg;
using namespace support;

namespace {

template <class T>
using plain_sum = std::conditional_t<std::is_integral_v<T>, std::int64_t, double>;

template <class T>
void growth(support::trial& trial, index_t side) {
  const auto cells = noise<T>({side, side});
  prefix_sum_2d table(cells);
  trial.time([&] { table.assign(cells); });
  trial.per("cell", cells.rows() * cells.cols());
}

/// The textbook table, in memory that is kept.
template <class Grid, class Sum>
void plain_table(const Grid& cells, grid<Sum>& table) {
  const auto [rows, cols] = shape_of(cells);
  for (index_t r = 0; r < rows; ++r) {
    Sum* below = &table(r + 1, 1);
    const Sum* above = &table(r, 1);
    Sum running = 0;
    for (index_t c = 0; c < cols; ++c) {
      running += detail::cell_at(cells, r, c);
      below[c] = above[c] + running;
    }
  }
}

template <class Grid>
void race_plain_table(support::trial& trial, const Grid& cells) {
  const auto [rows, cols] = shape_of(cells);
  prefix_sum_2d<cell_t<Grid>> table;
  grid<plain_sum<cell_t<Grid>>> plain(rows + 1, cols + 1);
  trial.race([&] { table.assign(cells); }, [&] { plain_table(cells, plain); });
  trial.agree(nearly_equal(static_cast<double>(table.sum(bounds_of(cells))),
                           static_cast<double>(plain(rows, cols))));
}

template <class T>
void plain(support::trial& trial, shape size) {
  auto cells = noise<T>(size);
  if constexpr (std::is_same_v<T, std::int64_t>) cells = grid<T>(noise<int>(size));
  race_plain_table(trial, cells);
}

void against_memset(support::trial& trial, shape size) {
  const auto cells = noise<std::uint8_t>(size);
  prefix_sum_2d<std::uint8_t> table;
  std::vector<std::uint32_t> output(static_cast<std::size_t>(size.rows * size.cols));
  trial.beside([&] { table.assign(cells); },
               [&] { std::memset(output.data(), 1, 4 * output.size()); });
}

template <class T>
void two_threads(support::trial& trial, shape size) {
  const auto cells = noise<T>(size);
  prefix_sum_2d<T> two;
  prefix_sum_2d<T> one;
  trial.beside([&] { two.assign(cells, {.threads = 2}); }, [&] { one.assign(cells); });
  trial.agree(two.sum(bounds_of(cells)) == one.sum(bounds_of(cells)));
}

// How far the floor of the rows above scales.
void two_memsets(support::trial& trial, shape size) {
  const auto half = static_cast<std::size_t>(size.rows * size.cols) * 2;
  std::vector<char> output(2 * half);
  const auto halves = [&] {
    std::thread other([&] { std::memset(output.data() + half, 1, half); });
    std::memset(output.data(), 1, half);
    other.join();
  };
  trial.beside(halves, [&] { std::memset(output.data(), 1, 2 * half); });
}

/// A table of a view, beside one of the same cells in a grid.
template <class Grid>
void race_copy(support::trial& trial, const Grid& view) {
  const grid<cell_t<Grid>> copy(view);
  prefix_sum_2d<cell_t<Grid>> of_view;
  prefix_sum_2d<cell_t<Grid>> of_copy;
  trial.beside([&] { of_view.assign(view); }, [&] { of_copy.assign(copy); });
  trial.agree(of_view.sum({5, 7, 900, 999}) == of_copy.sum({5, 7, 900, 999}));
}

template <class T>
void one_channel(support::trial& trial, index_t channels) {
  race_copy(trial, channel(noise<T>({full_hd.rows, channels * full_hd.cols}), 1, channels));
}

template <class T>
void column_major(support::trial& trial, shape size) {
  race_copy(trial, transposed(noise<T>({size.cols, size.rows})));
}

template <class T>
void thresholded(support::trial& trial, T level) {
  race_copy(trial, transformed(noise<T>(full_hd), [level](T value) { return value > level; }));
}

void nested(support::trial& trial, bool by_columns) {
  const auto cells = noise<std::uint8_t>(full_hd);
  std::vector<std::vector<std::uint8_t>> rows;
  rows.reserve(full_hd.rows);
  for (index_t r = 0; r < cells.rows(); ++r)
    rows.emplace_back(&cells(r, 0), &cells(r, 0) + cells.cols());
  if (by_columns) return race_copy(trial, transposed(rows));
  race_copy(trial, rows);
}

template <class T>
void variances(support::trial& trial, index_t longest_side) {
  const variance_table table(noise<T>(full_hd));
  const auto areas = random_rects(full_hd, longest_side);
  trial.beside(over_all(areas, [&](const rect& area) { return table.variance(area); }),
               over_all(areas, [&](const rect& area) { return table.mean(area); }));
}

// The worst case of a float table: magnitudes from 1 to 1e-300 need the pyramid.
void spread_floats(support::trial& trial, index_t longest_side) {
  const auto cells = noise<double>(full_hd);
  const prefix_sum_2d common(cells);
  const prefix_sum_2d spread(
      transformed(cells, [](double value) { return std::exp(-700 * value); }));
  const auto areas = random_rects(full_hd, longest_side);
  trial.beside(over_all(areas, [&](const rect& area) { return spread.sum(area); }),
               over_all(areas, [&](const rect& area) { return common.sum(area); }));
}

/// The textbook Fenwick tree, with four prefix sums a rectangle.
template <class Sum>
struct plain_fenwick {
  grid<Sum> nodes;

  void add(cell where, Sum change) {
    const auto [rows, cols] = shape_of(nodes);
    for (index_t r = where.row + 1; r < rows; r += r & -r) {
      for (index_t c = where.col + 1; c < cols; c += c & -c) nodes.data()[r * cols + c] += change;
    }
  }

  [[nodiscard]] Sum prefix(index_t rows, index_t cols) const {
    Sum total = 0;
    for (index_t r = rows; r > 0; r &= r - 1) {
      for (index_t c = cols; c > 0; c &= c - 1) total += nodes.data()[r * nodes.cols() + c];
    }
    return total;
  }

  [[nodiscard]] Sum sum(const rect& area) const {
    const index_t bottom = area.row + area.rows;
    const index_t right = area.col + area.cols;
    return prefix(bottom, right) - prefix(bottom, area.col) - prefix(area.row, right) +
           prefix(area.row, area.col);
  }
};

template <class T>
void updates(support::trial& trial, shape size) {
  dynamic_sum_2d<T> table(size.rows, size.cols);
  plain_fenwick<plain_sum<T>> plain{grid<plain_sum<T>>(size.rows + 1, size.cols + 1)};
  const auto areas = random_rects(size, size.cols);
  const auto add_and_sum = [&](auto& tree) {
    return over_all(areas, [&tree](const rect& area) {
      tree.add({area.row, area.col}, 1);
      return tree.sum(area);
    });
  };
  trial.agree(add_and_sum(table)() == add_and_sum(plain)());
  trial.race(add_and_sum(table), add_and_sum(plain));
}

template <class T>
void additions(support::trial& trial, shape size) {
  const auto areas = random_rects(size, size.cols);
  const auto values = noise<T>({1, std::ssize(areas)});
  const auto ours = [&] {
    rect_accumulator<T> added(size);
    for (index_t i = 0; const rect& area : areas) added.add(area, values(0, i++));
    return added.totals();
  };
  const auto plain = [&] {
    grid<plain_sum<T>> marks(size.rows + 1, size.cols + 1);
    for (index_t i = 0; const auto& [row, col, rows, cols] : areas) {
      const T value = values(0, i++);
      marks(row, col) += value;
      marks(row, col + cols) -= value;
      marks(row + rows, col) -= value;
      marks(row + rows, col + cols) += value;
    }
    grid<plain_sum<T>> totals(size.rows + 2, size.cols + 2);
    plain_table(marks, totals);
    return totals;
  };
  const auto our_total = static_cast<double>(ours()(500, 600));
  trial.agree(nearly_equal(our_total, static_cast<double>(plain()(501, 601))));
  trial.race([&] { benchmark::DoNotOptimize(ours()); }, [&] { benchmark::DoNotOptimize(plain()); });
}

const support::rows rows([] {
  for (const index_t side : {256, 1024, 4096, 8192})
    add_row(concat("table.assign/uint8 ", shape{side, side}), growth<std::uint8_t>, side);
  for (const index_t side : {256, 1024})
    add_row(concat("table.assign/float ", shape{side, side}), growth<float>, side);
  add_row("table.assign/uint8 8x8 vs plain loop", plain<std::uint8_t>, {8, 8});
  add_row("table.assign/int32 8x8 vs plain loop", plain<std::int32_t>, {8, 8});
  add_row("table.assign/float 8x8 vs plain loop", plain<float>, {8, 8});
  add_row("table.assign/double 8x8 vs plain loop", plain<double>, {8, 8});
  add_row("table.assign/float 64x64 vs plain loop", plain<float>, {64, 64});
  add_row("table.assign/uint8 1x10000000 vs plain loop", plain<std::uint8_t>, {1, 10'000'000});
  add_row("table.assign/uint8 1000000x3 vs plain loop", plain<std::uint8_t>, {1'000'000, 3});
  add_row("table.assign/float 1000000x3 vs plain loop", plain<float>, {1'000'000, 3});
  add_row("table.assign/int32 1080p vs plain loop", plain<std::int32_t>, full_hd);
  add_row("table.assign/int64 1080p vs plain loop", plain<std::int64_t>, full_hd);
  add_row("table.assign/uint8 256x256 vs memset of its output", against_memset, {256, 256});
  add_row("table.assign/uint8 1080p vs memset of its output", against_memset, full_hd);
  add_row("table.assign/uint8 8192x8192 vs memset of its output", against_memset, {8192, 8192});
  add_row("table.assign/uint8 4K two threads vs one", two_threads<std::uint8_t>, four_k);
  add_row("table.assign/uint8 8192x8192 two threads vs one", two_threads<std::uint8_t>,
          {8192, 8192});
  add_row("table.assign/float 4K two threads vs one", two_threads<float>, four_k);
  add_row("memset/a uint8 table of 4K two threads vs one", two_memsets, four_k);
  add_row("memset/a uint8 table of 8192x8192 two threads vs one", two_memsets, {8192, 8192});
  add_row("table.assign/uint8 1080p one of 2 channels vs a grid", one_channel<std::uint8_t>, 2);
  add_row("table.assign/uint8 1080p one of 3 channels vs a grid", one_channel<std::uint8_t>, 3);
  add_row("table.assign/uint8 1080p one of 4 channels vs a grid", one_channel<std::uint8_t>, 4);
  add_row("table.assign/uint16 1080p one of 3 channels vs a grid", one_channel<std::uint16_t>, 3);
  add_row("table.assign/float 1080p one of 3 channels vs a grid", one_channel<float>, 3);
  add_row("table.assign/uint8 1080p column-major vs a grid", column_major<std::uint8_t>, full_hd);
  add_row("table.assign/uint8 4096x4096 column-major vs a grid", column_major<std::uint8_t>,
          {4096, 4096});
  add_row("table.assign/int32 1080p column-major vs a grid", column_major<std::int32_t>, full_hd);
  add_row("table.assign/double 1080p column-major vs a grid", column_major<double>, full_hd);
  add_row("table.assign/uint8 1080p thresholded vs a grid", thresholded<std::uint8_t>, 128);
  add_row("table.assign/float 1080p thresholded vs a grid", thresholded<float>, 0.5F);
  add_row("table.assign/uint8 1080p vector of vectors vs a grid", nested, false);
  add_row("table.assign/uint8 1080p transposed vectors vs a grid", nested, true);
  add_row("variance_table.variance/uint8 1080p to 64x64 vs mean", variances<std::uint8_t>, 64);
  add_row("variance_table.variance/float 1080p to 64x64 vs mean", variances<float>, 64);
  add_row("variance_table.variance/double 1080p to 64x64 vs mean", variances<double>, 64);
  add_row("table.sum/double 1080p of all magnitudes vs common data", spread_floats, 1920);
  add_row("dynamic_sum_2d/int32 1024x1024 add and sum vs plain Fenwick tree", updates<int>,
          {1024, 1024});
  add_row("dynamic_sum_2d/double 1024x1024 add and sum vs plain Fenwick tree", updates<double>,
          {1024, 1024});
  add_row("rect_accumulator/int32 65536 rects on 1000x1000 vs plain differences", additions<int>,
          {1000, 1000});
  add_row("rect_accumulator/double 65536 rects on 1000x1000 vs plain differences",
          additions<double>, {1000, 1000});
});

}  // namespace
