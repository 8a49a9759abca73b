// Any bytes as the text of an XML element.
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

namespace gridalg::detail::draw {

/// The bytes of the character that starts the text, or 0 if XML cannot hold it.
constexpr std::size_t xml_character_length(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return lead >= ' ' || lead == '\t' || lead == '\n' ? 1 : 0;
  const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC0 || lead > 0xF4 || text.size() < length) return 0;
  unsigned code = lead & (0x7FU >> length);
  for (const char next : text.substr(1, length - 1)) {
    if ((next & 0xC0) != 0x80) return 0;
    code = code << 6 | (static_cast<unsigned char>(next) & 0x3FU);
  }
  constexpr std::array<unsigned, 5> least{0, 0, 0x80, 0x800, 0x10000};
  const bool banned = (code >= 0xD800 && code <= 0xDFFF) || code == 0xFFFE || code == 0xFFFF;
  return code < least[length] || code > 0x10FFFF || banned ? 0 : length;
}

/// Text that stays text inside an element. What XML cannot hold becomes U+FFFD.
inline std::string xml_text(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const std::size_t length = xml_character_length(text);
    const std::string_view character = length == 0 ? "\xEF\xBF\xBD" : text.substr(0, length);
    escaped += character == "<"   ? "&lt;"
               : character == ">" ? "&gt;"
               : character == "&" ? "&amp;"
                                  : character;
    text.remove_prefix(length == 0 ? 1 : length);
  }
  return escaped;
}

}  // namespace gridalg::detail::draw
