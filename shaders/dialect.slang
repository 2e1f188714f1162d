// What native/shared needs in order to compile as Slang, with a ray or a drone to each thread.
// It is included, since macros do not cross an import. native/cpu/dialect.h is the twin.
#define IN(Type) Type
#define INOUT(Type) inout Type
#define UNROLL [ForceUnroll]
#define ROLLED [loop]
#define BOTH(a, b) and(a, b)
#define EITHER(a, b) or(a, b)

// Stands in for infinity, which WGSL and Metal may assume never occurs.
static const float kFar = 1e30;

typealias Floats = float;
typealias Vec3s = float3;
typealias Words = uint;
typealias Mask = bool;

float splat(float value) { return value; }
float3 splat3(float3 value) { return value; }
uint words_of(uint value) { return value; }
uint bits_of(float value) { return asuint(value); }
float from_bits(uint value) { return asfloat(value); }
float number_of(uint value) { return float(value); }
// It gives indexes, and a NaN may pass through a GPU's `clamp` and convert to anything.
uint whole_of(float value) { return uint(select(value > 0, value, 0.0)); }
