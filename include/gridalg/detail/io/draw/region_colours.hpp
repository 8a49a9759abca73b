// Colours numbered regions so that those which touch differ, for pictures in text and in SVG.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridalg/grid/grid.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace gridalg::detail {

/// Region i takes colour i % colours unless an earlier neighbour has it, and then the next that
/// none has. Labels are below `regions`, and negative where there is no region; colours are at
/// most 64.
inline std::vector<std::size_t> colour_regions(const grid<int>& labels, std::size_t regions,
                                               std::size_t colours) {
  std::vector<std::vector<std::size_t>> earlier_neighbours(regions);
  const auto touch = [&](int a, int b) {
    if (a < 0 || b < 0 || a == b) return;
    earlier_neighbours[static_cast<std::size_t>(a < b ? b : a)].push_back(
        static_cast<std::size_t>(a < b ? a : b));
  };
  for (index_t row = 0; !labels.empty() && row < labels.rows(); ++row) {
    for (index_t col = 0; col < labels.cols(); ++col) {
      if (row > 0) touch(labels(row - 1, col), labels(row, col));
      if (col > 0) touch(labels(row, col - 1), labels(row, col));
    }
  }
  std::vector<std::size_t> chosen(regions);
  for (std::size_t region = 0; region < regions; ++region) {
    std::uint64_t taken = 0;
    for (const std::size_t other : earlier_neighbours[region])
      taken |= std::uint64_t{1} << chosen[other];
    std::size_t skipped = 0;
    while (skipped < colours && (taken >> (region + skipped) % colours & 1) != 0) ++skipped;
    chosen[region] = (region + skipped) % colours;
  }
  return chosen;
}

/// A letter for each region, and background(row, col) elsewhere.
template <class Background>
std::string regions_as_text(const grid<int>& labels, std::size_t regions, Background background) {
  constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  const std::vector<std::size_t> chosen = colour_regions(labels, regions, letters.size());
  std::string text;
  for (index_t row = 0; !labels.empty() && row < labels.rows(); ++row) {
    for (index_t col = 0; col < labels.cols(); ++col) {
      const int label = labels(row, col);
      text += label < 0 ? background(row, col) : letters[chosen[static_cast<std::size_t>(label)]];
    }
    text += '\n';
  }
  return text;
}

}  // namespace gridalg::detail
