// Counts the tilings of a board, in GMP's integers.
#include <gmpxx.h>
#include "program.hpp"
#include "puzzle.hpp"

const std::string help =
    R"(Usage: count BOARD PIECE... [options]

Counts the ways to cover every free cell once, and draws one of them.
)" + std::string(example::puzzle_help) +
    R"(  --distinct    count tilings as one if a turn or a flip takes them to each other
  --copies N    count them by their copies of the Nth piece, from 1
  --threads N   use up to N threads
)";

/// Prints a line for each number of copies that occurs, and returns the total.
mpz_class count_by_copies(const example::puzzle& puzzle, gridalg::index_t nth) {
  if (nth < 1 || nth > std::ssize(puzzle.pieces))
    throw std::runtime_error("--copies must be from 1 to " + std::to_string(puzzle.pieces.size()));
  mpz_class total;
  for (int copies = 0; const mpz_class& count : gridalg::count_tilings_by_copies<mpz_class>(
                           puzzle.board, puzzle.pieces, nth - 1, puzzle.limits)) {
    if (count != 0)
      std::cout << count << " with " << copies << (copies == 1 ? " copy\n" : " copies\n");
    total += count;
    ++copies;
  }
  return total;
}

int main(int argc, char** argv) {
  return example::run(argc, argv, help.c_str(), [](const auto& words) {
    example::arguments given(words);
    const bool distinct = given.flag("--distinct");
    const auto copies = given.number<gridalg::index_t>("--copies");
    const int threads = given.number<int>("--threads").value_or(1);
    if (distinct && copies) throw std::runtime_error("give --distinct or --copies, not both");
    if (threads < 1) throw std::runtime_error("--threads must be at least 1");
    example::puzzle puzzle = example::read_puzzle(given);
    puzzle.limits.threads = threads;

    const mpz_class tilings = puzzle.within_limits([&] {
      if (copies) return count_by_copies(puzzle, *copies);
      return distinct
                 ? gridalg::count_distinct_tilings<mpz_class>(puzzle.board, puzzle.pieces,
                                                              puzzle.limits)
                 : gridalg::count_tilings<mpz_class>(puzzle.board, puzzle.pieces, puzzle.limits);
    });
    std::cout << tilings << (distinct ? " distinct" : "") << (tilings == 1 ? " tiling" : " tilings")
              << '\n'
              << std::flush;
    if (tilings == 0) return;
    puzzle.draw(puzzle.within_limits(
        [&] { return *gridalg::find_tiling(puzzle.board, puzzle.pieces, puzzle.limits); }));
  });
}
