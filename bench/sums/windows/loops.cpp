// Window calls beside floors and plain loops: growth, tiny grids, options, layouts and threads.
#include <algorithm>
#include <cstdint>
#include <cstring>
#include <gridalg/sums.hpp>
#include <string>
#include <utility>
#include <vector>
#include "sums/windows/plain.hpp"
#include "support/harness.hpp"
#include "support/random.hpp"

namespace {

using namespace gridalg;
using support::full_hd;

constexpr shape usual{15, 15};

template <class T>
grid<T> noise(shape size) {
  return support::random_source(1).grid<T>(size, 0, 255);
}

template <class T>
using narrow_sum = std::conditional_t<std::is_integral_v<T>, std::int32_t, T>;

template <class T>
void growth(support::trial& trial, index_t side) {
  const auto image = noise<T>({side, side});
  grid<narrow_sum<T>> out(side, side);
  trial.time(
      [&] { window_sums_into(out, image, {side / 8, side / 8}, {.border = border::reflect_101}); });
  trial.per("cell", side * side);
}

template <class T>
void against_floor(support::trial& trial, shape size, shape window) {
  const auto image = noise<T>(size);
  grid<narrow_sum<T>> out(window_output_shape(image, window));
  const auto bytes = static_cast<std::size_t>(out.rows() * out.cols()) * sizeof(narrow_sum<T>);
  trial.beside([&] { window_sums_into(out, image, window); },
               [&] { std::memset(out.data(), 0, bytes); });
}

template <class T>
void against_loop(support::trial& trial, shape size, shape window) {
  // Whole numbers, on which the loop's floats do not drift.
  const grid<T> image(noise<std::uint8_t>(size));
  grid<narrow_sum<T>> ours(window_output_shape(image, window));
  auto theirs = ours;
  grid<narrow_sum<T>> columns(1, size.cols);
  trial.race(
      [&] { window_sums_into(ours, image, window); },
      [&] { plain::window_sums(image.data(), size, window, columns.data(), theirs.data()); });
  trial.agree(ours == theirs);
}

/// Races the same sums from another kind of grid, and from a plain one.
template <class Grid>
void race_layout(support::trial& trial, const Grid& cells) {
  const grid copy(cells);
  grid<std::int32_t> ours(window_output_shape(copy, usual));
  auto plain = ours;
  trial.beside([&] { window_sums_into(ours, cells, usual); },
               [&] { window_sums_into(plain, copy, usual); });
  trial.agree(ours == plain);
}

void one_channel(support::trial& trial) {
  race_layout(trial, channel(noise<std::uint8_t>({full_hd.rows, 3 * full_hd.cols}), 1, 3));
}

void column_major(support::trial& trial) {
  race_layout(trial, transposed(noise<std::uint8_t>(full_hd)));
}

void nested(support::trial& trial) {
  const auto image = noise<std::uint8_t>(full_hd);
  std::vector<std::vector<std::uint8_t>> rows;
  for (const auto* row = image.begin(); row != image.end(); row += image.cols()) {
    rows.emplace_back(row, row + image.cols());
  }
  race_layout(trial, rows);
}

template <class T>
void wide_cells(support::trial& trial, T most) {
  const auto image = support::random_source(1).grid<T>(full_hd, 0, most);
  const auto bytes = noise<std::uint8_t>(full_hd);
  grid<double> out(window_output_shape(image, usual));
  trial.beside([&] { window_variances_into(out, image, usual); },
               [&] { window_variances_into(out, bytes, usual); });
}

void wide_search(support::trial& trial, std::uint64_t most) {
  const auto image = support::random_source(1).grid<std::uint64_t>(full_hd, 0, most);
  trial.beside([&] { return max_window(image, usual).sum; },
               [&] { return *std::max_element(image.begin(), image.end()); });
}

void streamed(support::trial& trial) {
  const auto image = noise<std::uint8_t>(full_hd);
  grid<std::int64_t> out(window_output_shape(image, usual));
  std::int64_t last = 0;
  const auto ours = [&] {
    window_stream<std::uint8_t> stream(image.cols(), usual);
    for (const auto* row = image.begin(); row != image.end(); row += image.cols()) {
      if (const auto sums = stream.push({row, row + image.cols()}); !sums.empty())
        last = sums.back();
    }
  };
  trial.beside(ours, [&] { window_sums_into(out, image, usual); });
  trial.agree(last == out.end()[-1]);
}

template <class T>
void two_threads(support::trial& trial) {
  const auto image = noise<T>({2160, 3840});
  grid<narrow_sum<T>> two(window_output_shape(image, usual));
  auto one = two;
  trial.beside([&] { window_sums_into(two, image, usual, {.threads = 2}); },
               [&] { window_sums_into(one, image, usual); });
  trial.agree(one == two);
}

const support::rows rows([] {
  using byte = std::uint8_t;
  add_row("window_sums_into/uint8 1080p 15x15 vs memset", against_floor<byte>, full_hd, usual);
  add_row("window_sums_into/uint8 257x251 15x15 vs memset", against_floor<byte>, shape{257, 251},
          usual);
  add_row("window_sums_into/uint8 8192x8192 15x15 vs memset", against_floor<byte>,
          shape{8192, 8192}, usual);
  add_row("window_sums_into/float 8192x8192 15x15 vs memset", against_floor<float>,
          shape{8192, 8192}, usual);
  for (const auto& [size, window] : {std::pair<shape, shape>{{8, 8}, {3, 3}},
                                     {{32, 32}, {5, 5}},
                                     {full_hd, usual},
                                     {{1, 1'000'000}, {1, 15}},
                                     {{1'000'000, 1}, {15, 1}},
                                     {{250'000, 4}, {5, 3}},
                                     {{30'000, 32}, {5, 5}}}) {
    const std::string work = support::concat(size, " ", window, " vs a plain loop");
    add_row("window_sums_into/uint8 " + work, against_loop<byte>, size, window);
    add_row("window_sums_into/float " + work, against_loop<float>, size, window);
    add_row("window_sums_into/double " + work, against_loop<double>, size, window);
  }
  add_row("window_sums_into/uint8 1080p one of 3 channels vs a plain grid", one_channel);
  add_row("window_sums_into/uint8 1080p transposed vs a plain grid", column_major);
  add_row("window_sums_into/uint8 1080p vector<vector> vs a plain grid", nested);
  add_row("window_variances_into/int32 1080p below 1000 vs uint8", wide_cells<int>, 999);
  add_row("window_variances_into/int32 1080p below 2e9 vs uint8", wide_cells<int>, 1'999'999'999);
  add_row("max_window/uint64 1080p below 1e9 vs max_element", wide_search, 999'999'999);
  add_row("max_window/uint64 1080p below 1e17 vs max_element", wide_search, 99'999'999'999'999'999);
  add_row("window_stream/uint8 1080p 15x15 vs window_sums_into", streamed);
  add_row("window_sums_into/uint8 4K two threads vs one", two_threads<byte>);
  add_row("window_sums_into/float 4K two threads vs one", two_threads<float>);
  for (const index_t side : {256, 1024, 2048}) {
    const std::string work = support::concat(shape{side, side}, " ", shape{side / 8, side / 8});
    add_row("window_sums_into/uint8 " + work, growth<byte>, side);
    add_row("window_sums_into/float " + work, growth<float>, side);
  }
});

}  // namespace
