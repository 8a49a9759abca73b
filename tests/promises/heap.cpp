#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>
#include "promises/heap.hpp"

namespace {

constexpr std::size_t header = __STDCPP_DEFAULT_NEW_ALIGNMENT__;  // which holds a block's size
std::size_t held = 0;
std::size_t peak = 0;

}  // namespace

void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept {
  auto* block = static_cast<char*>(std::malloc(header + bytes));
  if (block == nullptr) return nullptr;
  std::memcpy(block, &bytes, sizeof bytes);
  held += bytes;
  peak = std::max(peak, held);
  return block + header;
}

void operator delete(void* items) noexcept {
  if (items == nullptr) return;
  char* block = static_cast<char*>(items) - header;
  std::size_t bytes = 0;
  std::memcpy(&bytes, block, sizeof bytes);
  held -= bytes;
  std::free(block);
}

// A sanitizer has its own of each form, so none can be left to call the others by default.
void* operator new(std::size_t bytes) {
  void* items = operator new(bytes, std::nothrow);
  return items != nullptr ? items : throw std::bad_alloc();
}
void* operator new[](std::size_t bytes) { return operator new(bytes); }
void operator delete(void* items, std::size_t /*bytes*/) noexcept { operator delete(items); }
void operator delete[](void* items) noexcept { operator delete(items); }
void operator delete[](void* items, std::size_t /*bytes*/) noexcept { operator delete(items); }

std::size_t support::peak_heap_of(const std::function<void()>& call) {
  const std::size_t before = peak = held;
  call();
  return peak - before;
}
