// Expect: characters would add as their codes
#include <gridalg/partition/best.hpp>
#include <string>
#include <vector>

int main() {
  const std::vector<std::string> text{"12", "34"};
#ifdef MISTAKE
  const auto& digits = text;
#else
  const auto digits = gridalg::transformed(text, [](char c) { return c - '0'; });
#endif
  return gridalg::best_partition(digits, 2, gridalg::objective::min_largest).parts.empty() ? 1 : 0;
}
