// The rows that vector kernels read through row_reader.
#include <array>
#include <catch2/catch_template_test_macros.hpp>
#include <cstdint>
#include <gridalg/detail/grid/row_source.hpp>
#include <stdexcept>
#include <string>
#include <vector>
#include "simd/guarded_memory.hpp"
#include "support/grids.hpp"
#include "support/property.hpp"
#include "support/vector_paths.hpp"

using namespace gridalg;
using namespace support;

namespace {

// Reads all columns and then some: down, up and at random.
template <class T>
void check_reader(const detail::row_source<T>& source, const grid<T>& expected) {
  const auto [rows, cols] = shape_of(expected);
  auto random = seeded(1);
  for (const index_t first : {index_t{0}, cols / 3}) {
    const index_t count = cols - 2 * first;
    detail::row_reader<T> read(source, first, count);
    for (index_t i = 0; i < 3 * rows; ++i) {
      const index_t row = i < rows       ? i
                          : i < 2 * rows ? 2 * rows - 1 - i
                                         : random.between(0, rows - 1);
      if (!std::equal(&expected(row, first), &expected(row, first) + count, read(row))) {
        CAPTURE(expected, row, first, count);
        FAIL("the row differs");
      }
    }
  }
}

template <class Grid>
void check_rows(const Grid& cells) {
  check_reader(detail::row_source(cells), grid<cell_t<Grid>>(cells));
}

// It has no default constructor.
struct label {
  explicit label(int given) : value(given) {}
  bool operator==(const label&) const = default;
  int value;
};

}  // namespace

TEMPLATE_TEST_CASE("a channel is read without touching what lies past its cells", "", bool,
                   std::uint8_t, std::int16_t, float, double) {
  auto random = seeded(2);
  guarded_memory memory(5 * 130 * sizeof(TestType));
  on_each_vector_path([&] {
    for (index_t channels = 1; channels <= 5; ++channels) {
      for (index_t cols = 1; cols <= 130; ++cols) {
        const auto top = static_cast<TestType>(99);
        const auto samples = random.grid<TestType>({1, cols * channels}, 0, top);
        check_rows(channel(memory.at_end(samples), channels - 1, channels));
        check_rows(channel(memory.at_start(samples), 0, channels));
      }
    }
  });
}

TEMPLATE_TEST_CASE("a column-major grid is read in any order", "", bool, std::uint8_t, std::int16_t,
                   float, double) {
  auto random = seeded(3);
  guarded_memory memory(150 * 70 * sizeof(TestType));
  for (const index_t rows : {1, 15, 16, 17, 32, 63, 64, 65, 128, 150}) {
    for (const index_t cols : {1, 2, 15, 16, 33, 64, 70}) {
      const auto columns = random.grid<TestType>({cols, rows}, 0, static_cast<TestType>(99));
      check_rows(transposed(memory.at_end(columns)));
      check_rows(transposed(memory.at_start(columns)));
    }
  }
}

TEST_CASE("stacks of views give the cells that they give one by one") {
  auto random = seeded(4);
  const auto cells = random.grid<std::uint8_t>({70, 4500}, 0, 255);
  std::vector<std::vector<std::uint8_t>> nested;
  nested.reserve(70);
  for (index_t r = 0; r < 70; ++r) nested.emplace_back(&cells(r, 0), &cells(r, 0) + 99);
  const auto twice = [](std::uint8_t value) { return 2 * value; };
  const rect part{1, 2, 67, 66};

  check_rows(transformed(cells, twice));
  check_rows(transformed(channel(cells, 2, 3), twice));
  check_rows(transposed(channel(cells, 1, 3)));
  check_rows(transposed(nested));
  check_rows(transposed(transposed(nested)));
  check_rows(subgrid(transformed(transposed(cells), twice), part));
  check_rows(transposed(subgrid(transformed(nested, twice), part)));
  check_rows(transposed(grid_view(&cells(69, 0), 70, 80, -4500)));
}

TEST_CASE("cells that are not numbers are read too") {
  using pixel = std::array<std::uint8_t, 3>;
  grid<pixel> pixels(70, 40);
  for (std::uint8_t next = 0; pixel & value : pixels) value = {next++, next++, next++};
  check_rows(transposed(pixels));
  check_rows(channel(pixels, 1));
  check_rows(transformed(pixels, [](const pixel& value) { return value[0] + value[2]; }));
  check_rows(transposed(grid<std::string>{{"a", "b"}, {"c", "d"}}));
  check_rows(transformed(pixels, [](const pixel& value) { return label(value[0]); }));
  check_rows(transposed(std::vector<std::vector<bool>>{{true, false}, {true, true}}));
}

TEST_CASE("a reader is still right after a view's function throws") {
  auto random = seeded(5);
  const auto cells = random.grid<int>({9, 40}, 0, 99);
  int calls_left = -1;
  const auto view = transformed(transposed(cells), [&](int value) {
    return calls_left-- == 0 ? throw std::runtime_error("no more cells") : value;
  });
  const detail::row_source source(view);
  detail::row_reader read(source);
  for (index_t row = 0; row < 16; ++row) read(row);
  calls_left = 100;
  CHECK_THROWS_AS(read(16), std::runtime_error);
  CHECK(read(15)[0] == cells(0, 15));
}
