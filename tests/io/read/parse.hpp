// Texts to grids, and the checks that the readers' tests share.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <gridalg/io/read.hpp>
#include <gridalg/io/write.hpp>
#include <sstream>
#include <string>
#include "support/grids.hpp"

namespace support {

template <class T>
gridalg::grid<T> parse(const std::string& text) {
  std::istringstream stream(text);
  return gridalg::read_grid<T>(stream);
}

template <class T>
gridalg::grid<T> parse(const std::string& text, gridalg::shape size) {
  std::istringstream stream(text);
  return gridalg::read_grid<T>(stream, size);
}

/// The text reads as the numbers that to_text writes as `cells`, with their shape and without.
template <class T>
void check_reads(const char* text, const char* cells) {
  CAPTURE(text);
  gridalg::grid<T> found;
  CHECK_NOTHROW(found = parse<T>(text));
  CHECK(to_text(found) == cells);
  CHECK(to_text(parse<T>(text, shape_of(found))) == cells);
}

template <class Read>
void check_refusal(Read read, const std::string& text, index_t line, index_t column,
                   const char* cause) {
  CAPTURE(text);
  try {
    const std::string cells = to_text(read(text));
    FAIL_CHECK("read as\n" << cells);
  } catch (const gridalg::parse_error& error) {
    INFO(error.what());
    CHECK(error.line() == line);
    CHECK(error.column() == column);
    CHECK_THAT(error.what(), Catch::Matchers::ContainsSubstring(cause));
  }
}

template <class T>
void check_refused(const std::string& text, index_t line, index_t column, const char* cause) {
  check_refusal([](const std::string& given) { return parse<T>(given); }, text, line, column,
                cause);
}

}  // namespace support
