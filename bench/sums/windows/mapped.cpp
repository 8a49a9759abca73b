// A memory-mapped 40000x40000 raster goes through region by region, on a small heap.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <gridalg/sums.hpp>
#include <memory>
#include <new>
#include <sys/mman.h>
#include <unistd.h>
#include "support/harness.hpp"

namespace {

using namespace gridalg;

constexpr std::size_t header = alignof(std::max_align_t);
std::size_t heap_bytes = 0;
std::size_t peak_heap_bytes = 0;

void mapped_raster(support::trial& trial) {
  constexpr index_t side = 40'000;
  constexpr index_t tile = 2'000;
  constexpr std::size_t bytes = side * side;
  constexpr shape window{15, 15};

  // The file is sparse: all zeros but for the corners where tiles meet.
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::tmpfile(), std::fclose);
  void* memory = MAP_FAILED;
  if (file && ftruncate(fileno(file.get()), bytes) == 0) {
    memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, fileno(file.get()), 0);
  }
  if (memory == MAP_FAILED) return trial.fail("cannot map a temporary file");
  const grid_view raster(static_cast<std::uint8_t*>(memory), side, side);
  std::int64_t wanted = 0;
  for (index_t row = tile; row < side; row += tile) {
    for (index_t col = tile; col < side; col += tile) {
      raster(row, col) = 255;
      wanted += 255 * window.rows * window.cols;
    }
  }

  peak_heap_bytes = heap_bytes;
  trial.time([&] {
    std::int64_t total = 0;
    grid<std::int32_t> sums(tile, tile);
    for (index_t row = 0; row < side; row += tile) {
      for (index_t col = 0; col < side; col += tile) {
        window_sums_into(sums, raster, window,
                         {.border = border::reflect_101, .region = rect{row, col, tile, tile}});
        for (const std::int32_t sum : sums) total += sum;
      }
    }
    if (total != wanted) trial.fail("the tiles have seams");
  });
  munmap(memory, bytes);
  trial.note("MB of heap", static_cast<double>(peak_heap_bytes) / 1e6);
  if (peak_heap_bytes > 300'000'000) trial.fail("the heap passed 300 MB");
}

const support::rows rows([] {
  support::add_row("window_sums_into/uint8 mapped 40000x40000 in tiles", mapped_raster);
});

}  // namespace

// Each block remembers its size, so that the peak can be counted. Only one thread allocates.
[[gnu::noinline]] void* operator new(std::size_t bytes) {
  auto* const block = static_cast<std::size_t*>(std::malloc(bytes + header));
  if (block == nullptr) throw std::bad_alloc();
  *block = bytes;
  heap_bytes += bytes;
  peak_heap_bytes = std::max(peak_heap_bytes, heap_bytes);
  return block + header / sizeof *block;
}

[[gnu::noinline]] void operator delete(void* items) noexcept {
  if (items == nullptr) return;
  auto* const block = static_cast<std::size_t*>(items) - header / sizeof(std::size_t);
  heap_bytes -= *block;
  std::free(block);
}

void operator delete(void* items, std::size_t /*bytes*/) noexcept { operator delete(items); }
