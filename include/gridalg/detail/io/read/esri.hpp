// Reads an ESRI ASCII raster: keys with their values, and then the cells, all split by white space.
#pragma once

#include <algorithm>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/detail/io/read/numbers.hpp>
#include <gridalg/detail/io/read/rows.hpp>
#include <istream>
#include <string_view>

namespace gridalg::detail::read {

class esri_reader {
 public:
  explicit esri_reader(std::istream& stream) : lines_(stream), numbers_(lines_) {
    numbers_.trust_marks();
  }

  /// Raster is an esri_grid.
  template <class Raster>
  void read_into(Raster& raster) {
    using T = typename decltype(raster.cells)::value_type;
    shape size;
    for (int key = next_key(); key >= 0; key = next_key()) {
      const std::string_view text = cursor_.take().text;
      if (key == nodata_value) {
        raster.no_data = numbers_.value<T>(text);
      } else if (key == ncols || key == nrows) {
        (key == ncols ? size.cols : size.rows) = numbers_.value<index_t>(text);
        if (size.rows < 0 || size.cols < 0) lines_.fail(text, "%s is a negative size");
      } else {
        const double value = length_in(text, key >= cellsize);
        if (key == xllcorner || key == xllcenter) raster.xll = value;
        if (key == yllcorner || key == yllcenter) raster.yll = value;
        if (key == cellsize || key == dx) raster.cell_size = value;
        if (key == dy) raster.cell_height = value;
      }
    }
    raster.centered = has(xllcenter);
    raster.cells = detail::grid_from(read_cells<T>(area_of(size)), size);
  }

 private:
  enum : int {
    ncols,
    nrows,
    xllcorner,
    yllcorner,
    xllcenter,
    yllcenter,
    nodata_value,
    cellsize,
    dx,
    dy
  };
  static constexpr const char* keys =
      "ncols nrows xllcorner yllcorner xllcenter yllcenter nodata_value cellsize dx dy ";

  [[nodiscard]] bool has(int key) const { return (seen_ >> key & 1) != 0; }

  /// Moves to the next field, on whichever line, and returns false if there is none.
  bool has_field() {
    while (cursor_.done()) {
      if (!lines_.next()) return false;
      cursor_ = fields::of(lines_.text(), blanks);
    }
    return true;
  }

  /// Takes a key, or returns -1 at the first cell.
  GRIDALG_COLD int next_key() {
    if (!has_field()) return -1;
    fields rest = cursor_;
    const std::string_view name = rest.take().text;
    const int key = position_in(keys, name);
    if (key < 0) {
      if (kind_of(name, true) == word::name)
        lines_.fail(name, "%s is not a key of an ESRI ASCII grid");
      return -1;
    }
    if (has(key)) lines_.fail(name, "the header has %s twice");
    if (rest.done()) lines_.fail(name, "%s has no value");
    seen_ |= 1 << key;
    cursor_ = rest;
    return key;
  }

  double length_in(std::string_view text, bool is_cell_size) {
    const auto value = numbers_.value<double>(text);
    const bool is_finite = value >= lowest<double> && value <= highest<double>;
    if (!is_finite) lines_.fail(text, "%s is not finite");
    if (is_cell_size && value <= 0) lines_.fail(text, "%s is not a positive cell size");
    return value;
  }

  /// Checks that the header is whole.
  [[nodiscard]] GRIDALG_COLD index_t area_of(shape size) const {
    const auto require = [&](bool holds, const char* cause) {
      if (!holds) lines_.fail(place{(std::max)(lines_.number(), index_t{1}), 1}, cause);
    };
    const auto has_only = [&](int among, int wanted) { return (seen_ & among) == wanted; };
    constexpr int corner = 1 << xllcorner | 1 << yllcorner;
    constexpr int centre = 1 << xllcenter | 1 << yllcenter;
    constexpr int square = 1 << cellsize;
    constexpr int oblong = 1 << dx | 1 << dy;
    require(has(ncols) && has(nrows), "an ESRI header needs ncols and nrows");
    require(has_only(corner | centre, corner) || has_only(corner | centre, centre),
            "an ESRI header needs either xllcorner and yllcorner, or xllcenter and yllcenter");
    require(has_only(square | oblong, square) || has_only(square | oblong, oblong),
            "an ESRI header needs either cellsize, or dx and dy");
    index_t area = 0;
    require(!multiply_overflows(size.rows, size.cols, area), "nrows times ncols is too large");
    return area;
  }

  template <class T>
  buffer<T> read_cells(index_t area) {
    buffer<T> cells;
    index_t filled = 0;
    while (has_field()) {
      // Growing by cells_on_trust leaves room for any repeat count.
      if (cells.size() < area && cells.size() - filled < cells_on_trust / 2) {
        read::grow(cells, filled, (std::min)(area, 2 * filled + cells_on_trust));
      }
      filled =
          numbers_.take(cursor_, cells.data() + filled, cells.data() + cells.size()) - cells.data();
      if (cells.size() == area && !cursor_.done()) break;
    }
    if (!cursor_.done()) {
      lines_.fail(lines_.place_of(cursor_.take().text),
                  "%s is past the %d cells that ncols and nrows announce",
                  static_cast<magnitude>(area));
    }
    if (filled < area) lines_.fail_at_end("the text ends after %d of %d cells", filled, area);
    return cells;
  }

  line_reader lines_;
  number_parser numbers_;
  fields cursor_ = fields::of("", blanks);
  int seen_ = 0;  // a bit for each key
};

template <class Raster>
GRIDALG_COLD Raster read_raster(std::istream& stream) {
  Raster raster;
  esri_reader(stream).read_into(raster);
  return raster;
}

}  // namespace gridalg::detail::read
