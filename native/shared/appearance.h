// How an Appearance varies a world's colours and lights, as docs/formats/shading.md defines it.
#pragma once

#include "math.h"

HYPERRAY_INLINE uint scramble(uint x) {
  x = (x ^ x >> 16) * 0x7FEB352Du;
  x = (x ^ x >> 15) * 0x846CA68Bu;
  return x ^ x >> 16;
}

// A factor within 1 ± `amount`.
HYPERRAY_INLINE float jitter(float amount, uint seed, uint index) {
  return 1 + amount * (float(scramble(scramble(seed) + index) >> 8) * (1.0f / 8388608.0f) - 1);
}

HYPERRAY_INLINE Vec3s varied_color(IN(Appearance) changes, Vec3s base, uint material) {
  float factors[3];
  UNROLL for (int i = 0; i < 3; ++i) {
    factors[i] = changes.tint[i] * jitter(changes.color_jitter, changes.seed, 4 * material + i);
  }
  Floats one = splat(1.0f);
  return vec(min(base.x * factors[0], one), min(base.y * factors[1], one),
             min(base.z * factors[2], one));
}

HYPERRAY_INLINE Vec3s varied_radiance(IN(Appearance) changes, Vec3s radiance, uint light) {
  return radiance * splat3(changes.lights) *
         jitter(changes.light_jitter, changes.seed, 4 * light + 3);
}

// The factors on the three groups of light in `photo` and `baked`.
struct GroupGains {
  Vec3s sun, sky, lamps;
  bool is_even;  // all are 1
};

HYPERRAY_INLINE GroupGains even_gains() {
  Vec3s one = each(splat(1.0f));
  GroupGains gains = {one, one, one, true};
  return gains;
}

HYPERRAY_INLINE GroupGains varied_gains(IN(Appearance) changes) {
  Vec3s one = each(splat(1.0f));
  GroupGains gains = {
      varied_radiance(changes, one, kSunGroup),
      splat3(changes.ambient) * jitter(changes.light_jitter, changes.seed, 4 * kSkyGroup + 3),
      varied_radiance(changes, one, kLampGroup), false};
  return gains;
}

HYPERRAY_INLINE Vec3s gain_of(IN(GroupGains) gains, Words group) {
  return select(group == kSunGroup, gains.sun, select(group == kSkyGroup, gains.sky, gains.lamps));
}
