// Counts the tilings of a board, in GMP's integers.
#include <gmpxx.h>
#include "program.hpp"
#include "puzzle.hpp"

const std::string help = R"(Usage: count BOARD PIECE... [options]

Counts the ways to cover every free cell once, and draws one of them.
)" + std::string(example::puzzle_help);

int main(int argc, char** argv) {
  return example::run(argc, argv, help.c_str(), [](const auto& words) {
    example::arguments given(words);
    const example::puzzle puzzle = example::read_puzzle(given);
    const auto tilings = puzzle.within_limits([&] {
      return gridalg::count_tilings<mpz_class>(puzzle.board, puzzle.pieces, puzzle.limits);
    });
    std::cout << tilings << (tilings == 1 ? " tiling" : " tilings") << '\n' << std::flush;
    if (tilings == 0) return;
    puzzle.draw(puzzle.within_limits(
        [&] { return *gridalg::find_tiling(puzzle.board, puzzle.pieces, puzzle.limits); }));
  });
}
