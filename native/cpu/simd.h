// One lane type for every instruction set. A source that includes this header is compiled once per
// set, with HYPERRAY_ISA naming its namespace and HYPERRAY_MAX_LANES limiting its width.
//
// Such sources call no out-of-line template of the standard library: the linker keeps one copy of
// each, and it could be the copy with instructions that this processor lacks.
#pragma once

#include "records.h"

#if defined(__AVX512F__) && HYPERRAY_MAX_LANES == 16
#define HYPERRAY_LANES 16
#define HYPERRAY_X86(name) _mm512_##name
#elif defined(__AVX2__)
#define HYPERRAY_LANES 8
#define HYPERRAY_X86(name) _mm256_##name
#else
#define HYPERRAY_LANES 4
#if defined(__SSE2__)
#define HYPERRAY_X86(name) _mm_##name
#elif defined(__aarch64__)
#define HYPERRAY_NEON
#include <arm_neon.h>
#endif
#endif
#ifdef HYPERRAY_X86
// GCC 12 warns about its own AVX-512 header.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <immintrin.h>
#pragma GCC diagnostic pop
#endif

#if HYPERRAY_LANES == 16
#define HYPERRAY_FOR_EACH_QUAD(X) X(0), X(4), X(8), X(12)
#elif HYPERRAY_LANES == 8
#define HYPERRAY_FOR_EACH_QUAD(X) X(0), X(4)
#else
#define HYPERRAY_FOR_EACH_QUAD(X) X(0)
#endif

namespace hyperray::HYPERRAY_ISA {

constexpr int kLanes = HYPERRAY_LANES;
constexpr uint32_t kAllLanes = (1u << kLanes) - 1;
constexpr float kInfinity = __builtin_inff();

typedef float Floats __attribute__((vector_size(4 * kLanes)));
typedef int32_t Ints __attribute__((vector_size(4 * kLanes)));
using Mask = Ints;  // all ones or all zeros in each lane, as comparisons give

HYPERRAY_INLINE Floats splat(float value) { return value - Floats{}; }
HYPERRAY_INLINE Ints splat(int32_t value) { return value - Ints{}; }
HYPERRAY_INLINE Ints as_ints(Floats value) { return (Ints)value; }
HYPERRAY_INLINE Floats as_floats(Ints value) { return (Floats)value; }
HYPERRAY_INLINE Floats to_floats(Ints value) { return __builtin_convertvector(value, Floats); }
HYPERRAY_INLINE Ints truncate(Floats value) { return __builtin_convertvector(value, Ints); }

// Loads and stores need no alignment.
template <class Vector = Floats>
HYPERRAY_INLINE Vector load(const void* address) {
  Vector value;
  __builtin_memcpy(&value, address, sizeof value);
  return value;
}

template <class Vector>
HYPERRAY_INLINE void store(void* address, Vector value) {
  __builtin_memcpy(address, &value, sizeof value);
}

HYPERRAY_INLINE void prefetch_line(const void* address) {
  __builtin_prefetch(address);
  asm volatile("");  // or GCC drops the calls to a function that only prefetches
}

HYPERRAY_INLINE Ints lane_numbers() {
  static constexpr int32_t kNumbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  return load<Ints>(kNumbers);
}

// Bit i is the sign of lane i.
HYPERRAY_INLINE uint32_t bits(Mask mask) {
#if HYPERRAY_LANES == 16
  return _mm512_movepi32_mask((__m512i)mask);
#elif defined(HYPERRAY_X86)
  return HYPERRAY_X86(movemask_ps)(as_floats(mask));
#elif defined(HYPERRAY_NEON)
  return vaddvq_s32((int32x4_t)(mask >> 31 & Ints{1, 2, 4, 8}));
#else
  uint32_t result = 0;
  for (int lane = 0; lane < kLanes; ++lane) result |= uint32_t(mask[lane] < 0) << lane;
  return result;
#endif
}

HYPERRAY_INLINE Mask mask_of(uint32_t lanes) {
  return (splat(int32_t(lanes)) & (splat(1) << lane_numbers())) != 0;
}
HYPERRAY_INLINE bool any(Mask mask) { return bits(mask) != 0; }

HYPERRAY_INLINE int count_bits(uint64_t set) { return __builtin_popcountll(set); }

// Removes the lowest set bit, and returns its position.
template <class Set>
HYPERRAY_INLINE int pop_bit(Set& set) {
  int position = __builtin_ctzll(set);
  set &= set - 1;
  return position;
}

template <class Vector>
HYPERRAY_INLINE Vector select(Mask mask, Vector yes, Vector no) {
#if HYPERRAY_LANES == 8
  return (Vector)_mm256_blendv_ps((Floats)no, (Floats)yes, as_floats(mask));
#else
  return (Vector)((mask & (Ints)yes) | (~mask & (Ints)no));
#endif
}

// min and max return their second argument where either is NaN.
#ifdef HYPERRAY_X86
HYPERRAY_INLINE Floats min(Floats a, Floats b) { return HYPERRAY_X86(min_ps)(a, b); }
HYPERRAY_INLINE Floats max(Floats a, Floats b) { return HYPERRAY_X86(max_ps)(a, b); }
#else
HYPERRAY_INLINE Floats min(Floats a, Floats b) { return select(a < b, a, b); }
HYPERRAY_INLINE Floats max(Floats a, Floats b) { return select(a > b, a, b); }
#endif
HYPERRAY_INLINE Ints min(Ints a, Ints b) { return a < b ? a : b; }
HYPERRAY_INLINE Ints max(Ints a, Ints b) { return a > b ? a : b; }

// NaN becomes `low`.
HYPERRAY_INLINE Floats clamp(Floats value, float low, float high) {
  return min(max(value, splat(low)), splat(high));
}

HYPERRAY_INLINE Floats abs(Floats value) { return as_floats(as_ints(value) & INT32_MAX); }

// `value`, negated where `sign` is negative.
HYPERRAY_INLINE Floats times_sign(Floats value, Floats sign) {
  return as_floats(as_ints(value) ^ (as_ints(sign) & INT32_MIN));
}

HYPERRAY_INLINE Floats sqrt(Floats value) {
#if defined(HYPERRAY_X86)
  return HYPERRAY_X86(sqrt_ps)(value);
#elif defined(HYPERRAY_NEON)
  return (Floats)vsqrtq_f32((float32x4_t)value);
#else
  for (int lane = 0; lane < kLanes; ++lane) value[lane] = __builtin_sqrtf(value[lane]);
  return value;
#endif
}

// a·b + c, rounded alike wherever it is inlined, which the compiler's own fusing is not.
HYPERRAY_INLINE Floats multiply_add(Floats a, Floats b, Floats c) {
#if HYPERRAY_LANES > 4
  return HYPERRAY_X86(fmadd_ps)(a, b, c);
#elif defined(HYPERRAY_NEON)
  return (Floats)vfmaq_f32((float32x4_t)c, (float32x4_t)a, (float32x4_t)b);
#else
  return a * b + c;
#endif
}

// For magnitudes below 2^31.
HYPERRAY_INLINE Floats floor(Floats value) {
#if HYPERRAY_LANES > 4
  return HYPERRAY_X86(floor_ps)(value);
#else
  Floats whole = to_floats(truncate(value));
  return whole + to_floats(whole > value);
#endif
}

// The vector of value(0), value(1), ..., built in registers.
template <class Value>
HYPERRAY_INLINE auto make_lanes(Value value) {
  using Vector = decltype(splat(value(0)));
#define HYPERRAY_QUAD(first) value(first), value(first + 1), value(first + 2), value(first + 3)
  return Vector{HYPERRAY_FOR_EACH_QUAD(HYPERRAY_QUAD)};
#undef HYPERRAY_QUAD
}

// Plain loads, since the gather instructions are slower on most processors.
HYPERRAY_INLINE Ints gather(const uint32_t* table, Ints index) {
  return make_lanes([&](int lane) { return int32_t(table[index[lane]]); });
}

HYPERRAY_INLINE Ints look_up(const uint32_t (&table)[16], Ints index) {
#if HYPERRAY_LANES == 8
  auto from = [&](int first) {
    return (Ints)_mm256_permutevar8x32_epi32(load<__m256i>(table + first), (__m256i)index);
  };
  return select(index < 8, from(0), from(8));
#else
  return gather(table, index);
#endif
}

// Every lane becomes the combination of all lanes.
template <int Step = kLanes / 2, class Vector, class Combine>
HYPERRAY_INLINE Vector fold(Vector value, Combine combine) {
  value = combine(value, make_lanes([&](int lane) { return value[lane ^ Step]; }));
  if constexpr (Step > 1) return fold<Step / 2>(value, combine);
  return value;
}

HYPERRAY_INLINE Floats sum_lanes(Floats value) {
  return fold(value, [](Floats a, Floats b) { return a + b; });
}
template <class Vector>
HYPERRAY_INLINE Vector min_lanes(Vector value) {
  return fold(value, [](Vector a, Vector b) { return min(a, b); });
}
HYPERRAY_INLINE Floats max_lanes(Floats value) {
  return fold(value, [](Floats a, Floats b) { return max(a, b); });
}

// For each set of up to eight lanes, their numbers as the bytes of a little-endian word.
struct LaneLists {
  uint64_t of[256];
};
inline constexpr LaneLists kLaneLists = [] {
  LaneLists lists{};
  for (int set = 0; set < 256; ++set) {
    for (int lane = 7; lane >= 0; --lane)
      if (set >> lane & 1) lists.of[set] = lists.of[set] << 8 | lane;
  }
  return lists;
}();
constexpr uint64_t kEachByte = 0x0101010101010101;

// Stores a set of lanes side by side, with no branch. It may write a whole vector.
template <class Vector>
HYPERRAY_INLINE void store_compressed(void* address, Vector values, uint32_t lanes) {
#if defined(__AVX512VL__) && HYPERRAY_LANES == 8
  store(address, _mm256_maskz_compress_epi32(lanes, (__m256i)values));
#elif HYPERRAY_LANES == 8
  __m256i order = _mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i*)&kLaneLists.of[lanes]));
  store(address, _mm256_permutevar8x32_ps((__m256)values, order));
#else
  char* next = static_cast<char*>(address);
  for (int lane = 0; lane < kLanes; ++lane) {
    store(next, values[lane]);
    next += 4 * (lanes >> lane & 1);
  }
#endif
}

// Lanes 4q to 4q + 3 come from address(q).
template <class Address>
HYPERRAY_INLINE Floats load_quads(Address address) {
#if HYPERRAY_LANES == 8
  return _mm256_loadu2_m128(address(1), address(0));
#else
  return make_lanes([&](int lane) { return address(lane / 4)[lane % 4]; });
#endif
}

#ifdef __clang__
#define HYPERRAY_SHUFFLE(a, b, quad) __builtin_shufflevector(a, b, HYPERRAY_FOR_EACH_QUAD(quad))
#else
#define HYPERRAY_SHUFFLE(a, b, quad) __builtin_shuffle(a, b, Ints{HYPERRAY_FOR_EACH_QUAD(quad)})
#endif

// table[index − 1] and table[index], with half the loads of two gathers.
HYPERRAY_INLINE void gather_pairs(const uint32_t* table, const Ints& index, Ints& first,
                                  Ints& second) {
  typedef double Pairs __attribute__((vector_size(4 * kLanes)));
  auto pair = [&](int lane) { return load<double>(table + uint32_t(index[lane]) - 1); };
#define HYPERRAY_FRONT(quad) pair(quad), pair(quad + 1)
#define HYPERRAY_BACK(quad) HYPERRAY_FRONT(quad + 2)
#define HYPERRAY_EVENS(quad) quad, quad + 2, quad + kLanes, quad + 2 + kLanes
#define HYPERRAY_ODDS(quad) HYPERRAY_EVENS(quad + 1)
  Floats front = (Floats)Pairs{HYPERRAY_FOR_EACH_QUAD(HYPERRAY_FRONT)};
  Floats back = (Floats)Pairs{HYPERRAY_FOR_EACH_QUAD(HYPERRAY_BACK)};
  first = as_ints(HYPERRAY_SHUFFLE(front, back, HYPERRAY_EVENS));
  second = as_ints(HYPERRAY_SHUFFLE(front, back, HYPERRAY_ODDS));
#undef HYPERRAY_FRONT
#undef HYPERRAY_BACK
#undef HYPERRAY_EVENS
#undef HYPERRAY_ODDS
}

// Transposes the 4×4 matrix in each quad of lanes.
HYPERRAY_INLINE void transpose_quads(const Floats* rows, Floats* columns) {
#define HYPERRAY_LOWS(first) first, first + kLanes, first + 1, first + 1 + kLanes
#define HYPERRAY_HIGHS(first) HYPERRAY_LOWS(first + 2)
  Floats low02 = HYPERRAY_SHUFFLE(rows[0], rows[2], HYPERRAY_LOWS);
  Floats low13 = HYPERRAY_SHUFFLE(rows[1], rows[3], HYPERRAY_LOWS);
  Floats high02 = HYPERRAY_SHUFFLE(rows[0], rows[2], HYPERRAY_HIGHS);
  Floats high13 = HYPERRAY_SHUFFLE(rows[1], rows[3], HYPERRAY_HIGHS);
  columns[0] = HYPERRAY_SHUFFLE(low02, low13, HYPERRAY_LOWS);
  columns[1] = HYPERRAY_SHUFFLE(low02, low13, HYPERRAY_HIGHS);
  columns[2] = HYPERRAY_SHUFFLE(high02, high13, HYPERRAY_LOWS);
  columns[3] = HYPERRAY_SHUFFLE(high02, high13, HYPERRAY_HIGHS);
#undef HYPERRAY_SHUFFLE
#undef HYPERRAY_LOWS
#undef HYPERRAY_HIGHS
}

// Four words from `offset` words into each lane's record, as one vector per word.
template <class Record>
HYPERRAY_INLINE void load_transposed(const Record* const (&records)[kLanes], int offset,
                                     Floats* words) {
  Floats rows[4];
  for (int row = 0; row < 4; ++row) {
    rows[row] = load_quads(
        [&](int quad) { return reinterpret_cast<const float*>(records[4 * quad + row]) + offset; });
  }
  transpose_quads(rows, words);
}

// One 3-vector per lane.
struct Vec3s {
  Floats x, y, z;
};

HYPERRAY_INLINE Vec3s splat3(const float* v) { return {splat(v[0]), splat(v[1]), splat(v[2])}; }
// For starting a sum in memory. GCC would write plain zeros with `rep stos`, which is slow to
// start.
HYPERRAY_INLINE Vec3s empty_sum() { return {splat(-0.0f), splat(-0.0f), splat(-0.0f)}; }
HYPERRAY_INLINE Vec3s operator+(Vec3s a, Vec3s b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
HYPERRAY_INLINE Vec3s operator-(Vec3s a, Vec3s b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
HYPERRAY_INLINE Vec3s operator-(Vec3s a) { return {-a.x, -a.y, -a.z}; }
HYPERRAY_INLINE Vec3s operator*(Vec3s a, Vec3s b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
HYPERRAY_INLINE Vec3s operator*(Vec3s a, Floats b) { return {a.x * b, a.y * b, a.z * b}; }
HYPERRAY_INLINE Vec3s operator*(Vec3s a, float b) { return a * splat(b); }
HYPERRAY_INLINE Vec3s abs(Vec3s a) { return {abs(a.x), abs(a.y), abs(a.z)}; }
HYPERRAY_INLINE Floats dot(Vec3s a, Vec3s b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HYPERRAY_INLINE Floats length(Vec3s a) { return sqrt(dot(a, a)); }
HYPERRAY_INLINE Vec3s normalize(Vec3s a) { return a * (1.0f / length(a)); }

HYPERRAY_INLINE Vec3s cross(Vec3s a, Vec3s b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HYPERRAY_INLINE Vec3s select(Mask mask, Vec3s yes, Vec3s no) {
  return {select(mask, yes.x, no.x), select(mask, yes.y, no.y), select(mask, yes.z, no.z)};
}

HYPERRAY_INLINE Vec3s times_sign(Vec3s a, Floats sign) {
  return {times_sign(a.x, sign), times_sign(a.y, sign), times_sign(a.z, sign)};
}

}  // namespace hyperray::HYPERRAY_ISA
