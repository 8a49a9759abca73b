#include <algorithm>
#include <bit>
#include "tiling/sweep/flat_pieces.hpp"
#include "tiling/textbook.hpp"

namespace textbook {

using gridalg::index_t;

flat_pieces::flat_pieces(const gridalg::grid<bool>& board, const gridalg::piece_list& pieces,
                         bool keeps_choices) {
  std::uint32_t reached = 1;
  for (index_t step = 0; step < board.rows() * board.cols(); ++step) {
    std::vector<move>& here = moves_.emplace_back();
    const gridalg::cell first{step / board.cols(), step % board.cols()};
    if (!board(first.row, first.col)) here.push_back({1, 0});
    for (const gridalg::piece& kind : pieces) {
      for (const gridalg::orientation& lying : kind.orientations()) {
        move made{0, static_cast<std::uint32_t>(kind.value())};
        const auto fits = [&](gridalg::cell part) {
          const index_t row = first.row + part.row;
          const index_t col = first.col + part.col - lying.cells[0].col;
          made.cells |= 1U << (row * board.cols() + col - step);
          return row < board.rows() && col >= 0 && col < board.cols() && board(row, col);
        };
        if (!std::ranges::all_of(lying.cells, fits)) continue;
        here.push_back(made);
        reached |= made.cells;
      }
    }
  }
  now_.resize(std::bit_floor(reached));
  next_.resize(now_.size());
  if (keeps_choices) choices_.resize(moves_.size() * now_.size());
}

std::uint32_t flat_pieces::count() {
  std::ranges::fill(now_, 0);
  now_[0] = 1;
  const auto masks = static_cast<std::uint32_t>(now_.size());
  for (const std::vector<move>& here : moves_) {
    for (std::uint32_t mask = 0; mask < masks / 2; ++mask)
      next_[mask] = now_[2 * std::size_t{mask} + 1];
    std::fill(next_.begin() + masks / 2, next_.end(), 0);
    for (std::uint32_t mask = 0; mask < masks; mask += 2) {
      const std::uint32_t ways = now_[mask];
      if (ways == 0) continue;
      for (const move made : here) {
        if ((mask & made.cells) != 0) continue;
        std::uint32_t& total = next_[(mask | made.cells) / 2];
        total = std::min(total + ways, total + ways - prime);
      }
    }
    now_.swap(next_);
  }
  return now_[0];
}

std::int64_t flat_pieces::cheapest() {
  constexpr std::uint32_t unreached = ~0U;
  constexpr std::uint8_t waited = 255;
  std::ranges::fill(now_, unreached);
  now_[0] = 0;
  const auto masks = static_cast<std::uint32_t>(now_.size());
  std::uint8_t* choices = choices_.data();
  for (const std::vector<move>& here : moves_) {
    for (std::uint32_t mask = 0; mask < masks / 2; ++mask)
      next_[mask] = now_[2 * std::size_t{mask} + 1];
    std::fill(next_.begin() + masks / 2, next_.end(), unreached);
    std::fill_n(choices, masks / 2, waited);
    for (std::uint32_t mask = 0; mask < masks; mask += 2) {
      const std::uint32_t cost = now_[mask];
      if (cost == unreached) continue;
      for (std::size_t i = 0; i < here.size(); ++i) {
        const std::uint32_t to = (mask | here[i].cells) / 2;
        if ((mask & here[i].cells) != 0 || next_[to] <= cost + here[i].cost) continue;
        next_[to] = cost + here[i].cost;
        choices[to] = static_cast<std::uint8_t>(i);
      }
    }
    now_.swap(next_);
    choices += masks;
  }
  std::int64_t total = 0;
  std::uint32_t mask = 0;
  for (std::size_t step = moves_.size(); step-- > 0;) {
    const std::uint8_t choice = choices_[step * masks + mask];
    const move made = choice == waited ? move{0, 0} : moves_[step][choice];
    total += made.cost;
    mask = 2 * mask + 1 - made.cells;
  }
  return total;
}

}  // namespace textbook
