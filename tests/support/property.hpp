// Property tests: input that follows Catch2's --rng-seed, and a failing grid that is shrunk before
// it is printed.
//
//     auto random = support::seeded(1);
//     support::check_on(random.grid<int>({9, 9}, 0, 99), [&](const grid<int>& cells) {
//       EXPECT(fast(cells) == naive(cells));
//     });
#pragma once

#include <algorithm>
#include <catch2/catch_get_random_seed.hpp>
#include <catch2/catch_test_macros.hpp>
#include <functional>
#include <gridalg/grid.hpp>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <typeinfo>
#include "support/grids.hpp"
#include "support/random.hpp"

namespace support {

/// `stream` keeps one test's input apart from another's.
inline random_source seeded(std::uint32_t stream) {
  return random_source(std::uint64_t{Catch::getSeed()} << 32 | stream);
}

struct violation : std::runtime_error {
  std::string place;  // two failures are of one kind if this is the same

  violation(std::string where, const std::string& what)
      : std::runtime_error(where + ": " + what), place(std::move(where)) {}
};

inline void expect(const Catch::ITransientExpression& claim, const char* text, const char* file,
                   int line) {
  if (claim.getResult()) return;
  std::ostringstream values;
  values << text << ", with " << claim;
  throw violation(std::string(file) + ':' + std::to_string(line), values.str());
}

template <class T>
void expect(const Catch::ExprLhs<T>& claim, const char* text, const char* file, int line) {
  expect(claim.makeUnaryExpr(), text, file, line);
}

/// As REQUIRE, but it throws and reports nothing, so that check_on can try smaller grids.
#define EXPECT(...)                                                                        \
  do {                                                                                     \
    CATCH_INTERNAL_START_WARNINGS_SUPPRESSION                                              \
    CATCH_INTERNAL_SUPPRESS_PARENTHESES_WARNINGS                                           \
    support::expect(Catch::Decomposer() <= __VA_ARGS__, #__VA_ARGS__, __FILE__, __LINE__); \
    CATCH_INTERNAL_STOP_WARNINGS_SUPPRESSION                                               \
  } while (false)

/// Whether the call throws an Error. Any other exception passes through.
template <class Error, class Call>
bool throws(const Call& call) {
  try {
    static_cast<void>(call());
    return false;
  } catch (const Error&) {
    return true;
  }
}

template <class T>
using property = std::function<void(const gridalg::grid<T>&)>;

template <class T>
std::optional<violation> violation_on(const gridalg::grid<T>& cells, const property<T>& holds) {
  try {
    holds(cells);
    return std::nullopt;
  } catch (const violation& found) {
    return found;
  } catch (const std::exception& error) {
    return violation(typeid(error).name(), error.what());
  }
}

/// A grid that fails in the same way, with as few rows, columns and cells other than T() as a
/// bounded search finds.
template <class T>
class shrinker {
 public:
  shrinker(gridalg::grid<T> cells, const property<T>& holds, std::string place)
      : cells_(std::move(cells)), holds_(holds), place_(std::move(place)) {}

  gridalg::grid<T> run() {
    while (cut(true) || cut(false)) {
    }
    for (index_t i = 0; i < cells_.rows() * cells_.cols() && tries_left_ > 0; ++i) {
      gridalg::grid<T> plainer = cells_;
      plainer.data()[i] = T();
      adopt(plainer);
    }
    return cells_;
  }

 private:
  bool adopt(const gridalg::grid<T>& smaller) {
    if (--tries_left_ < 0) return false;
    const auto found = violation_on(smaller, holds_);
    if (!found || found->place != place_) return false;
    cells_ = smaller;
    return true;
  }

  /// Takes out a run of rows or of columns, the longest first.
  bool cut(bool rows) {
    const index_t lines = rows ? cells_.rows() : cells_.cols();
    for (index_t run = lines / 2; run > 0; run /= 2) {
      for (index_t first = 0; first + run <= lines && tries_left_ > 0; first += run) {
        if (adopt(without(rows, first, run))) return true;
      }
    }
    return false;
  }

  [[nodiscard]] gridalg::grid<T> without(bool rows, index_t first, index_t run) const {
    gridalg::grid<T> rest(cells_.rows() - (rows ? run : 0), cells_.cols() - (rows ? 0 : run));
    const auto source = [&](index_t line, bool is_cut) {
      return is_cut && line >= first ? line + run : line;
    };
    for (index_t row = 0; row < rest.rows(); ++row) {
      for (index_t col = 0; col < rest.cols(); ++col) {
        rest(row, col) = cells_(source(row, rows), source(col, !rows));
      }
    }
    return rest;
  }

  gridalg::grid<T> cells_;
  const property<T>& holds_;
  std::string place_;
  int tries_left_ = 2000;
};

/// Requires that a property, written with EXPECT, holds on the grid. It is called again on smaller
/// grids if it fails, so it must do the same each time, and leave INFO and CAPTURE to its caller.
template <class T>
void check_on(const gridalg::grid<T>& cells, const std::type_identity_t<property<T>>& holds) {
  const auto found = violation_on(cells, holds);
  if (!found) {
    SUCCEED();
    return;
  }
  const gridalg::grid<T> least = shrinker<T>(cells, holds, found->place).run();
  FAIL(violation_on(least, holds).value_or(*found).what()
       << "\non " << Catch::Detail::stringify(least) << "\nshrunk from "
       << to_string(shape_of(cells)) << "; --rng-seed " << Catch::getSeed());
}

}  // namespace support
