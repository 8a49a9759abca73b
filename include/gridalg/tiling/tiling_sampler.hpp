// Uniformly random tilings.
#pragma once

#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/error.hpp>
#include <gridalg/detail/tiling/model/read_board.hpp>
#include <gridalg/detail/tiling/model/tiling_problem.hpp>
#include <gridalg/detail/tiling/sample/random_bits.hpp>
#include <gridalg/detail/tiling/sample/sampler.hpp>
#include <gridalg/errors.hpp>
#include <gridalg/limits.hpp>
#include <gridalg/tiling/board_like.hpp>
#include <gridalg/tiling/piece_list.hpp>
#include <gridalg/tiling/placement.hpp>
#include <gridalg/tiling/random_engine.hpp>
#include <memory>
#include <type_traits>
#include <vector>

namespace gridalg {

/// Draws tilings, each with exactly the same probability, however many there are. It keeps no
/// reference to its arguments, its copies share one table, and many threads may draw at once.
class tiling_sampler {
 public:
  /// Takes one sweep, as count_tilings does, but memory in proportion to its time. Where that
  /// would not fit, dominoes on a board without holes take O(cells) memory and part of a draw's
  /// time.
  /// @throws no_solution if there is no tiling.
  /// @throws limit_exceeded
  template <board_like Board = shape>
  tiling_sampler(const Board& board, const piece_list& pieces, const limits& bounds = {}) {
    using namespace detail::tiling;
    detail::budget work(bounds);
    const auto prepared = std::make_shared<sample::sampler<>>();
    if (!prepared->prepare(tiling_problem(detail::tiling::read_board(board, work), pieces, work))) {
      detail::fail<no_solution>("the ", detail::tiling::shape_of_board(board),
                                " board has no tiling by these pieces to sample");
    }
    table_ = prepared;
  }

  // Moving copies, so that no sampler is ever left without a table.
  tiling_sampler(const tiling_sampler&) = default;
  tiling_sampler& operator=(const tiling_sampler&) = default;

  /// Takes O(cells) time, or without the sweep about O(cells * W^2 log cells). An engine in the
  /// same state gives the same tiling with every compiler and standard library.
  template <class Engine>
    requires random_engine<std::remove_reference_t<Engine>>
  [[nodiscard]] std::vector<placement> operator()(Engine&& engine) const {
    detail::tiling::sample::random_bits random(engine);
    return table_->draw(random);
  }

 private:
  std::shared_ptr<const detail::tiling::sample::sampler<>> table_;
};

}  // namespace gridalg
