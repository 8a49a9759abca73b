// Expect: characters would add as their codes
#include <gridalg/sums.hpp>

int main() {
  const gridalg::grid<char> digits(3, 3, '1');
#ifdef MISTAKE
  return gridalg::window_sums(digits, {2, 2}).empty() ? 1 : 0;
#else
  const auto numbers = gridalg::transformed(digits, [](char c) { return c - '0'; });
  return gridalg::window_sums(numbers, {2, 2}).empty() ? 1 : 0;
#endif
}
