// The IMU's readings, and the estimators that run on them.
#pragma once

#include "motion.h"

static const float kMahonyKp = 0.4f, kMahonyKi = 0.001f, kMaxBiasEstimate = 0.1f;
static const float kStandardGravity = 9.80665f;
static const float kLeakTime = 5.0f;

HYPERRAY_INLINE Floats measure(SensorErrors errors, Floats truth, INOUT(Floats) bias,
                               INOUT(Stream) stream) {
  if (errors.noise == 0.0f && errors.bias_step == 0.0f) {
    bias *= errors.bias_kept;
    return truth + bias + errors.mean;
  }
  Pair drawn = normals(stream);
  bias = errors.bias_kept * bias + errors.bias_step * drawn.a;
  return truth + bias + errors.mean + errors.noise * drawn.b;
}

// Mahony's filter. It cannot see the heading, so it keeps only the world's z in the body frame.
HYPERRAY_INLINE void estimate_up(IN(Six) reading, float dt, INOUT(ImuState) imu) {
  Vec3s force = VECTOR(reading, 0), up = VECTOR(imu, kUp);
  Floats size = length(force);
  Mask trusted = BOTH(size >= 0.75f * kStandardGravity, size <= 1.25f * kStandardGravity);
  Vec3s error = cross(force, up) * select(trusted, 1.0f / size, splat(0.0f));
  Vec3s bias = VECTOR(imu, kBiasEstimate) - error * (kMahonyKi * dt);
  bias = limited(bias, each(splat(kMaxBiasEstimate)));
  up = turned(up, (VECTOR(reading, 3) - bias + error * kMahonyKp) * -dt);
  SET_VECTOR(imu, kBiasEstimate, bias);
  SET_VECTOR(imu, kUp, up * (1.0f / length(up)));
}

HYPERRAY_INLINE void estimate_velocity(IN(Six) earlier, IN(Six) reading, float dt,
                                       INOUT(ImuState) imu) {
  float x = dt / kLeakTime, kept = 1 / (1 + x * (1 + x * (0.5f + x / 6)));  // exp(-x)
  Vec3s turn = (VECTOR(earlier, 3) + VECTOR(reading, 3)) * (-0.5f * dt);
  Vec3s gained = (VECTOR(reading, 0) - VECTOR(imu, kUp) * kGravity) * dt;
  SET_VECTOR(imu, kLeakyVelocity, turned(VECTOR(imu, kLeakyVelocity), turn) * kept + gained);
}

// Of the point where the IMU sits, less that of the centre of mass, in the world frame.
HYPERRAY_INLINE Vec3s swing_velocity(IN(Drones) drones, IN(State) state) {
  return to_world(state, cross(VECTOR(state, kRates), parameters3(drones, kImuPosition)));
}

// Each rotor's imbalance goes round with it, and its two blades shake the frame along the thrust.
HYPERRAY_INLINE Vec3s vibration_of(IN(Batch) batch, IN(Drones) drones, IN(State) state) {
  Rotors phases = read_rotors(drones, batch.arrays.rotor_phase, rotor_count(batch));
  Vec3s sum = each(splat(0.0f));
  ROLLED for (int i = 0; i < kRotors; ++i) {
    // By the golden angle, so that rotors of equal speed do not shake in step.
    Vec3s heavy = direction_of(phases.at[i] + 2.39996f * float(i));
    Floats speed = speed_of(drones, state, i) / drones.parameter(kHigh);
    Floats sideways = -heavy.y * drones.parameter(extras_of(i) + kDirection);
    sum = sum + vec(heavy.x, sideways, 2.0f * heavy.x * heavy.y) * (speed * speed);
  }
  return sum;
}

// Returns the accelerometer's reading.
HYPERRAY_INLINE Vec3s update_imu(IN(Batch) batch, IN(Drones) drones, IN(Four) counters,
                                 IN(State) before, IN(State) after) {
  float dt = batch.settings.dt;
  ImuState imu = drones.read<kImuStateSize>(batch.arrays.imu_state);
  Six earlier = drones.read<6>(batch.arrays.imu), reading = {};
  Vec3s change = VECTOR(after, kVelocity) - VECTOR(before, kVelocity);
  if (kFull) change = change + swing_velocity(drones, after) - swing_velocity(drones, before);
  SET_VECTOR(imu, kTrueAcceleration, to_body(after, change * (1 / dt) + along_z(splat(kGravity))));

  Stream stream = stream_of(batch.settings.keys[kImuStream], counters);
  UNROLL for (int i = 0; i < 3; ++i) {
    reading.at[i] =
        measure(batch.settings.accelerometer, imu.at[kTrueAcceleration + i], imu.at[i], stream);
    reading.at[3 + i] = measure(batch.settings.gyro, after.at[kRates + i], imu.at[3 + i], stream);
  }
  if (kFull) {
    Vec3s shaking = vibration_of(batch, drones, after);
    SET_VECTOR(reading, 0, VECTOR(reading, 0) + shaking * drones.parameter(kVibration));
    SET_VECTOR(reading, 3, VECTOR(reading, 3) + shaking * drones.parameter(kVibration + 1));
  }

  // Taken at the first step, since the state may have been written after the reset.
  Floats first = select(is_first_step(counters), splat(1.0f), splat(0.0f));
  SET_VECTOR(imu, kUp, VECTOR(imu, kUp) + to_body(before, along_z(first)));
  estimate_up(reading, dt, imu);
  estimate_velocity(earlier, reading, dt, imu);
  drones.write(batch.arrays.imu_state, imu);
  drones.write(batch.arrays.imu, reading);
  return VECTOR(reading, 0);
}
