// What the example programs share: --help, and one line on standard error for any failure.
#pragma once

#include <exception>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

namespace example {

/// Runs body(arguments), and returns the exit status.
template <class Body>
int run(int argc, char** argv, const char* help, Body body) {
  std::ios::sync_with_stdio(false);
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  for (const std::string& argument : arguments) {
    if (argument == "--help" || argument == "-h") return (std::cout << help) ? 0 : 1;
  }
  try {
    body(arguments);
    if (!std::cout.flush()) throw std::runtime_error("the output could not be written");
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}

/// Runs a program whose solve() reads all of standard input and returns the output.
template <class Solve>
int run_judge(int argc, char** argv, const char* help, Solve solve) {
  return run(argc, argv, help, [&](const std::vector<std::string>& arguments) {
    if (!arguments.empty())
      throw std::runtime_error("give the input on standard input; see --help");
    const std::string answer = solve();
    for (char extra = 0; std::cin >> extra;) {
      if (extra == ',' || extra == ';') continue;  // a spreadsheet's empty rows
      throw std::runtime_error("the input goes on after the last row that its header announced");
    }
    std::cout << answer;
  });
}

}  // namespace example
