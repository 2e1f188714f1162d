// The forces and torques on a drone. `total_wrench` is their sum.
#pragma once

#include "math.h"

HYPERRAY_INLINE Vec3s parameters3(IN(Drones) drones, int first) {
  return vec(drones.parameter(first), drones.parameter(first + 1), drones.parameter(first + 2));
}

HYPERRAY_INLINE Vec3s times_matrix(IN(Drones) drones, int first, Vec3s v) {
  return vec(dot(parameters3(drones, first), v), dot(parameters3(drones, first + 3), v),
             dot(parameters3(drones, first + 6), v));
}

HYPERRAY_INLINE Floats thrust_of(IN(Drones) drones, int rotor, Floats motor) {
  Vec3s curve = parameters3(drones, rotor * kRotorSize + kCurve);
  return curve.x + motor * (curve.y + motor * curve.z);
}

// What is held fixed over a substep.
struct Drive {
  Four motors;
  bool ideal;  // no motors: the body rates hold, and `thrust` acts along the body's z
  Floats thrust;
  Vec3s outside_force, outside_torque;
};

// Gravity is not in it, as it needs no mass.
struct Wrench {
  Vec3s world_force, body_force, body_torque;
};

HYPERRAY_INLINE void add_drag(IN(Drones) drones, IN(State) state, INOUT(Wrench) sum) {
  Vec3s airspeed = to_body(state, VECTOR(state, kVelocity));
  sum.body_force = sum.body_force - parameters3(drones, kDrag) * airspeed;
}

// The term of Euler's equations that turns a spinning body.
HYPERRAY_INLINE void add_gyroscopic_torque(IN(Drones) drones, IN(State) state, INOUT(Wrench) sum) {
  Vec3s rates = VECTOR(state, kRates);
  sum.body_torque = sum.body_torque - cross(rates, times_matrix(drones, kInertia, rates));
}

HYPERRAY_INLINE void add_rotors(IN(Drones) drones, IN(State) state, INOUT(Wrench) sum) {
  UNROLL for (int i = 0; i < kRotors; ++i) {
    Floats thrust = thrust_of(drones, i, state.at[kMotors + i]);
    sum.body_force = sum.body_force + parameters3(drones, i * kRotorSize + kForce) * thrust;
    sum.body_torque = sum.body_torque + parameters3(drones, i * kRotorSize + kTorque) * thrust;
  }
}

// Seeded flights repeat only while this order stays, so a new force goes last.
HYPERRAY_INLINE Wrench total_wrench(IN(Drones) drones, IN(State) state, IN(Drive) drive) {
  Wrench sum = {drive.outside_force, each(splat(-0.0f)), drive.outside_torque};
  add_drag(drones, state, sum);
  if (drive.ideal) {
    sum.body_force.z += drive.thrust;
  } else {
    add_gyroscopic_torque(drones, state, sum);
    add_rotors(drones, state, sum);
  }
  return sum;
}
