// Colours numbered regions so that those which touch differ, for pictures in text and in SVG.
#pragma once

#include <cstddef>
#include <cstdint>
#include <gridalg/detail/buffer.hpp>
#include <gridalg/grid/grid.hpp>
#include <string>

namespace gridalg::detail::draw {

/// Greedy colouring: region i takes colour i % colours unless an earlier neighbour has it, and then
/// the next that none has. Labels are below `regions`, and negative where there is no region;
/// colours are at most 64.
GRIDALG_COLD inline buffer<int> colour_regions(const grid<int>& labels, index_t regions,
                                               int colours) {
  const int* label = labels.data();
  const index_t cols = labels.cols();
  const index_t area = labels.rows() * cols;
  // Each region's cells, as a linked list.
  buffer<index_t> first(regions);
  buffer<index_t> next(area);
  for (index_t region = 0; region < regions; ++region) first[region] = -1;
  for (index_t i = 0; i < area; ++i) {
    if (label[i] < 0) continue;
    next[i] = first[label[i]];
    first[label[i]] = i;
  }
  buffer<int> chosen(regions);
  for (index_t region = 0; region < regions; ++region) {
    std::uint64_t taken = 0;
    const auto touch = [&](int other) {
      if (other >= 0 && other < region) taken |= std::uint64_t{1} << chosen[other];
    };
    for (index_t i = first[region]; i >= 0; i = next[i]) {
      if (i >= cols) touch(label[i - cols]);
      if (i + cols < area) touch(label[i + cols]);
      if (i > 0 && label[i - 1] != region && i % cols > 0) touch(label[i - 1]);
      if (i + 1 < area && label[i + 1] != region && (i + 1) % cols > 0) touch(label[i + 1]);
    }
    int skipped = 0;
    while (skipped < colours && (taken >> (region + skipped) % colours & 1) != 0) ++skipped;
    chosen[region] = static_cast<int>((region + skipped) % colours);
  }
  return chosen;
}

/// A letter for each region. Other cells are '.', or '#' where `free` is given and false.
GRIDALG_COLD inline std::string regions_as_text(const grid<int>& labels, index_t regions,
                                                const bool* free) {
  constexpr int alphabet = 26;
  if (labels.empty()) return {};
  const buffer<int> chosen = colour_regions(labels, regions, 2 * alphabet);
  std::string text(static_cast<std::size_t>(labels.rows() * (labels.cols() + 1)), '\n');
  char* to = text.data();
  for (index_t row = 0, i = 0; row < labels.rows(); ++row, ++to) {
    for (index_t col = 0; col < labels.cols(); ++col, ++i) {
      if (const int label = labels.data()[i]; label >= 0) {
        const int colour = chosen[label];
        *to++ = static_cast<char>(colour < alphabet ? 'A' + colour : 'a' + colour - alphabet);
      } else {
        *to++ = free == nullptr || free[i] ? '.' : '#';
      }
    }
  }
  return text;
}

}  // namespace gridalg::detail::draw
