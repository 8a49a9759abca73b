// The error that the readers throw.
#pragma once

#include <gridalg/detail/error.hpp>
#include <gridalg/grid/geometry.hpp>
#include <stdexcept>
#include <string>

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

}  // namespace gridalg
