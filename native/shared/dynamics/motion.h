// The equations of motion, and their integration.
#pragma once

#include "forces.h"

static const float kBound = 1e5f;

// The motor state at `share` of the command range.
HYPERRAY_INLINE Floats motor_at(IN(Drones) drones, Floats share) {
  return drones.parameter(kLow) + share * (drones.parameter(kHigh) - drones.parameter(kLow));
}

HYPERRAY_INLINE Floats action_of(IN(Drones) drones, Floats motor) {
  Floats low = drones.parameter(kLow), high = drones.parameter(kHigh);
  return clamp(2.0f * (motor - low) / (high - low) - 1.0f, -1.0f, 1.0f);
}

HYPERRAY_INLINE void derive(IN(Drones) drones, IN(State) state, IN(Drive) drive,
                            INOUT(State) slope) {
  Floats w = state.at[kQuaternion];
  Vec3s axis = VECTOR(state, kQuaternion + 1);
  Vec3s velocity = VECTOR(state, kVelocity), rates = VECTOR(state, kRates);

  Wrench wrench = total_wrench(drones, state, drive);
  if (drive.ideal) {
    UNROLL for (int i = kRates; i < kStateSize; ++i) slope.at[i] = splat(0.0f);
  } else {
    UNROLL for (int i = 0; i < kRotors; ++i) {
      int rotor = i * kRotorSize;
      Floats gap = drive.motors.at[i] - state.at[kMotors + i];
      slope.at[kMotors + i] = gap * select(gap >= 0.0f, drones.parameter(rotor + kRisingRate),
                                           drones.parameter(rotor + kFallingRate));
    }
    SET_VECTOR(slope, kRates, times_matrix(drones, kInverseInertia, wrench.body_torque));
  }

  Vec3s acceleration =
      (to_world(state, wrench.body_force) + wrench.world_force) * drones.parameter(kInverseMass);
  acceleration.z -= kGravity;
  SET_VECTOR(slope, kPosition, velocity);
  slope.at[kQuaternion] = -0.5f * dot(axis, rates);
  SET_VECTOR(slope, kQuaternion + 1, (rates * w + cross(axis, rates)) * 0.5f);
  SET_VECTOR(slope, kVelocity, acceleration);
}

// Classic Runge-Kutta.
HYPERRAY_INLINE void integrate(IN(Drones) drones, IN(Drive) drive, Floats dt, INOUT(State) state) {
  State stage = state, sum = {}, slope = {};
  for (int k = 0; k < 4; ++k) {
    derive(drones, stage, drive, slope);
    float weight = k == 0 || k == 3 ? 1.0f : 2.0f;
    Floats reach = k < 2 ? 0.5f * dt : dt;
    UNROLL for (int i = 0; i < kStateSize; ++i) {
      sum.at[i] += weight * slope.at[i];
      stage.at[i] = state.at[i] + reach * slope.at[i];
    }
  }
  UNROLL for (int i = 0; i < kStateSize; ++i) state.at[i] += (dt / 6.0f) * sum.at[i];
}

// A diverged drone comes out finite, so that the batch's poses can still be rendered.
HYPERRAY_INLINE void bound(IN(Drones) drones, bool has_battery, INOUT(State) state) {
  Vec3s axis = VECTOR(state, kQuaternion + 1);
  Floats size = sqrt(state.at[kQuaternion] * state.at[kQuaternion] + dot(axis, axis));
  Mask usable = BOTH(size > 1e-15f, size < 1e30f);
  // A battery's voltage scales the commands, and may carry them past their range.
  Floats low = has_battery ? splat(0.0f) : drones.parameter(kLow);
  Floats high = drones.parameter(kHigh) * (has_battery ? 2.0f : 1.0f);
  UNROLL for (int i = 0; i < kStateSize; ++i) {
    if (i >= kMotors) {
      state.at[i] = within(state.at[i], low, high);
    } else if (i >= kQuaternion && i < kVelocity) {
      state.at[i] = select(usable, state.at[i] / size, splat(i == kQuaternion ? 1.0f : 0.0f));
    } else {
      state.at[i] = clamp(state.at[i], -kBound, kBound);
    }
  }
}
