// The reference boards, with what HiGHS found on each in 20 s.
#pragma once

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <gridalg/grid.hpp>
#include <gridalg/io/read.hpp>
#include <gridalg/tiling/piece.hpp>
#include <string>
#include <vector>

namespace support {

struct reference_board {
  std::string name;
  gridalg::grid<bool> free;
  gridalg::piece piece;
  std::int64_t best;
  std::int64_t upper_bound;
};

inline std::vector<reference_board> reference_boards() {
  const std::string folder = GRIDALG_REFERENCE_DIR "/boards/";
  std::ifstream table(folder + "optima.tsv");
  std::string name;
  std::getline(table, name);
  std::vector<reference_board> boards;
  std::string outline;
  std::string turns;
  std::int64_t best = 0;
  std::int64_t upper_bound = 0;
  for (double seconds = 0; table >> name >> outline >> turns >> best >> upper_bound >> seconds;) {
    std::ifstream file(folder + name);
    const auto text = gridalg::read_grid<char>(file);
    gridalg::grid<bool> free(shape_of(text));
    std::transform(text.begin(), text.end(), free.begin(), [](char mark) { return mark == '.'; });
    const gridalg::piece piece(
        outline, turns == "fixed" ? gridalg::turning::none : gridalg::turning::rotate);
    boards.push_back({name.substr(0, name.find('.')), free, piece, best, upper_bound});
  }
  return boards;
}

}  // namespace support
