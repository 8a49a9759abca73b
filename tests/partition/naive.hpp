// Partitions the obvious way, to compare with.
#pragma once

#include <algorithm>
#include <gridalg/grid.hpp>
#include <gridalg/partition/balance_options.hpp>
#include <gridalg/partition/partition_options.hpp>
#include <span>
#include <string>
#include <tuple>
#include <vector>
#include "support/random.hpp"

namespace naive {

using namespace gridalg;
using partition = std::vector<rect>;

template <class Use>
void for_each_cell(const rect& area, Use use) {
  for (index_t row = area.row; row < area.row + area.rows; ++row) {
    for (index_t col = area.col; col < area.col + area.cols; ++col) use(row, col);
  }
}

template <class Sum, class T>
Sum sum(const grid<T>& cells, const rect& area) {
  Sum total = 0;
  for_each_cell(area, [&](index_t row, index_t col) { total += Sum(cells(row, col)); });
  return total;
}

template <class Options>
bool allowed(const rect& part, shape size, const Options& options) {
  const auto on_line = [](index_t line, index_t length, index_t step) {
    return line == length || line % step == 0;
  };
  const auto [shorter, longer] = std::minmax(part.rows, part.cols);
  return shorter > 0 && part.rows >= options.min_size.rows && part.cols >= options.min_size.cols &&
         part.rows <= options.max_size.rows && part.cols <= options.max_size.cols &&
         static_cast<double>(longer) / static_cast<double>(shorter) <= options.max_aspect &&
         on_line(part.row, size.rows, options.align.rows) &&
         on_line(part.col, size.cols, options.align.cols) &&
         on_line(part.row + part.rows, size.rows, options.align.rows) &&
         on_line(part.col + part.cols, size.cols, options.align.cols);
}

/// Tries the top edge and the left edge of every part as the first cut.
inline bool is_guillotine(const partition& parts) {
  for (const rect& at : parts) {
    for (const bool rows : {true, false}) {
      partition before;
      partition after;
      for (const rect& part : parts) {
        if (rows ? part.row + part.rows <= at.row : part.col + part.cols <= at.col)
          before.push_back(part);
        if (rows ? part.row >= at.row : part.col >= at.col) after.push_back(part);
      }
      if (!before.empty() && before.size() + after.size() == parts.size())
        return is_guillotine(before) && is_guillotine(after);
    }
  }
  return parts.size() <= 1;
}

/// Puts every free rectangle at the first free cell in turn.
inline void extend(grid<int>& covered, partition& parts, std::size_t most,
                   const partition_options& options, std::vector<partition>& all) {
  const index_t free = std::find(covered.begin(), covered.end(), 0) - covered.begin();
  if (free == covered.rows() * covered.cols()) {
    if (options.cuts == cuts::any || is_guillotine(parts)) all.push_back(parts);
    return;
  }
  rect part{free / covered.cols(), free % covered.cols()};
  for (part.rows = 1; part.row + part.rows <= covered.rows() && parts.size() < most; ++part.rows) {
    for (part.cols = 1; part.col + part.cols <= covered.cols(); ++part.cols) {
      if (!allowed(part, shape_of(covered), options) || sum<int>(covered, part) > 0) continue;
      for_each_cell(part, [&](index_t row, index_t col) { covered(row, col) = 1; });
      parts.push_back(part);
      extend(covered, parts, most, options, all);
      parts.pop_back();
      for_each_cell(part, [&](index_t row, index_t col) { covered(row, col) = 0; });
    }
  }
}

/// Those into at most `most` parts.
inline std::vector<partition> partitions_up_to(shape size, index_t most,
                                               const partition_options& options = {}) {
  grid<int> covered(size, 0);
  partition parts;
  std::vector<partition> all;
  extend(covered, parts, static_cast<std::size_t>(most), options, all);
  return all;
}

inline std::vector<partition> with_parts(std::vector<partition> all, index_t parts) {
  std::erase_if(all, [&](const partition& one) { return std::ssize(one) != parts; });
  return all;
}

inline std::vector<partition> partitions(shape size, index_t parts,
                                         const partition_options& options = {}) {
  return with_parts(partitions_up_to(size, parts, options), parts);
}

/// Any partition, pinwheels included: a random free rectangle at each first free cell.
inline partition random_partition(support::random_source& random, shape size, index_t longest) {
  grid<int> covered(size, 0);
  partition parts;
  for_each_cell(bounds_of(covered), [&](index_t row, index_t col) {
    if (covered(row, col) != 0) return;
    rect part{row, col, random.between(1, std::min(longest, size.rows - row)), 1};
    for (const index_t cols = random.between(1, longest);
         part.cols < cols && col + part.cols < size.cols && covered(row, col + part.cols) == 0;)
      ++part.cols;
    for_each_cell(part, [&](index_t r, index_t c) { covered(r, c) = 1; });
    parts.push_back(part);
  });
  return parts;
}

inline bool in_row_order(const rect& a, const rect& b) {
  return std::tie(a.row, a.col, a.rows, a.cols) < std::tie(b.row, b.col, b.rows, b.cols);
}

/// Each option is set about one time in three.
template <class Options>
Options random_options(support::random_source& random) {
  Options options;
  if constexpr (requires { options.cuts; }) {
    if (random.chance(0.4)) options.cuts = cuts::guillotine;
  }
  if (random.chance(0.3)) options.min_size = {random.between(0, 3), random.between(0, 3)};
  if (random.chance(0.3)) options.max_aspect = static_cast<double>(random.between(3, 10)) / 3;
  if (random.chance(0.3)) options.align = {random.between(1, 3), random.between(1, 3)};
  if (random.chance(0.3)) options.max_size = {random.between(1, 7), random.between(1, 7)};
  return options;
}

template <class Options>
std::string describe(const Options& options) {
  std::string text = "min_size " + to_string(options.min_size) + ", max_aspect " +
                     std::to_string(options.max_aspect) + ", align " + to_string(options.align) +
                     ", max_size " + to_string(options.max_size);
  if constexpr (requires { options.cuts; }) {
    return text + (options.cuts == cuts::guillotine ? ", guillotine" : "");
  } else {
    return text + (options.cover == cover::nonzero ? ", nonzero" : "");
  }
}

/// A grid of at most side x side units.
template <class Options>
shape random_shape(support::random_source& random, index_t side, const Options& options) {
  const auto length = [&](index_t align, index_t least) {
    return random.between(1, (side + (least > align ? 2 : 0)) * align);
  };
  return {length(options.align.rows, options.min_size.rows),
          length(options.align.cols, options.min_size.cols)};
}

}  // namespace naive
