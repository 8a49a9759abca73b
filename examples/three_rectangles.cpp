// Baekjoon 1451: the best split of a grid into three rectangles.
#include <gridalg/io/read.hpp>
#include <gridalg/partition/best.hpp>
#include "program.hpp"

using namespace gridalg;

constexpr const char* help = R"(Usage: three_rectangles < INPUT

Input:  N M, then N rows of M digits.
Output: the largest product of the sums of three rectangles that make up the grid.
)";

// Long multiplication, since past the judge's sizes the product outgrows 64 bits.
std::string product(const std::vector<std::int64_t>& factors) {
  std::string digits = "1";  // the lowest first
  for (const std::int64_t factor : factors) {
    if (factor == 0) return "0";
    std::int64_t carry = 0;
    for (std::size_t i = 0; i < digits.size() || carry > 0; ++i, carry /= 10) {
      if (i == digits.size()) digits += '0';
      carry += (digits[i] - '0') * factor;
      digits[i] = static_cast<char>('0' + carry % 10);
    }
  }
  return {digits.rbegin(), digits.rend()};
}

int main(int argc, char** argv) {
  return example::run_judge(argc, argv, help, [] {
    const auto header = read_grid<index_t>(std::cin, {1, 2});
    const auto digits = read_digits(std::cin, {header(0, 0), header(0, 1)});
    return product(best_partition(digits, 3, objective::max_product).sums) + '\n';
  });
}
