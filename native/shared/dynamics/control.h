// The controllers: geometric tracking, and thrust and body rates through the rotors.
#pragma once

#include "motion.h"

// Each loop is several times slower than the one inside it. Rates are per second.
static const float kTiltSpinGain = 20.0f, kYawSpinGain = 8.0f, kTiltGain = 8.0f, kYawGain = 3.0f;
static const float kVelocityGain = 3.6f, kPositionGain = 1.4f;
static const float kLongestFullGainStep = 0.025f;  // gains shrink for longer steps

// How hard an error is corrected: m/s, rad/s and rad/s.
static const float kApproachSpeed = 2.0f, kTiltRate = 6.0f, kYawRate = 2.0f;
static const float kMaxSlope = 0.8391f;  // a tilt of 40 degrees
static const float kMinLift = 0.4f * kGravity;

// How a drone should move from where it is, in the world frame.
struct Setpoint {
  Vec3s offset, velocity, acceleration;
  Floats turn, yaw_rate;
};

HYPERRAY_INLINE Floats heading_of(IN(State) state) {
  Vec3s ahead = to_world(state, vec(splat(1.0f), splat(0.0f), splat(0.0f)));
  return angle_of(ahead.y, ahead.x);
}

// The inverse of the thrust curve, in a form that also holds where c2 is zero or negative.
HYPERRAY_INLINE Floats motor_for(IN(Drones) drones, int rotor, Floats thrust) {
  Vec3s curve = parameters3(drones, rotor * kRotorSize + kCurve);
  Floats extra = thrust - curve.x;
  Floats root = sqrt(max(curve.y * curve.y + 4.0f * curve.z * extra, splat(1e-30f)));
  return 2.0f * extra / (curve.y + root);
}

// In still air, as an acceleration in the world frame.
HYPERRAY_INLINE Vec3s drag_to_overcome(IN(Drones) drones, IN(State) state, Vec3s velocity) {
  Wrench drag = {};
  add_rotor_drag(drones, state, to_body(state, velocity), drag);
  add_body_drag(drones, to_body(state, velocity), drag);
  return to_world(state, drag.body_force) * -drones.parameter(kInverseMass);
}

// The acceleration that the rotors should give, in the world frame. Lift comes first.
HYPERRAY_INLINE Vec3s wanted_push(IN(Drones) drones, IN(State) state, IN(Setpoint) setpoint,
                                  float pace) {
  Vec3s approach = setpoint.offset * (pace * kPositionGain);
  approach = approach * (kApproachSpeed / max(length(approach), splat(kApproachSpeed)));
  Vec3s lag = setpoint.velocity + approach - VECTOR(state, kVelocity);
  Vec3s push = setpoint.acceleration + lag * (pace * kVelocityGain);
  if (kFull) push = push + drag_to_overcome(drones, state, setpoint.velocity);
  Floats most = 0.9f * drones.parameter(kFullPush);  // the rest is kept to steer with
  Floats lift = within(push.z + kGravity, splat(kMinLift), 0.97f * most);
  Floats sideways = min(lift * kMaxSlope, sqrt(most * most - lift * lift));
  Floats share = sideways / max(sqrt(push.x * push.x + push.y * push.y), sideways);
  return vec(push.x * share, push.y * share, lift);
}

// Body rates that swing the thrust axis onto `body_push` by the shortest way.
HYPERRAY_INLINE Vec3s tilt_rates(Vec3s body_push, float pace) {
  // Any axis will do when exactly upside down.
  Vec3s axis = vec(1e-12f - body_push.y, body_push.x, splat(0.0f));
  Floats sine = max(length(axis), splat(1e-15f));
  return axis * (min(pace * kTiltGain * angle_of(sine, body_push.z), splat(kTiltRate)) / sine);
}

// Rotor thrusts. Where they saturate, tilt comes before lift, and lift before heading.
HYPERRAY_INLINE Rotors allocate(IN(Drones) drones, Floats thrust, Vec3s torque) {
  Floats low = drones.parameter(kWeakest), high = drones.parameter(kStrongest);
  Rotors thrusts = {}, heading = {};
  Floats most = splat(-1e30f), least = splat(1e30f);
  UNROLL for (int i = 0; i < kRotors; ++i) {
    Vec3s shares = parameters3(drones, i * kRotorSize + kMixer + 1) * torque;
    thrusts.at[i] = shares.x + shares.y;
    heading.at[i] = shares.z;
    most = max(most, thrusts.at[i]);
    least = min(least, thrusts.at[i]);
  }
  Floats scale = (high - low) / max(most - least, high - low);
  Floats excess = splat(0.0f), lack = splat(0.0f), share = splat(1.0f);
  UNROLL for (int i = 0; i < kRotors; ++i) {
    thrusts.at[i] = thrusts.at[i] * scale + thrust * drones.parameter(i * kRotorSize + kMixer);
    excess = max(thrusts.at[i] - high, excess);
    lack = max(low - thrusts.at[i], lack);
  }
  UNROLL for (int i = 0; i < kRotors; ++i) {
    thrusts.at[i] += select(lack > 0.0f, lack, -excess);
    Floats room = select(heading.at[i] > 0.0f, high - thrusts.at[i], thrusts.at[i] - low);
    share = within(room / (abs(heading.at[i]) + 1e-12f), splat(0.0f), share);
  }
  UNROLL for (int i = 0; i < kRotors; ++i) thrusts.at[i] += heading.at[i] * share;
  return thrusts;
}

// Position sets the thrust vector, that and the heading set the body rates, and those the motors.
HYPERRAY_INLINE Rotors geometric_actions(IN(Drones) drones, IN(State) state, IN(Setpoint) setpoint,
                                         Floats supply, float dt) {
  float pace = dt > kLongestFullGainStep ? kLongestFullGainStep / dt : 1.0f;
  Vec3s push = to_body(state, wanted_push(drones, state, setpoint, pace));
  if (kFull) push = push - parameters3(drones, kLean) * push.z;
  Floats yaw_rate = setpoint.yaw_rate + clamp(pace * kYawGain * setpoint.turn, -kYawRate, kYawRate);
  // Turning about the world's vertical leaves the tilt as it is.
  Vec3s rates = tilt_rates(push, pace) + to_body(state, along_z(yaw_rate));
  Vec3s gains = vec(splat(kTiltSpinGain), splat(kTiltSpinGain), splat(kYawSpinGain)) * pace;
  Vec3s torque = times_matrix(drones, kInertia, gains * (rates - VECTOR(state, kRates)));
  Rotors actions = allocate(drones, push.z / drones.parameter(kInverseMass), torque);
  UNROLL for (int i = 0; i < kRotors; ++i) {
    Floats motor = state.at[kMotors + i], gap = motor_for(drones, i, actions.at[i]) - motor;
    Floats boost = select(gap > 0.0f, drones.parameter(i * kRotorSize + kRisingBoost),
                          drones.parameter(i * kRotorSize + kFallingBoost));
    actions.at[i] = action_of(drones, (motor + gap * boost) / supply);
  }
  return actions;
}

// Motor set points for a (collective, rates) action, given how fast the rates last changed.
HYPERRAY_INLINE Rotors rate_motors(IN(Drones) drones, IN(State) state, IN(Rotors) action,
                                   Vec3s rate_change) {
  Floats idle = drones.parameter(kThrottleRange), full = drones.parameter(kThrottleRange + 1);
  Floats motor = motor_at(drones, idle + 0.5f * (action.at[0] + 1.0f) * (full - idle));
  Floats total = splat(0.0f);
  UNROLL for (int i = 0; i < kRotors; ++i) {
    total += thrust_of(drones, i, motor) * drones.parameter(i * kRotorSize + kForce + 2);
  }
  Vec3s error = VECTOR(action, 1) * parameters3(drones, kRateLimit) - VECTOR(state, kRates);
  Vec3s wanted = parameters3(drones, kRateKp) * error - parameters3(drones, kRateKd) * rate_change;
  Vec3s torque = limited(times_matrix(drones, kInertia, wanted), parameters3(drones, kTorqueLimit));
  Floats low = drones.parameter(kLow), high = drones.parameter(kHigh);
  Rotors motors = {};
  UNROLL for (int i = 0; i < kRotors; ++i) {
    int mixer = i * kRotorSize + kMixer;
    Floats thrust = total * drones.parameter(mixer) + dot(parameters3(drones, mixer + 1), torque);
    thrust = within(thrust, thrust_of(drones, i, low), thrust_of(drones, i, high));
    motors.at[i] = within(motor_for(drones, i, thrust), low, high);
  }
  return motors;
}
