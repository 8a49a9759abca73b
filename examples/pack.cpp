// Packs the most value onto a board.
#include "program.hpp"
#include "puzzle.hpp"

const std::string help = R"(Usage: pack BOARD PIECE... [options]

Places pieces for the most total value, and draws them. Stopped early, it shows the best so far.
)" + std::string(example::puzzle_help);

/// With no time given, the library decides when a proof is out of reach.
gridalg::packing best_packing(const example::puzzle& puzzle) {
  gridalg::limits limits = puzzle.limits;
  if (!limits.time) limits.on_progress = {};  // which would ask it to search on without end
  try {
    return gridalg::max_packing(puzzle.board, puzzle.pieces, limits);
  } catch (const gridalg::unproven_packing& stop) {
    std::cerr << (stop.which() == gridalg::limit::memory
                      ? "a proof needs more memory; raise --memory\n"
                      : "no proof is in reach; set --seconds to search for that long\n");
    return stop.best();
  }
}

int main(int argc, char** argv) {
  return example::run(argc, argv, help.c_str(), [](const auto& words) {
    example::arguments given(words);
    const example::puzzle puzzle = example::read_puzzle(given);
    const auto best = puzzle.within_limits([&] { return best_packing(puzzle); });
    puzzle.draw(best.placements);
    std::cout << best.placements.size() << " pieces, value " << best.value;
    if (best.optimal) {
      std::cout << ", proven optimal\n";
    } else {
      std::cout << "; the optimum is at most " << best.upper_bound << '\n';
    }
  });
}
