#include <cmath>
#include <cstdint>
#include <limits>
#include "parse.hpp"

using namespace gridalg;
using namespace support;

namespace {

const std::string header = "ncols 3\nnrows 2\nxllcorner 10.5\nyllcorner -20\ncellsize 0.25\n";

template <class T>
esri_grid<T> parse_esri(const std::string& text) {
  std::istringstream stream(text);
  return read_esri_grid<T>(stream);
}

void check_no_raster(const std::string& text, index_t line, index_t column, const char* cause) {
  check_refusal([](const std::string& given) { return parse_esri<std::uint8_t>(given).cells; },
                text, line, column, cause);
}

}  // namespace

TEST_CASE("an ESRI grid reads the same in any letter case, order of keys and breaking of lines") {
  const esri_grid<int> expected{{{1, 2, 3}, {4, 5, -9}}, {}, 10.5, -20, false, 0.25};
  for (const std::string& text :
       {header + "1 2 3\n4 5 -9\n", header + "1\n2 3 4\n\n 5\t-9",
        header + " 1.000 2 3 4 5 -9 \n\n",
        std::string("\xEF\xBB\xBFNROWS 2\r\nCellSize\t0,250\r\nNCOLS    3\r\nYLLCORNER "
                    "-2e1\r\nXLLCORNER 10,5\r\n1 2 3 4 5 -9")}) {
    CAPTURE(text);
    CHECK(parse_esri<int>(text) == expected);
  }
}

TEST_CASE("all of an ESRI header is kept") {
  const auto raster = parse_esri<float>(
      "ncols 2\nnrows 1\nxllcenter 0.1\nyllcenter 2\ndx 3\ndy 4\n"
      "NODATA_value -3.4028234663852885981e+38\n1.5 -3.4028234663852885981e+38\n");
  constexpr float none = std::numeric_limits<float>::lowest();
  CHECK(raster == esri_grid<float>{{{1.5, none}}, none, 0.1, 2, true, 3, 4});
  CHECK(std::isnan(*parse_esri<float>(header + "nodata_value nan\nnan 2 3 4 5 6").no_data));
}

TEST_CASE("a text that is no ESRI grid is refused with its line, column and cause") {
  check_no_raster(header + "1 2 3\n4 5\n", 8, 1, "ends after 5 of 6 cells");
  check_no_raster(header + "1 2 3\n4 5 6 7\n", 7, 7, "'7' is past the 6 cells");
  check_no_raster(header + "1 2 3\n4 5 6\n7\n", 8, 1, "'7' is past the 6 cells");
  check_no_raster(header + "1 2 x\n", 6, 5, "'x' is not a number");
  check_no_raster(header + "nodata_value -9999\n", 6, 14, "does not fit");
  check_no_raster(header + "nodata -1\n", 6, 1, "not a key");
  check_no_raster(header + "NCOLS 3\n", 6, 1, "twice");
  check_no_raster(header + "nodata_value\n1 2 3 4 5 6", 6, 1, "has no value");
  check_no_raster(header + "xllcenter 1\n1", 7, 1, "either xllcorner");
  check_no_raster(header + "dx 1\n1", 7, 1, "either cellsize");
  check_no_raster("1 2\n", 1, 1, "needs ncols and nrows");
  check_no_raster("ncols -1\n", 1, 7, "negative");
  check_no_raster("cellsize 0\n", 1, 10, "positive");
  check_no_raster("xllcorner inf\n", 1, 11, "finite");
  check_no_raster("ncols 2e9 nrows 2e9 xllcorner 0 yllcorner 0 cellsize 1\n1", 3, 1,
                  "ends after 1 of");
}
