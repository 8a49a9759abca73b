// The array that every search keeps its data in, whose memory counts against a budget.
//
// It has just what searches use of std::vector, whose forms for thirty types would double the time
// to compile a search.
#pragma once

#include <cstddef>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/compiler.hpp>
#include <gridalg/detail/metered_block.hpp>
#include <memory>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

namespace gridalg::detail {

/// Whatever adds items may throw limit_exceeded. Items that are added by the range must not lie in
/// the same vector.
template <class T>
class metered_vector : public metered_block {
 public:
  using value_type = T;

  metered_vector(budget& work) : metered_block(work) {}
  metered_vector(std::size_t count, budget& work) : metered_vector(work) { resize(count); }
  metered_vector(std::size_t count, const T& value, budget& work) : metered_vector(work) {
    resize(count, value);
  }
  metered_vector(const metered_vector& other) : metered_vector(other.work()) {
    append({other.begin(), other.size()});
  }
  metered_vector(metered_vector&& other) noexcept = default;

  metered_vector& operator=(const metered_vector& other) {
    if (this != &other) assign({other.begin(), other.size()});
    return *this;
  }

  metered_vector& operator=(metered_vector&& other) noexcept {
    metered_vector(std::move(other)).swap(*this);
    return *this;
  }

  ~metered_vector() {
    static_assert(alignof(T) <= __STDCPP_DEFAULT_NEW_ALIGNMENT__);
    if constexpr (!is_plain) destroy_from(0);
  }

  void swap(metered_vector& other) noexcept { metered_block::swap(other); }

  [[nodiscard]] std::size_t size() const {
    return static_cast<std::size_t>(end_ - first_) / item_size;
  }
  [[nodiscard]] std::size_t capacity() const {
    return static_cast<std::size_t>(limit_ - first_) / item_size;
  }

  [[nodiscard]] T* data() { return reinterpret_cast<T*>(first_); }
  [[nodiscard]] const T* data() const { return reinterpret_cast<T*>(first_); }
  [[nodiscard]] T* begin() { return reinterpret_cast<T*>(first_); }
  [[nodiscard]] const T* begin() const { return reinterpret_cast<T*>(first_); }
  [[nodiscard]] T* end() { return reinterpret_cast<T*>(end_); }
  [[nodiscard]] const T* end() const { return reinterpret_cast<T*>(end_); }
  [[nodiscard]] T& front() { return *begin(); }
  [[nodiscard]] const T& front() const { return *begin(); }
  [[nodiscard]] T& back() { return end()[-1]; }
  [[nodiscard]] const T& back() const { return end()[-1]; }

  T& operator[](std::size_t index) {
    GRIDALG_CHECK_INDEX(index < size());
    return reinterpret_cast<T*>(first_)[index];
  }

  const T& operator[](std::size_t index) const {
    GRIDALG_CHECK_INDEX(index < size());
    return reinterpret_cast<T*>(first_)[index];
  }

  void reserve(std::size_t count) { metered_block::reserve(count, item_size, relocate); }

  /// By value, since the item may be one of this vector's own.
  T& push_back(T item) {
    if (end_ == limit_) [[unlikely]]
      make_room(1, item_size, relocate);
    T& added = *::new (static_cast<void*>(end_)) T(static_cast<T&&>(item));
    end_ += item_size;
    return added;
  }

  void pop_back() {
    end_ -= item_size;
    if constexpr (!is_plain) end()->~T();
  }

  void clear() { truncate(0); }

  /// Keeps the first `count` items, which there must be.
  void truncate(std::size_t count) {
    if constexpr (is_plain) {
      end_ = first_ + count * item_size;
    } else {
      destroy_from(count);
    }
  }

  /// New items are T().
  void resize(std::size_t count) {
    if constexpr (std::is_trivial_v<T>) {
      metered_block::resize(count, item_size, nullptr);
    } else {
      resize(count, T());
    }
  }

  void resize(std::size_t count, T value) {  // NOLINT(performance-unnecessary-value-param)
    if constexpr (is_plain) {
      metered_block::resize(count, item_size, &value);
    } else {
      destroy_from(count);
      make_room(count - size(), item_size, relocate);
      for (; size() < count; work().pace(item_size)) push_back(value);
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
      metered_block::append(static_cast<const void*>(items.data()), items.size(), item_size);
    } else {
      make_room(items.size(), item_size, relocate);
      for (const T& item : items) push_back(item);
    }
  }

  /// Keeps the order of the rest.
  template <class Predicate>
  void erase_if(Predicate is_unwanted) {
    std::size_t kept = 0;
    for (T& item : *this) {
      if (is_unwanted(item)) continue;
      if (&item != begin() + kept) begin()[kept] = std::move(item);
      ++kept;
    }
    truncate(kept);
  }

 private:
  static constexpr bool is_plain = std::is_trivially_copyable_v<T>;
  static constexpr std::size_t item_size = sizeof(T);  // NOLINT(bugprone-sizeof-expression)

  static void move_items(char* first, char* end, char* to) {
    T* const items = reinterpret_cast<T*>(first);
    std::uninitialized_move(items, reinterpret_cast<T*>(end), reinterpret_cast<T*>(to));
    std::destroy(items, reinterpret_cast<T*>(end));
  }

  static constexpr relocation relocate = [] {
    if constexpr (is_plain) {
      return nullptr;
    } else {
      return &move_items;
    }
  }();

  GRIDALG_SHARED void destroy_from(std::size_t count) {
    while (size() > count) pop_back();
  }
};

}  // namespace gridalg::detail
