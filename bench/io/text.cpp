// Reading and writing text, beside plain loops.
#include <algorithm>
#include <gridalg/io/read.hpp>
#include <gridalg/io/write.hpp>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>
#include "io/plain.hpp"
#include "support/harness.hpp"
#include "support/random.hpp"

using namespace gridalg;

namespace {

constexpr shape size{1000, 1000};

/// Doubles have three decimal places.
template <class T>
grid<T> noise(int least, int most) {
  return grid<T>(transformed(support::random_source(1).grid<int>(size, least, most), [](int value) {
    return static_cast<T>(std::is_integral_v<T> ? value : value / 1000.0);
  }));
}

std::istream& rewound(std::istream& stream) {
  stream.clear();
  return stream.seekg(0);
}

template <class T>
void read(support::trial& trial, int least, int most) {
  std::istringstream stream(to_text(noise<T>(least, most)));
  const auto ours = [&] { return read_grid<T>(rewound(stream)); };
  std::vector<T> cells;
  trial.race(ours, [&] { plain::read(rewound(stream), cells); });
  trial.agree(std::ranges::equal(ours(), cells));
}

void digits(support::trial& trial) {
  std::istringstream stream(to_text(noise<char>('0', '9')));
  const auto ours = [&] { return read_digits(rewound(stream)); };
  std::vector<int> cells;
  trial.race(ours, [&] { plain::read_digits(rewound(stream), cells); });
  trial.agree(std::ranges::equal(ours(), cells));
}

template <class T>
void write(support::trial& trial, int least, int most) {
  const grid<T> cells = noise<T>(least, most);
  std::string room(2 * to_text(cells).size(), ' ');
  trial.race([&] { return to_text(cells); },
             [&] { return std::string_view(room.data(), plain::write(cells, room.data())); });
}

const support::rows rows([] {
  const std::string from_chars = " 1000x1000 vs getline and from_chars";
  add_row("read_grid/0 and 1" + from_chars, read<int>, 0, 1);
  add_row("read_grid/int" + from_chars, read<int>, 0, 99'999);
  add_row("read_grid/double" + from_chars, read<double>, 0, 999'999);
  add_row("read_grid/char 1000x1000 vs unchecked getline", read<char>, 'A', 'Z');
  support::add_row("read_digits/1000x1000 vs unchecked getline", digits);
  add_row("to_text/int 1000x1000 vs to_chars", write<int>, 0, 99'999);
  add_row("to_text/double 1000x1000 vs to_chars", write<double>, 0, 999'999);
  add_row("to_text/char 1000x1000 vs copying rows", write<char>, 'A', 'Z');
});

}  // namespace
