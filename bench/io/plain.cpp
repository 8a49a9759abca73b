#include <algorithm>
#include <charconv>
#include <cstdint>
#include <span>
#include <string>
#include <type_traits>
#include "io/plain.hpp"

namespace plain {
namespace {

using gridalg::index_t;

char* clear(gridalg::shape size, std::string& text) {
  char* first = text.data();
  std::fill_n(first, text.size(), '.');
  for (index_t row = 1; row <= size.rows; ++row) first[row * (size.cols + 1) - 1] = '\n';
  return first;
}

std::uint64_t bit_of(char c) { return std::uint64_t{c >= 'A'} << (c & 63); }

char free_letter(int number, std::uint64_t taken) {
  const char* const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  for (int tries = 0; tries < 52 && (taken & bit_of(letters[number % 52])) != 0; ++tries) ++number;
  return letters[number % 52];
}

}  // namespace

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

void draw(gridalg::shape size, std::span<const gridalg::rect> parts, std::string& text) {
  char* const picture = clear(size, text);
  const index_t pitch = size.cols + 1;
  for (int number = 0; const auto [row, col, rows, cols] : parts) {
    char* const first = picture + row * pitch + col;
    std::uint64_t taken = 0;
    for (index_t i = 0; i < cols; ++i) {
      if (row > 0) taken |= bit_of(first[i - pitch]);
      if (row + rows < size.rows) taken |= bit_of(first[i + rows * pitch]);
    }
    for (index_t i = 0; i < rows; ++i) {
      if (col > 0) taken |= bit_of(first[i * pitch - 1]);
      taken |= bit_of(first[i * pitch + cols]);
    }
    const char letter = free_letter(number++, taken);
    for (index_t i = 0; i < rows; ++i) std::fill_n(first + i * pitch, cols, letter);
  }
}

void draw(gridalg::shape size, std::span<const gridalg::placement> tiling,
          const gridalg::piece_list& pieces, std::string& text) {
  char* const picture = clear(size, text);
  const index_t pitch = size.cols + 1;
  const std::span<const gridalg::piece> kinds = pieces;
  for (int number = 0; const auto [piece, origin, quarter_turns, flipped] : tiling) {
    const auto* lying = kinds[static_cast<std::size_t>(piece)].orientations().data();
    while (lying->quarter_turns != quarter_turns || lying->flipped != flipped) ++lying;
    char* const corner = picture + origin.row * pitch + origin.col;
    std::uint64_t taken = 0;
    for (const auto [row, col] : lying->cells) {
      const char* at = corner + row * pitch + col;
      if (origin.row + row > 0) taken |= bit_of(at[-pitch]);
      if (origin.col + col > 0) taken |= bit_of(at[-1]);
      if (origin.row + row + 1 < size.rows) taken |= bit_of(at[pitch]);
      taken |= bit_of(at[1]);
    }
    const char letter = free_letter(number++, taken);
    for (const auto [row, col] : lying->cells) corner[row * pitch + col] = letter;
  }
}

}  // namespace plain
