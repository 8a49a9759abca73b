// Baekjoon 25682: the cheapest checkerboard window.
#include <gridalg/io/read.hpp>
#include <gridalg/pattern/cheapest_window.hpp>
#include "program.hpp"

using namespace gridalg;

constexpr const char* help = R"(Usage: repaint < INPUT

Input:  N M K, then N rows of M letters, B or W.
Output: the fewest cells to repaint so that some K by K window is a checkerboard.
)";

int main(int argc, char** argv) {
  return example::run_judge(argc, argv, help, [] {
    const auto header = read_grid<index_t>(std::cin, {1, 3});
    const auto board = read_grid<char>(std::cin, {header(0, 0), header(0, 1)});
    const auto stray =
        std::find_if(board.begin(), board.end(), [](char c) { return (c == 'B') == (c == 'W'); });
    if (stray != board.end()) {
      const index_t row = (stray - board.begin()) / board.cols() + 1;
      throw std::runtime_error("row " + std::to_string(row) + " holds '" + *stray +
                               "', not B or W");
    }
    const index_t side = header(0, 2);
    return std::to_string(cheapest_window(board, checkerboard('B', 'W'), {side, side}).cost) + '\n';
  });
}
