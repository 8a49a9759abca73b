#include <algorithm>
#include <fstream>
#include <ios>
#include <streambuf>
#include <utility>
#include "parse.hpp"
#include "support/property.hpp"

using namespace gridalg;
using namespace support;
using Catch::Matchers::ContainsSubstring;

namespace {

/// Cannot seek, and gives its text `piece` bytes at a time, or with no buffer if that is 0.
class pipe_buffer : public std::streambuf {
 public:
  pipe_buffer(std::string text, std::size_t piece, bool breaks = false)
      : text_(std::move(text)), piece_(piece), breaks_(breaks) {}

 protected:
  int_type underflow() override {
    if (next_ == text_.size() && breaks_) throw std::ios_base::failure("broken");
    if (next_ == text_.size()) return traits_type::eof();
    char* first = text_.data() + next_;
    next_ = std::min(next_ + piece_, text_.size());
    if (piece_ > 0) setg(text_.data(), first, text_.data() + next_);
    return traits_type::to_int_type(*first);
  }

  int_type uflow() override {
    if (piece_ > 0) return std::streambuf::uflow();
    const int_type c = underflow();
    if (c != traits_type::eof()) ++next_;
    return c;
  }

 private:
  std::string text_;
  std::size_t piece_;
  bool breaks_;
  std::size_t next_ = 0;
};

}  // namespace

TEST_CASE("any mix of line ends reads the same, however the stream is buffered") {
  auto random = seeded(1);
  for (int round = 0; round < 200; ++round) {
    const auto cells = random.grid<int>(
        {random.between(1, 6), round % 50 == 0 ? 3000 : random.between(1, 3)}, 0, 99);
    std::string text;
    for (const char c : to_text(cells)) {
      const char* endings[] = {"\n", "\r\n", "\r", "\r\r\n"};
      text += c == '\n' ? endings[random.between(0, 3)] : std::string(1, c);
    }
    CAPTURE(text);
    REQUIRE(parse<int>(text) == cells);
    pipe_buffer pipe(text + "rest", static_cast<std::size_t>(round % 7));
    std::istream stream(&pipe);
    REQUIRE(read_grid<int>(stream, shape_of(cells)) == cells);
    REQUIRE(stream.get() == 'r');
  }
}

TEST_CASE("a sized read leaves the rest, and later errors count lines from the start") {
  std::istringstream stream("2 2\nBW\nWB\n7\n8 x\n");
  shape size;
  stream >> size.rows >> size.cols;
  CHECK(read_grid<char>(stream, size) == grid<char>{{'B', 'W'}, {'W', 'B'}});
  CHECK(read_grid<int>(stream, {1, 1}) == grid<int>{{7}});
  CHECK_THROWS_WITH(read_grid<int>(stream, {1, 2}), ContainsSubstring("line 5, column 3"));
}

TEST_CASE("an error names its true line wherever the caller has moved the stream") {
  std::istringstream stream("1 2\n3 x\n5 6\n");
  CHECK(read_grid<int>(stream, {1, 2}) == grid<int>{{1, 2}});
  stream.seekg(0);
  CHECK_THROWS_WITH(read_grid<int>(stream), ContainsSubstring("line 2, column 3"));
  CHECK(read_grid<int>(stream) == grid<int>{{5, 6}});
  std::istringstream titled("title\n1 2\n3\n");
  titled.ignore(6);
  CHECK_THROWS_WITH(read_grid<int>(titled),
                    "gridalg: line 3, column 2: the row has 1 cell but line 2 has 2");
}

TEST_CASE("on a pipe, lines count from the first read") {
  pipe_buffer pipe("1\n2\n3x\n", 4);
  std::istream stream(&pipe);
  CHECK(read_grid<int>(stream, {2, 1}) == grid<int>{{1}, {2}});
  CHECK_THROWS_WITH(read_grid<int>(stream), ContainsSubstring("line 3, column 1"));
}

TEST_CASE("a stream that breaks gives no grid") {
  pipe_buffer pipe("1 2\n3 4", 4, true);
  std::istream stream(&pipe);
  CHECK_THROWS_WITH(read_grid<int>(stream), ContainsSubstring("reading failed"));
}

TEST_CASE("a false size is refused without allocating it") {
  constexpr index_t huge = index_t{1} << 31;
  CHECK_THROWS_WITH(parse<int>("1 2", {huge, huge}), ContainsSubstring("has 2 cells"));
  CHECK_THROWS_WITH(parse<int>("1 2", {huge * 1024, 2}), ContainsSubstring("ends after 1 of"));
  CHECK_THROWS_WITH(parse<char>("ab", {huge, huge}), ContainsSubstring("has 2 cells"));
  CHECK_THROWS_AS(parse<int>("1", {-1, -1}), std::invalid_argument);
  CHECK(shape_of(parse<int>("", {0, 5})) == shape{0, 5});
  CHECK(parse<int>("\n\n").empty());
}

TEST_CASE("a stream's state is respected") {
  std::ifstream missing("no such file");
  CHECK_THROWS_WITH(read_grid<int>(missing), ContainsSubstring("cannot be read"));
  std::istringstream strict("1\n2\n");
  strict.exceptions(std::ios::failbit | std::ios::badbit);
  CHECK(read_grid<int>(strict) == grid<int>{{1}, {2}});
}
