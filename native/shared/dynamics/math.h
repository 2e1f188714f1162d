// Rotations and a step's random stream, for the multirotor model.
#pragma once

#include "../random.h"

static const float kGravity = 9.81f;

#define VECTOR(rows, first) vec(rows.at[first], rows.at[(first) + 1], rows.at[(first) + 2])
#define SET_VECTOR(rows, first, value) \
  unpack(value, rows.at[first], rows.at[(first) + 1], rows.at[(first) + 2])

HYPERRAY_INLINE void unpack(Vec3s v, INOUT(Floats) x, INOUT(Floats) y, INOUT(Floats) z) {
  x = v.x;
  y = v.y;
  z = v.z;
}

HYPERRAY_INLINE Vec3s along_z(Floats z) { return vec(splat(0.0f), splat(0.0f), z); }

HYPERRAY_INLINE Vec3s same3(IN(Triple) v) { return vec(splat(v[0]), splat(v[1]), splat(v[2])); }

// NaN becomes `low`.
HYPERRAY_INLINE Floats within(Floats value, Floats low, Floats high) {
  return min(max(value, low), high);
}

HYPERRAY_INLINE Vec3s limited(Vec3s v, Vec3s limit) {
  return vec(within(v.x, -limit.x, limit.x), within(v.y, -limit.y, limit.y),
             within(v.z, -limit.z, limit.z));
}

// Turns `v` by the quaternion (w, axis).
HYPERRAY_INLINE Vec3s rotate(Floats w, Vec3s axis, Vec3s v) {
  Vec3s twice = cross(axis, v) * 2.0f;
  return v + twice * w + cross(axis, twice);
}

HYPERRAY_INLINE Vec3s to_world(IN(State) state, Vec3s v) {
  return rotate(state.at[kQuaternion], VECTOR(state, kQuaternion + 1), v);
}

HYPERRAY_INLINE Vec3s to_body(IN(State) state, Vec3s v) {
  return rotate(-state.at[kQuaternion], VECTOR(state, kQuaternion + 1), v);
}

// Turns `v` by a rotation vector.
HYPERRAY_INLINE Vec3s turned(Vec3s v, Vec3s turn) {
  Floats angle = max(length(turn), splat(1e-15f));
  Vec3s halfway = direction_of(0.5f * angle);
  return rotate(halfway.x, turn * (halfway.y / angle), v);
}

HYPERRAY_INLINE Mask is_first_step(IN(Four) counters) { return bits_of(counters.at[2]) == 0u; }

HYPERRAY_INLINE Stream stream_of(IN(Key) key, IN(Four) counters) {
  WordPair purpose = {words_of(key[0]), words_of(key[1]) ^ bits_of(counters.at[3])};
  WordPair episode = {bits_of(counters.at[0]), bits_of(counters.at[1])};
  WordPair first = {bits_of(counters.at[2]), words_of(0u)};
  Stream stream = {threefry(purpose, episode), first};
  return stream;
}

// Later draws of the same stream, for a purpose of their own.
HYPERRAY_INLINE Stream branch_of(IN(Key) key, IN(Four) counters, int branch) {
  Stream stream = stream_of(key, counters);
  stream.counter.b = words_of(uint(64 * (branch + 1)));
  return stream;
}
