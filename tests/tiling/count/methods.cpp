// The determinant, and the counts by length, by copies and up to symmetry.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cstdint>
#include <gridalg/tiling/count_distinct_tilings.hpp>
#include <gridalg/tiling/count_tilings.hpp>
#include <gridalg/tiling/count_tilings_by_copies.hpp>
#include <gridalg/tiling/count_tilings_by_length.hpp>
#include <gridalg/tiling/for_each_distinct_tiling.hpp>
#include <gridalg/tiling/polyominoes.hpp>
#include <set>
#include <stdexcept>
#include <vector>
#include "support/vector_paths.hpp"
#include "tiling/numbers.hpp"
#include "tiling/puzzles.hpp"

using namespace gridalg;
using puzzles::prime;
using puzzles::square;
namespace model = detail::tiling;

namespace {

const std::vector<piece> dominoes = polyominoes(2);

template <class Residue>
std::uint64_t determinant(const model::problem& task, std::uint64_t modulus) {
  const model::count::kasteleyn_matrix matrix(task);
  return model::count::elimination<Residue>(matrix, modulus).count();
}

grid<bool> aztec_diamond(index_t order) {
  grid<bool> board(2 * order, 2 * order, false);
  for (index_t row = 0; row < board.rows(); ++row) {
    for (index_t col = 0; col < board.cols(); ++col)
      board(row, col) =
          std::abs(2 * (row - order) + 1) + std::abs(2 * (col - order) + 1) <= 2 * order;
  }
  return board;
}

using area = std::set<std::pair<index_t, index_t>>;

/// One of the eight turns and flips, about the origin.
area moved(const area& cells, int way) {
  area image;
  for (auto [row, col] : cells) {
    if (way >= 4) std::swap(row, col);
    image.emplace(way % 2 != 0 ? -row : row, way / 2 % 2 != 0 ? -col : col);
  }
  return image;
}

area shifted(const area& cells, index_t rows, index_t cols) {
  area image;
  for (const auto& [row, col] : cells) image.emplace(row + rows, col + cols);
  return image;
}

area area_of(const std::vector<cell>& cells) {
  area found;
  for (const auto [row, col] : cells) found.emplace(row, col);
  return found;
}

/// Says which tilings are the same up to symmetry, by trying every motion on sets of cells.
class naive_symmetry {
 public:
  using drawing = std::set<std::pair<std::size_t, area>>;

  naive_symmetry(const grid<bool>& board, const piece_list& pieces) : pieces_(pieces) {
    for (index_t i = 0; i < board.rows() * board.cols(); ++i) {
      if (board(i / board.cols(), i % board.cols()))
        board_.emplace(i / board.cols(), i % board.cols());
    }
    for (int way = 0; way < 8 && !board_.empty(); ++way) {
      motion next{way, {}};
      std::vector<bool> taken(pieces.size());
      bool keeps = on_board(board_, way) == board_;
      for (const piece& kind : pieces) {
        std::size_t other = 0;
        while (other < pieces.size() && (taken[other] || !becomes(kind, pieces[other], way)))
          ++other;
        if (other < pieces.size()) taken[other] = true;
        keeps = keeps && (other < pieces.size() || kind.at_most() == 0);
        next.pieces.push_back(other);
      }
      if (keeps) motions_.push_back(next);
    }
  }

  [[nodiscard]] std::size_t size() const { return motions_.size(); }

  [[nodiscard]] drawing least_image(std::span<const placement> tiling) const {
    std::set<drawing> images;
    for (const motion& each : motions_) {
      drawing image;
      for (const placement& placed : tiling) {
        image.emplace(each.pieces[static_cast<std::size_t>(placed.piece)],
                      on_board(area_of(cells(placed, pieces_)), each.way));
      }
      images.insert(image);
    }
    return images.empty() ? drawing{} : *images.begin();
  }

 private:
  struct motion {
    int way;
    std::vector<std::size_t> pieces;
  };

  static bool becomes(const piece& from, const piece& to, int way) {
    const auto outlines = [](const piece& kind, int how) {
      std::set<area> all;
      for (const orientation& lying : kind.orientations()) {
        const area image = moved(area_of(lying.cells), how);
        all.insert(shifted(image, -image.begin()->first, -image.begin()->second));
      }
      return all;
    };
    return from.at_least() == to.at_least() && from.at_most() == to.at_most() &&
           outlines(from, way) == outlines(to, 0);
  }

  [[nodiscard]] area on_board(const area& cells, int way) const {
    const auto first = *moved(board_, way).begin();
    return shifted(moved(cells, way), board_.begin()->first - first.first,
                   board_.begin()->second - first.second);
  }

  piece_list pieces_;
  area board_;
  std::vector<motion> motions_;
};

}  // namespace

TEST_CASE("the determinant counts as backtracking and the sweep do, with any holes") {
  auto random = support::seeded(30);
  int tiled = 0;
  support::on_each_vector_path([&] {
    for (int round = 0; round < 300; ++round) {
      const index_t most = round % 2 == 0 ? 6 : 13;
      const shape size{random.between<index_t>(2, most), random.between<index_t>(2, most)};
      const piece domino("##", turning::rotate,
                         puzzles::varied({}, random, {.allowed = round % 5 == 0}));
      const grid<bool> drawn = random.chance(0.8)
                                   ? puzzles::planted_board(random, size, domino, 20 * most)
                                   : random.mask(size, 0.95);
      support::check_on(drawn, [&](const grid<bool>& board) {
        const limits none;
        detail::budget work(none);
        const auto task = model::tiling_problem(model::read_board(board, work), {&domino, 1}, work);
        if (!model::only_dominoes(task)) return;
        const std::uint64_t count =
            most == 6 ? puzzles::all_tilings(board, domino).size()
                      : model::dense::count_by_sweep<std::uint64_t>({task})[0].value();
        for (const std::uint64_t modulus : {2U, 3U, 2'147'483'647U})
          EXPECT(determinant<std::uint32_t>(task, modulus) == count % modulus);
        EXPECT(determinant<std::uint64_t>(task, 18'446'744'073'709'551'557U) == count);
        EXPECT(count_tilings(board, domino) == count);
        tiled += count > 1 ? 1 : 0;
      });
    }
  });
  CHECK(tiled > 100);
}

TEST_CASE("dominoes are counted at once on large boards") {
  const limits soon{.steps = 30'000'000};
  // Elkies, Kuperberg, Larsen and Propp: the diamond of order n has 2^(n(n + 1) / 2) tilings.
  CHECK(count_tilings<prime>(aztec_diamond(100), dominoes, soon) == prime(2).pow(5050));
  using composite = modular<1'000'000'000'000>;
  CHECK(count_tilings<composite>(aztec_diamond(30), dominoes, soon) == composite(2).pow(465));
  CHECK_THROWS_AS(count_tilings({200, 200}, dominoes, soon), std::overflow_error);
  CHECK(count_tilings<prime>({40, 2000}, dominoes, soon) ==
        count_tilings<prime>(grid<bool>(2000, 40, true), dominoes));

  // A turn changes every step of the elimination.
  auto random = support::seeded(31);
  const grid<bool> holed = puzzles::planted_board(random, {200, 200}, dominoes, 200'000);
  grid<bool> turned = holed;
  for (index_t i = 0; i < 40'000; ++i) turned(i % 200, 199 - i / 200) = holed(i / 200, i % 200);
  CHECK(count_tilings<prime>(holed, dominoes, soon) == count_tilings<prime>(turned, dominoes));
  CHECK(count_tilings<prime>(holed, dominoes) != 0);

  grid<bool> corridors(200, 200, false);
  for (index_t i = 0; i < 20'000; ++i) corridors(i / 200 * 2, i % 200) = true;
  CHECK(count_tilings(corridors, dominoes, {.steps = 1'000'000}) == 1);

  grid<bool> doomed(200, 200, true);
  doomed(198, 199) = doomed(199, 198) = doomed(0, 0) = doomed(1, 1) = false;
  CHECK(count_tilings(doomed, dominoes, soon) == 0);
}

TEST_CASE("count_tilings_by_length chooses its direction") {
  const limits soon{.steps = 1'000'000};
  CHECK(count_tilings_by_length(40, 2, dominoes, soon) ==
        std::vector<std::uint64_t>{1, 1, 165'580'141});
  const std::vector<piece> paving{square(1), square(2), dominoes[0]};
  CHECK(count_tilings_by_length<prime>(1'000'000'000, 3, paving, soon)[3] ==
        count_tilings<prime>({3, 1'000'000'000}, paving));
  CHECK(count_tilings_by_length<prime>(50, 60, dominoes, soon)[56] ==
        count_tilings<prime>({50, 56}, dominoes));
}

TEST_CASE("counts by length and by copies agree with backtracking, wherever pieces are allowed") {
  const auto property = [](const grid<bool>& board, const piece_list& pieces, const auto& tilings) {
    EXPECT(count_tilings(board, pieces) == tilings.size());
    const index_t counted = std::ssize(pieces) / 2;
    std::vector<std::uint64_t> expected;
    for (const auto& tiling : tilings) {
      const auto copies =
          static_cast<std::size_t>(std::ranges::count(tiling, counted, &placement::piece));
      expected.resize(std::max(expected.size(), copies + 1));
      ++expected[copies];
    }
    EXPECT(count_tilings_by_copies(board, pieces, counted) == expected);
    const auto by_length = count_tilings_by_length(3, 4, pieces);
    for (index_t rows = 0; const std::uint64_t count : by_length)
      EXPECT(count == count_tilings({rows++, 3}, pieces));
  };
  puzzles::for_random_puzzles(32, 1000, property, {.allowed = true});
  // The matchings of a 3x3 grid by their size: OEIS A242861.
  CHECK(count_tilings_by_copies({3, 3}, {square(1), dominoes[0]}, 1) ==
        std::vector<std::uint64_t>{1, 12, 44, 56, 18});
  CHECK_THROWS_AS(count_tilings_by_copies({2, 2}, dominoes, 1), std::out_of_range);
  CHECK_THROWS_AS(count_tilings_by_copies({2, 2}, dominoes, -1), std::out_of_range);
}

TEST_CASE("distinct tilings are counted and listed as a comparison of their images tells") {
  auto random = support::seeded(33);
  int symmetric = 0;
  for (int round = 0; round < 600; ++round) {
    puzzles::puzzle made = puzzles::random_puzzle(random);
    const piece_options supply{.at_least = random.between(0, 2),
                               .at_most = round % 2 == 0 ? 3 : 99};
    if (round % 5 == 0)
      made.pieces = {piece("##", turning::none, supply), piece("#/#", turning::none, supply),
                     square(1)};
    if (round % 5 == 1)
      made.pieces = {piece("###/#..", turning::rotate, supply),
                     piece("###/..#", turning::rotate, supply), dominoes[0]};
    const index_t side = random.between(2, 4);
    grid<bool> board(side, random.chance(0.6) ? side : random.between(1, 4), true);
    if (board.rows() * board.cols() > 12 && made.pieces.back().area() == 1)
      board(1, 1) = board(2, 2) = board(0, 3) = board(3, 0) = false;
    if (std::ranges::any_of(made.pieces, [](const piece& kind) { return kind.area() == 1; }) &&
        board.rows() * board.cols() > 9 && round % 5 != 0)
      continue;
    if (random.chance(0.3)) board(0, 0) = board(side - 1, board.cols() - 1) = false;
    CAPTURE(round, made.text, shape_of(board));

    const naive_symmetry symmetry(board, made.pieces);
    const auto tilings = puzzles::all_tilings(board, made.pieces);
    if (tilings.size() > 300) continue;
    std::set<naive_symmetry::drawing> expected;
    for (const auto& tiling : tilings) expected.insert(symmetry.least_image(tiling));
    REQUIRE(count_distinct_tilings(board, made.pieces) == expected.size());
    REQUIRE(count_distinct_tilings<prime>(board, made.pieces) == expected.size());
    std::multiset<naive_symmetry::drawing> listed;
    for_each_distinct_tiling(board, made.pieces,
                             [&](auto tiling) { listed.insert(symmetry.least_image(tiling)); });
    REQUIRE(std::ranges::equal(listed, expected));
    symmetric += expected.size() < tilings.size() ? 1 : 0;
  }
  CHECK(symmetric > 80);
}

TEST_CASE("the published counts up to symmetry") {
  CHECK(count_distinct_tilings({2, 4}, dominoes) == 4);
  const auto pentominoes = polyominoes(5, {.at_most = 1});
  CHECK(count_distinct_tilings<prime>({6, 10}, pentominoes) == 2339);
  int listed = 0;
  CHECK(for_each_distinct_tiling({3, 20}, pentominoes, [&](auto) { ++listed; }));
  CHECK(listed == 2);
  CHECK_FALSE(for_each_distinct_tiling({4, 4}, dominoes, [](auto) { return false; }));
}

TEST_CASE("a count up to symmetry needs no type that divides") {
  int listed = 0;
  for_each_distinct_tiling({6, 6}, dominoes, [&](auto) { ++listed; });
  CHECK(count_distinct_tilings<modular<64>>({6, 6}, dominoes) == listed);
  CHECK(count_distinct_tilings<modular<99>>({6, 6}, dominoes) == listed);
  CHECK(count_distinct_tilings<double>({6, 6}, dominoes) == listed);
}

TEST_CASE("a distinct count fits where the whole count does not") {
  // Two colours for each of 65 cells in a row: 2^64 + 2^32 up to a flip. Of 64, 2^63 + 2^31.
  const std::vector<piece> colours(2, square(1));
  CHECK(count_distinct_tilings({1, 64}, colours) == (1ULL << 63) + (1ULL << 31));
  CHECK_THROWS_AS(count_distinct_tilings({1, 65}, colours), std::overflow_error);
}

TEST_CASE("only symmetries that keep what is allowed are used") {
  const auto avoiding = [](const std::vector<cell>& banned) {
    const auto allowed = [=](std::span<const cell> cells) {
      return std::ranges::count(banned, cells[0]) == 0;
    };
    return std::vector<piece>{square(1), square(1, {.allowed = allowed})};
  };
  CHECK(count_distinct_tilings({1, 3}, avoiding({{0, 1}})) == 3);
  CHECK(count_distinct_tilings({1, 3}, avoiding({{0, 0}})) == 4);
}
