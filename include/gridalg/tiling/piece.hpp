// A piece: its cells, the ways in which it may turn, its value and its supply.
#pragma once

#include <cstdint>
#include <gridalg/detail/error.hpp>
#include <gridalg/detail/tiling/model/outline.hpp>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/tiling/orientation.hpp>
#include <limits>
#include <memory>
#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace gridalg {

enum class turning { none, rotate, rotate_and_flip };

struct piece_options {
  std::int64_t value{1};                                   ///< what each copy is worth, or costs
  index_t at_least{0};                                     ///< copies that must be used
  index_t at_most{(std::numeric_limits<index_t>::max)()};  ///< copies that may be used
};

/// A set of cells, which need not touch. Immutable, and cheap to copy.
class piece {
 public:
  /// The outline has `#` for a cell and `.` for a gap, in rows joined by `/`: "#./##".
  /// @throws std::invalid_argument if the outline is ragged, has another character or has no cell,
  /// or unless 0 <= at_least <= at_most.
  GRIDALG_SHARED piece(std::string_view outline, turning turns, const piece_options& options = {})
      : options_(options),
        orientations_(new std::vector<orientation>(detail::opaque(
            detail::tiling::distinct_orientations)(outline, turns == turning::none     ? 1
                                                            : turns == turning::rotate ? 4
                                                                                       : 8))) {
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
  piece_options options_;
  std::shared_ptr<const std::vector<orientation>> orientations_;
};

}  // namespace gridalg
