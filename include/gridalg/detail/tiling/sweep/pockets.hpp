// Drops states with a pocket: among the next 64 cells, one that is uncovered and walled in on all
// four sides. That halves the states of tetrominoes and pentominoes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/tiling/model/problem.hpp>
#include <gridalg/detail/tiling/sweep/move_list.hpp>
#include <gridalg/detail/tiling/sweep/runs.hpp>
#include <gridalg/detail/tiling/sweep/states.hpp>

namespace gridalg::detail::tiling::sweep {

class pocket_test {
 public:
  /// The test at one position.
  struct window {
    word free;
    word frontier;
    word row_starts;
    index_t width;
    word tested;  ///< the cells that may count as pockets

    /// Whether a mask that begins with this word, right after a move, leaves no pocket.
    [[nodiscard]] bool passes(word first) const {
      const word open = free & ~(first & frontier);
      const word beside = (open >> 1 & ~row_starts) | (open & ~row_starts) << 1;
      const word walled_in = open & ~(beside | open >> width | open << width);
      return (walled_in & tested) == 0;
    }
  };

  GRIDALG_SHARED explicit pocket_test(const problem& task)
      : task_(task), applies_(task.width() < word_bits && !task.orientations.empty()) {
    for (const oriented_piece& lying : task.orientations) applies_ = applies_ && suits(lying);
    for (index_t bit = 0; applies_ && bit < word_bits; bit += task.width())
      row_starts_ |= top_bit >> bit;
  }

  /// False if some piece could fill a pocket, or if the test would not pay.
  [[nodiscard]] bool applies() const { return applies_; }

  /// It tests no cell where the test does not apply, or no piece can begin.
  [[nodiscard]] window at(index_t position, index_t col) const {
    if (!applies_ || !task_.free()[position]) return {};
    const index_t to_next_row = col == 0 ? 0 : task_.width() - col;
    // The last row of the window cannot see below it.
    return {task_.free().ahead(position), leading_bits(task_.reach()), row_starts_ >> to_next_row,
            task_.width(), leading_bits(word_bits - task_.width())};
  }

 private:
  [[nodiscard]] bool suits(const oriented_piece& lying) const {
    const auto has = [&](index_t offset) {
      return std::binary_search(lying.offsets.begin(), lying.offsets.end(), offset);
    };
    const index_t width = task_.width();
    for (const index_t offset : lying.offsets) {
      task_.work.pace(8);
      const index_t col = (lying.first_col + offset) % width;
      const bool has_neighbour = has(offset - width) || has(offset + width) ||
                                 (col > 0 && has(offset - 1)) ||
                                 (col + 1 < width && has(offset + 1));
      if (!has_neighbour) return false;
    }
    return lying.offsets.size() > 2;
  }

  const problem& task_;
  bool applies_;
  word row_starts_ = 0;
};

/// As apply_move, but drops the states with a pocket if there is a test. Pieces large enough to
/// leave pockets fit too irregularly for branches, so each of the two passes writes every state and
/// keeps some.
struct apply_move_without_pockets {
  pocket_test::window pockets;

  template <class Width, class Semiring>
  GRIDALG_INLINE std::size_t operator()(Width width, Semiring& semiring, const move& made, run open,
                                        word* out) const {
    if (pockets.tested == 0) return apply_move{}(width, semiring, made, open, out);
    using weight = typename Semiring::weight;
    const std::size_t offset = weight_offset<weight>(width.words());
    const std::size_t stride = state_words<weight>(width.words());
    const auto [tested, expected, added, last_word] = made.held(width);
    const word* const end = open.first + open.size * stride;
    word* applied = out;
    for (word* from = open.first; from != end && from[0] <= last_word; from += stride) {
      const bool applies = width.matches(from, tested, expected);
      if (Width::is_long && !applies) continue;  // a long mask costs more than a branch
      width.add(from, added, applied);
      put_weight(applied + offset, weight_at<weight>(from + offset));
      applied += applies ? stride : 0;
    }

    const auto factor = semiring.factor_of(made.tag);
    const pocket_test::window test = pockets;
    word* to = out;
    for (word* from = out; from != applied; from += stride) {
      const bool passes = test.passes(from[0]);
      if (!Width::is_long || to != from) std::memmove(to, from, stride * sizeof(word));
      to += passes && semiring.extend(weight_at<weight>(to + offset), factor) ? stride : 0;
    }
    return static_cast<std::size_t>(to - out) / stride;
  }
};

}  // namespace gridalg::detail::tiling::sweep
