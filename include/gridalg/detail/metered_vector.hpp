// The array that every search keeps its data in. It counts its memory against a budget, and looks
// at the clock while it fills or moves much of it.
//
// It has just what searches use of std::vector, and all element types share the code that
// allocates, since std::vector's forms for thirty types would double the time to compile a search.
#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <cstring>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/compiler.hpp>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

namespace gridalg::detail {

/// Raw memory that counts against a budget, which must outlive it.
class metered_block {
 public:
  /// Touching this much memory for the first time takes about a millisecond.
  static constexpr std::size_t bytes_between_checks = 1 << 20;

  explicit metered_block(budget& work) : work_(&work) {}

  GRIDALG_SHARED metered_block(budget& work, std::size_t count, std::size_t size) : work_(&work) {
    if (count == 0) return;
    work.reserve(count, size);
    bytes_ = count * size;
    first_ = ::operator new(bytes_);
  }

  metered_block(metered_block&& other) noexcept : work_(other.work_) { swap(other); }

  GRIDALG_SHARED ~metered_block() {
    if (first_ == nullptr) return;
    ::operator delete(first_);
    work_->release(bytes_);
  }

  void swap(metered_block& other) noexcept {
    std::swap(work_, other.work_);
    std::swap(first_, other.first_);
    std::swap(bytes_, other.bytes_);
  }

  [[nodiscard]] budget& work() const { return *work_; }
  [[nodiscard]] void* first() const { return first_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

  /// Makes room for `count` items of plain data, and keeps the first `kept` bytes.
  GRIDALG_SHARED void enlarge(std::size_t count, std::size_t size, std::size_t kept) {
    metered_block larger(*work_, count, size);
    larger.write(0, first_, kept);
    swap(larger);
  }

  /// Copies bytes to this offset; or clears them, if `from` is null.
  GRIDALG_SHARED void write(std::size_t offset, const void* from, std::size_t bytes) {
    for (std::size_t done = 0; done < bytes; done += bytes_between_checks) {
      if (done > 0) work_->watch_clock();
      const std::size_t length = (std::min)(bytes - done, bytes_between_checks);
      char* to = static_cast<char*>(first_) + offset + done;
      if (from == nullptr) {
        std::memset(to, 0, length);
      } else {
        std::memcpy(to, static_cast<const char*>(from) + done, length);
      }
    }
  }

 private:
  budget* work_;
  void* first_ = nullptr;
  std::size_t bytes_ = 0;
};

/// Whatever adds items may throw limit_exceeded. Items that are added by the range must not lie in
/// the same vector.
template <class T>
class metered_vector {
 public:
  using value_type = T;

  metered_vector(budget& work) : block_(work) {}
  metered_vector(std::size_t count, budget& work) : metered_vector(work) { resize(count); }
  metered_vector(std::size_t count, const T& value, budget& work) : metered_vector(work) {
    resize(count, value);
  }

  metered_vector(const metered_vector& other) : metered_vector(other.work()) { append(other); }
  metered_vector(metered_vector&& other) noexcept
      : block_(std::move(other.block_)), end_(std::exchange(other.end_, nullptr)) {}

  metered_vector& operator=(const metered_vector& other) {
    if (this != &other) assign(other);
    return *this;
  }

  metered_vector& operator=(metered_vector&& other) noexcept {
    metered_vector(std::move(other)).swap(*this);
    return *this;
  }

  ~metered_vector() { clear(); }

  void swap(metered_vector& other) noexcept {
    block_.swap(other.block_);
    std::swap(end_, other.end_);
  }

  [[nodiscard]] budget& work() const { return block_.work(); }
  [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(end_ - data()); }
  [[nodiscard]] std::size_t capacity() const { return block_.bytes() / item_size; }
  [[nodiscard]] bool empty() const { return end_ == data(); }

  [[nodiscard]] T* data() { return static_cast<T*>(block_.first()); }
  [[nodiscard]] const T* data() const { return static_cast<const T*>(block_.first()); }
  [[nodiscard]] T* begin() { return data(); }
  [[nodiscard]] const T* begin() const { return data(); }
  [[nodiscard]] T* end() { return end_; }
  [[nodiscard]] const T* end() const { return end_; }
  [[nodiscard]] T& front() { return *data(); }
  [[nodiscard]] const T& front() const { return *data(); }
  [[nodiscard]] T& back() { return end_[-1]; }
  [[nodiscard]] const T& back() const { return end_[-1]; }
  T& operator[](std::size_t index) { return data()[checked(index)]; }
  const T& operator[](std::size_t index) const { return data()[checked(index)]; }

  void reserve(std::size_t count) {
    if (count > capacity()) reallocate(count);
  }

  /// By value, since the item may be one of this vector's own.
  T& push_back(T item) {
    if (is_full()) [[unlikely]]
      make_room(size() + 1);
    ::new (static_cast<void*>(end_)) T(std::move(item));
    return *end_++;
  }

  void pop_back() { (--end_)->~T(); }
  void clear() { truncate(0); }

  /// Keeps the first `count` items, which there must be.
  void truncate(std::size_t count) {
    if constexpr (std::is_trivially_destructible_v<T>) {
      end_ = data() + count;
    } else {
      while (size() > count) pop_back();
    }
  }

  /// New items are T().
  void resize(std::size_t count) {
    if constexpr (std::is_arithmetic_v<T>) {
      if (count > size()) append_bytes(nullptr, count - size());
      truncate(count);
    } else {
      resize(count, T());
    }
  }

  GRIDALG_SHARED void resize(std::size_t count, T value) {  // NOLINT(*-unnecessary-value-param)
    if (count <= size()) return truncate(count);
    make_room(count);
    for (;; work().watch_clock()) {
      const T* const stop = end_ + (std::min)(count - size(), items_between_checks);
      T* next = end_;
      for (; next != stop; ++next) {
        ::new (static_cast<void*>(next)) T(value);
        if constexpr (!is_plain) end_ = next + 1;
      }
      end_ = next;
      if (size() == count) return;
    }
  }

  void assign(std::size_t count, T value) {
    clear();
    resize(count, std::move(value));
  }

  void assign(std::span<const T> items) {
    clear();
    append(items);
  }

  void append(std::span<const T> items) {
    if constexpr (is_plain) {
      append_bytes(items.data(), items.size());
    } else {
      make_room(size() + items.size());
      for (const T& item : items) push_back(item);
    }
  }

  /// Keeps the order of the rest.
  template <class Predicate>
  void erase_if(Predicate is_unwanted) {
    std::size_t kept = 0;
    for (T& item : *this) {
      if (is_unwanted(item)) continue;
      if (&item != data() + kept) data()[kept] = std::move(item);
      ++kept;
    }
    truncate(kept);
  }

 private:
  static constexpr bool is_plain = std::is_trivially_copyable_v<T>;
  static constexpr std::size_t item_size = sizeof(T);  // NOLINT(bugprone-sizeof-expression)
  static constexpr std::size_t items_between_checks =
      metered_block::bytes_between_checks / item_size + 1;

  [[nodiscard]] std::size_t checked(std::size_t index) const {
#ifdef _GLIBCXX_ASSERTIONS
    assert(index < size());
#endif
    return index;
  }

  [[nodiscard]] bool is_full() const {
    return static_cast<const void*>(end_) ==
           static_cast<const char*>(block_.first()) + block_.bytes();
  }

  GRIDALG_SHARED void make_room(std::size_t count) {
    if (count > capacity()) reallocate((std::max)(count, 2 * size()));
  }

  GRIDALG_SHARED void append_bytes(const T* from, std::size_t count) {
    make_room(size() + count);
    block_.write(size() * item_size, from, count * item_size);
    end_ += count;
  }

  GRIDALG_SHARED void reallocate(std::size_t count) {
    static_assert(alignof(T) <= __STDCPP_DEFAULT_NEW_ALIGNMENT__);
    const std::size_t kept = size();
    if constexpr (is_plain) {
      block_.enlarge(count, item_size, kept * item_size);
    } else {
      metered_block larger(work(), count, item_size);
      for (std::size_t i = 0; i < kept; ++i) {
        ::new (static_cast<void*>(static_cast<T*>(larger.first()) + i)) T(std::move(data()[i]));
      }
      clear();
      block_.swap(larger);
    }
    end_ = data() + kept;
  }

  metered_block block_;
  T* end_ = nullptr;
};

}  // namespace gridalg::detail
