// Options and files for the example programs that take arguments.
#pragma once

#include <algorithm>
#include <fstream>
#include <gridalg/io/read.hpp>
#include <iostream>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace example {

template <class T>
T parse_number(const std::string& text, const std::string& name) {
  try {
    std::istringstream stream(text);
    return gridalg::read_grid<T>(stream, {1, 1})(0, 0);
  } catch (const gridalg::parse_error&) {
    throw std::runtime_error(name + " must be a " + (std::is_integral_v<T> ? "whole " : "") +
                             "number, not '" + text + "'");
  }
}

/// "8x12", or "8" for a square.
inline gridalg::shape parse_shape(const std::string& text, const std::string& name) {
  const std::size_t cross = text.find('x');
  const auto side = [&](const std::string& part) {
    return parse_number<gridalg::index_t>(part, "each side of " + name);
  };
  return {side(text.substr(0, cross)),
          side(cross == std::string::npos ? text : text.substr(cross + 1))};
}

/// Each call takes its option out of the list; rest() is for when all have been taken.
class arguments {
 public:
  explicit arguments(std::vector<std::string> words) : words_(std::move(words)) {}

  bool flag(const std::string& name) { return std::erase(words_, name) > 0; }

  std::optional<std::string> text(const std::string& name) {
    const auto found = std::find(words_.begin(), words_.end(), name);
    if (found == words_.end()) return {};
    if (found + 1 == words_.end()) throw std::runtime_error(name + " needs a value");
    std::string value = found[1];
    words_.erase(found, found + 2);
    return value;
  }

  template <class T>
  std::optional<T> number(const std::string& name) {
    const auto value = text(name);
    return value ? std::optional(parse_number<T>(*value, name)) : std::nullopt;
  }

  [[nodiscard]] std::vector<std::string> rest(std::size_t least, std::size_t most) const {
    for (const std::string& word : words_) {
      if (word.starts_with("--"))
        throw std::runtime_error("unknown or repeated option " + word + "; see --help");
    }
    if (words_.size() < least) throw std::runtime_error("too few arguments; see --help");
    if (words_.size() > most) throw std::runtime_error("too many arguments; see --help");
    return words_;
  }

 private:
  std::vector<std::string> words_;
};

/// Returns read(stream) for the file, or for standard input if the path is "-".
template <class Read>
auto read_file(const std::string& path, Read read) {
  std::ifstream file;
  if (path != "-") file.open(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot open " + path);
  try {
    return read(path == "-" ? std::cin : file);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(path + ": " + error.what());
  }
}

inline gridalg::grid<char> read_letters(const std::string& path) {
  auto letters = read_file(path, [](std::istream& in) { return gridalg::read_grid<char>(in); });
  if (letters.empty()) throw std::runtime_error(path + " is empty");
  return letters;
}

inline void write_file(const std::string& path, const std::string& content) {
  std::ofstream file(path, std::ios::binary);
  if (!(file << content).flush()) throw std::runtime_error("cannot write " + path);
}

}  // namespace example
