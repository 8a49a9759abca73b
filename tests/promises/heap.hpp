// Measures the heap, by replacing operator new in this test program.
#pragma once

#include <cstddef>
#include <functional>

namespace support {

/// The most bytes that the call held at once. It must start no thread.
std::size_t peak_heap_of(const std::function<void()>& call);

}  // namespace support
