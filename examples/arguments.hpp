// Options for the example programs that take arguments.
#pragma once

#include <algorithm>
#include <gridalg/grid/geometry.hpp>
#include <gridalg/limits.hpp>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace example {

template <class T>
T parse_number(const std::string& text, const std::string& name) {
  T value{};
  std::istringstream stream(text);
  // An unsigned extraction would wrap a negative number round.
  if (!(stream >> value) || !stream.eof() || (std::is_unsigned_v<T> && text.starts_with('-'))) {
    throw std::runtime_error(name + " must be a " + (std::is_integral_v<T> ? "whole " : "") +
                             "number" + (std::is_unsigned_v<T> ? " from 0" : "") + ", not '" +
                             text + "'");
  }
  return value;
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

  bool flag(const std::string& name) {
    if (std::erase(words_, name) > 0) return true;
    if (text(name)) throw std::runtime_error(name + " takes no value");
    return false;
  }

  /// The value in "--name value" or "--name=value".
  std::optional<std::string> text(const std::string& name) {
    const auto found = std::find_if(words_.begin(), words_.end(), [&](const std::string& word) {
      return word == name || word.starts_with(name + '=');
    });
    if (found == words_.end()) return {};
    if (*found != name) {
      std::string value = found->substr(name.size() + 1);
      words_.erase(found);
      return value;
    }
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

/// Whether more memory would have let the call finish; a problem can also be past any limit.
inline bool needs_more_memory(const gridalg::limit_exceeded& stop) {
  return stop.which() == gridalg::limit::memory &&
         std::string(stop.what()).find("raise .memory") != std::string::npos;
}

}  // namespace example
