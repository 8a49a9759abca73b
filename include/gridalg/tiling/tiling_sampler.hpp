// Uniformly random tilings.
#pragma once

#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/error.hpp>
#include <gridalg/detail/tiling/model/puzzle.hpp>
#include <gridalg/detail/tiling/sweep/choices.hpp>
#include <gridalg/detail/tiling/sweep/random_bits.hpp>
#include <gridalg/detail/tiling/sweep/tiling_sweep.hpp>
#include <gridalg/grid/grid.hpp>
#include <gridalg/limits.hpp>
#include <gridalg/tiling/board.hpp>
#include <gridalg/tiling/piece.hpp>
#include <gridalg/tiling/placement.hpp>
#include <memory>
#include <stdexcept>
#include <type_traits>
#include <vector>

namespace gridalg {
namespace detail {

template <class Graph>
void record_tilings(Graph& graph, const grid<bool>& board, piece_list pieces, budget& work) {
  const puzzle task(board, pieces, work);
  recording_choices<Graph> recorder(graph, task.board, work);
  const auto root = detail::sum_over_tilings(task, recorder);
  if (!root) {
    fail<std::invalid_argument>("the ", shape_of(board),
                                " board has no tiling by these pieces to sample");
  }
  graph.root = *root;
}

}  // namespace detail

/// Draws tilings, each with exactly the same probability, however many there are. It keeps no
/// reference to its arguments, its copies share one table, and many threads may draw at once.
class tiling_sampler {
 public:
  /// Takes one sweep, as count_tilings does, but memory in proportion to its time.
  /// @throws std::invalid_argument if there is no tiling.
  /// @throws limit_exceeded
  template <board_like Board = shape>
  tiling_sampler(const Board& board, piece_list pieces, const limits& bounds = {}) {
    detail::budget work(bounds);
    const auto graph = std::make_shared<detail::choice_graph<>>();
    detail::record_tilings(*graph, detail::read_board(board, work), pieces, work);
    graph_ = graph;
  }

  // Moving copies, so that no sampler is ever left without a table.
  tiling_sampler(const tiling_sampler&) = default;
  tiling_sampler& operator=(const tiling_sampler&) = default;

  /// Takes O(cells) time. An engine in the same state gives the same tiling with every compiler and
  /// standard library.
  template <class Engine>
    requires random_engine<std::remove_reference_t<Engine>>
  [[nodiscard]] std::vector<placement> operator()(Engine&& engine) const {
    detail::random_bits random(engine);
    return graph_->sample(random);
  }

 private:
  std::shared_ptr<const detail::choice_graph<>> graph_;
};

}  // namespace gridalg
