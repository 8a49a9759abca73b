// The memory under a metered_vector. It counts against a budget, and looks at the clock while it
// fills or moves much. It knows items only by their size, so that all types share this code.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <gridalg/detail/budget.hpp>
#include <gridalg/detail/checked.hpp>
#include <gridalg/detail/compiler.hpp>
#include <new>
#include <utility>

namespace gridalg::detail {

class metered_block {
 public:
  /// The budget must outlive the block.
  explicit metered_block(budget& work) : work_(&work) {}
  metered_block(metered_block&& other) noexcept : work_(other.work_) { swap(other); }

  GRIDALG_SHARED ~metered_block() {
    if (first_ == nullptr) return;
    work_->release(static_cast<std::size_t>(limit_ - first_));
    ::operator delete(first_);
  }

  [[nodiscard]] budget& work() const { return *work_; }
  [[nodiscard]] bool empty() const { return end_ == first_; }

 protected:
  /// Moves items to raw memory and ends the old ones. Null for plain data.
  using relocation = void (*)(char* first, char* end, char* to);

  void swap(metered_block& other) noexcept {
    std::swap(work_, other.work_);
    std::swap(first_, other.first_);
    std::swap(end_, other.end_);
    std::swap(limit_, other.limit_);
  }

  [[nodiscard]] std::size_t bytes() const { return static_cast<std::size_t>(end_ - first_); }

  GRIDALG_SHARED void reserve(std::size_t count, std::size_t size, relocation relocate) {
    if (count <= static_cast<std::size_t>(limit_ - first_) / size) return;
    if (count > bytes_between_checks / size) work_->watch_clock();
    work_->reserve(count, size);
    metered_block larger(*work_);
    larger.first_ = larger.end_ = static_cast<char*>(::operator new(count * size));
    larger.limit_ = larger.first_ + count * size;
    if (relocate == nullptr) {
      larger.write(first_, bytes());
    } else {
      relocate(first_, end_, larger.first_);
      larger.end_ += bytes();
    }
    swap(larger);
  }

  /// Room for `more` items, at least doubling.
  GRIDALG_SHARED void make_room(std::size_t more, std::size_t size, relocation relocate) {
    std::size_t needed = 0;
    if (!multiply_overflows(more, size, needed) &&
        needed <= static_cast<std::size_t>(limit_ - end_))
      return;
    const std::size_t held = bytes() / size;
    reserve(held + (std::max)(more, held), size, relocate);
  }

  GRIDALG_SHARED void append(const void* items, std::size_t count, std::size_t size) {
    make_room(count, size, nullptr);
    write(items, count * size);
  }

  /// For plain data. New items are copies of `item`, or zeros if that is null.
  GRIDALG_SHARED void resize(std::size_t count, std::size_t size, const void* item) {
    const std::size_t held = bytes() / size;
    if (count <= held) {
      end_ = first_ + count * size;
    } else if (item == nullptr) {
      append(nullptr, count - held, size);
    } else {
      make_room(count - held, size, nullptr);
      const char* const copies = end_;
      write(item, size);
      // The copies double until they fill a part of the cache, and are then repeated.
      for (std::size_t run = size; bytes() < count * size;
           run = run < cached_bytes ? 2 * run : run) {
        work_->pace(run / sizeof(void*));
        write(copies, (std::min)(run, count * size - bytes()));
      }
    }
  }

  char* first_ = nullptr;
  char* end_ = nullptr;
  char* limit_ = nullptr;

 private:
  static constexpr std::size_t cached_bytes = 1 << 13;
  /// Touching this much memory for the first time takes about a millisecond.
  static constexpr std::size_t bytes_between_checks = 1 << 20;

  /// Appends bytes that there is room for; zeros, if `from` is null.
  GRIDALG_SHARED void write(const void* from, std::size_t count) {
    for (std::size_t done = 0; done < count; done += bytes_between_checks) {
      if (done > 0) work_->watch_clock();
      const std::size_t length = (std::min)(count - done, bytes_between_checks);
      if (from == nullptr) {
        std::memset(end_ + done, 0, length);
      } else {
        std::memcpy(end_ + done, static_cast<const char*>(from) + done, length);
      }
    }
    end_ += count;
  }

  budget* work_;
};

}  // namespace gridalg::detail
