// Counter-based random numbers: a draw depends on its key and its number, and on nothing else.
#pragma once

#include "math.h"
#include "threefry.h"

// One step's draws for one purpose, as `keyed_uniform` in hyperray/core/streams.py makes them.
struct Stream {
  WordPair key, counter;
};

struct Pair {
  Floats a, b;
};

// In (0, 1).
HYPERRAY_INLINE Pair uniforms(INOUT(Stream) stream) {
  WordPair words = threefry(stream.key, stream.counter);
  stream.counter.b += 1u;
  Pair pair = {(number_of(words.a >> 9) + 0.5f) * (1.0f / 8388608.0f),
               (number_of(words.b >> 9) + 0.5f) * (1.0f / 8388608.0f)};
  return pair;
}

// In (-1, 1).
HYPERRAY_INLINE Pair spreads(INOUT(Stream) stream) {
  Pair drawn = uniforms(stream);
  Pair pair = {2.0f * drawn.a - 1.0f, 2.0f * drawn.b - 1.0f};
  return pair;
}

// By Box and Muller's method.
HYPERRAY_INLINE Pair normals(INOUT(Stream) stream) {
  Pair drawn = uniforms(stream);
  Vec3s point = direction_of(kTurn * drawn.b) * sqrt(-2.0f * logarithm(drawn.a));
  Pair pair = {point.x, point.y};
  return pair;
}
