// Splits a line into fields as spreadsheets and people separate them.
#pragma once

#include <cstring>
#include <gridalg/detail/io/read/lines.hpp>
#include <string_view>

namespace gridalg::detail::read {

/// As a separator, any run of spaces and tabs.
inline constexpr char blanks = ' ';

/// What separates the fields of a row. A comma does so only where nothing else does, since it may
/// be a decimal mark: "1,5;2,5" and "1,5 2,5" are two fields each.
GRIDALG_COLD inline char separator_of(std::string_view line) {
  const std::string_view row = trimmed(line);
  bool quoted = false;
  bool tab = false;
  bool comma = false;
  bool gap = false;  // blanks between two fields, with no comma beside them
  char previous = ',';
  bool after_blank = false;
  for (const char c : row) {
    if (!quoted) {
      if (c == ';') return ';';
      tab = tab || c == '\t';
      comma = comma || c == ',';
      gap = gap || (after_blank && !is_blank(c) && c != ',' && previous != ',');
    }
    if (c == '"') quoted = !quoted;
    after_blank = is_blank(c);
    if (!after_blank) previous = c;
  }
  if (comma && !gap) return ',';
  return tab ? '\t' : blanks;
}

/// The separator that a line such as Excel's "sep=;" states, or 0.
inline char stated_separator(std::string_view line) {
  return line.size() == 5 && std::memcmp(line.data(), "sep=", 4) == 0 ? line[4] : '\0';
}

struct field {
  std::string_view text;  // without padding and quotes
  bool quoted = false;
};

/// A cursor over the fields of one line. A separator at the end has an empty field after it.
struct fields {
  const char* next = nullptr;  // one past `end` after the last field
  const char* end = nullptr;
  char separator = blanks;

  GRIDALG_SHARED static fields of(std::string_view line, char separator) {
    fields all{line.data(), end_of(line), separator};
    while (all.end != all.next && all.is_padding(all.end[-1])) --all.end;
    all.skip_padding();
    if (all.next == all.end) ++all.next;
    return all;
  }

  [[nodiscard]] bool done() const { return next > end; }
  [[nodiscard]] bool is_padding(char c) const {
    return c == ' ' || (c == '\t' && separator != '\t');
  }

  void skip_padding() {
    while (next < end && is_padding(*next)) ++next;
  }

  GRIDALG_SHARED field take() {
    const char* first = next;
    for (bool quoted = false; next != end; ++next) {
      if (*next == '"') quoted = !quoted;
      if (!quoted && (separator == blanks ? is_blank(*next) : *next == separator)) break;
    }
    const std::string_view text = trimmed(between(first, next++));
    skip_padding();
    if (text.size() < 2 || text.front() != '"' || text.back() != '"') return {text};
    return {trimmed({text.data() + 1, text.size() - 2}), true};
  }

  /// The first field that is not empty, or else an empty text.
  GRIDALG_COLD std::string_view take_filled() {
    while (!done()) {
      if (const field found = take(); !found.text.empty()) return found.text;
    }
    return {};
  }
};

}  // namespace gridalg::detail::read
