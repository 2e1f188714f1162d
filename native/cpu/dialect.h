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

}  // namespace hyperray::HYPERRAY_ISA
