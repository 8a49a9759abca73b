// The lines of a text that hold something, and errors that point into them.
#pragma once

#include <gridalg/detail/error.hpp>
#include <gridalg/grid/geometry.hpp>
#include <istream>
#include <stdexcept>
#include <string>
#include <string_view>

namespace gridalg {

/// Text that is not a grid. Lines and columns count from 1, and columns count bytes.
class parse_error : public std::runtime_error {
 public:
  parse_error(index_t line, index_t column, const std::string& cause)
      : std::runtime_error(
            detail::concat("gridalg: line ", line, ", column ", column, ": ", cause)),
        line_(line),
        column_(column) {}

  [[nodiscard]] index_t line() const noexcept { return line_; }
  [[nodiscard]] index_t column() const noexcept { return column_; }

 private:
  index_t line_;
  index_t column_;
};

namespace detail {

constexpr bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_printable(char c) { return c >= ' ' && c <= '~'; }

constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  return text;
}

/// The start of a text, fit for a one-line message.
inline std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 30;
  std::string shown = "'";
  for (const char c : text.substr(0, longest)) shown += is_printable(c) ? c : '?';
  return shown + (text.size() > longest ? "...'" : "'");
}

/// Takes no more from the stream than the lines that it returns. The count of lines is kept in the
/// stream, so that errors name the right line where one text holds several grids.
class line_reader {
 public:
  explicit line_reader(std::istream& stream) : stream_(stream), number_(stream.iword(slot())) {
    if (stream.fail()) fail_at_end("the stream cannot be read; was the file found?");
  }

  /// Moves to the next line that is not blank, and returns false if there is none.
  bool next() {
    while (stream_.good() && stream_.peek() != std::char_traits<char>::eof()) {
      read_line();
      stream_.iword(slot()) = ++number_;
      text_ = line_;
      if (text_.starts_with("\xEF\xBB\xBF")) text_.remove_prefix(3);
      if (text_.starts_with("\xFF\xFE") || text_.starts_with("\xFE\xFF")) {
        fail_at(text_.data(), "the text is UTF-16; save it as UTF-8");
      }
      if (!trimmed(text_).empty()) return true;
    }
    if (stream_.bad()) fail_at_end("reading failed");
    stream_.iword(slot()) = 0;
    return false;
  }

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] index_t number() const { return number_; }

  /// `place` points into text().
  template <class... Parts>
  [[noreturn]] GRIDALG_COLD void fail_at(const char* place, const Parts&... cause) const {
    throw parse_error(number_, place - text_.data() + 1, detail::concat(cause...));
  }

  template <class... Parts>
  [[noreturn]] GRIDALG_COLD void fail_at_end(const Parts&... cause) const {
    throw parse_error(number_ + 1, 1, detail::concat(cause...));
  }

 private:
  static int slot() {
    static const int index = std::ios_base::xalloc();
    return index;
  }

  // The first line shows whether lines end in LF, CRLF or CR.
  void read_line() {
    if (ending_ != 0) {
      std::getline(stream_, line_, ending_);
      return;
    }
    std::streambuf& source = *stream_.rdbuf();
    int c = source.sbumpc();
    for (; c != '\n' && c != '\r' && c != std::char_traits<char>::eof(); c = source.sbumpc()) {
      line_ += static_cast<char>(c);
    }
    if (c == '\r' && source.sgetc() == '\n') c = source.sbumpc();
    ending_ = c == '\r' ? '\r' : '\n';
  }

  std::istream& stream_;
  long number_;
  char ending_ = 0;
  std::string line_;
  std::string_view text_;
};

}  // namespace detail
}  // namespace gridalg
