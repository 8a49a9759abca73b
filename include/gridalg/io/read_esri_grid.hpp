// Reads a raster in the ESRI ASCII format, which GDAL calls AAIGrid.
#pragma once

#include <concepts>
#include <gridalg/detail/io/read/esri.hpp>
#include <gridalg/grid/grid.hpp>
#include <gridalg/io/parse_error.hpp>
#include <gridalg/io/read_grid.hpp>
#include <istream>
#include <optional>

namespace gridalg {

/// A raster, and all that its header says, as it was written.
template <class T>
struct esri_grid {
  grid<T> cells{};             ///< row 0 is the northernmost. Voids hold `no_data`
  std::optional<T> no_data{};  ///< NODATA_value
  double xll = 0;              ///< xllcorner, or xllcenter if `centered`
  double yll = 0;              ///< yllcorner, or yllcenter if `centered`
  bool centered = false;       ///< (xll, yll) is the lower left cell's centre, and not its corner
  double cell_size = 1;        ///< cellsize, or dx
  std::optional<double> cell_height{};  ///< dy, where the header has dx and dy for cellsize
  friend bool operator==(const esri_grid&, const esri_grid&) = default;
};

/// Reads to the end of the stream. Keys may come in any order and letter case, and the values may
/// break over lines anywhere. Takes O(text + cells) time.
/// @throws parse_error if a key is missing, the values are not nrows * ncols, or one of them or
/// NODATA_value does not fit T.
template <readable_cell T>
  requires(!std::same_as<T, char>)
[[nodiscard]] esri_grid<T> read_esri_grid(std::istream& stream) {
  return detail::opaque(detail::read::read_raster<esri_grid<T>>)(stream);
}

}  // namespace gridalg
