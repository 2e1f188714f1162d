// Elementary functions. They are series, since Vulkan and WGSL promise their own trigonometry to
// only about 5e-4, and SIMD has none.
#pragma once

static const float kPi = 3.14159265358979f, kTurn = 6.28318530718f;

HYPERRAY_INLINE Vec3s vec(Floats x, Floats y, Floats z) {
  Vec3s result = {x, y, z};
  return result;
}

HYPERRAY_INLINE Vec3s each(Floats value) { return vec(value, value, value); }

HYPERRAY_INLINE Floats mix(Floats from, Floats to, Floats share) {
  return from + (to - from) * share;
}
HYPERRAY_INLINE Vec3s mix(Vec3s from, Vec3s to, Floats share) { return from + (to - from) * share; }

// 1 + a·x + b·x² + c·x³.
HYPERRAY_INLINE Floats cubic(Floats x, float a, float b, float c) {
  return 1.0f + x * (a + x * (b + x * c));
}

// Within 1e-4, for powers within ±126.
HYPERRAY_INLINE Floats power_of_two(Floats power) {
  Floats whole = floor(power);
  return cubic(power - whole, 0.6951786f, 0.2261697f, 0.0786517f) *
         from_bits(whole_of(whole + 127.0f) << 23);
}

// The angle's equal in [-pi, pi].
HYPERRAY_INLINE Floats wrapped(Floats angle) {
  Floats turns = clamp(angle * (1 / kTurn), -1e9f, 1e9f);
  return (turns - floor(turns + 0.5f)) * kTurn;
}

// (cos, sin, 0), by the series for half the angle.
HYPERRAY_INLINE Vec3s direction_of(Floats angle) {
  Floats x = 0.5f * wrapped(angle), c = splat(1.0f), s = splat(1.0f);
  UNROLL for (int n = 12; n > 0; n -= 2) {
    c = 1.0f - c * x * x * (1.0f / float(n * (n - 1)));
    s = 1.0f - s * x * x * (1.0f / float(n * (n + 1)));
  }
  s *= x;
  return vec(c * c - s * s, 2.0f * s * c, splat(0.0f));
}

// The sum of square^n / (2n + 1), which gives atanh and atan of small numbers.
HYPERRAY_INLINE Floats odd_series(Floats square) {
  Floats sum = splat(0.0f);
  UNROLL for (int n = 15; n > 0; n -= 2) sum = sum * square + 1.0f / float(n);
  return sum;
}

// atan2.
HYPERRAY_INLINE Floats angle_of(Floats y, Floats x) {
  Floats t = min(abs(x), abs(y)) / max(max(abs(x), abs(y)), splat(1e-30f));
  t = t / (1.0f + sqrt(1.0f + t * t));
  Floats angle = 2.0f * t * odd_series(-t * t);
  angle = select(abs(y) > abs(x), 0.25f * kTurn - angle, angle);
  angle = select(x < 0.0f, 0.5f * kTurn - angle, angle);
  return select(y < 0.0f, -angle, angle);
}

// Of a number in (0, 1).
HYPERRAY_INLINE Floats logarithm(Floats value) {
  Words word = bits_of(value);
  Floats fraction = from_bits((word & 0x7FFFFFu) | 0x3F000000u);  // in [0.5, 1)
  Floats t = (fraction - 1.0f) / (fraction + 1.0f);
  return (number_of(word >> 23) - 126.0f) * 0.69314718056f + 2.0f * t * odd_series(t * t);
}
