// Splits a line into cells as spreadsheets and people separate them.
#pragma once

#include <gridalg/detail/io/read/lines.hpp>
#include <string_view>

namespace gridalg::detail {

/// Stands for any run of spaces and tabs.
inline constexpr char blanks = ' ';

/// What separates the cells of a row. A comma does so only where nothing else does, since it may be
/// a decimal mark: "1,5;2,5" and "1,5 2,5" are two cells each.
inline char separator_of(std::string_view row) {
  bool quoted = false;
  bool tab = false;
  bool comma = false;
  bool gap = false;  // blanks between two cells, with no comma beside them
  char previous = ',';
  bool after_blank = false;
  for (const char c : trimmed(row)) {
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

/// A cursor over the cells of one line.
struct fields {
  const char* next;
  const char* end;
  char separator;

  /// Separators at the end are dropped: spreadsheets write them for unused columns and rows.
  fields(std::string_view line, char between)
      : next(line.data()), end(next + line.size()), separator(between) {
    while (end != next && (is_blank(end[-1]) || end[-1] == separator)) --end;
    skip_padding();
  }

  [[nodiscard]] bool done() const { return next == end; }

  /// The next cell, without padding and quotes.
  std::string_view take() {
    const char* first = next;
    for (bool quoted = false; next != end; ++next) {
      if (*next == '"') quoted = !quoted;
      if (!quoted && (separator == blanks ? is_blank(*next) : *next == separator)) break;
    }
    std::string_view text = trimmed({first, next});
    if (next != end) ++next;
    skip_padding();
    if (text.size() >= 2 && text.front() == '"' && text.back() == '"') {
      text = trimmed(text.substr(1, text.size() - 2));
    }
    return text;
  }

  void skip_padding() {
    while (next != end && is_blank(*next) && (*next != '\t' || separator != '\t')) ++next;
  }

  [[nodiscard]] index_t count() const {
    index_t cells = 0;
    for (fields rest = *this; !rest.done(); rest.take()) ++cells;
    return cells;
  }
};

}  // namespace gridalg::detail
