// The loops that a careful programmer writes, which check nothing.
#pragma once

#include <istream>
#include <vector>

namespace plain {

/// Replaces `cells` by the stream's characters, or by its numbers. T is char, int or double.
template <class T>
void read(std::istream& stream, std::vector<T>& cells);

}  // namespace plain
