#include <algorithm>
#include <charconv>
#include <span>
#include <string>
#include <type_traits>
#include "io/plain.hpp"

namespace plain {

template <class T>
void read(std::istream& stream, std::vector<T>& cells) {
  cells.clear();
  for (std::string line; std::getline(stream, line);) {
    if constexpr (std::is_same_v<T, char>) {
      cells.insert(cells.end(), line.begin(), line.end());
    } else {
      const char* end = line.data() + line.size();
      for (const char* next = line.data(); next < end; ++next) {
        next = std::from_chars(next, end, cells.emplace_back()).ptr;
      }
    }
  }
}

template void read(std::istream&, std::vector<char>&);
template void read(std::istream&, std::vector<int>&);
template void read(std::istream&, std::vector<double>&);

void read_digits(std::istream& stream, std::vector<int>& cells) {
  std::size_t count = 0;
  for (std::string line; std::getline(stream, line); count += line.size()) {
    if (cells.size() < count + line.size()) cells.resize(count + line.size());
    std::ranges::transform(line, cells.data() + count, [](char digit) { return digit - '0'; });
  }
  cells.resize(count);
}

template <class T>
char* write(const gridalg::grid<T>& cells, char* text) {
  constexpr int longest_number = 32;
  for (const T* row = cells.begin(); row != cells.end(); row += cells.cols()) {
    if constexpr (std::is_same_v<T, char>) {
      text = std::copy_n(row, cells.cols(), text) + 1;
    } else {
      for (const T value : std::span(row, row + cells.cols())) {
        text = std::to_chars(text, text + longest_number, value).ptr;
        *text++ = ' ';
      }
    }
    text[-1] = '\n';
  }
  return text;
}

template char* write(const gridalg::grid<char>&, char*);
template char* write(const gridalg::grid<int>&, char*);
template char* write(const gridalg::grid<double>&, char*);

}  // namespace plain
