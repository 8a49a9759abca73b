// The lines of a text, and errors that point into them.
#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/error.hpp>
#include <gridalg/io/parse_error.hpp>
#include <istream>
#include <string>
#include <string_view>

namespace gridalg::detail::read {

/// Holds the size of any integer cell.
#if defined(__SIZEOF_INT128__) && !defined(_MSC_VER)
using magnitude = __uint128_t;
#else
using magnitude = std::uint64_t;
#endif

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_printable(char c) { return c >= ' ' && c <= '~'; }

inline const char* end_of(std::string_view text) { return text.data() + text.size(); }

inline std::string_view between(const char* first, const char* last) {
  return {first, static_cast<std::size_t>(last - first)};
}

/// The first `c`, or else the end.
GRIDALG_SHARED inline const char* find_in(std::string_view text, char c) {
  const void* found = text.empty() ? nullptr : std::memchr(text.data(), c, text.size());
  return found != nullptr ? static_cast<const char*>(found) : end_of(text);
}

GRIDALG_SHARED inline bool holds(std::string_view text, char c) {
  return find_in(text, c) != end_of(text);
}

GRIDALG_SHARED inline std::string_view trimmed(std::string_view text) {
  const char* first = text.data();
  const char* last = end_of(text);
  while (first != last && is_blank(last[-1])) --last;
  while (first != last && is_blank(*first)) ++first;
  return between(first, last);
}

/// A piece of the text, kept for a message after its line has gone.
struct place {
  index_t line = 0;  // among those that this reader has read; 0 for no place
  index_t column = 0;
  std::array<char, 34> excerpt{};
};

/// A stream buffer's unread bytes. Only a derived class may name these members.
struct get_area : std::streambuf {
  static const char* start(std::streambuf& source) { return (source.*&get_area::eback)(); }
  static std::string_view unread(std::streambuf& source) {
    return between((source.*&get_area::gptr)(), (source.*&get_area::egptr)());
  }
  static void skip(std::streambuf& source, index_t bytes) {
    (source.*&get_area::gbump)(static_cast<int>(bytes));
  }
};

/// Takes no more from the stream than the lines that it returns, whatever mix of LF, CRLF and CR
/// ends them; std::getline knows only one ending. A line end or a NUL follows each line in memory.
class line_reader {
 public:
  GRIDALG_COLD explicit line_reader(std::istream& stream)
      : stream_(stream), read_earlier_(stream.iword(slot())) {
    if (stream.fail()) fail_at_end("the stream cannot be read; was the file found?");
    const char* next = get_area::unread(*stream.rdbuf()).data();
    began_in_a_line_ = next == get_area::start(*stream.rdbuf())
                           ? next == nullptr && read_earlier_ == 0
                           : next[-1] != '\n' && next[-1] != '\r';
  }

  /// Moves to the next line, and returns false if there is none.
  GRIDALG_SHARED bool next() {
    const bool found = take_line();
    if (stream_.bad()) fail_at_end("reading failed; is it a folder, and not a file?");
    stream_.iword(slot()) = found ? static_cast<long>(read_earlier_ + number_) : 0;
    if (found && text_.size() >= 2 && static_cast<unsigned char>(text_[0]) >= 0xEF) skip_bom();
    return found;
  }

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] index_t number() const { return number_; }

  /// Whether this may be only the rest of a line, as `stream >> rows >> cols` leaves one.
  [[nodiscard]] bool may_be_a_remainder() const { return number_ == 1 && began_in_a_line_; }

  /// `part` lies in text().
  [[nodiscard]] GRIDALG_COLD place place_of(std::string_view part) const {
    place at{number_, part.data() - text_.data() + 1};
    if (at.column > 1 && part.data()[-1] == '"' && *end_of(part) == '"') --at.column;
    constexpr std::size_t longest = 30;
    for (std::size_t i = 0; i < part.size() && i < longest; ++i) {
      at.excerpt[i] = is_printable(part[i]) ? part[i] : '?';
    }
    if (part.size() > longest) std::memcpy(&at.excerpt[longest], "...", 3);
    return at;
  }

  /// In `cause`, %s is the place's text in quotes, %d the next of the numbers, and %l the same for
  /// a line's number. One function serves all messages, which keeps the readers quick to compile.
  [[noreturn]] GRIDALG_COLD void fail(const place& at, const char* cause, magnitude first = 0,
                                      magnitude second = 0, magnitude third = 0) const {
    const index_t above = lines_above();
    std::string message;
    for (; *cause != 0; ++cause) {
      if (*cause != '%') {
        detail::append(message, *cause);
      } else if (*++cause == 's') {
        append_text(message, "'");
        append_text(message, at.excerpt.data());
        append_text(message, "'");
      } else {
        append_number(message, first + (*cause == 'l' ? static_cast<magnitude>(above) : 0));
        first = second;
        second = third;
      }
    }
    throw parse_error(above + at.line, at.column, message);
  }

  [[noreturn]] GRIDALG_COLD void fail(std::string_view part, const char* cause) const {
    fail(place_of(part), cause);
  }

  [[noreturn]] GRIDALG_COLD void fail_at_end(const char* cause, index_t first = 0,
                                             index_t second = 0) const {
    fail(place{number_ + 1, 1}, cause, static_cast<magnitude>(first),
         static_cast<magnitude>(second));
  }

 private:
  static constexpr int end_of_file = std::char_traits<char>::eof();

  /// Where a stream keeps the count of its lines that gridalg has read.
  static int slot() {
    static const int index = std::ios_base::xalloc();
    return index;
  }

  GRIDALG_COLD static void append_number(std::string& text, magnitude number) {
    if (number >= 10) append_number(text, number / 10);
    append_integer(text, false, static_cast<unsigned>(number % 10));
  }

  GRIDALG_COLD void skip_bom() {
    if (text_[0] != '\xEF' && text_[1] == (text_[0] ^ 1)) {
      fail(text_, "the text is UTF-16; save it as UTF-8");
    }
    if (std::strncmp(text_.data(), "\xEF\xBB\xBF", 3) == 0) text_.remove_prefix(3);
  }

  /// A line that lies whole in the stream's buffer is not copied.
  GRIDALG_SHARED bool take_line() {
    // Short enough that looking for a LF costs little in a text that has only CRs.
    constexpr std::size_t longest_scan = 4096;
    std::streambuf& source = *stream_.rdbuf();
    copy_.clear();
    for (;;) {
      std::string_view ahead = get_area::unread(source);
      if (ahead.empty()) {
        if (!stream_.good() || stream_.peek() == end_of_file) break;
        if (get_area::unread(source).empty()) return finish_line(source);
        continue;
      }
      if (ahead.size() > longest_scan) ahead = {ahead.data(), longest_scan};
      const char* feed = find_in(ahead, '\n');
      text_ = between(ahead.data(), find_in(between(ahead.data(), feed), '\r'));
      if (feed != end_of(ahead) && feed - end_of(text_) <= 1 && copy_.empty()) {
        get_area::skip(source, feed + 1 - ahead.data());
        ++number_;
        return true;
      }
      get_area::skip(source, std::ssize(text_));
      append_text(copy_, text_);
      if (text_.size() != ahead.size()) return finish_line(source);
    }
    text_ = copy_;
    if (copy_.empty()) return false;
    ++number_;
    return true;
  }

  /// Byte by byte, for a line's end, and for streams that have no buffer, as std::cin may not.
  GRIDALG_COLD bool finish_line(std::streambuf& source) {
    int c = source.sbumpc();
    for (; c != '\n' && c != '\r' && c != end_of_file; c = source.sbumpc()) {
      copy_ += static_cast<char>(c);
    }
    if (c == '\r') {
      // CR CR LF is one ending: Windows makes it of a CRLF that is written in text mode.
      if (source.sgetc() == '\r' && source.snextc() != '\n') source.sungetc();
      if (source.sgetc() == '\n') source.sbumpc();
    }
    text_ = copy_;
    ++number_;
    return true;
  }

  /// The lines before this reader's first. The caller may have read or sought anywhere, so they
  /// are counted again if the stream can seek. Only an error pays for that.
  [[nodiscard]] GRIDALG_COLD index_t lines_above() const {
    std::istream again(stream_.rdbuf());
    const std::streamoff here = again.tellg();
    if (here < 0 || !again.seekg(0)) return read_earlier_;
    line_reader lines(again);
    while (again.tellg() < here && lines.take_line()) {
    }
    return lines.number_ >= number_ ? lines.number_ - number_ : read_earlier_;
  }

  std::istream& stream_;
  index_t read_earlier_;
  index_t number_ = 0;
  bool began_in_a_line_ = false;
  std::string copy_;
  std::string_view text_;
};

}  // namespace gridalg::detail::read
