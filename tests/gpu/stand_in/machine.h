// What translated PTX runs on, and what the two stand-in libraries share.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <functional>
#include <limits>

struct Index {
  uint32_t x, y, z;
};

struct Thread {
  const void* parameters;
  Index tid, ntid, ctaid;
  bool ignored;  // by an any-hit program
};

using Kernel = void (*)(Thread&);

// Thrown by a kernel or a copy. It loses the device, as on a GPU.
struct Fault {
  int code;
};

// Raises a Fault unless the bytes are aligned, and within a live device allocation.
void require_device_memory(const void* start, size_t size, size_t alignment);
// Work runs only when something waits for it, so that a missing wait shows as a wrong result.
void enqueue(uintptr_t stream, std::function<void()> work);
bool context_is_current();

template <class T>
T* checked(T* pointer, int count) {
  require_device_memory(pointer, count * sizeof(T), count * sizeof(T));
  return pointer;
}

inline float float_of(uint32_t bits) { return __builtin_bit_cast(float, bits); }
inline uint32_t bits_of(float value) { return __builtin_bit_cast(uint32_t, value); }

// A NaN loses to a number.
template <class T>
T least(T a, T b) {
  return a < b || b != b ? a : b;
}
template <class T>
T most(T a, T b) {
  return a > b || b != b ? a : b;
}
inline float saturate(float value) { return least(most(value, 0.0f), 1.0f); }

template <class T>
T to_integer(double value) {
  using Limits = std::numeric_limits<T>;
  return value == value ? std::clamp<double>(value, Limits::min(), Limits::max()) : 0;
}

template <class T>
T shift_right(T value, uint32_t count) {
  return count < 8 * sizeof(T) ? value >> count : value >> (8 * sizeof(T) - 1) >> 1;
}

inline uint32_t reverse_bits(uint32_t value) {
  uint32_t reversed = 0;
  for (int bit = 0; bit < 32; ++bit) reversed |= (value >> bit & 1) << (31 - bit);
  return reversed;
}

inline uint64_t insert_bits(uint64_t field, uint64_t base, int start, int length) {
  uint64_t mask = ((1ull << length) - 1) << start;
  return (base & ~mask) | (field << start & mask);
}

inline uint32_t permute_bytes(uint32_t low, uint32_t high, uint32_t order) {
  uint64_t bytes = uint64_t(high) << 32 | low;
  uint32_t result = 0;
  for (int i = 0; i < 4; ++i) result |= (bytes >> 8 * (order >> 4 * i & 7) & 0xFF) << 8 * i;
  return result;
}

using Intrinsic = void(Thread&, const uint64_t* in, uint32_t* out);
Intrinsic _optix_trace_typed_32, _optix_get_payload, _optix_set_payload, _optix_get_attribute_0,
    _optix_get_attribute_1, _optix_get_launch_index_x, _optix_get_launch_index_y,
    _optix_get_launch_index_z, _optix_get_ray_tmax, _optix_read_instance_id,
    _optix_read_primitive_idx, _optix_read_sbt_gas_idx;
