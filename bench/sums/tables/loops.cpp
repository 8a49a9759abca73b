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
void growth(benchmark::State& state) {
  const auto cells = noise<T>({state.range(0), state.range(0)});
  prefix_sum_2d table(cells);
  for (auto _ : state) {
    table.assign(cells);
    benchmark::ClobberMemory();
  }
  state.SetComplexityN(cells.rows() * cells.cols());
}

// A cell costs more once the table outgrows the cache, so each side of that has its own fit.
BENCHMARK(growth<std::uint8_t>)
    ->Name("table.assign/uint8 growth in cache")
    ->DenseRange(256, 1536, 256)
    ->Complexity();
BENCHMARK(growth<std::uint8_t>)
    ->Name("table.assign/uint8 growth past cache")
    ->DenseRange(4096, 8192, 1024)
    ->Complexity();
BENCHMARK(growth<float>)
    ->Name("table.assign/float growth in cache")
    ->DenseRange(256, 1024, 128)
    ->Complexity(benchmark::oN);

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
void race_plain_table(benchmark::State& state, const Grid& cells) {
  const auto [rows, cols] = shape_of(cells);
  prefix_sum_2d<cell_t<Grid>> table;
  grid<plain_sum<cell_t<Grid>>> plain(rows + 1, cols + 1);
  race(state, [&] { table.assign(cells); }, [&] { plain_table(cells, plain); });
  (void)agree(state, nearly_equal(static_cast<double>(table.sum(bounds_of(cells))),
                                  static_cast<double>(plain(rows, cols))));
}

template <class T>
void plain(benchmark::State& state, shape size) {
  auto cells = noise<T>(size);
  if constexpr (std::is_same_v<T, std::int64_t>) cells = grid<T>(noise<int>(size));
  race_plain_table(state, cells);
}

TABLE_RACE("table.assign/uint8 8x8 vs plain loop", plain<std::uint8_t>, {8, 8});
TABLE_RACE("table.assign/int32 8x8 vs plain loop", plain<std::int32_t>, {8, 8});
TABLE_RACE("table.assign/float 8x8 vs plain loop", plain<float>, {8, 8});
TABLE_RACE("table.assign/double 8x8 vs plain loop", plain<double>, {8, 8});
TABLE_RACE("table.assign/float 64x64 vs plain loop", plain<float>, {64, 64});
TABLE_RACE("table.assign/uint8 1x10000000 vs plain loop", plain<std::uint8_t>, {1, 10'000'000});
TABLE_RACE("table.assign/uint8 1000000x3 vs plain loop", plain<std::uint8_t>, {1'000'000, 3});
TABLE_RACE("table.assign/float 1000000x3 vs plain loop", plain<float>, {1'000'000, 3});
TABLE_RACE("table.assign/int32 1080p vs plain loop", plain<std::int32_t>, full_hd);
TABLE_RACE("table.assign/int64 1080p vs plain loop", plain<std::int64_t>, full_hd);

void against_memset(benchmark::State& state, shape size) {
  const auto cells = noise<std::uint8_t>(size);
  prefix_sum_2d<std::uint8_t> table;
  std::vector<std::uint32_t> output(static_cast<std::size_t>(size.rows * size.cols));
  race(
      state, [&] { table.assign(cells); },
      [&] { std::memset(output.data(), 1, 4 * output.size()); });
}

TABLE_RACE("table.assign/uint8 256x256 vs memset of its output", against_memset, {256, 256});
TABLE_RACE("table.assign/uint8 1080p vs memset of its output", against_memset, full_hd);
TABLE_RACE("table.assign/uint8 8192x8192 vs memset of its output", against_memset, {8192, 8192});

template <class T>
void two_threads(benchmark::State& state, shape size) {
  const auto cells = noise<T>(size);
  prefix_sum_2d<T> two;
  prefix_sum_2d<T> one;
  race(state, [&] { two.assign(cells, {.threads = 2}); }, [&] { one.assign(cells); }, 1.6);
  (void)agree(state, two.sum(bounds_of(cells)) == one.sum(bounds_of(cells)));
}

TABLE_RACE("table.assign/uint8 4K two threads vs one", two_threads<std::uint8_t>, four_k);
TABLE_RACE("table.assign/uint8 8192x8192 two threads vs one", two_threads<std::uint8_t>,
           {8192, 8192});
TABLE_RACE("table.assign/float 4K two threads vs one", two_threads<float>, four_k);

// How far the floor of the rows above scales.
void two_memsets(benchmark::State& state, shape size) {
  const auto half = static_cast<std::size_t>(size.rows * size.cols) * 2;
  std::vector<char> output(2 * half);
  const auto halves = [&] {
    std::thread other([&] { std::memset(output.data() + half, 1, half); });
    std::memset(output.data(), 1, half);
    other.join();
  };
  race(state, halves, [&] { std::memset(output.data(), 1, 2 * half); });
}

TABLE_RACE("memset/a uint8 table of 4K two threads vs one", two_memsets, four_k);
TABLE_RACE("memset/a uint8 table of 8192x8192 two threads vs one", two_memsets, {8192, 8192});

/// A table of a view, beside one of the same cells in a grid.
template <class Grid>
void race_copy(benchmark::State& state, const Grid& view) {
  const grid<cell_t<Grid>> copy(view);
  prefix_sum_2d<cell_t<Grid>> of_view;
  prefix_sum_2d<cell_t<Grid>> of_copy;
  race(state, [&] { of_view.assign(view); }, [&] { of_copy.assign(copy); });
  (void)agree(state, of_view.sum({5, 7, 900, 999}) == of_copy.sum({5, 7, 900, 999}));
}

template <class T>
void one_channel(benchmark::State& state, index_t channels) {
  race_copy(state, channel(noise<T>({full_hd.rows, channels * full_hd.cols}), 1, channels));
}

template <class T>
void column_major(benchmark::State& state, shape size) {
  race_copy(state, transposed(noise<T>({size.cols, size.rows})));
}

template <class T>
void thresholded(benchmark::State& state, T level) {
  race_copy(state, transformed(noise<T>(full_hd), [level](T value) { return value > level; }));
}

void nested(benchmark::State& state, bool by_columns) {
  const auto cells = noise<std::uint8_t>(full_hd);
  std::vector<std::vector<std::uint8_t>> rows;
  rows.reserve(full_hd.rows);
  for (index_t r = 0; r < cells.rows(); ++r)
    rows.emplace_back(&cells(r, 0), &cells(r, 0) + cells.cols());
  if (by_columns) return race_copy(state, transposed(rows));
  race_copy(state, rows);
}

TABLE_RACE("table.assign/uint8 1080p one of 2 channels vs a grid", one_channel<std::uint8_t>, 2);
TABLE_RACE("table.assign/uint8 1080p one of 3 channels vs a grid", one_channel<std::uint8_t>, 3);
TABLE_RACE("table.assign/uint8 1080p one of 4 channels vs a grid", one_channel<std::uint8_t>, 4);
TABLE_RACE("table.assign/uint16 1080p one of 3 channels vs a grid", one_channel<std::uint16_t>, 3);
TABLE_RACE("table.assign/float 1080p one of 3 channels vs a grid", one_channel<float>, 3);
TABLE_RACE("table.assign/uint8 1080p column-major vs a grid", column_major<std::uint8_t>, full_hd);
TABLE_RACE("table.assign/uint8 4096x4096 column-major vs a grid", column_major<std::uint8_t>,
           {4096, 4096});
TABLE_RACE("table.assign/int32 1080p column-major vs a grid", column_major<std::int32_t>, full_hd);
TABLE_RACE("table.assign/double 1080p column-major vs a grid", column_major<double>, full_hd);
TABLE_RACE("table.assign/uint8 1080p thresholded vs a grid", thresholded<std::uint8_t>, 128);
TABLE_RACE("table.assign/float 1080p thresholded vs a grid", thresholded<float>, 0.5F);
TABLE_RACE("table.assign/uint8 1080p vector of vectors vs a grid", nested, false);
TABLE_RACE("table.assign/uint8 1080p transposed vectors vs a grid", nested, true);

template <class T>
void variances(benchmark::State& state, index_t longest_side) {
  const variance_table table(noise<T>(full_hd));
  const auto areas = random_rects(full_hd, longest_side);
  race(state, over_all(areas, [&](const rect& area) { return table.variance(area); }),
       over_all(areas, [&](const rect& area) { return table.mean(area); }));
}

TABLE_RACE("variance_table.variance/uint8 1080p to 64x64 vs mean", variances<std::uint8_t>, 64);
TABLE_RACE("variance_table.variance/float 1080p to 64x64 vs mean", variances<float>, 64);
TABLE_RACE("variance_table.variance/double 1080p to 64x64 vs mean", variances<double>, 64);

// The worst case of a float table: magnitudes from 1 to 1e-300 need the pyramid.
void spread_floats(benchmark::State& state, index_t longest_side) {
  const auto cells = noise<double>(full_hd);
  const prefix_sum_2d common(cells);
  const prefix_sum_2d spread(
      transformed(cells, [](double value) { return std::exp(-700 * value); }));
  const auto areas = random_rects(full_hd, longest_side);
  race(state, over_all(areas, [&](const rect& area) { return spread.sum(area); }),
       over_all(areas, [&](const rect& area) { return common.sum(area); }));
}

TABLE_RACE("table.sum/double 1080p of all magnitudes vs common data", spread_floats, 1920);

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
void updates(benchmark::State& state, shape size) {
  dynamic_sum_2d<T> table(size.rows, size.cols);
  plain_fenwick<plain_sum<T>> plain{grid<plain_sum<T>>(size.rows + 1, size.cols + 1)};
  const auto areas = random_rects(size, size.cols);
  const auto add_and_sum = [&](auto& tree) {
    return over_all(areas, [&tree](const rect& area) {
      tree.add({area.row, area.col}, 1);
      return tree.sum(area);
    });
  };
  if (!agree(state, add_and_sum(table)() == add_and_sum(plain)())) return;
  race(state, add_and_sum(table), add_and_sum(plain));
}

TABLE_RACE("dynamic_sum_2d/int32 1024x1024 add and sum vs plain Fenwick tree", updates<int>,
           {1024, 1024});
TABLE_RACE("dynamic_sum_2d/double 1024x1024 add and sum vs plain Fenwick tree", updates<double>,
           {1024, 1024});

template <class T>
void additions(benchmark::State& state, shape size) {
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
  if (!agree(state, nearly_equal(our_total, static_cast<double>(plain()(501, 601))))) return;
  race(state, ours, plain);
}

TABLE_RACE("rect_accumulator/int32 65536 rects on 1000x1000 vs plain differences", additions<int>,
           {1000, 1000});
TABLE_RACE("rect_accumulator/double 65536 rects on 1000x1000 vs plain differences",
           additions<double>, {1000, 1000});

}  // namespace
