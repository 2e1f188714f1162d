// Reads the tables of light_records.h. Idle lanes read too, so every index must be in range.
#pragma once

#include "math.h"

HYPERRAY_INLINE Floats float_at(Table table, Words index) {
  return from_bits(word_at(table, index));
}

HYPERRAY_INLINE Vec3s vector_in(Quad quad) {
  return vec(from_bits(quad.x), from_bits(quad.y), from_bits(quad.z));
}

// A packed colour has nine bits a channel, red lowest, and five of an exponent that they share.
HYPERRAY_INLINE Vec3s unpacked_color(Words word, Floats weight) {
  Floats scale = from_bits(((word >> 27) + 103u) << 23) * weight;
  return vec(number_of(word & 511u), number_of(word >> 9 & 511u), number_of(word >> 18 & 511u)) *
         scale;
}

// The whole part of a position among `count` cells, whatever the input.
HYPERRAY_INLINE Words cell_of(Floats position, uint count) {
  return min(whole_of(clamp(position, 0.0f, 1e9f)), words_of(count - 1));
}

struct Choice {
  Words index;  // counted from the choice's first
  Floats probability;
  Floats rest;  // uniform again, and stratified as the draw was
};

HYPERRAY_INLINE Floats probability_of(Table table, Words first, Words count, Words index) {
  Floats next = select(index + 1u == count, splat(1.0f), float_at(table, first + index + 1u));
  return next - float_at(table, first + index);
}

// `dither` is uniform too. It stands in for the bits that the choice uses up.
HYPERRAY_INLINE Choice choose(Table table, Words first, Words count, Floats draw, Floats dither) {
  const float kSteps = 16777216.0f;
  draw = floor(min(draw * kSteps, splat(kSteps - 1))) * (1 / kSteps);
  Words index = words_of(0), size = count;
  while (any(size > 1u)) {
    Words step = size >> 1;
    index = select(float_at(table, first + index + step) <= draw, index + step, index);
    size -= step;
  }
  Floats probability = probability_of(table, first, count, index);
  Floats into = draw - float_at(table, first + index) + dither * (1 / kSteps);
  Choice choice = {index, probability, into / probability};
  return choice;
}

// 0 to 5: +x, −x, +y, −y, +z or −z, whichever is nearest.
HYPERRAY_INLINE Words facing_of(Vec3s normal) {
  Vec3s size = abs(normal);
  Mask along_z = size.z >= max(size.x, size.y), along_y = size.y >= size.x;
  Floats along = select(along_z, normal.z, select(along_y, normal.y, normal.x));
  return select(along_z, words_of(4), select(along_y, words_of(2), words_of(0))) +
         (bits_of(along) >> 31);
}
