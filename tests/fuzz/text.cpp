// A libFuzzer target for all that parses or quotes text. Each call must succeed with a result that
// survives a round trip, or throw its documented error.
#include <cstdint>
#include <cstdlib>
#include <gridalg/io.hpp>
#include <sstream>
#include <string>

using namespace gridalg;

namespace {

void require(bool holds) {
  if (!holds) std::abort();
}

template <class Read>
void try_reading(const std::string& text, Read read) {
  std::istringstream stream(text);
  try {
    const auto cells = read(stream);
    if constexpr (!std::is_same_v<cell_t<decltype(cells)>, char>) {
      std::istringstream written(to_text(cells));
      require(to_text(read_grid<cell_t<decltype(cells)>>(written)) == written.str());
    }
  } catch (const parse_error& error) {
    require(error.line() >= 1 && error.column() >= 1 && error.column() <= std::ssize(text) + 1);
    require(std::string(error.what()).find('\n') == std::string::npos);
  }
}

template <class... Cell>
void try_cell_types(const std::string& text) {
  (try_reading(text, [](std::istream& in) { return read_grid<Cell>(in); }), ...);
  (try_reading(text, [](std::istream& in) { return read_grid<Cell>(in, {2, 3}); }), ...);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text(data, data + size);
  try_cell_types<char, bool, std::int8_t, std::uint64_t, std::int64_t, float, double>(text);
  try_reading(text, [](std::istream& in) { return read_digits(in); });
  try {
    require(piece(text, turning::rotate_and_flip).area() ==
            std::count(text.begin(), text.end(), '#'));
  } catch (const std::invalid_argument& error) {
    require(std::string(error.what()).starts_with("gridalg: "));
  }
  require(detail::xml_text(text).find_first_of(std::string("<>\0", 3)) == std::string::npos);
  return 0;
}
