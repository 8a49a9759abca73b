#include <cmath>
#include <cstdlib>
#include <gridalg/pattern/cheapest_window.hpp>
#include "pattern/boards.hpp"
#include "pattern/plain.hpp"
#include "support/harness.hpp"

using namespace gridalg;
using boards::large;
using support::concat;

namespace {

void race_checkerboard(support::trial& trial, const plain::board& board, shape window) {
  const auto chess = boards::chess();
  auto table = plain::table_for(shape_of(board));
  trial.race([&] { return cheapest_window(board, chess, window).cost; },
             [&] { return plain::cheapest(board, window, table); });
}

void on_noise(support::trial& trial, shape size, shape window) {
  race_checkerboard(trial, boards::noise(size), window);
}

// Fewer cells are wrong further down, so the best window keeps changing and no row is passed over.
void improving(support::trial& trial, shape window) {
  plain::board board(large);
  for (index_t row = 0; row < large.rows; ++row) {
    for (index_t col = 0; col < large.cols; ++col) {
      const bool wrong = 2 * (col % window.cols) * large.rows < (large.rows - row) * window.cols;
      board(row, col) = static_cast<std::uint8_t>((row + col + (wrong ? 1 : 0)) % 2);
    }
  }
  race_checkerboard(trial, board, window);
}

template <class T>
void any_motif(support::trial& trial, shape period, shape window) {
  const auto board = boards::noise<T>(large, 2);
  const pattern wanted(support::random_source(2).grid<T>(period, 0, 2));
  auto table = plain::table_for(large);
  trial.race([&] { return cheapest_window(board, wanted, window).cost; },
             [&] { return plain::cheapest_motif(board, wanted.motif(), window, table); });
}

void ignoring(support::trial& trial, shape window) {
  const auto board = boards::noise(large);
  const auto chess = boards::chess();
  const auto ignored = support::random_source(2).mask(large, 0.1);
  auto table = plain::table_for(large);
  trial.race([&] { return cheapest_window(board, chess, window, {.ignore = ignored}).cost; },
             [&] { return plain::cheapest_ignoring(board, ignored, window, table); });
}

template <class Weight, class Sum>
void weighted(support::trial& trial, shape size, shape window, Weight most) {
  using Cost = std::conditional_t<std::is_integral_v<Sum>, std::int64_t, double>;
  const auto board = boards::noise(size);
  const auto chess = boards::chess();
  const auto weights = support::random_source(2).grid<Weight>(size, 0, most);
  auto table = plain::table_for<Sum>(size);
  const auto ours = [&] {
    return cheapest_window<Cost>(board, chess, window, {.weights = weights}).cost;
  };
  const auto peer = [&] { return plain::cheapest_weighted(board, weights, window, table); };
  trial.race(ours, peer);
  if constexpr (std::is_floating_point_v<Sum>) trial.agree(std::abs(ours() / peer() - 1) < 1e-6);
}

void grey(support::trial& trial, shape window) {
  const auto board = boards::noise<std::uint8_t>(large, 255);
  const auto target = checkerboard<std::uint8_t>(0, 255);
  const auto distance = [](int found, int wanted) { return std::abs(found - wanted); };
  auto table = plain::table_for(large);
  trial.race([&] { return cheapest_window(board, target, window, {.cost = distance}).cost; },
             [&] { return plain::cheapest_grey(board, window, table); });
}

void two_threads(support::trial& trial, shape size) {
  const auto board = boards::noise<std::uint8_t>(size, 2);
  const auto wanted = stripes<std::uint8_t>({0, 1, 2}, direction::rising);
  const auto with = [&](int threads) {
    return [&, threads] { return cheapest_window(board, wanted, {31, 31}, {.threads = threads}); };
  };
  trial.beside(with(2), with(1));
}

const support::rows rows([] {
  const auto name = [](const auto& work, shape window, shape size, const char* peer) {
    return concat("cheapest_window/", work, ", ", window, " window on ", size, " vs ", peer);
  };
  constexpr const char* one_table = "a prefix table";
  constexpr const char* tables = "a prefix table per phase";
  const auto add_chess = [&](shape size, shape window) {
    add_row(name("checkerboard", window, size, one_table), on_noise, size, window);
  };
  for (const index_t side : {8, 50, 200, 500, 1000, 1999}) add_chess(large, {side, side});
  add_chess({8, 8}, {4, 4});
  add_chess({50, 50}, {8, 8});
  add_chess({8191, 8191}, {100, 100});
  add_chess({1'000'000, 1}, {80, 1});
  add_chess({30'000, 70}, {8, 8});
  add_chess({1, 1'000'000}, {1, 80});
  for (const shape window : {shape{50, 50}, {1000, 1000}}) {
    add_row(name("checkerboard that improves row by row", window, large, one_table), improving,
            window);
  }

  constexpr shape window{31, 31};
  add_row(name("3x3 motif of bytes", window, large, tables), any_motif<std::uint8_t>, {3, 3},
          window);
  add_row(name("3x3 motif of int", window, large, tables), any_motif<int>, {3, 3}, window);
  add_row(name(".ignore", window, large, tables), ignoring, window);
  add_row(name(".cost", window, large, tables), grey, window);
  for (const auto& [size, small] :
       {std::pair{large, window}, {{8, 8}, {4, 4}}, {{500'000, 4}, {40, 2}}}) {
    add_row(name(".weights of int", small, size, tables), weighted<int, int>, size, small, 99);
    add_row(name(".weights of float", small, size, tables), weighted<float, double>, size, small,
            1);
  }
  add_row(name(".weights up to 10^9", window, large, tables), weighted<std::int64_t, std::int64_t>,
          large, window, 1'000'000'000);
  add_row(name("stripes on two threads", window, {4096, 4096}, "one thread"), two_threads,
          {4096, 4096});
});

}  // namespace
