// A piece: its cells, the ways in which it may turn, where it may lie, its value and its supply.
#pragma once

#include <concepts>
#include <cstdint>
#include <gridalg/detail/error.hpp>
#include <gridalg/detail/tiling/model/outline.hpp>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/grid/grid_like.hpp>
#include <gridalg/tiling/orientation.hpp>
#include <gridalg/tiling/placement_function.hpp>
#include <limits>
#include <memory>
#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace gridalg {

enum class turning { none, rotate, rotate_and_flip };

/// A call asks each function at most once for a placement that lies on free cells, on the caller's
/// thread. It passes the placement's cells on the board, in row order.
struct piece_options {
  std::int64_t value{1};                                   ///< what each copy is worth, or costs
  index_t at_least{0};                                     ///< copies that must be used
  index_t at_most{(std::numeric_limits<index_t>::max)()};  ///< copies that may be used
  placement_function<bool> allowed{};                      ///< whether a copy may lie there
  placement_function<std::int64_t> value_at{};             ///< in place of .value
};

/// A set of cells, which need not touch. Immutable, and cheap to copy.
class piece {
 public:
  /// The outline has `#` for a cell and `.` for a gap, in rows joined by `/`: "#./##".
  /// @throws std::invalid_argument if the outline is ragged, has another character or has no cell,
  /// or unless 0 <= at_least <= at_most.
  GRIDALG_SHARED piece(std::string_view outline, turning turns, const piece_options& options = {}) {
    define(detail::opaque(detail::tiling::parse_outline)(outline), turns, options);
  }

  /// The mask is any grid of bool, true for a cell.
  /// @throws std::invalid_argument if the mask is ragged or has no cell, or unless
  /// 0 <= at_least <= at_most.
  template <class Mask>
    requires(!std::convertible_to<const Mask&, std::string_view> && grid_argument<Mask>)
  piece(const Mask& mask, turning turns, const piece_options& options = {}) {
    define(detail::tiling::cells_of_mask(mask), turns, options);
  }

  // Moving copies, so that no piece is ever left without cells.
  piece(const piece&) = default;
  piece& operator=(const piece&) = default;

  /// The same cells and turning, with these options in place of all its own.
  /// @throws std::invalid_argument unless 0 <= at_least <= at_most.
  [[nodiscard]] piece with(const piece_options& options) const {
    piece other = *this;
    other.set(options);
    return other;
  }

  /// Turns that coincide appear once. The first is the piece as it was written.
  [[nodiscard]] std::span<const orientation> orientations() const { return *orientations_; }
  /// The number of cells.
  [[nodiscard]] index_t area() const { return std::ssize(orientations().front().cells); }
  [[nodiscard]] const piece_options& options() const { return *options_; }
  [[nodiscard]] std::int64_t value() const { return options().value; }
  [[nodiscard]] index_t at_least() const { return options().at_least; }
  [[nodiscard]] index_t at_most() const { return options().at_most; }

 private:
  GRIDALG_SHARED void define(const std::vector<cell>& cells, turning turns,
                             const piece_options& given) {
    const int ways = turns == turning::none ? 1 : turns == turning::rotate ? 4 : 8;
    orientations_.reset(new std::vector<orientation>(
        detail::opaque(detail::tiling::distinct_orientations)(cells, ways)));
    set(given);
  }

  GRIDALG_SHARED void set(const piece_options& given) {
    if (given.at_least < 0 || given.at_most < given.at_least) {
      detail::fail<std::invalid_argument>("a piece needs 0 <= .at_least <= .at_most, but they are ",
                                          given.at_least, " and ", given.at_most);
    }
    options_.reset(new piece_options(given));
  }

  std::shared_ptr<const piece_options> options_;
  std::shared_ptr<const std::vector<orientation>> orientations_;
};

}  // namespace gridalg
