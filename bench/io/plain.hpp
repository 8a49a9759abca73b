// The loops that a careful programmer writes, which check nothing.
#pragma once

#include <gridalg/grid.hpp>
#include <gridalg/tiling/piece_list.hpp>
#include <gridalg/tiling/placement.hpp>
#include <istream>
#include <span>
#include <string>
#include <vector>

namespace plain {

/// Replaces `cells` by the stream's characters, or by its numbers. T is char, int or double.
template <class T>
void read(std::istream& stream, std::vector<T>& cells);

void read_digits(std::istream& stream, std::vector<int>& cells);

/// Writes the cells from `text` on, where there must be room, and returns the end.
template <class T>
char* write(const gridalg::grid<T>& cells, char* text);

/// Both draw on a text with a line for each row. Each region gets a letter that no earlier
/// neighbour has, and other cells get a dot.
void draw(gridalg::shape size, std::span<const gridalg::rect> parts, std::string& text);
void draw(gridalg::shape size, std::span<const gridalg::placement> tiling,
          const gridalg::piece_list& pieces, std::string& text);

}  // namespace plain
