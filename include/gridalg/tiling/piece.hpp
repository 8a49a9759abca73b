// A piece: its cells, the ways in which it may turn, its value and its supply.
#pragma once

#include <algorithm>
#include <cstdint>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/error.hpp>
#include <gridalg/grid/geometry.hpp>
#include <initializer_list>
#include <memory>
#include <span>
#include <stdexcept>
#include <string_view>
#include <utility>
#include <vector>

namespace gridalg {

enum class turning { none, rotate, rotate_and_flip };

struct piece_options {
  std::int64_t value{1};                      ///< what each copy is worth, or costs
  index_t at_least{0};                        ///< copies that must be used
  index_t at_most{detail::highest<index_t>};  ///< copies that may be used
};

/// One way for a piece to lie: flipped left to right, then turned clockwise.
struct orientation {
  std::vector<cell> cells{};  ///< in row order, from the top-left of the bounding box
  shape size{};               ///< of the bounding box
  int quarter_turns = 0;
  bool flipped = false;
};

namespace detail {

constexpr bool in_row_order(cell a, cell b) {
  return a.row != b.row ? a.row < b.row : a.col < b.col;
}

/// Flips and turns at least one cell, and moves them into the corner.
inline orientation orient(std::vector<cell> cells, int quarter_turns, bool flipped) {
  cell corner{highest<index_t>, highest<index_t>};
  for (cell& part : cells) {
    if (flipped) part.col = -part.col;
    for (int turn = 0; turn < quarter_turns; ++turn) part = {part.col, -part.row};
    corner = {(std::min)(corner.row, part.row), (std::min)(corner.col, part.col)};
  }
  shape size;
  for (cell& part : cells) {
    part = {part.row - corner.row, part.col - corner.col};
    size = {(std::max)(size.rows, part.row + 1), (std::max)(size.cols, part.col + 1)};
  }
  std::sort(cells.begin(), cells.end(), in_row_order);
  return {std::move(cells), size, quarter_turns, flipped};
}

inline std::vector<cell> parse_outline(std::string_view outline) {
  const auto refuse = [&](auto... cause) {
    constexpr std::size_t shown = 60;
    fail<std::invalid_argument>("the piece \"",
                                outline.substr(0, outline.find('\0')).substr(0, shown),
                                outline.size() > shown ? "...\" " : "\" ", cause...);
  };
  std::vector<cell> cells;
  cell next;
  index_t cols = 0;
  for (std::size_t i = 0; i <= outline.size(); ++i) {
    const char mark = i < outline.size() ? outline[i] : '/';
    if (mark == '/') {
      if (next.row == 0) cols = next.col;
      if (next.col != cols) {
        refuse("is ragged: row ", next.row, " has ", next.col, " cells but row 0 has ", cols);
      }
      next = {next.row + 1, 0};
    } else if (mark == '#' || mark == '.') {
      if (mark == '#') cells.push_back(next);
      ++next.col;
    } else {
      refuse("has a stray character at ", next,
             "; write # for a cell, . for a gap and / between rows");
    }
  }
  if (cells.empty()) refuse("has no cell; write # for each");
  return cells;
}

}  // namespace detail

/// A set of cells, which need not touch. Immutable, and cheap to copy.
class piece {
 public:
  /// The outline has `#` for a cell and `.` for a gap, in rows joined by `/`: "#./##".
  /// @throws std::invalid_argument if the outline is ragged, has another character or has no cell,
  /// or unless 0 <= at_least <= at_most.
  piece(std::string_view outline, turning turns, const piece_options& options = {})
      : options_(options), orientations_(distinct_turns(detail::parse_outline(outline), turns)) {
    if (options.at_least < 0 || options.at_most < options.at_least) {
      detail::fail<std::invalid_argument>("a piece needs 0 <= .at_least <= .at_most, but they are ",
                                          options.at_least, " and ", options.at_most);
    }
  }

  // Moving copies, so that no piece is ever left without cells.
  piece(const piece&) = default;
  piece& operator=(const piece&) = default;

  /// Turns that coincide appear once. The first is the piece as it was written.
  [[nodiscard]] std::span<const orientation> orientations() const { return *orientations_; }
  /// The number of cells.
  [[nodiscard]] index_t area() const { return std::ssize(orientations_->front().cells); }
  [[nodiscard]] std::int64_t value() const { return options_.value; }
  [[nodiscard]] index_t at_least() const { return options_.at_least; }
  [[nodiscard]] index_t at_most() const { return options_.at_most; }

 private:
  using shared_turns = std::shared_ptr<const std::vector<orientation>>;

  static shared_turns distinct_turns(const std::vector<cell>& cells, turning turns) {
    const int ways = turns == turning::none ? 1 : turns == turning::rotate ? 4 : 8;
    std::vector<orientation> found;
    for (int way = 0; way < ways; ++way) {
      orientation next = detail::orient(cells, way % 4, way >= 4);
      const auto same = [&](const orientation& other) { return other.cells == next.cells; };
      if (std::none_of(found.begin(), found.end(), same)) found.push_back(std::move(next));
    }
    return std::make_shared<std::vector<orientation>>(std::move(found));
  }

  piece_options options_;
  shared_turns orientations_;
};

/// The pieces of one call, borrowed: a braced list, a vector, array or span, or a single piece.
class piece_list : public std::span<const piece> {
 public:
  using std::span<const piece>::span;
  piece_list(std::initializer_list<piece> pieces) : span(pieces.begin(), pieces.size()) {}
  piece_list(const piece& only) : span(&only, 1) {}
  piece_list(std::span<const piece> pieces) : span(pieces) {}
};

}  // namespace gridalg
