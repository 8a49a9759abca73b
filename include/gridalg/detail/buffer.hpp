// Memory for kernels: aligned to a cache line, not cleared, and a real array for bool too.
#pragma once

#include <cstddef>
#include <gridalg/detail/checked.hpp>
#include <memory>
#include <new>
#include <utility>

namespace gridalg::detail {

inline constexpr std::size_t cache_line = 64;

template <class T>
class buffer {
 public:
  buffer() = default;

  /// Numbers are left unset.
  explicit buffer(std::ptrdiff_t size) : buffer() {
    allocate(size);
    std::uninitialized_default_construct_n(items_, size);
    size_ = size;
  }

  buffer(std::ptrdiff_t size, const T& value) : buffer() {
    allocate(size);
    std::uninitialized_fill_n(items_, size, value);
    size_ = size;
  }

  /// Holds what `size` calls of `next` return. T needs no default constructor.
  template <class Next>
  static buffer generate(std::ptrdiff_t size, Next next) {
    buffer made;
    made.allocate(size);
    for (; made.size_ < size; ++made.size_)
      ::new (static_cast<void*>(made.items_ + made.size_)) T(next());
    return made;
  }

  buffer(const buffer& other) : buffer() {
    allocate(other.size_);
    std::uninitialized_copy_n(other.items_, other.size_, items_);
    size_ = other.size_;
  }

  buffer(buffer&& other) noexcept
      : block_(std::exchange(other.block_, nullptr)),
        items_(std::exchange(other.items_, nullptr)),
        size_(std::exchange(other.size_, 0)) {}

  buffer& operator=(buffer other) noexcept {
    std::swap(block_, other.block_);
    std::swap(items_, other.items_);
    std::swap(size_, other.size_);
    return *this;
  }

  ~buffer() {
    std::destroy_n(items_, size_);
    ::operator delete(block_);
  }

  /// Keeps the first `size` items, and the memory.
  void truncate(std::ptrdiff_t size) {
    std::destroy(items_ + size, items_ + size_);
    size_ = size;
  }

  [[nodiscard]] std::ptrdiff_t size() const { return size_; }
  [[nodiscard]] T* data() { return items_; }
  [[nodiscard]] const T* data() const { return items_; }
  T& operator[](std::ptrdiff_t i) { return items_[i]; }
  const T& operator[](std::ptrdiff_t i) const { return items_[i]; }

 private:
  // Aligning by hand keeps small blocks on malloc's fast path, which aligned new leaves.
  void allocate(std::ptrdiff_t size) {
    if (size == 0) return;
    constexpr std::size_t alignment = alignof(T) > cache_line ? alignof(T) : cache_line;
    constexpr auto most_bytes = static_cast<std::size_t>(highest<std::ptrdiff_t>) - alignment;
    if (static_cast<std::size_t>(size) > most_bytes / sizeof(T)) throw std::bad_array_new_length();
    const std::size_t bytes = static_cast<std::size_t>(size) * sizeof(T);
    std::size_t space = bytes + alignment;
    void* start = block_ = ::operator new(space);
    items_ = static_cast<T*>(std::align(alignment, bytes, start, space));
  }

  void* block_ = nullptr;
  T* items_ = nullptr;
  std::ptrdiff_t size_ = 0;
};

}  // namespace gridalg::detail
