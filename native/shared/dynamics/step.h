// The kernels. A drone's result depends on that drone alone.
#pragma once

#include "control.h"
#include "imu.h"

// A velocity command is in the heading frame.
HYPERRAY_INLINE Setpoint setpoint_of(int kind, IN(State) state, IN(Four) command) {
  Setpoint setpoint = {};
  Floats heading = heading_of(state);
  if (kind == kByPosition) {
    setpoint.offset = VECTOR(command, 0) - VECTOR(state, kPosition);
    setpoint.turn = wrapped(command.at[3] - heading);
  } else {
    setpoint.velocity = turned(VECTOR(command, 0), along_z(heading));
    setpoint.yaw_rate = command.at[3];
  }
  return setpoint;
}

// Records the clipped action, and returns the one that acts, which has noise.
HYPERRAY_INLINE Four take_action(IN(Batch) batch, IN(Drones) drones, IN(State) state,
                                 IN(Four) counters, INOUT(Four) clipped) {
  Four action = drones.read<4>(batch.arrays.commands);
  if (batch.settings.command >= kByVelocity) {
    Setpoint setpoint = setpoint_of(batch.settings.command, state, action);
    action = geometric_actions(drones, state, setpoint, batch.settings.dt);
  }
  UNROLL for (int i = 0; i < 4; ++i) clipped.at[i] = clamp(action.at[i], -1.0f, 1.0f);
  drones.write(batch.arrays.last_action, clipped);
  float noise = batch.settings.action_noise;
  if (noise == 0.0f) return clipped;
  Stream stream = stream_of(batch.settings.keys[kActionStream], counters);
  UNROLL for (int i = 0; i < 4; i += 2) {
    Pair drawn = normals(stream);
    action.at[i] = clamp(action.at[i] + noise * drawn.a, -1.0f, 1.0f);
    action.at[i + 1] = clamp(action.at[i + 1] + noise * drawn.b, -1.0f, 1.0f);
  }
  return action;
}

HYPERRAY_INLINE void fly(IN(Batch) batch, IN(Drones) drones, IN(Four) action, INOUT(State) state) {
  Six outside = drones.read<6>(batch.arrays.disturbance);
  Drive drive = {action, batch.settings.command == kByIdealRates, splat(0.0f), VECTOR(outside, 0),
                 VECTOR(outside, 3)};
  UNROLL for (int i = 0; i < kRotors; ++i) {
    drive.motors.at[i] = motor_at(drones, 0.5f * (action.at[i] + 1.0f));
  }
  if (drive.ideal) {
    Floats push = 0.5f * (action.at[0] + 1.0f) * drones.parameter(kFullPush);
    drive.thrust = push / drones.parameter(kInverseMass);
    SET_VECTOR(state, kRates, VECTOR(action, 1) * parameters3(drones, kRateLimit));
  }
  bool by_rates = batch.settings.command == kByRates;
  Four change = {};
  if (by_rates) change = drones.read<4>(batch.arrays.rate_change);
  float dt = batch.settings.dt / float(batch.settings.substeps);
  for (int i = 0; i < batch.settings.substeps; ++i) {
    if (by_rates) drive.motors = rate_motors(drones, state, action, VECTOR(change, 0));
    Vec3s rates = VECTOR(state, kRates);
    integrate(drones, drive, dt, state);
    SET_VECTOR(change, 0, (VECTOR(state, kRates) - rates) * (1 / dt));
  }
  if (by_rates) drones.write(batch.arrays.rate_change, change);
  bound(drones, state);
}

HYPERRAY_INLINE void turn_propellers(IN(Batch) batch, IN(Drones) drones, IN(State) state) {
  Four phase = drones.read<4>(batch.arrays.rotor_phase);
  Floats sweep = drones.parameter(kSpin) * batch.settings.dt;
  UNROLL for (int i = 0; i < kRotors; ++i) {
    Floats angle = phase.at[i] + sweep * state.at[kMotors + i];
    phase.at[i] = clamp(angle - kTurn * floor(angle * (1 / kTurn)), 0.0f, kTurn);
  }
  drones.write(batch.arrays.rotor_phase, phase);
}

HYPERRAY_INLINE void remember(IN(Batch) batch, IN(Drones) drones, IN(Four) counters,
                              IN(State) before, IN(State) after, IN(Four) action, Vec3s sensed) {
  Rows<8> past = drones.read<8>(batch.arrays.past);
  Rows<kHistorySize> entry = {};
  Floats angle = 2.0f * angle_of(length(VECTOR(after, kQuaternion + 1)), after.at[kQuaternion]);
  SET_VECTOR(past, 0, VECTOR(past, 0) + VECTOR(after, kPosition) * batch.settings.dt);
  past.at[3] += angle * batch.settings.dt;
  UNROLL for (int i = 0; i < kRotors; ++i) {
    Floats motor = action_of(drones, before.at[kMotors + i]);
    past.at[4 + i] = select(bits_of(counters.at[2]) == 0u, motor, past.at[4 + i]);
    entry.at[i] = action.at[i];
  }
  UNROLL for (int i = 0; i < 6; ++i) entry.at[4 + i] = before.at[kVelocity + i];
  SET_VECTOR(entry, 10, sensed);
  uint64_t slot_bytes = uint64_t(batch.settings.count) * 4 * kHistorySize;
  drones.write(batch.arrays.past, past);
  drones.write(batch.arrays.history + slot_bytes * batch.settings.history_slot, entry);
}

HYPERRAY_INLINE void step_drones(IN(Batch) batch, IN(Drones) drones) {
  State before = drones.read<kStateSize>(batch.arrays.state), state = before;
  Four counters = drones.read<4>(batch.arrays.counters), clipped = {};
  Four action = take_action(batch, drones, before, counters, clipped);
  fly(batch, drones, action, state);
  drones.write(batch.arrays.state, state);
  turn_propellers(batch, drones, state);
  Vec3s sensed = each(splat(0.0f));
  if (batch.arrays.imu != 0) sensed = update_imu(batch, drones, counters, before, state);
  if (batch.arrays.past != 0) remember(batch, drones, counters, before, state, clipped, sensed);
  counters.at[2] = from_bits(bits_of(counters.at[2]) + 1u);
  drones.write(batch.arrays.counters, counters);
}

HYPERRAY_INLINE State sampled_state(IN(Batch) batch, IN(Drones) drones, INOUT(Stream) stream) {
  State state = {};
  Pair chance = uniforms(stream), axis = spreads(stream);
  Floats moved = select(chance.a < 0.1f, splat(0.0f), splat(1.0f));
  Vec3s halfway = direction_of(0.5f * moved * chance.b * batch.settings.start_angle);
  Vec3s level = direction_of(0.5f * kTurn * axis.a) * sqrt(1.0f - axis.b * axis.b);
  state.at[kQuaternion] = halfway.x;
  SET_VECTOR(state, kQuaternion + 1, (level + along_z(axis.b)) * halfway.y);
  Rows<14> drawn = {};
  for (int i = 0; i < 14; i += 2) {
    Pair pair = spreads(stream);
    drawn.at[i] = pair.a;
    drawn.at[i + 1] = pair.b;
  }
  SET_VECTOR(state, kPosition, VECTOR(drawn, 0) * (moved * drones.parameter(kStartRange)));
  UNROLL for (int i = 0; i < 6; ++i) state.at[kVelocity + i] = moved * drawn.at[3 + i];
  UNROLL for (int i = 0; i < kRotors; ++i) {
    Floats share = 0.5f * (drawn.at[9 + i] + 1.0f) * batch.settings.start_motors;
    state.at[kMotors + i] = motor_at(drones, share);
  }
  return state;
}

HYPERRAY_INLINE void reset_drones(IN(Batch) batch, IN(Drones) drones) {
  Four counters = drones.read<4>(batch.arrays.counters), zeros = {};
  counters.at[1] = from_bits(bits_of(counters.at[1]) + 1u);
  counters.at[2] = splat(0.0f);
  Stream stream = stream_of(batch.settings.keys[kStartStream], counters);

  Six outside = {}, reading = {};
  ImuState imu = {};
  for (int i = 0; i < 3; ++i) {
    Pair push = normals(stream), bias = spreads(stream);
    Floats twist = push.b * drones.parameter(kDisturbance + 3) * (i == 2 ? 0.01f : 1.0f);
    outside.at[i] = drones.parameter(kDisturbance) + push.a * drones.parameter(kDisturbance + 1);
    outside.at[3 + i] = drones.parameter(kDisturbance + 2) + twist;
    imu.at[i] = bias.a * batch.settings.accelerometer.max_bias;
    imu.at[3 + i] = bias.b * batch.settings.gyro.max_bias;
  }
  State state = {};
  state.at[kQuaternion] = splat(1.0f);
  UNROLL for (int i = kMotors; i < kStateSize; ++i) state.at[i] = drones.parameter(kHover);
  if (batch.settings.sample_start != 0) state = sampled_state(batch, drones, stream);

  Rows<8> past = {};
  drones.write(batch.arrays.counters, counters);
  drones.write(batch.arrays.state, state);
  drones.write(batch.arrays.disturbance, outside);
  drones.write(batch.arrays.last_action, zeros);
  drones.write(batch.arrays.rotor_phase, zeros);
  if (batch.arrays.rate_change != 0) drones.write(batch.arrays.rate_change, zeros);
  if (batch.arrays.past != 0) drones.write(batch.arrays.past, past);
  if (batch.arrays.imu != 0) {
    drones.write(batch.arrays.imu, reading);
    drones.write(batch.arrays.imu_state, imu);
  }
}

HYPERRAY_INLINE void control_drones(IN(Batch) batch, IN(Drones) drones) {
  State state = drones.read<kStateSize>(batch.arrays.state);
  Rows<kTargetSize> target = drones.read<kTargetSize>(batch.arrays.targets);
  Setpoint setpoint = {VECTOR(target, 0) - VECTOR(state, kPosition), VECTOR(target, 3),
                       VECTOR(target, 6), wrapped(target.at[9] - heading_of(state)), target.at[10]};
  drones.write(batch.arrays.actions, geometric_actions(drones, state, setpoint, batch.settings.dt));
}

HYPERRAY_INLINE void copy_poses_of(IN(Batch) batch, IN(Drones) drones) {
  State state = drones.read<kStateSize>(batch.arrays.state);
  Rows<7> pose = {};
  UNROLL for (int i = 0; i < 7; ++i) pose.at[i] = state.at[i];
  drones.write(batch.arrays.poses, pose);
}

// Standard normal draws for the current step.
HYPERRAY_INLINE void draw_noise_of(IN(Batch) batch, IN(Drones) drones) {
  Stream stream = stream_of(batch.settings.noise_key, drones.read<4>(batch.arrays.counters));
  for (int group = 0; group < batch.settings.noise_groups; ++group) {
    Pair first = normals(stream), second = normals(stream);
    Four drawn = {{first.a, first.b, second.a, second.b}};
    drones.write(batch.arrays.noise + uint64_t(batch.settings.count) * 16 * group, drawn);
  }
}
