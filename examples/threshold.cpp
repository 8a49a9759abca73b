// Turns a scanned page into black and white with Sauvola's threshold, which follows uneven light.
#include <cmath>
#include <cstdint>
#include <gridalg/sums.hpp>
#include <memory>
#include <stb_image.h>
#include <stb_image_write.h>
#include <stdexcept>
#include <string>
#include "arguments.hpp"
#include "files.hpp"
#include "program.hpp"

using namespace gridalg;

constexpr const char* help = R"(Usage: threshold IMAGE OUTPUT.png [options]

Separates ink from paper. A pixel is ink if it is no brighter than m * (1 + k * (s / 128 - 1)),
where m and s are the mean and the standard deviation of the window around it.

  IMAGE          a PNG, JPEG, BMP or PGM file; colour is read as grey
  --window SIZE  such as 25 or 15x31: somewhat larger than a letter (default 25)
  --k K          from 0 to 1; a larger one keeps less ink (default 0.2)
)";

grid<std::uint8_t> read_grey(const std::string& path) {
  example::refuse_folder(path);
  int cols = 0;
  int rows = 0;
  const std::unique_ptr<std::uint8_t, void (*)(void*)> pixels(
      stbi_load(path.c_str(), &cols, &rows, nullptr, 1), stbi_image_free);
  if (!pixels) throw std::runtime_error("cannot read " + path + ": " + stbi_failure_reason());
  return grid(grid_view(pixels.get(), rows, cols));
}

void write_png(const std::string& path, const grid<std::uint8_t>& image) {
  example::refuse_folder(path);
  const auto cols = static_cast<int>(image.cols());
  if (stbi_write_png(path.c_str(), cols, static_cast<int>(image.rows()), 1, image.data(), cols) ==
      0) {
    throw std::runtime_error("cannot write " + path);
  }
}

grid<std::uint8_t> sauvola(const grid<std::uint8_t>& page, shape window, double k) {
  grid<float> means(shape_of(page));
  grid<float> variances(shape_of(page));
  window_moments_into(means, variances, page, window, {.border = border::shrink});

  grid<std::uint8_t> result(shape_of(page));
  for (index_t row = 0; row < page.rows(); ++row) {
    for (index_t col = 0; col < page.cols(); ++col) {
      const double threshold =
          means(row, col) * (1 + k * (std::sqrt(variances(row, col)) / 128 - 1));
      result(row, col) = page(row, col) > threshold ? 255 : 0;
    }
  }
  return result;
}

int main(int argc, char** argv) {
  return example::run(argc, argv, help, [](const auto& words) {
    example::arguments given(words);
    const shape window = example::parse_shape(given.text("--window").value_or("25"), "--window");
    const double k = given.number<double>("--k").value_or(0.2);
    if (k < 0 || k > 1) throw std::runtime_error("--k must be from 0 to 1");
    const auto paths = given.rest(2, 2);
    if (!paths[1].ends_with(".png")) throw std::runtime_error("the output's name must end in .png");
    write_png(paths[1], sauvola(read_grey(paths[0]), window, k));
  });
}
