// The loops that a careful programmer writes, which check nothing.
#pragma once

#include <gridalg/grid.hpp>
#include <istream>
#include <vector>

namespace plain {

/// Replaces `cells` by the stream's characters, or by its numbers. T is char, int or double.
template <class T>
void read(std::istream& stream, std::vector<T>& cells);

void read_digits(std::istream& stream, std::vector<int>& cells);

/// Writes the cells from `text` on, where there must be room, and returns the end.
template <class T>
char* write(const gridalg::grid<T>& cells, char* text);

}  // namespace plain
