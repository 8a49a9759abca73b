// Counts the kinds of field in a line, so that a heading can be told from a row.
#pragma once

#include <gridalg/detail/io/read/fields.hpp>
#include <gridalg/detail/io/read/words.hpp>
#include <string_view>

namespace gridalg::detail::read {

/// The value of a short run of digits, or -1.
GRIDALG_COLD inline index_t index_in(std::string_view text) {
  constexpr std::size_t most_digits = 9;
  if (text.empty() || text.size() > most_digits) return -1;
  index_t value = 0;
  for (const char c : text) {
    if (!is_digit(c)) return -1;
    value = value * 10 + (c - '0');
  }
  return value;
}

/// What the fields of one line are.
struct survey {
  index_t all = 0;
  index_t used = 0;    // up to the last that is not empty
  index_t corner = 0;  // the empty ones at the start
  index_t names = 0;
  index_t values = 0;
  bool quoted = true;     // all that are not empty
  bool ascending = true;  // all after the corner are whole numbers that rise, as an axis does
  field first;
  word first_kind = word::empty;
  std::string_view first_name;
};

GRIDALG_COLD inline survey survey_of(std::string_view line, char separator, bool cells_are_bool) {
  survey found;
  index_t previous = -1;
  for (fields rest = fields::of(line, separator); !rest.done();) {
    field next = rest.take();
    const word kind = kind_of(next.text, cells_are_bool);
    if (found.all == 0) {
      found.first = next;
      found.first_kind = kind;
    }
    if (kind == word::empty) {
      ++found.all;
      continue;
    }
    if (found.used == 0) found.corner = found.all;
    const index_t index = index_in(next.text);
    found.ascending =
        found.ascending && index > previous && (found.used == 0 || found.used == found.all);
    previous = index;
    found.quoted = found.quoted && next.quoted;
    if (kind == word::name && found.names++ == 0) found.first_name = next.text;
    if (kind == word::value) ++found.values;
    found.used = found.all += take_repeat_count(next.text);
  }
  return found;
}

/// The numbers in a line such as "3 -1.5", or 0 for any other line. It spares the usual text, and
/// the many small grids of a judge's input, the survey.
GRIDALG_SHARED inline index_t count_plain(std::string_view line) {
  index_t count = 0;
  char previous = ' ';
  for (const char c : line) {
    const bool fits =
        is_digit(c) || (c == '-' ? previous == ' ' : is_digit(previous) && (c == ' ' || c == '.'));
    if (!fits) return 0;
    if (previous == ' ') ++count;
    previous = c;
  }
  return count;
}

}  // namespace gridalg::detail::read
