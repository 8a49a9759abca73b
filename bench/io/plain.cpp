#include <charconv>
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

}  // namespace plain
