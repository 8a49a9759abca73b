// Packs the most value onto a board.
#include "program.hpp"
#include "puzzle.hpp"

const std::string help = R"(Usage: pack BOARD PIECE... [options]

Places pieces for the most total value, and draws them. Stopped early, it shows the best so far.
)" + std::string(example::puzzle_help);

int main(int argc, char** argv) {
  return example::run(argc, argv, help.c_str(), [](const auto& words) {
    example::arguments given(words);
    const example::puzzle puzzle = example::read_puzzle(given);
    const auto best = puzzle.within_limits(
        [&] { return gridalg::max_packing(puzzle.board, puzzle.pieces, puzzle.limits); });
    puzzle.draw(best.placements);
    std::cout << best.placements.size() << " pieces, value " << best.value;
    if (best.optimal) {
      std::cout << ", proven optimal\n";
    } else {
      std::cout << "; the optimum is at most " << best.upper_bound << '\n';
    }
  });
}
