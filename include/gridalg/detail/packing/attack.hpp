// One attempt on a part: order its cells, price them, and sweep.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/packing/beam.hpp>
#include <gridalg/detail/packing/cuts.hpp>
#include <gridalg/detail/packing/order.hpp>
#include <gridalg/detail/packing/overlaps.hpp>
#include <gridalg/detail/packing/prices.hpp>
#include <gridalg/detail/packing/puzzle.hpp>
#include <gridalg/detail/packing/quotas.hpp>
#include <gridalg/detail/packing/relaxation.hpp>
#include <optional>
#include <utility>

namespace gridalg::detail::pack {

/// The least rectangle that holds the bounding boxes of these spots, of which there must be one.
inline rect box_of(const puzzle& task, const list<id>& spots) {
  cell first{task.size.rows, task.size.cols};
  cell end;
  for (const id each : spots) {
    const auto [row, col] = task.cell_at(task.spots[each].origin);
    const shape size = task.form_of(each).turn->size;
    first = {(std::min)(first.row, row), (std::min)(first.col, col)};
    end = {(std::max)(end.row, row + size.rows), (std::max)(end.col, col + size.cols)};
  }
  return {first.row, first.col, end.row - first.row, end.col - first.col};
}

class attacker {
 public:
  explicit attacker(puzzle& task) : task_(task), one_word_beam_(task) {}

  /// Each round takes about four times as long as the one before. Lowers the part's bound, and
  /// returns the spots of a better packing if it finds one.
  std::optional<list<id>> attack(part& given, int round, std::uint64_t steps_for_cuts = 0) {
    if (given.settled()) return {};
    overlaps graph(task_, given.spots);
    graph.drop_implied_cells(task_.work);
    const rect box = box_of(task_, given.spots);
    // A part that is both huge and hundreds of cells wide is left to the strips.
    const double most_states = graph.cells() > 20'000 ? 0x1p128 : highest<double>;
    cell_order order =
        choose_order(task_, graph, box, 1 << (std::min)(round, 3), round % 2 == 1, most_states);
    given.widest = order.widest;
    const bool has_order = !order.cells.empty();
    if (has_order) graph.renumber(std::move(order.cells));
    // A narrow part is swept whole in less time than it takes to price.
    if (round == 0 && given.stock.empty() && order.states <= 8.0 * graph.cells()) {
      return sweep_once(given, graph, nullptr, 1024);
    }
    const price_list prices = find_prices(given, graph, box, round, steps_for_cuts);
    if (given.settled() || !has_order) return {};
    return sweep_once(given, graph, &prices, first_width << 2 * (std::min)(round, 12));
  }

 private:
  static constexpr index_t first_steps = 256;
  static constexpr std::size_t first_width = 32;

  /// Lowers the part's bound. Cuts are found and priced in turn, and the best prices are returned.
  price_list find_prices(part& given, const overlaps& graph, const rect& box, int round,
                         std::uint64_t steps_for_cuts) {
    relaxation relaxed(task_, given, graph, box);
    const auto reprice = [&](index_t steps) {
      relaxed.run(steps);
      price_list prices(task_, given, graph, relaxed);
      given.bound = (std::min)(given.bound, prices.scale.to_bound(prices.total));
      return prices;
    };
    price_list best = reprice(first_steps << (std::min)(round, steps_for_cuts > 0 ? 2 : 4));
    const std::uint64_t end = task_.work.spent() + steps_for_cuts;
    while (!given.settled() && task_.work.spent() < end) {
      renew_cuts(given, cut_finder(given, graph, relaxed, task_.work).find(), task_.work);
      price_list next = reprice(first_steps << (std::min)((round - 1) / 2, 2));
      if (next.total < best.total) best = std::move(next);
    }
    return best;
  }

  std::optional<list<id>> sweep_once(part& given, const overlaps& graph, const price_list* prices,
                                     std::size_t width) {
    supplies counters(given.widest + 1, task_.work);
    for (id piece = 0; piece < given.stock.size(); ++piece) {
      counters.add(piece, given.stock[piece].least, given.stock[piece].most);
    }
    // Most parts are tiny, and share one beam's memory.
    if (counters.bits() <= word_bits) {
      return one_word_beam_.run(given, graph, prices, counters, {}, width);
    }
    return with_mask(counters.bits(), [&]<class Mask>(const Mask& zero) {
      return beam<Mask>(task_).run(given, graph, prices, counters, zero, width);
    });
  }

  puzzle& task_;
  beam<bit_mask<1>> one_word_beam_;
};

}  // namespace gridalg::detail::pack
