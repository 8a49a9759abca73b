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
#include <gridalg/partition/partition_options.hpp>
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

  index_t shortest;  ///< cells in a part
  index_t longest;   ///< cells in a part
  index_t most;      ///< units in a part, besides a short last one

  axis_units(index_t length, index_t align, index_t min_cells, index_t max_cells)
      : cells(length),
        step(align),
        units(ceil_div(length, align)),
        least(ceil_div(min_cells, align)),
        usable(length < min_cells ? 0 : (length - min_cells) / align + least),
        shortest(min_cells),
        longest((std::min)(max_cells, length)),
        most(longest / align) {}

  /// The cells before a line.
  [[nodiscard]] index_t position(index_t line) const { return line == units ? cells : line * step; }

  /// The most units that so many parts span, one after another up to the line `end`.
  [[nodiscard]] index_t span(index_t parts, index_t end) const {
    if (most > 0 && parts > end / most) return end;
    return parts * most +
           (end == units && cells % step + most * step <= longest && cells % step > 0);
  }
};

class part_rules {
 public:
  GRIDALG_SHARED part_rules(shape size, shape min_size, shape max_size, double max_aspect,
                            shape align)
      : max_aspect_(checked_aspect(size, min_size, max_size, max_aspect, align)),
        rows_(size.rows, align.rows, (std::max)(min_size.rows, index_t{1}), max_size.rows),
        cols_(size.cols, align.cols, (std::max)(min_size.cols, index_t{1}), max_size.cols),
        caps_size_(max_size.rows < size.rows || max_size.cols < size.cols) {}

  /// Options is partition_options or balance_options.
  template <class Options>
  part_rules(shape size, const Options& options)
      : part_rules(size, options.min_size, options.max_size, options.max_aspect, options.align) {}

  /// Allows every rectangle.
  explicit part_rules(shape size) : part_rules(size, partition_options{}) {}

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

  /// Whether some rectangle of units fails `.max_aspect`; `.max_size`; either of those;
  /// `.min_size`.
  [[nodiscard]] bool limits_aspect() const { return max_aspect_ < highest<double>; }
  [[nodiscard]] bool caps_size() const { return caps_size_; }
  [[nodiscard]] bool limits_length() const { return caps_size_ || limits_aspect(); }
  [[nodiscard]] bool limits_size() const {
    return rows_.least > 1 || cols_.least > 1 || rows_.usable < rows_.units ||
           cols_.usable < cols_.units;
  }

  /// Whether every rectangle of units may be a part.
  [[nodiscard]] bool allows_all() const { return !limits_size() && !limits_length(); }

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

  /// The fewest parts that reach across, one after another; more than fit, if none do.
  [[nodiscard]] index_t fewest(const rect& area, axis along) const {
    const axis_units& line = on(along);
    const index_t beyond_one = extent(in_cells(area), along) - line.longest;
    if (beyond_one <= 0) return 1;
    return 1 + (line.most == 0 ? line.units : ceil_div(beyond_one, line.most * line.step));
  }

  /// Whether it meets `.max_size` and `.max_aspect`.
  [[nodiscard]] bool is_short_enough(const rect& area) const {
    return (!caps_size_ || sizes_allow(area, 1)) && meets_aspect(area);
  }

  /// True if a rectangle can be divided into that many parts. For one part, or without
  /// `.max_aspect`, it is true only then.
  [[nodiscard]] GRIDALG_SHARED bool may_hold(const rect& area, index_t parts) const {
    if (parts > capacity(area) || (caps_size_ && !sizes_allow(area, parts))) return false;
    if (meets_aspect(area)) return true;
    return parts > (std::max)(static_cast<index_t>(aspect_of(area) / longest(1, 1)), index_t{1});
  }

  /// Holds every extent, in units, at which a row of `parts` parts whose other side is `across`
  /// cells can meet `.max_aspect`.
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

  /// The lengths, in cells, that a part may have whichever of these widths it has.
  [[nodiscard]] index_range lengths_beside(index_range widths, axis along) const {
    index_range lengths{on(along).shortest, on(along).longest};
    lengths.first = first_where(
        lengths, [&](index_t length) { return ratio(widths.last, length) <= max_aspect_; });
    lengths.last =
        first_where(lengths,
                    [&](index_t length) { return ratio(length, widths.first) > max_aspect_; }) -
        1;
    return lengths;
  }

  /// The offsets of a cut whose two sides have room for these numbers of parts, however long.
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
    if (caps_size_) {
      const index_t abreast = fewest(area, other(along));
      if (before < abreast || after < abreast) return {1, 0};
      const index_t end = start(area, along) + extent(area, along);
      range.lower_to(on(along).span(before / abreast, end - 1));
      range.raise_to(extent(area, along) - on(along).span(after / abreast, end));
    }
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
  static double checked_aspect(shape size, shape min_size, shape max_size, double max_aspect,
                               shape align) {
    using bad = std::invalid_argument;
    require_no_negative_size(size);
    if (min_size.rows < 0 || min_size.cols < 0) fail<bad>(".min_size ", min_size, " is negative");
    if (max_size.rows < 1 || max_size.cols < 1)
      fail<bad>(".max_size ", max_size, " has a side below 1");
    if (!(max_aspect >= 1)) fail<bad>(".max_aspect is ", max_aspect, "; it must be at least 1");
    if (align.rows < 1 || align.cols < 1) fail<bad>(".align ", align, " has a side below 1");
    const bool binds = max_aspect < static_cast<double>((std::max)(size.rows, size.cols));
    return binds ? max_aspect : highest<double>;
  }

  [[nodiscard]] index_t usable(const rect& area, axis along) const {
    return (std::min)(extent(area, along), on(along).usable - start(area, along));
  }

  // Bands of blocks make every number of parts from the fewest each way to the most each way.
  [[nodiscard]] GRIDALG_SHARED bool sizes_allow(const rect& area, index_t parts) const {
    const index_t down = fewest(area, axis::rows);
    const index_t across = fewest(area, axis::cols);
    return down <= capacity(area, axis::rows) && across <= capacity(area, axis::cols) &&
           down <= parts / across;
  }

  [[nodiscard]] bool meets_aspect(const rect& area) const {
    return !limits_aspect() || aspect_of(area) <= max_aspect_;
  }

  [[nodiscard]] double aspect_of(const rect& area) const {
    const rect cells = in_cells(area);
    return ratio((std::max)(cells.rows, cells.cols), (std::min)(cells.rows, cells.cols));
  }

  static double ratio(index_t a, index_t b) {
    return without_excess(static_cast<double>(a) / static_cast<double>(b));
  }

  // The most cells that `parts` parts can span if none is wider than `across`, rounded outwards.
  [[nodiscard]] double longest(index_t across, index_t parts) const {
    return max_aspect_ * static_cast<double>(across) * static_cast<double>(parts) * (1 + 1e-12);
  }

  double max_aspect_;
  axis_units rows_;
  axis_units cols_;
  bool caps_size_;
};

}  // namespace gridalg::detail::partition
