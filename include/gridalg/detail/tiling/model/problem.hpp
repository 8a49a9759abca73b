// The one model of a board, its pieces and their candidate placements, which counting, searching
// and packing share.
//
// The board is cropped to its free cells, perhaps transposed, and numbered row by row in positions.
// An orientation of a piece is then a list of offsets from its first cell, and a candidate is an
// orientation with its first cell at a position where it fits.
//
// The caller's functions are asked once for each placement, and their answers kept: .allowed at the
// start, as a plane of bits for each orientation, and .value_at when a value is first needed.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/metered_vector.hpp>
#include <gridalg/detail/sort.hpp>
#include <gridalg/detail/tiling/model/bit_grid.hpp>
#include <gridalg/detail/tiling/model/inventory.hpp>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/tiling/piece.hpp>
#include <gridalg/tiling/placement.hpp>
#include <span>
#include <utility>
#include <vector>

namespace gridalg::detail::tiling {

/// Whether the model's rows follow one another down the caller's board or across it.
enum class heading { narrowest_frontier, down, across };

/// A packing uses a piece that is worth nothing or less only as often as it must.
enum class goal { tile, pack };

/// Whether any piece has that option, so that places on the board are not all alike.
inline bool has_allowed(std::span<const piece> pieces) {
  for (const piece& kind : pieces) {
    if (kind.options().allowed) return true;
  }
  return false;
}

inline bool has_value_at(std::span<const piece> pieces) {
  for (const piece& kind : pieces) {
    if (kind.options().value_at) return true;
  }
  return false;
}

struct oriented_piece {
  std::size_t piece;
  const orientation* original;
  shape size;                       ///< of its bounding box, in the model's axes
  index_t first_col;                ///< of its first cell, in that box
  metered_vector<index_t> offsets;  ///< ascending from 0
  index_t allowed_plane = -1;       ///< if its piece has .allowed
  index_t value_plane = -1;         ///< if its piece has .value_at
};

class problem {
 public:
  budget& work;
  const std::span<const piece> pieces;
  inventory stock;
  /// Those that the board has room for and .allowed leaves a place for, of the pieces that may be
  /// used.
  metered_vector<oriented_piece> orientations;

  /// The pieces and the budget must outlive it. Where the board is only the start of a longer one,
  /// `whole_area` is that one's.
  GRIDALG_SHARED problem(bit_grid board, std::span<const piece> kinds, budget& account, goal aim,
                         heading way, index_t whole_area = 0)
      : work(account),
        pieces(kinds),
        stock(account),
        orientations(account),
        free_(std::move(board)),
        box_(free_.free_box()),
        allowed_(account),
        values_(account) {
    transposed_ = way == heading::narrowest_frontier ? frontier_cells(true) < frontier_cells(false)
                                                     : way == heading::across;
    free_.crop(box_, transposed_);
    work.spend(static_cast<std::size_t>(positions() / word_bits) + 1);
    for (std::size_t number = 0; number < pieces.size(); ++number) {
      add_piece(number, aim, (std::max)(whole_area, area()));
    }
  }

  /// The part of the caller's board that holds its free cells.
  [[nodiscard]] const rect& box() const { return box_; }
  [[nodiscard]] heading way() const { return transposed_ ? heading::across : heading::down; }
  [[nodiscard]] const bit_grid& free() const { return free_; }
  [[nodiscard]] index_t rows() const { return free_.size().rows; }
  [[nodiscard]] index_t width() const { return free_.size().cols; }
  [[nodiscard]] index_t positions() const { return free_.positions(); }
  [[nodiscard]] index_t area() const { return free_.free_cells(); }
  [[nodiscard]] bool is_rectangle() const { return free_.is_full(); }
  [[nodiscard]] bool has_allowed() const { return tiling::has_allowed(pieces); }
  [[nodiscard]] bool has_value_at() const { return tiling::has_value_at(pieces); }
  /// Whether a piece fits wherever it stays inside.
  [[nodiscard]] bool is_uniform() const { return is_rectangle() && !has_allowed(); }
  /// The most positions that one piece spans.
  [[nodiscard]] index_t reach() const { return reach_; }

  [[nodiscard]] cell cell_at(index_t position) const {
    return {position / width(), position % width()};
  }

  /// Whether the piece lies on free cells only, with its first cell here, and is allowed to.
  [[nodiscard]] bool fits(const oriented_piece& lying, cell first) const {
    const rect box{first.row, first.col - lying.first_col, lying.size.rows, lying.size.cols};
    if (!contains(free_.size(), box)) return false;
    const index_t position = first.row * width() + first.col;
    if (lying.allowed_plane >= 0) return allowed_ahead(lying, position) >= top_bit;
    if (is_rectangle()) return true;
    for (const index_t offset : lying.offsets) {
      if (!free_[position + offset]) return false;
    }
    return true;
  }

  /// The same for the 64 positions from this one on.
  [[nodiscard]] word fits_ahead(const oriented_piece& lying, index_t position) const {
    if (lying.allowed_plane >= 0)
      return position < positions() ? allowed_ahead(lying, position) : 0;
    word fitting = 0;
    const index_t end = (std::min)(position + word_bits, (rows() - lying.size.rows + 1) * width());
    for (index_t row_start = position - position % width(); row_start < end; row_start += width()) {
      const index_t first = row_start + lying.first_col - position;
      fitting |= leading_bits(first + width() - lying.size.cols + 1) & ~leading_bits(first);
    }
    for (std::size_t i = 0; !is_rectangle() && fitting != 0 && i < lying.offsets.size(); ++i) {
      fitting &= free_.ahead(position + lying.offsets[i]);
    }
    return fitting;
  }

  /// One number for a candidate.
  [[nodiscard]] index_t tag_of(index_t position, index_t orientation) const {
    return position * std::ssize(orientations) + orientation;
  }
  [[nodiscard]] index_t position_in(index_t tag) const { return tag / std::ssize(orientations); }
  [[nodiscard]] const oriented_piece& orientation_in(index_t tag) const {
    return orientations[static_cast<std::size_t>(tag) % orientations.size()];
  }

  /// Of a candidate. The first call asks .value_at for all of them, so it may throw, and must come
  /// before any other thread's.
  [[nodiscard]] std::int64_t value_of(index_t tag) const {
    return value_of(orientation_in(tag), position_in(tag));
  }

  [[nodiscard]] std::int64_t value_of(const oriented_piece& lying, index_t position) const {
    if (value_planes_ > 0 && values_.empty()) ask_values();
    if (lying.value_plane < 0) return pieces[lying.piece].value();
    return values_.data()[position * value_planes_ + lying.value_plane];
  }

  /// Calls visit(position) for each candidate of an orientation, in order.
  template <class Visit>
  void for_each_position(const oriented_piece& lying, Visit visit) const {
    for (index_t start = 0; start < positions(); start += word_bits) {
      work.pace(lying.offsets.size());
      for (word rest = fits_ahead(lying, start); rest != 0;) {
        const int skipped = std::countl_zero(rest);
        rest ^= top_bit >> skipped;
        visit(start + skipped);
      }
    }
  }

  /// Between the caller's axes and the model's, either way.
  template <class Pair>
  [[nodiscard]] Pair turned(Pair pair) const {
    const auto [first, second] = pair;
    return transposed_ ? Pair{second, first} : pair;
  }

  /// On the caller's board.
  [[nodiscard]] placement placement_of(const oriented_piece& lying, cell first) const {
    const cell origin = turned(cell{first.row, first.col - lying.first_col});
    return {static_cast<index_t>(lying.piece),
            {box_.row + origin.row, box_.col + origin.col},
            lying.original->quarter_turns,
            lying.original->flipped};
  }

  [[nodiscard]] placement placement_of(index_t tag) const {
    return placement_of(orientation_in(tag), cell_at(position_in(tag)));
  }

  /// A vector to return so many placements in, which counts against the budget.
  [[nodiscard]] GRIDALG_SHARED std::vector<placement> room_for_placements(std::size_t count) const {
    work.reserve(count, sizeof(placement));
    std::vector<placement> placed;
    placed.reserve(count);
    return placed;
  }

 private:
  [[nodiscard]] bool has_room_for(const orientation& lying) const {
    return lying.size.rows <= box_.rows && lying.size.cols <= box_.cols;
  }

  /// The cells below a row that its pieces can reach.
  [[nodiscard]] index_t frontier_cells(bool across) const {
    index_t longest = 1;
    for (const piece& kind : pieces) {
      for (const orientation& lying : kind.orientations()) {
        if (has_room_for(lying))
          longest = (std::max)(longest, across ? lying.size.cols : lying.size.rows);
      }
    }
    return (longest - 1) * (across ? box_.rows : box_.cols);
  }

  void add_piece(std::size_t number, goal aim, index_t whole_area) {
    const piece& kind = pieces[number];
    supply allowed{kind.at_least(), kind.at_most()};
    if (aim == goal::pack && kind.value() <= 0 && !kind.options().value_at) {
      allowed.most = allowed.least;
    } else if (allowed.most > 0 && allowed.most >= whole_area / kind.area()) {
      allowed.most = supply::endless;
    }
    if (allowed.most == 0) return;
    if (allowed.limited()) {
      stock.resize(pieces.size());
      stock[number] = allowed;
    }
    for (const orientation& lying : kind.orientations()) {
      if (has_room_for(lying)) add_orientation(number, lying);
    }
  }

  void add_orientation(std::size_t number, const orientation& lying) {
    work.spend(lying.cells.size());
    metered_vector<index_t> offsets(lying.cells.size(), work);
    for (std::size_t i = 0; const cell part : lying.cells) {
      offsets[i++] = turned(part).row * width() + turned(part).col;
    }
    if (transposed_) sort_keys(offsets.begin(), offsets.end(), work);
    const index_t first_col = offsets.front();
    for (index_t& offset : offsets) offset -= first_col;
    oriented_piece added{number, &lying, turned(lying.size), first_col, std::move(offsets)};
    if (pieces[number].options().allowed && !ask_allowed(added)) return;
    if (pieces[number].options().value_at) added.value_plane = value_planes_++;
    reach_ = (std::max)(reach_, added.offsets.back() + 1);
    orientations.push_back(std::move(added));
  }

  /// With a word to spare, as bits_from reads two.
  [[nodiscard]] index_t words_in_plane() const { return positions() / word_bits + 2; }

  [[nodiscard]] word allowed_ahead(const oriented_piece& lying, index_t position) const {
    return bits_from(allowed_.data() + lying.allowed_plane * words_in_plane(), position);
  }

  /// `scratch` has room for the piece's cells.
  template <class Result>
  Result ask(const placement_function<Result>& function, const oriented_piece& lying,
             index_t position, metered_vector<cell>& scratch) const {
    work.spend(scratch.size());
    work.watch_clock();  // the caller's function may be slow
    const cell origin = placement_of(lying, cell_at(position)).origin;
    for (cell* to = scratch.data(); const cell part : lying.original->cells)
      *to++ = {origin.row + part.row, origin.col + part.col};
    return function({scratch.data(), scratch.size()});
  }

  /// Returns whether the orientation is allowed anywhere.
  GRIDALG_SHARED bool ask_allowed(oriented_piece& lying) {
    const std::size_t start = allowed_.size();
    allowed_.resize(start + static_cast<std::size_t>(words_in_plane()));
    metered_vector<cell> scratch(lying.offsets.size(), work);
    bool anywhere = false;
    for_each_position(lying, [&](index_t position) {
      if (!ask(pieces[lying.piece].options().allowed, lying, position, scratch)) return;
      (allowed_.data() + start)[position >> 6] |= top_bit >> (position & 63);
      anywhere = true;
    });
    if (!anywhere) allowed_.truncate(start);
    lying.allowed_plane = static_cast<index_t>(start) / words_in_plane();
    return anywhere;
  }

  GRIDALG_SHARED void ask_values() const {
    // A board that fits in memory as bits may be too large to count in values.
    work.reserve(static_cast<std::size_t>(positions()), static_cast<std::size_t>(value_planes_));
    const std::size_t count =
        static_cast<std::size_t>(positions()) * static_cast<std::size_t>(value_planes_);
    work.release(count);
    metered_vector<std::int64_t> values(count, work);
    for (const oriented_piece& lying : orientations) {
      if (lying.value_plane < 0) continue;
      metered_vector<cell> scratch(lying.offsets.size(), work);
      for_each_position(lying, [&](index_t position) {
        values.data()[position * value_planes_ + lying.value_plane] =
            ask(pieces[lying.piece].options().value_at, lying, position, scratch);
      });
    }
    values_.swap(values);
  }

  bit_grid free_;
  rect box_;
  metered_vector<word> allowed_;                 // plane after plane
  mutable metered_vector<std::int64_t> values_;  // at each position, one of each plane
  index_t value_planes_ = 0;
  bool transposed_ = false;
  index_t reach_ = 1;
};

}  // namespace gridalg::detail::tiling
