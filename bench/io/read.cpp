// The readers beside plain loops.
#include <algorithm>
#include <gridalg/io/read.hpp>
#include <sstream>
#include <string>
#include <vector>
#include "io/plain.hpp"
#include "support/harness.hpp"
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
void read(support::trial& trial, int largest) {
  std::istringstream stream(random_text<T>(largest));
  const auto rewound = [&]() -> std::istream& {
    stream.clear();
    return stream.seekg(0);
  };
  const auto ours = [&] { return gridalg::read_grid<T>(rewound()); };
  std::vector<T> cells;
  trial.race(ours, [&] { plain::read(rewound(), cells); });
  trial.agree(std::ranges::equal(ours(), cells));
}

const support::rows rows([] {
  add_row("read_grid/0 and 1, 2000x2000 vs getline and from_chars", read<int>, 1);
  add_row("read_grid/int 2000x2000 vs getline and from_chars", read<int>, 99999);
  add_row("read_grid/double 2000x2000 vs getline and from_chars", read<double>, 999999);
  add_row("read_grid/char 2000x2000 vs unchecked getline", read<char>, 1);
});

}  // namespace
