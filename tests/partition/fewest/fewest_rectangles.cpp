#include <bit>
#include <catch2/catch_test_macros.hpp>
#include <gridalg/partition/fewest_rectangles.hpp>
#include <gridalg/partition/labels.hpp>
#include <map>
#include "partition/naive.hpp"
#include "partition/stops.hpp"
#include "support/property.hpp"

using namespace gridalg;

namespace {

/// Tries every rectangle at the first true cell. A mask is a bit for each cell, in row order.
class brute_force {
 public:
  explicit brute_force(shape size) : size_(size) {}

  std::size_t fewest(std::uint64_t mask) {
    if (mask == 0) return 0;
    if (const auto known = known_.find(mask); known != known_.end()) return known->second;
    const index_t first = std::countr_zero(mask);
    std::size_t best = SIZE_MAX;
    for (index_t cols = 1; first % size_.cols + cols <= size_.cols; ++cols) {
      std::uint64_t taken = 0;
      for (index_t start = first; start < size_.rows * size_.cols; start += size_.cols) {
        taken |= ((std::uint64_t{1} << cols) - 1) << start;
        if ((taken & ~mask) == 0) best = std::min(best, 1 + fewest(mask ^ taken));
      }
    }
    return known_[mask] = best;
  }

 private:
  shape size_;
  std::map<std::uint64_t, std::size_t> known_;
};

grid<bool> mask_of(shape size, std::uint64_t bits) {
  grid<bool> mask(size);
  for (bool& value : mask) value = (std::exchange(bits, bits >> 1) & 1) != 0;
  return mask;
}

std::size_t checked_fewest(const grid<bool>& mask) {
  const std::vector<rect> found = fewest_rectangles(mask);
  const grid<int> owners = labels(shape_of(mask), found);
  EXPECT(std::equal(mask.begin(), mask.end(), owners.begin(),
                    [](bool wanted, int owner) { return wanted == (owner >= 0); }));
  EXPECT(std::is_sorted(found.begin(), found.end(), naive::in_row_order));
  return found.size();
}

}  // namespace

TEST_CASE("fewest_rectangles matches a brute force on every mask of 4x4 and 3x5") {
  for (const shape size : {shape{4, 4}, shape{3, 5}}) {
    brute_force naive(size);
    for (std::uint64_t bits = 0; bits >> size.rows * size.cols == 0; ++bits) {
      if (checked_fewest(mask_of(size, bits)) != naive.fewest(bits))
        FAIL("mask " << bits << " of " << to_string(size));
    }
  }
  SUCCEED();
}

TEST_CASE("it matches on masks with many crossing chords, wherever they lie in a row's words") {
  auto random = support::seeded(1);
  for (int round = 0; round < 150; ++round) {
    const shape size{random.between(5, 8), random.between(5, 7)};
    std::uint64_t bits = 0;
    for (index_t i = 0; i < size.rows * size.cols; ++i)
      bits |= std::uint64_t{random.chance(0.8)} << i;
    const grid<bool> mask = mask_of(size, bits);
    const index_t left = random.between(54, 65);
    grid<bool> wide(size.rows, left + size.cols);
    naive::for_each_cell(bounds_of(mask),
                         [&](index_t row, index_t col) { wide(row, left + col) = mask(row, col); });
    CAPTURE(mask, left);
    REQUIRE(checked_fewest(wide) == brute_force(size).fewest(bits));
  }
}

TEST_CASE("a large mask needs as many rectangles as its transpose") {
  auto random = support::seeded(2);
  for (const double share : {0.5, 0.8, 0.9, 0.99}) {
    support::check_on(random.mask({random.between(100, 200), 192}, share),
                      [](const grid<bool>& mask) {
                        EXPECT(checked_fewest(mask) == fewest_rectangles(transposed(mask)).size());
                      });
  }
}

TEST_CASE("notches, holes and cells that touch at a corner") {
  CHECK(checked_fewest(mask_of({8, 8}, ~std::uint64_t{1})) == 2);
  CHECK(checked_fewest(mask_of({3, 3}, 0b111'101'111)) == 4);
  CHECK(checked_fewest(mask_of({2, 2}, 0b10'01)) == 2);
  CHECK(checked_fewest(grid<bool>(70, 128, true)) == 1);
  CHECK(checked_fewest(grid<bool>(0, 5)) == 0);
  CHECK_THROWS_AS(fewest_rectangles(grid<bool>(900, 900), {.memory = 10'000}), limit_exceeded);
  CHECK_THROWS_AS(fewest_rectangles(grid<bool>(9, 9), stops::cancel), limit_exceeded);
}
