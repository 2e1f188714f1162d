// The forces and torques on a drone. `total_wrench` is their sum.
#pragma once

#include "rows.h"

HYPERRAY_INLINE Floats thrust_of(IN(Drones) drones, int rotor, Floats motor) {
  Vec3s curve = parameters3(drones, rotor * kRotorSize + kCurve);
  return curve.x + motor * (curve.y + motor * curve.z);
}

// What is held fixed over a substep.
struct Drive {
  Rotors motors;
  bool ideal;  // no motors: the body rates hold, and `thrust` acts along the body's z
  Floats thrust;
  Vec3s outside_force, outside_torque;
  bool has_air_drag;
  Vec3s wind;
  Rotors cushion;  // the share by which the ground raises each rotor's thrust
};

// Gravity is not in it, as it needs no mass.
struct Wrench {
  Vec3s world_force, body_force, body_torque;
};

HYPERRAY_INLINE void add_drag(IN(Drones) drones, Vec3s airspeed, INOUT(Wrench) sum) {
  sum.body_force = sum.body_force - parameters3(drones, kDrag) * airspeed;
}

HYPERRAY_INLINE void add_body_drag(IN(Drones) drones, Vec3s airspeed, INOUT(Wrench) sum) {
  sum.body_force = sum.body_force - parameters3(drones, kBodyDrag) * airspeed * length(airspeed);
}

// Each rotor resists the air that crosses it, in proportion to its own speed.
HYPERRAY_INLINE void add_rotor_drag(IN(Drones) drones, IN(State) state, Vec3s airspeed,
                                    INOUT(Wrench) sum) {
  UNROLL for (int i = 0; i < kRotors; ++i) {
    Vec3s hub = parameters3(drones, extras_of(i) + kHub);
    Vec3s crossing = airspeed + cross(VECTOR(state, kRates), hub);
    Vec3s drag = parameters3(drones, kRotorDrag) * crossing * speed_of(drones, state, i);
    sum.body_force = sum.body_force - drag;
    sum.body_torque = sum.body_torque - cross(hub, drag);
  }
}

// The term of Euler's equations that turns a spinning body.
HYPERRAY_INLINE void add_gyroscopic_torque(IN(Drones) drones, IN(State) state, INOUT(Wrench) sum) {
  Vec3s rates = VECTOR(state, kRates);
  sum.body_torque = sum.body_torque - cross(rates, times_matrix(drones, kInertia, rates));
}

HYPERRAY_INLINE void add_rotors(IN(Drones) drones, IN(State) state, IN(Drive) drive,
                                INOUT(Wrench) sum) {
  UNROLL for (int i = 0; i < kRotors; ++i) {
    Floats thrust = thrust_of(drones, i, state.at[kMotors + i]);
    if (kFull) thrust += thrust * drive.cushion.at[i];
    sum.body_force = sum.body_force + parameters3(drones, i * kRotorSize + kForce) * thrust;
    sum.body_torque = sum.body_torque + parameters3(drones, i * kRotorSize + kTorque) * thrust;
  }
}

// Seeded flights repeat only while this order stays, so a new force goes last.
HYPERRAY_INLINE Wrench total_wrench(IN(Drones) drones, IN(State) state, IN(Drive) drive) {
  Wrench sum = {drive.outside_force, each(splat(-0.0f)), drive.outside_torque};
  Vec3s velocity = VECTOR(state, kVelocity);
  Vec3s airspeed = to_body(state, kFull ? velocity - drive.wind : velocity);
  add_drag(drones, airspeed, sum);
  if (drive.ideal) {
    sum.body_force.z += drive.thrust;
  } else {
    add_gyroscopic_torque(drones, state, sum);
    add_rotors(drones, state, drive, sum);
  }
  if (kFull && drive.has_air_drag) {
    add_rotor_drag(drones, state, airspeed, sum);
    add_body_drag(drones, airspeed, sum);
  }
  return sum;
}
