// Reading and writing text, beside plain loops.
#include <algorithm>
#include <gridalg/io/read.hpp>
#include <gridalg/io/to_text.hpp>
#include <gridalg/tiling/polyominoes.hpp>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>
#include "io/plain.hpp"
#include "support/harness.hpp"
#include "support/random.hpp"
#include "support/squares.hpp"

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

std::string room_for_picture() {
  std::string room(static_cast<std::size_t>(size.rows * (size.cols + 1)), ' ');
  return room;
}

void draw_squares(support::trial& trial, index_t side) {
  const std::vector<rect> parts = support::squares(size, side);
  std::string room = room_for_picture();
  trial.race([&] { return to_text(size, parts); }, [&] { plain::draw(size, parts, room); });
  trial.agree(to_text(size, parts) == room);
}

/// Pairs of dominoes, which lie one way or the other at random.
void draw_dominoes(support::trial& trial) {
  const auto pieces = polyominoes(2);
  support::random_source random(1);
  std::vector<placement> tiling;
  for (const rect& pair : support::squares(size, 2)) {
    const orientation& lying = pieces[0].orientations()[random.between<std::size_t>(0, 1)];
    for (const cell shift : {cell{}, cell{2 - lying.size.rows, 2 - lying.size.cols}}) {
      tiling.push_back(
          {0, {pair.row + shift.row, pair.col + shift.col}, lying.quarter_turns, lying.flipped});
    }
  }
  std::string room = room_for_picture();
  trial.race([&] { return to_text(size, tiling, pieces); },
             [&] { plain::draw(size, tiling, pieces, room); });
  trial.agree(to_text(size, tiling, pieces) == room);
}

const support::rows rows([] {
  const std::string from_chars = " 1000x1000 vs getline and from_chars";
  add_row("read_grid/0 and 1" + from_chars, read<int>, 0, 1);
  add_row("read_grid/int" + from_chars, read<int>, 0, 99'999);
  add_row("read_grid/double" + from_chars, read<double>, 0, 999'999);
  add_row("read_grid/char 1000x1000 vs unchecked getline", read<char>, 'A', 'Z');
  support::add_row("read_digits/1000x1000 vs unchecked getline", digits);
  add_row("to_text/0 and 1 1000x1000 vs to_chars", write<int>, 0, 1);
  add_row("to_text/int 1000x1000 vs to_chars", write<int>, 0, 99'999);
  add_row("to_text/double 1000x1000 vs to_chars", write<double>, 0, 999'999);
  add_row("to_text/char 1000x1000 vs copying rows", write<char>, 'A', 'Z');
  add_row("to_text/100 parts of 1000x1000 vs a plain loop", draw_squares, 100);
  add_row("to_text/10,000 parts of 1000x1000 vs a plain loop", draw_squares, 10);
  support::add_row("to_text/dominoes 1000x1000 vs a plain loop", draw_dominoes);
});

}  // namespace
