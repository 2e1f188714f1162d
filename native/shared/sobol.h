// Low-discrepancy samples: Sobol's first two dimensions, shuffled and Owen-scrambled by hashes,
// after Burley (2020). Each key gives a sequence of its own, so pairs can be drawn without limit.
#pragma once

#include "random.h"

HYPERRAY_INLINE Words hashed(Words x) {
  x = (x ^ x >> 16) * 0x21F0AAADu;
  x = (x ^ x >> 15) * 0x735A2D97u;
  return x ^ x >> 15;
}

// In [0, 1).
HYPERRAY_INLINE Floats fraction_of(Words word) {
  return number_of(word >> 8) * (1.0f / 16777216.0f);
}

HYPERRAY_INLINE Words reversed_bits(Words x) {
  x = (x >> 1 & 0x55555555u) | (x & 0x55555555u) << 1;
  x = (x >> 2 & 0x33333333u) | (x & 0x33333333u) << 2;
  x = (x >> 4 & 0x0F0F0F0Fu) | (x & 0x0F0F0F0Fu) << 4;
  x = (x >> 8 & 0x00FF00FFu) | (x & 0x00FF00FFu) << 8;
  return x >> 16 | x << 16;
}

// Flips each bit by the key and the bits below it, and then reverses them all.
HYPERRAY_INLINE Words owen_scrambled(Words x, Words key) {
  x ^= x * 0x3D20ADEAu;
  x = (x + key) * (key >> 16 | 1u);
  x ^= x * 0x05526C56u;
  return reversed_bits(x ^ x * 0x53A22864u);
}

HYPERRAY_INLINE Pair sobol_pair(Words index, Words key) {
  Words first_key = hashed(key), second_key = hashed(first_key + 1u);
  Words x = owen_scrambled(reversed_bits(index), hashed(second_key + 2u)), y = x;
  // The second dimension's matrix is Pascal's triangle, modulo 2.
  y ^= y >> 1 & 0x55555555u;
  y ^= y >> 2 & 0x33333333u;
  y ^= y >> 4 & 0x0F0F0F0Fu;
  y ^= y >> 8 & 0x00FF00FFu;
  y ^= y >> 16;
  Pair pair = {fraction_of(owen_scrambled(x, first_key)),
               fraction_of(owen_scrambled(y, second_key))};
  return pair;
}
