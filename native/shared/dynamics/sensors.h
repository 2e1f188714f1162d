// GNSS, the barometer, the magnetometer and the rangefinder. Each holds its reading until the next.
#pragma once

#include "delays.h"
#include "solids.h"

// The first step reads too, since the state may have been written after the reset.
HYPERRAY_INLINE Mask is_due(IN(Sensor) sensor, IN(Four) counters) {
  Words steps = bits_of(counters.at[2]);
  return EITHER(steps * sensor.tick <= words_of(sensor.tick - 1u), steps <= 1u);
}

HYPERRAY_INLINE Vec3s normal_vector(INOUT(Stream) stream) {
  Pair first = normals(stream), second = normals(stream);
  return vec(first.a, first.b, second.a);
}

// Noise, and a drift that is a Gauss-Markov process of unit variance.
HYPERRAY_INLINE Vec3s error_of(IN(Batch) batch, IN(Drones) drones, int index, IN(Four) counters) {
  IN(Sensor) sensor = batch.settings.sensors[index];
  Mask is_first = bits_of(counters.at[2]) <= 1u;
  Four moment = counters;
  moment.at[2] = select(is_first, splat(0.0f), counters.at[2]);
  Stream stream = branch_of(batch.settings.keys[kImuStream], moment, index);
  Vec3s noise = normal_vector(stream), fresh = normal_vector(stream);
  Vec3s held = read_vector(drones, batch.arrays.sensor_drift, kSensorCount, index);
  Floats kept = select(is_first, splat(0.0f), splat(sensor.drift_kept));
  Vec3s drift = held * kept + fresh * sqrt(1.0f - kept * kept);
  write_vector(drones, batch.arrays.sensor_drift, kSensorCount, index,
               select(is_due(sensor, counters), drift, held));
  return noise * same3(sensor.noise) + drift * same3(sensor.drift);
}

// The standard atmosphere's, in pascals, by a series that holds within 1 Pa up to 5 km.
HYPERRAY_INLINE Floats pressure_at(Floats altitude) {
  Floats x = altitude * 2.25577e-5f;
  return 101325.0f *
         (1.0f -
          x * (5.25588f - x * (11.18420f - x * (12.13813f - x * (6.84554f - x * 1.71943f)))));
}

HYPERRAY_INLINE void read_sensor(IN(Batch) batch, IN(Drones) drones, IN(State) state, int index,
                                 IN(Four) counters) {
  uint64_t array = index <= kGnssVelocity   ? batch.arrays.gnss
                   : index == kBarometer    ? batch.arrays.barometer
                   : index == kMagnetometer ? batch.arrays.magnetometer
                                            : batch.arrays.rangefinder;
  Mask due = is_due(batch.settings.sensors[index], counters);
  if (array == 0 || !any(due)) return;
  Vec3s reading = error_of(batch, drones, index, counters);
  int width = 3, stride = 3;
  if (index <= kGnssVelocity) {
    reading =
        reading + (index == kGnssPosition ? VECTOR(state, kPosition) : VECTOR(state, kVelocity));
    stride = 6;
  } else if (index == kBarometer) {
    reading.x += state.at[kPosition + 2];
    reading.y = pressure_at(reading.x + batch.settings.altitude);
    width = stride = 2;
  } else if (index == kMagnetometer) {
    reading = reading + to_body(state, same3(batch.settings.magnetic_field));
  } else {
    Floats reach = splat(batch.settings.beam_reach);
    Floats range = least_answer(batch, drones, batch.arrays.beam_ranges, 1, 0);
    reading.x = select(range < reach, within(range + reading.x, splat(0.0f), reach), reach);
    width = stride = 1;
  }
  int first = index == kGnssVelocity ? 3 : 0;
  Rows<3> row = drones.read_part<3>(array, stride, first, width);
  SET_VECTOR(row, 0, select(due, reading, VECTOR(row, 0)));
  drones.write_part(array, stride, first, width, row);
}

// After a step, or at an episode's start.
HYPERRAY_INLINE void sense_drones(IN(Batch) batch, IN(Drones) drones) {
  State state = read_state(batch, drones, batch.arrays.state);
  Four counters = drones.read<4>(batch.arrays.counters);
  ROLLED for (int index = 0; index < kSensorCount; ++index) {
    read_sensor(batch, drones, state, index, counters);
  }
  if (batch.arrays.state_line != 0 && batch.arrays.before != 0) {
    delay_state(batch, drones, state, counters);
  }
}
