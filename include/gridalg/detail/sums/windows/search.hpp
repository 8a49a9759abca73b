// The window with the least or the greatest sum.
//
// A vector kernel finds only each row's extreme sum. The leading row's sums are stored, and the
// place is looked for in that one row at the end.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/sums/tables/summands.hpp>
#include <gridalg/detail/sums/windows/counts.hpp>
#include <gridalg/detail/sums/windows/extreme_of.hpp>
#include <gridalg/detail/sums/windows/float_windows.hpp>
#include <gridalg/detail/sums/windows/strips.hpp>
#include <gridalg/detail/sums/windows/sum_types.hpp>
#include <gridalg/detail/sums/windows/window_call.hpp>
#include <gridalg/detail/threads.hpp>
#include <gridalg/sums/sum_t.hpp>
#include <gridalg/sums/window_options.hpp>
#include <gridalg/sums/window_sum.hpp>
#include <optional>
#include <stdexcept>
#include <utility>

namespace gridalg::detail::windows {

/// The best of the windows that it has been offered; of equal ones, the first in row order.
template <class Sum>
struct best_so_far {
  static_assert(
      requires(const Sum& sum) { sum < sum; },
      "gridalg: min_window and max_window need a sum_type with <");

  bool greatest;
  window_sum<Sum> best{};

  [[nodiscard]] bool found() const { return best.where.rows != 0; }

  [[nodiscard]] bool beats(const Sum& a, const Sum& b) const { return greatest ? b < a : a < b; }

  void offer(const window_sum<Sum>& window) {
    const auto place = [](const rect& where) { return std::pair(where.row, where.col); };
    if (!found() || beats(window.sum, best.sum) ||
        (place(window.where) < place(best.where) && !beats(best.sum, window.sum))) {
      best = window;
    }
  }

  /// Passes over NaN sums, and the windows that `voids` marks if it is given.
  GRIDALG_SHARED void offer_row(const window_plan& plan, index_t row, const Sum* sums,
                                const std::uint8_t* voids) {
    const Sum* leader = found() ? &best.sum : nullptr;
    index_t chosen = -1;
    for (index_t fold = 0; fold < plan.folds; ++fold) {
      for (index_t lane = fold, end = plan.row_length(); lane < end; lane += plan.folds) {
        if (leader != nullptr &&
            (chosen < 0 ? beats(*leader, sums[lane]) : !beats(sums[lane], *leader)))
          continue;
        if (!tables::is_a_number(sums[lane]) || (voids != nullptr && voids[lane] != 0)) continue;
        chosen = lane;
        leader = sums + lane;
      }
    }
    if (chosen >= 0) offer({plan.window_at(row, chosen), sums[chosen]});
  }
};

/// Holds the sum of any window, so that strips may be summed in different types.
template <class T>
using window_total = tables::by_kind<T, int128, double, T>;

/// A row's sums if they are not in lanes, and else null.
template <class Engine, class Row>
const typename Engine::sum_type* plain_values(Engine& engine, const Row& sums) {
  if constexpr (!lane_row<Row>) {
    return sums;
  } else if constexpr (requires { engine.may_overflow(); }) {
    return engine.may_overflow() ? engine.mended(sums) : nullptr;
  } else {
    return nullptr;
  }
}

/// Tells from its extreme sum whether a row can hold a better window than the rows before it.
template <class Sum>
class row_screen {
 public:
  enum verdict { loses, may_tie, wins };

  row_screen(const window_plan& plan, bool greatest) : plan_(plan), greatest_(greatest) {}

  template <class Row>
  verdict judge(const Row& sums) {
    if (plan_.row_length() < spare_lanes<Sum>) return may_tie;
    const Sum worst = greatest_ ? lowest<Sum> : highest<Sum>;
    const Sum extreme = windows::extreme_of(sums, plan_.row_length(), worst, greatest_);
    if (!has_lead_) {
      has_lead_ = integer_cell<Sum> || extreme != worst;  // else all may be NaN
      lead_ = extreme;
      return may_tie;
    }
    // Only in a folded strip can an equal window of a later row lie higher.
    if (extreme == lead_) return plan_.folds > 1 ? may_tie : loses;
    if (greatest_ == (extreme < lead_)) return loses;
    lead_ = extreme;
    return wins;
  }

 private:
  const window_plan& plan_;
  bool greatest_;
  bool has_lead_ = false;
  Sum lead_{};
};

/// Masked is whether a window may count too few cells.
template <bool Masked, class Engine, class T>
GRIDALG_SHARED void search_strip(Engine&& engine, const strip<T>& piece,
                                 best_so_far<window_total<T>>& overall) {
  using Sum = typename Engine::sum_type;
  const window_plan& plan = piece.plan;
  best_so_far<Sum> search{overall.greatest};
  [[maybe_unused]] row_screen<Sum> screen(plan, overall.greatest);
  std::optional<std::conditional_t<Masked, void_finder<>, bool>> finder;
  if constexpr (Masked) finder.emplace(piece.cells.absent, plan);

  buffer<Sum> stored(number_cell<Sum> ? plan.row_length() + spare_lanes<std::uint16_t> : 0, Sum{});
  index_t stored_row = -1;  // unless that has been offered
  const auto offer_stored = [&](const std::uint8_t* voids) {
    if (stored_row >= 0)
      search.offer_row(plan, std::exchange(stored_row, -1), stored.data(), voids);
  };
  for (index_t row = 0; row < plan.rows.count; ++row) {
    const auto sums = engine.next();
    const std::uint8_t* voids = nullptr;
    if constexpr (Masked) voids = finder->voids(row, least_to_choose(plan));
    if (const Sum* const plain = windows::plain_values(engine, sums)) {
      search.offer_row(plan, row, plain, voids);
    } else if constexpr (number_cell<Sum>) {
      const auto verdict = voids != nullptr ? screen.may_tie : screen.judge(sums);
      if (verdict == screen.loses) continue;
      if (verdict == screen.may_tie) offer_stored(nullptr);
      sums.store(stored.data(), plan.row_length());
      stored_row = row;
      if (voids != nullptr) offer_stored(voids);
    }
  }
  offer_stored(nullptr);
  if (search.found()) overall.offer({search.best.where, search.best.sum});
}

/// The best window with its exact sum. The plan's output must not be empty.
template <bool Masked, class T>
window_sum<window_total<T>> best_window(const window_cells<T>& cells, const window_plan& plan,
                                        bool greatest) {
  using best = best_so_far<window_total<T>>;
  buffer<best> bands(plan.bands, best{greatest});
  windows::for_each_strip(cells, plan, false, [&](const strip<T>& piece) {
    best& found = bands[piece.part.index];
    if constexpr (float_cell<T>) {
      windows::search_strip<Masked>(
          float_windows<T, statistic::sum, double>(piece.cells, piece.plan), piece, found);
    } else {
      windows::with_sum_type(piece.cells, piece.plan, [&]<class Sum>() {
        windows::search_strip<Masked>(running_sums<T, Sum>(piece.cells.terms, piece.plan), piece,
                                      found);
      });
    }
  });
  for (index_t i = 1; i < bands.size(); ++i) {
    if (bands[i].found()) bands[0].offer(bands[i].best);
  }
  if (!bands[0].found()) {
    fail<std::invalid_argument>("every ", shape{plan.rows.window, plan.cols.window},
                                " window sums to NaN or counts too few cells");
  }
  return bands[0].best;
}

template <class Sum, class Total>
window_sum<Sum> narrowed(const window_sum<Total>& found) {
  return {found.where, tables::to_sum_type<Sum>(found.sum, found.where)};
}

template <class Grid, class Window>
window_sum<sum_t<Grid>> extreme_window(const Grid& cells, const Window& window,
                                       const window_options<cell_t<Grid>>& options, bool greatest) {
  const window_call<Grid, tables::summand<cell_t<Grid>>> call(cells, window, options);
  const window_plan& plan = call.plan;
  if (options.region && is_empty(plan.size())) {
    fail<std::invalid_argument>(".region ", *options.region, " is empty");
  }
  require_a_place(plan.size(), {plan.rows.length, plan.cols.length},
                  {plan.rows.window, plan.cols.window});
  return windows::narrowed<sum_t<Grid>>(
      may_have_voids(least_to_choose(plan), call.rows().absent.has_value(), plan)
          ? windows::best_window<true>(call.rows(), plan, greatest)
          : windows::best_window<false>(call.rows(), plan, greatest));
}

/// The same without options, so that a program which sets none compiles nothing for .no_data.
template <class Grid>
window_sum<sum_t<Grid>> extreme_window(const Grid& cells, const window_form& window,
                                       bool greatest) {
  const auto& terms = tables::summands(cells);
  const window_cells<tables::summand<cell_t<Grid>>> rows{row_source(terms)};
  const window_plan plan(rows.terms.size(), window);
  require_a_place(plan.size(), rows.terms.size(), window.box);
  return windows::narrowed<sum_t<Grid>>(windows::best_window<false>(rows, plan, greatest));
}

}  // namespace gridalg::detail::windows
