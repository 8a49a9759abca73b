// Tells a name from a cell. A field that could be a cell, or a cell gone wrong, is never a name, so
// that a slip is reported and not dropped as a header.
#pragma once

#include <gridalg/detail/io/read/fields.hpp>
#include <string_view>

namespace gridalg::detail::read {

/// The text's position among lower-case words that each start with no digit and end in a space,
/// or -1. Case is ignored.
GRIDALG_COLD inline int position_in(const char* words, std::string_view text) {
  if (text.empty() || is_digit(text[0])) return -1;
  for (int position = 0; *words != 0; ++position, ++words) {
    std::size_t same = 0;
    for (; same < text.size() && *words != ' '; ++same, ++words) {
      const char c = text[same];
      if ((c >= 'A' && c <= 'Z' ? c | ' ' : c) != *words) break;
    }
    if (same == text.size() && *words == ' ') return position;
    while (*words != ' ') ++words;
  }
  return -1;
}

/// As pandas, R, databases, spreadsheets and C libraries write no value.
inline bool is_missing(std::string_view text) {
  return text.empty() ||
         position_in("na n/a #n/a #na <na> null none nan -nan +nan -nan(ind) ", text) >= 0;
}

inline bool is_infinity(std::string_view text) { return position_in("inf infinity ", text) >= 0; }

/// 0 or 1, or -1 for any other text. T and F are Fortran's, and are names unless cells are bool.
inline int truth_of(std::string_view text, bool letters_too) {
  const int position = position_in("false true f t ", text);
  return position < 0 || (position > 1 && !letters_too) ? -1 : position % 2;
}

/// Takes Fortran's repeat count off a field such as "3*1.5", and returns it, or else 1.
GRIDALG_COLD inline index_t take_repeat_count(std::string_view& text) {
  constexpr std::size_t most_digits = 6;  // so that a few bytes cannot ask for gigabytes
  index_t count = 0;
  std::size_t i = 0;
  for (; i < text.size() && i < most_digits && is_digit(text[i]); ++i) {
    count = count * 10 + (text[i] - '0');
  }
  if (count == 0 || i + 1 >= text.size() || text[i] != '*' || text[i + 1] == '*') return 1;
  text.remove_prefix(i + 1);
  return count;
}

/// Beyond ASCII, the lead bytes left out are those of signs, currencies and full-width digits.
constexpr bool starts_letter(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return ((byte | ' ') >= 'a' && (byte | ' ') <= 'z') ||
         (byte > 0xC2 && byte != 0xE2 && byte != 0xEF);
}

enum class word { empty, value, name, symbol };

GRIDALG_COLD inline word kind_of(std::string_view text, bool cells_are_bool) {
  if (text.empty()) return word::empty;
  const bool is_date = text.size() >= 10 && is_digit(text[0]) && text[4] == '-' && text[7] == '-';
  if (is_digit(text[0])) return is_date ? word::name : word::value;
  const std::size_t sign = text[0] == '-' || text[0] == '+' ? 1 : 0;
  if (is_missing(text) || is_infinity(between(text.data() + sign, end_of(text))) ||
      truth_of(text, cells_are_bool) >= 0) {
    return word::value;
  }
  // A spreadsheet's "#DIV/0!", "#NAME?" or "###" stands for a cell.
  const char last = text.back();
  if (text[0] == '#' && text.size() > 2 && !is_blank(text[1]) &&
      (last == '!' || last == '?' || last == '#')) {
    return word::value;
  }
  if (text[0] == '[' && last == ']' && holds(text, ',')) return word::name;  // R's "[,1]"
  for (const char c : text) {
    if (starts_letter(c)) return word::name;
    if (is_digit(c)) return word::value;
  }
  return word::symbol;
}

/// Whether the text would be a number but for letters that look like 0 and 1.
GRIDALG_COLD inline bool is_mistyped_number(std::string_view text) {
  for (const char c : text) {
    if (!is_digit(c) && !holds("OolI.-", c)) return false;
  }
  return true;
}

/// The line without any comment, which starts with a # at its start or a " # " further on.
GRIDALG_COLD inline std::string_view without_comment(std::string_view line) {
  const char* hash = find_in(line, '#');
  if (hash == trimmed(line).data()) {
    const char* last = hash;
    while (last != end_of(line) && !holds(" \t,;", *last)) ++last;
    const bool is_banner = last[-1] == '#' && (last == end_of(line) || *last == ' ');
    if (is_banner || kind_of(between(hash, last), false) != word::value) return between(hash, hash);
    ++hash;
  }
  for (; hash + 1 < end_of(line); ++hash) {
    if (hash[-1] == ' ' && hash[0] == '#' && hash[1] == ' ') return between(line.data(), hash);
  }
  return line;
}

}  // namespace gridalg::detail::read
