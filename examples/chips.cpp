// SW Expert Academy 4317: the most 2x2 chips on a wafer.
#include <functional>
#include <gridalg/io/read.hpp>
#include <gridalg/tiling/max_packing.hpp>
#include "program.hpp"

using namespace gridalg;

constexpr const char* help = R"(Usage: chips < INPUT

Input:  the number of cases; for each, H W, then H rows of W numbers, 1 for a defect and 0 for none.
Output: "#case count" for each: the most 2 by 2 chips that avoid the defects and each other.
)";

int main(int argc, char** argv) {
  return example::run_judge(argc, argv, help, [] {
    const piece chip("##/##", turning::none);
    const auto cases = read_grid<std::size_t>(std::cin, {1, 1})(0, 0);
    std::string answers;
    for (std::size_t number = 1; number <= cases; ++number) {
      const auto header = read_grid<index_t>(std::cin, {1, 2});
      const auto defects = read_grid<bool>(std::cin, {header(0, 0), header(0, 1)});
      const auto best = max_packing(transformed(defects, std::logical_not{}), {chip});
      answers += '#' + std::to_string(number) + ' ' + std::to_string(best.value) + '\n';
    }
    return answers;
  });
}
