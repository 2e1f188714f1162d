// What native/shared needs in order to compile as C++, with a ray or a drone to each SIMD lane.
// Include its headers inside the instruction set's namespace. shaders/dialect.slang is the twin.
#pragma once

#include "records.h"
#include "simd.h"

namespace hyperray::HYPERRAY_ISA {

constexpr float kFar = kInfinity;

typedef uint32_t Words __attribute__((vector_size(4 * kLanes)));

HYPERRAY_INLINE Words words_of(uint32_t value) { return value + Words{}; }
HYPERRAY_INLINE Words bits_of(Floats value) { return (Words)value; }
HYPERRAY_INLINE Floats from_bits(Words value) { return (Floats)value; }
HYPERRAY_INLINE Floats number_of(Words value) { return to_floats((Ints)value); }
HYPERRAY_INLINE Words whole_of(Floats value) { return (Words)truncate(value); }
HYPERRAY_INLINE Words min(Words a, Words b) { return a < b ? a : b; }
HYPERRAY_INLINE Words max(Words a, Words b) { return a > b ? a : b; }

using Table = const uint32_t*;

struct Quad {
  Words x, y, z, w;
};

HYPERRAY_INLINE Words word_at(Table table, Words index) {
  return (Words)make_lanes([&](int lane) { return int32_t(table[index[lane]]); });
}

HYPERRAY_INLINE Quad quad_of(const Table (&places)[kLanes]) {
  Floats words[4];
  load_transposed(places, 0, words);
  return {bits_of(words[0]), bits_of(words[1]), bits_of(words[2]), bits_of(words[3])};
}

// From an even word on.
HYPERRAY_INLINE Quad four_words_at(Table table, Words index) {
  Table places[kLanes];
  for (int lane = 0; lane < kLanes; ++lane) places[lane] = table + index[lane];
  return quad_of(places);
}

HYPERRAY_INLINE Quad quad_at(Table table, Words index) { return four_words_at(table, 4u * index); }

}  // namespace hyperray::HYPERRAY_ISA
