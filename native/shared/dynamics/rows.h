// Reading and writing a drone's rows, whose widths may depend on its number of rotors.
#pragma once

#include "math.h"

HYPERRAY_INLINE int rotor_count(IN(Batch) batch) {
  return kRotors == 4 ? 4 : batch.settings.rotors;
}

HYPERRAY_INLINE int action_width(IN(Batch) batch) {
  return kRotors == 4 ? 4 : batch.settings.actions;
}

HYPERRAY_INLINE int command_width(IN(Batch) batch) {
  return batch.settings.command == kByMotors ? rotor_count(batch) : 4;
}

HYPERRAY_INLINE State read_state(IN(Batch) batch, IN(Drones) drones, uint64_t array) {
  int width = kMotors + rotor_count(batch);
  return drones.read_part<kStateSize>(array, width, 0, width);
}

HYPERRAY_INLINE void write_state(IN(Batch) batch, IN(Drones) drones, uint64_t array,
                                 IN(State) state) {
  int width = kMotors + rotor_count(batch);
  drones.write_part(array, width, 0, width, state);
}

HYPERRAY_INLINE Rotors read_rotors(IN(Drones) drones, uint64_t array, int width) {
  return drones.read_part<kRotors>(array, width, 0, width);
}

HYPERRAY_INLINE void write_rotors(IN(Drones) drones, uint64_t array, int width, IN(Rotors) row) {
  drones.write_part(array, width, 0, width, row);
}

// Of a row of `count` vectors, or numbers.
HYPERRAY_INLINE Vec3s read_vector(IN(Drones) drones, uint64_t array, int count, int index) {
  Rows<3> row = drones.read_part<3>(array, 3 * count, 3 * index, 3);
  return VECTOR(row, 0);
}

HYPERRAY_INLINE void write_vector(IN(Drones) drones, uint64_t array, int count, int index,
                                  Vec3s value) {
  Rows<3> row = {{value.x, value.y, value.z}};
  drones.write_part(array, 3 * count, 3 * index, 3, row);
}

HYPERRAY_INLINE Floats read_number(IN(Drones) drones, uint64_t array, int count, int index) {
  return drones.read_part<1>(array, count, index, 1).at[0];
}

HYPERRAY_INLINE void write_number(IN(Drones) drones, uint64_t array, int count, int index,
                                  Floats value) {
  Rows<1> row = {{value}};
  drones.write_part(array, count, index, 1, row);
}

HYPERRAY_INLINE void clear_row(IN(Drones) drones, uint64_t array, int width) {
  if (array == 0) return;
  ROLLED for (int i = 0; i < width; ++i) write_number(drones, array, width, i, splat(0.0f));
}

HYPERRAY_INLINE Vec3s parameters3(IN(Drones) drones, int first) {
  return vec(drones.parameter(first), drones.parameter(first + 1), drones.parameter(first + 2));
}

HYPERRAY_INLINE Vec3s times_matrix(IN(Drones) drones, int first, Vec3s v) {
  return vec(dot(parameters3(drones, first), v), dot(parameters3(drones, first + 3), v),
             dot(parameters3(drones, first + 6), v));
}

HYPERRAY_INLINE int extras_of(int rotor) { return kRotorExtras + rotor * kRotorExtraSize; }

// A rotor's state, or 0 for a place past the last.
HYPERRAY_INLINE Floats speed_of(IN(Drones) drones, IN(State) state, int rotor) {
  Floats speed = state.at[kMotors + rotor];
  return kRotors == 4 ? speed : speed * abs(drones.parameter(extras_of(rotor) + kDirection));
}
