// Which rectangles may be parts.
//
// The lines on which a cut may lie divide the grid into units: cells, unless `.align` is set. All
// searches work in units, so they meet `.align` by construction. Only the last unit of an axis can
// be shorter than the others.
#pragma once

#include <algorithm>
#include <gridalg/detail/grid/checks.hpp>
#include <gridalg/detail/numeric/ieee.hpp>
#include <gridalg/detail/partition/common/axis.hpp>
#include <gridalg/detail/partition/common/index_range.hpp>
#include <stdexcept>
#include <utility>

namespace gridalg::detail::partition {

/// The units of one axis.
struct axis_units {
  index_t cells;
  index_t step;  ///< cells in a unit
  index_t units;
  index_t least;   ///< units in a part
  index_t usable;  ///< `units`, or one less if the last is too short to count towards `least`

  axis_units(index_t length, index_t align, index_t min_cells)
      : cells(length),
        step(align),
        units(ceil_div(length, align)),
        least(ceil_div(min_cells, align)),
        usable(length < min_cells ? 0 : (length - min_cells) / align + least) {}

  /// The cells before a line.
  [[nodiscard]] index_t position(index_t line) const { return line == units ? cells : line * step; }
};

class part_rules {
 public:
  GRIDALG_SHARED part_rules(shape size, shape min_size, double max_aspect, shape align)
      : max_aspect_(checked_aspect(size, min_size, max_aspect, align)),
        rows_(size.rows, align.rows, (std::max)(min_size.rows, index_t{1})),
        cols_(size.cols, align.cols, (std::max)(min_size.cols, index_t{1})) {}

  /// Options is partition_options or balance_options.
  template <class Options>
  part_rules(shape size, const Options& options)
      : part_rules(size, options.min_size, options.max_aspect, options.align) {}

  /// Allows every rectangle.
  explicit part_rules(shape size) : part_rules(size, {1, 1}, highest<double>, {1, 1}) {}

  [[nodiscard]] const axis_units& on(axis along) const {
    return along == axis::rows ? rows_ : cols_;
  }
  [[nodiscard]] shape cells() const { return {rows_.cells, cols_.cells}; }
  [[nodiscard]] shape units() const { return {rows_.units, cols_.units}; }
  [[nodiscard]] rect whole() const { return {0, 0, rows_.units, cols_.units}; }
  [[nodiscard]] bool aligns() const { return rows_.step > 1 || cols_.step > 1; }

  [[nodiscard]] double max_aspect() const { return max_aspect_; }

  [[nodiscard]] part_rules transposed() const {
    part_rules turned = *this;
    std::swap(turned.rows_, turned.cols_);
    return turned;
  }

  /// Whether some rectangle of units fails `.max_aspect`, and whether some fails `.min_size`.
  [[nodiscard]] bool limits_aspect() const { return max_aspect_ < highest<double>; }
  [[nodiscard]] bool limits_size() const {
    return rows_.least > 1 || cols_.least > 1 || rows_.usable < rows_.units ||
           cols_.usable < cols_.units;
  }

  /// Whether every rectangle of units may be a part.
  [[nodiscard]] bool allows_all() const { return !limits_size() && !limits_aspect(); }

  [[nodiscard]] rect in_cells(const rect& area) const {
    const index_t row = area.row * rows_.step;
    const index_t col = area.col * cols_.step;
    return {row, col, rows_.position(area.row + area.rows) - row,
            cols_.position(area.col + area.cols) - col};
  }

  /// The most parts that fit one after another.
  [[nodiscard]] index_t capacity(const rect& area, axis along) const {
    const index_t least = on(along).least;
    return least == 1 ? usable(area, along) : usable(area, along) / least;
  }

  [[nodiscard]] index_t capacity(const rect& area) const {
    return capacity(area, axis::rows) * capacity(area, axis::cols);
  }

  [[nodiscard]] bool meets_aspect(const rect& area) const {
    return !limits_aspect() || aspect_of(area) <= max_aspect_;
  }

  /// True if a rectangle can be divided into that many parts; and for one part, only then.
  [[nodiscard]] GRIDALG_SHARED bool may_hold(const rect& area, index_t parts) const {
    if (parts > capacity(area)) return false;
    if (meets_aspect(area)) return true;
    return parts > (std::max)(static_cast<index_t>(aspect_of(area) / longest(1, 1)), index_t{1});
  }

  /// Holds every extent, in units, of a row of `parts` parts whose other side is `across` cells.
  [[nodiscard]] GRIDALG_SHARED index_range extents(axis along, index_t across,
                                                   index_t parts) const {
    const axis_units& line = on(along);
    const auto in_units = [&](double cells) {
      const double units = cells / static_cast<double>(line.step);
      return units < static_cast<double>(line.units) ? static_cast<index_t>(units) : line.units - 1;
    };
    return {in_units(static_cast<double>(across) / longest(1, parts)),
            in_units(longest(across, parts)) + 1};
  }

  /// The offsets of a cut whose two sides have room for these numbers of parts, of any aspect.
  [[nodiscard]] index_range roomy_offsets(const rect& area, axis along, index_t before,
                                          index_t after) const {
    const index_t abreast = capacity(area, other(along));
    const auto needed = [&](index_t parts) {
      return on(along).least * (parts <= abreast ? 1 : ceil_div(parts, abreast));
    };
    return {needed(before), usable(area, along) - needed(after)};
  }

  /// Holds every offset of a cut whose two sides can be divided into these numbers of parts.
  [[nodiscard]] GRIDALG_SHARED index_range offsets(const rect& area, axis along, index_t before,
                                                   index_t after) const {
    index_range range = roomy_offsets(area, along, before, after);
    if (limits_aspect()) {
      const index_t across = extent(in_cells(area), other(along));
      const index_range first = extents(along, across, before);
      const index_range second = extents(along, across, after);
      range.raise_to((std::max)(first.first, extent(area, along) - second.last));
      range.lower_to((std::min)(first.last, extent(area, along) - second.first));
    }
    return range;
  }

 private:
  // Checks all the options. An aspect that no rectangle of the grid exceeds is no limit.
  static double checked_aspect(shape size, shape min_size, double max_aspect, shape align) {
    using bad = std::invalid_argument;
    if (size.rows < 0 || size.cols < 0) fail<bad>("the ", size, " grid has a negative size");
    if (min_size.rows < 0 || min_size.cols < 0) fail<bad>(".min_size ", min_size, " is negative");
    if (!(max_aspect >= 1)) fail<bad>(".max_aspect is ", max_aspect, "; it must be at least 1");
    if (align.rows < 1 || align.cols < 1) fail<bad>(".align ", align, " has a side below 1");
    const bool binds = max_aspect < static_cast<double>((std::max)(size.rows, size.cols));
    return binds ? max_aspect : highest<double>;
  }

  [[nodiscard]] index_t usable(const rect& area, axis along) const {
    return (std::min)(extent(area, along), on(along).usable - start(area, along));
  }

  [[nodiscard]] double aspect_of(const rect& area) const {
    const rect cells = in_cells(area);
    return without_excess(static_cast<double>((std::max)(cells.rows, cells.cols)) /
                          static_cast<double>((std::min)(cells.rows, cells.cols)));
  }

  // The most cells that `parts` parts can span if none is wider than `across`, rounded outwards.
  [[nodiscard]] double longest(index_t across, index_t parts) const {
    return max_aspect_ * static_cast<double>(across) * static_cast<double>(parts) * (1 + 1e-12);
  }

  double max_aspect_;
  axis_units rows_;
  axis_units cols_;
};

}  // namespace gridalg::detail::partition
