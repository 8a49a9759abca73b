// Files for the example programs, and the grids in them.
#pragma once

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <gridalg/grid.hpp>
#include <gridalg/io/read.hpp>
#include <iostream>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>

namespace example {

inline void refuse_folder(const std::string& path) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) {
    throw std::runtime_error(path + " is a folder, not a file");
  }
}

/// Returns read(text) for the file, or for standard input if the path is "-".
template <class Read>
auto read_file(const std::string& path, Read read) {
  std::ifstream file;
  if (path != "-") {
    refuse_folder(path);
    file.open(path, std::ios::binary);
    if (!file) throw std::runtime_error("cannot open " + path);
  }
  std::istream& in = path == "-" ? std::cin : file;
  std::string text;
  for (std::string block(1 << 16, 0); in;
       text.append(block, 0, static_cast<std::size_t>(in.gcount()))) {
    in.read(block.data(), std::ssize(block));
  }
  if (in.bad()) throw std::runtime_error("cannot read " + path);
  try {
    auto cells = read(text);
    if (cells.empty()) throw std::runtime_error("it holds no rows");
    return cells;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(path + ": " + error.what());
  }
}

inline void write_file(const std::string& path, const std::string& content) {
  refuse_folder(path);
  std::ofstream file(path, std::ios::binary);
  if (!(file << content).flush()) throw std::runtime_error("cannot write " + path);
}

template <class T>
gridalg::grid<T> parse(const std::string& text) {
  std::istringstream stream(text);
  return gridalg::read_grid<T>(stream);
}

/// Returns read(text), or nothing if that refuses the text.
template <class Read>
auto attempt(Read read, const std::string& text) -> std::optional<decltype(read(text))> {
  try {
    return read(text);
  } catch (const gridalg::parse_error&) {
    return {};
  }
}

inline bool is_esri(const std::string& text) {
  constexpr std::size_t longest_header = 1000;
  std::istringstream start(text.substr(0, longest_header));

  for (std::string key, value; start >> key >> value;) {
    for (char& c : key) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    const bool is_size = key.ends_with("ncols") || key == "nrows";  // after any byte-order mark
    if (is_size && std::isdigit(static_cast<unsigned char>(value[0])) != 0) return true;
  }
  return false;
}

/// Its voids become NaN.
inline gridalg::esri_grid<double> parse_esri(const std::string& text) {
  std::istringstream stream(text);
  auto raster = gridalg::read_esri_grid<double>(stream);
  for (double& value : raster.cells) {
    if (value == raster.no_data) value = NAN;
  }
  return raster;
}

/// A table of numbers or of TRUE and FALSE, or an ESRI grid. A missing value or a void is NaN.
inline gridalg::grid<double> parse_numbers(const std::string& text) {
  if (is_esri(text)) return parse_esri(text).cells;
  try {
    return parse<double>(text);
  } catch (const gridalg::parse_error&) {
    // Integers cannot be missing, so a separator at the end of each row leaves them in no doubt.
    if (const auto whole = attempt(parse<std::int64_t>, text)) return gridalg::grid<double>(*whole);
    if (const auto truths = attempt(parse<bool>, text)) return gridalg::grid<double>(*truths);
    throw;
  }
}

}  // namespace example
