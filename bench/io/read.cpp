// The readers beside the loop that a careful programmer writes, which checks nothing.
#include <algorithm>
#include <charconv>
#include <gridalg/io/read.hpp>
#include <sstream>
#include <string>
#include <vector>
#include "support/race.hpp"
#include "support/random.hpp"

namespace {

constexpr gridalg::shape size{2000, 2000};

template <class T>
std::string random_text(int largest) {
  support::random_source random(1);
  std::string text;
  for (gridalg::index_t i = 1; i <= size.rows * size.cols; ++i) {
    const int value = random.between<int>(0, largest);
    if constexpr (std::is_same_v<T, char>) {
      text += "BW"[value];
    } else {
      text += std::is_integral_v<T> ? std::to_string(value) : std::to_string(value / 997.0);
      if (i % size.cols != 0) text += ' ';
    }
    if (i % size.cols == 0) text += '\n';
  }
  return text;
}

template <class T>
std::vector<T> plain_read(std::istream& stream) {
  std::vector<T> cells;
  cells.reserve(size.rows * size.cols);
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
  return cells;
}

template <class T, int Largest>
void read(benchmark::State& state) {
  std::istringstream stream(random_text<T>(Largest));
  const auto rewound = [&]() -> std::istream& {
    stream.clear();
    return stream.seekg(0);
  };
  const auto ours = [&] { return gridalg::read_grid<T>(rewound()); };
  const auto plain = [&] { return plain_read<T>(rewound()); };
  if (!support::agree(state, std::ranges::equal(ours(), plain()))) return;
  support::race(state, ours, plain, std::is_same_v<T, char> ? 0 : 1);
}

RACE(read<int, 1>)->Name("read_grid/0 and 1, 2000x2000 vs getline+from_chars");
RACE(read<int, 99999>)->Name("read_grid/int 2000x2000 vs getline+from_chars");
RACE(read<double, 999999>)->Name("read_grid/double 2000x2000 vs getline+from_chars");
RACE(read<char, 1>)->Name("read_grid/char 2000x2000 vs unchecked getline");

}  // namespace
