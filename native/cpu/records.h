// The shared records, for C++.
#pragma once

#include <cstdint>

namespace hyperray {

// Slang's types, as they lie in memory.
using uint = uint32_t;
using uint2 = uint[2];
using uint3 = uint[3];
using float2 = float[2];
using float3 = float[3];
using float4 = float[4];
using Address = uint64_t;

#include "shared/device_records.h"
#include "shared/tree_records.h"

namespace dynamics {
#include "shared/dynamics/records.h"
}

}  // namespace hyperray

// Spellings that differ in Slang.
#define HYPERRAY_INLINE inline __attribute__((always_inline))
#define IN(Type) const Type&
#define INOUT(Type) Type&
#define UNROLL _Pragma("GCC unroll 17")
#define ROLLED
#define BOTH(a, b) ((a) & (b))
#define EITHER(a, b) ((a) | (b))
#define RECORD(Type, table) (*reinterpret_cast<const Type*>(table))
