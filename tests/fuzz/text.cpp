// A libFuzzer target for all that parses or quotes text. Each call must succeed with a result that
// survives a round trip, or throw its documented error.
#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <gridalg/io.hpp>
#include <sstream>
#include <string>

using namespace gridalg;

namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

/// Repeat counts can make more cells than are worth writing out.
constexpr index_t most_cells = 1000;

template <class Read>
void try_reading(const std::string& text, Read read) {
  std::istringstream stream(text);
  std::string written;
  using Cell = cell_t<decltype(read(stream))>;
  try {
    const auto cells = read(stream);
    if (cells.rows() * cells.cols() <= most_cells) written = to_text(cells);
  } catch (const parse_error& error) {
    require(error.line() >= 1 && error.column() >= 1 && error.column() <= std::ssize(text) + 1);
    require(std::string(error.what()).find('\n') == std::string::npos);
  }
  std::istringstream again(written);
  require(to_text(read_grid<Cell>(again)) == written);
}

/// Each byte picks a piece of the formats, which random bytes would seldom spell.
std::string spelled(const std::string& bytes) {
  static constexpr std::array pieces{
      "\n",   "\n", "\r",   " ",  "  ",  "\t",    ",",  ",",    ";",    "|",           "\"",
      "\"\"", "0",  "1",    "2",  "1.5", "1,234", "-",  "D+01", "-101", "e99",         "2*",
      "***",  "NA", "#N/A", "# ", "inf", "a",     "V1", "T",    "sep=", "\xEF\xBB\xBF"};
  std::string text;
  for (const char byte : bytes) text += pieces[static_cast<unsigned char>(byte) % pieces.size()];
  return text;
}

template <class Cell>
void try_raster(const std::string& text) {
  for (const char* header : {"", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 1\n",
                             "nrows 1 xllcenter 0 yllcenter 0 dx 1 dy 1 ncols "}) {
    try_reading(header + text, [](std::istream& in) { return read_esri_grid<Cell>(in).cells; });
  }
}

template <class Cell>
void try_grid(const std::string& text) {
  try_reading(text, [](std::istream& in) { return read_grid<Cell>(in); });
  try_reading(text, [](std::istream& in) { return read_grid<Cell>(in, {2, 3}); });
}

void try_digits(const std::string& text) {
  try_reading(text, [](std::istream& in) { return read_digits(in); });
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static constexpr std::array readers{
      try_grid<char>,          try_grid<bool>,   try_grid<std::int8_t>, try_grid<std::uint64_t>,
      try_grid<std::int64_t>,  try_grid<float>,  try_grid<double>,      try_digits,
      try_raster<std::int8_t>, try_raster<float>};
  if (size == 0) return 0;
  // The first byte picks a reader, and how the rest is spelled.
  const std::string text(data + 1, data + size);
  readers[data[0] / 2U % readers.size()](data[0] % 2 == 0 ? text : spelled(text));
  try {
    require(piece(text, turning::rotate_and_flip).area() ==
            std::count(text.begin(), text.end(), '#'));
  } catch (const std::invalid_argument& error) {
    require(std::string(error.what()).starts_with("gridalg: "));
  }
  require(detail::draw::xml_text(text).find_first_of(std::string("<>\0", 3)) == std::string::npos);
  return 0;
}
