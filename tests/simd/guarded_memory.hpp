// Cells that touch unreadable pages, so that a read outside them stops the test.
#pragma once

#include <cstddef>
#include <gridalg/grid.hpp>
#include <memory>
#include <new>

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#include <unistd.h>
#define GRIDALG_TEST_GUARD_PAGES 1
#endif

namespace support {

/// At least `bytes` bytes between two unreadable pages; plain memory on systems without mmap.
class guarded_memory {
 public:
#ifdef GRIDALG_TEST_GUARD_PAGES
  explicit guarded_memory(std::size_t bytes) : size_((bytes / page() + 1) * page()) {
    void* block = mmap(nullptr, size_ + 2 * page(), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) throw std::bad_alloc();
    start_ = static_cast<char*>(block) + page();
    if (mprotect(start_, size_, PROT_READ | PROT_WRITE) != 0) throw std::bad_alloc();
  }
  ~guarded_memory() { munmap(start_ - page(), size_ + 2 * page()); }
#else
  explicit guarded_memory(std::size_t bytes)
      : size_(bytes / 64 * 64 + 64), start_(new char[size_]) {}
  ~guarded_memory() { delete[] start_; }
#endif
  guarded_memory(const guarded_memory&) = delete;
  guarded_memory& operator=(const guarded_memory&) = delete;

  /// A copy of the cells whose last one ends where the readable memory does.
  template <class T>
  gridalg::grid_view<T> at_end(const gridalg::grid<T>& cells) {
    return copy_to(reinterpret_cast<T*>(start_ + size_) - cells.rows() * cells.cols(), cells);
  }

  /// A copy of the cells whose first one starts where the readable memory does.
  template <class T>
  gridalg::grid_view<T> at_start(const gridalg::grid<T>& cells) {
    return copy_to(reinterpret_cast<T*>(start_), cells);
  }

 private:
#ifdef GRIDALG_TEST_GUARD_PAGES
  static std::size_t page() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }
#endif

  template <class T>
  static gridalg::grid_view<T> copy_to(T* first, const gridalg::grid<T>& cells) {
    std::uninitialized_copy(cells.begin(), cells.end(), first);
    return {first, cells.rows(), cells.cols()};
  }

  std::size_t size_;
  char* start_;
};

}  // namespace support
