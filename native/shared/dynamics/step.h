// The kernels. A drone's result depends on that drone alone.
#pragma once

#include "air.h"
#include "battery.h"
#include "contact.h"
#include "imu.h"
#include "sensors.h"

// A velocity command is in the heading frame.
HYPERRAY_INLINE Setpoint setpoint_of(int kind, IN(State) state, IN(Rotors) command) {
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

HYPERRAY_INLINE Rotors controlled(IN(Batch) batch, IN(Drones) drones, IN(State) state,
                                  IN(Rotors) command, Floats supply) {
  if (batch.settings.command < kByVelocity) return command;
  Setpoint setpoint = setpoint_of(batch.settings.command, state, command);
  return geometric_actions(drones.from_column(batch.settings.known_column), state, setpoint, supply,
                           batch.settings.dt);
}

HYPERRAY_INLINE Rotors clipped_action(IN(Rotors) action) {
  Rotors clipped = {};
  UNROLL for (int i = 0; i < kRotors; ++i) clipped.at[i] = clamp(action.at[i], -1.0f, 1.0f);
  return clipped;
}

HYPERRAY_INLINE Rotors noisy_action(IN(Batch) batch, IN(Four) counters, IN(Rotors) action) {
  float noise = batch.settings.action_noise;
  if (noise == 0.0f) return clipped_action(action);
  Stream stream = stream_of(batch.settings.keys[kActionStream], counters);
  Rotors noisy = {};
  UNROLL for (int i = 0; i < kRotors; i += 2) {
    Pair drawn = normals(stream);
    noisy.at[i] = clamp(action.at[i] + noise * drawn.a, -1.0f, 1.0f);
    noisy.at[i + 1] = clamp(action.at[i + 1] + noise * drawn.b, -1.0f, 1.0f);
  }
  return noisy;
}

// Records the clipped action, and returns those that act, which are late and have noise.
HYPERRAY_INLINE Orders take_action(IN(Batch) batch, IN(Drones) drones, IN(State) state,
                                   IN(Four) counters, Floats supply, INOUT(Rotors) clipped) {
  Rotors given = read_rotors(drones, batch.arrays.commands, command_width(batch));
  Orders orders = {given, given, splat(0.0f)};
  if (kFull && batch.arrays.command_line != 0) {
    orders = delayed_orders(batch, drones, state, counters, given, supply);
    if (any(orders.lead > 0.0f)) {
      Rotors older = controlled(batch, drones, state, orders.older, supply);
      orders.older = noisy_action(batch, counters, older);
    }
  }
  Rotors newer = controlled(batch, drones, state, orders.newer, supply);
  if (batch.settings.command >= kByVelocity) given = newer;
  clipped = clipped_action(given);
  write_rotors(drones, batch.arrays.last_action, action_width(batch), clipped);
  orders.newer = noisy_action(batch, counters, newer);
  return orders;
}

// Sets the drive for a part of a substep.
HYPERRAY_INLINE void obey(IN(Batch) batch, IN(Drones) drones, IN(Rotors) action, Floats supply,
                          Vec3s rate_change, INOUT(State) state, INOUT(Drive) drive) {
  if (batch.settings.command == kByRates) {
    drive.motors =
        rate_motors(drones.from_column(batch.settings.known_column), state, action, rate_change);
  } else if (drive.ideal) {
    Floats push = 0.5f * (action.at[0] + 1.0f) * drones.parameter(kFullPush);
    drive.thrust = push / drones.parameter(kInverseMass);
    SET_VECTOR(state, kRates, VECTOR(action, 1) * parameters3(drones, kRateLimit));
  } else {
    UNROLL for (int i = 0; i < kRotors; ++i) {
      drive.motors.at[i] = motor_at(drones, 0.5f * (action.at[i] + 1.0f));
    }
  }
  if (kFull) {
    UNROLL for (int i = 0; i < kRotors; ++i) drive.motors.at[i] *= supply;
  }
}

HYPERRAY_INLINE Drive surroundings_of(IN(Batch) batch, IN(Drones) drones, IN(State) state,
                                      IN(Four) counters) {
  Six outside = drones.read<6>(batch.arrays.disturbance);
  Drive drive = {};
  drive.ideal = batch.settings.command == kByIdealRates;
  drive.outside_force = VECTOR(outside, 0);
  drive.outside_torque = VECTOR(outside, 3);
  drive.has_air_drag = batch.settings.has_air_drag != 0;
  if (kFull && batch.arrays.wind != 0) drive.wind = blow(batch, drones, state, counters);
  if (kFull && batch.arrays.ground_ranges != 0) {
    drive.cushion = ground_cushion(batch, drones, state, drive.wind);
  }
  return drive;
}

HYPERRAY_INLINE void fly(IN(Batch) batch, IN(Drones) drones, IN(Orders) orders, Floats supply,
                         INOUT(Drive) drive, INOUT(State) state) {
  bool by_rates = batch.settings.command == kByRates;
  Four change = {};
  if (by_rates) change = drones.read<4>(batch.arrays.rate_change);
  float dt = batch.settings.dt / float(batch.settings.substeps);
  for (int i = 0; i < batch.settings.substeps; ++i) {
    Vec3s rates = VECTOR(state, kRates);
    // A command that arrives within a substep cuts it in two.
    Floats early = clamp(orders.lead * float(batch.settings.substeps) - float(i), 0.0f, 1.0f) * dt;
    ROLLED for (int part = kFull && any(early > 0.0f) ? 0 : 1; part < 2; ++part) {
      Rotors action = orders.newer;
      if (part == 0) action = orders.older;
      obey(batch, drones, action, supply, VECTOR(change, 0), state, drive);
      integrate(drones, drive, !kFull ? splat(dt) : part == 0 ? early : dt - early, state);
    }
    SET_VECTOR(change, 0, (VECTOR(state, kRates) - rates) * (1 / dt));
  }
  if (by_rates) drones.write(batch.arrays.rate_change, change);
}

HYPERRAY_INLINE void turn_propellers(IN(Batch) batch, IN(Drones) drones, IN(State) state) {
  Rotors phase = read_rotors(drones, batch.arrays.rotor_phase, rotor_count(batch));
  Floats sweep = drones.parameter(kSpin) * batch.settings.dt;
  UNROLL for (int i = 0; i < kRotors; ++i) {
    Floats angle = phase.at[i] + sweep * state.at[kMotors + i];
    phase.at[i] = clamp(angle - kTurn * floor(angle * (1 / kTurn)), 0.0f, kTurn);
  }
  write_rotors(drones, batch.arrays.rotor_phase, rotor_count(batch), phase);
}

HYPERRAY_INLINE void remember(IN(Batch) batch, IN(Drones) drones, IN(Four) counters,
                              IN(State) before, IN(State) after, IN(Rotors) action, Vec3s sensed) {
  int width = action_width(batch), size = width + kHistoryRest;
  Past past = drones.read_part<4 + kRotors>(batch.arrays.past, 4 + width, 0, 4 + width);
  Floats angle = 2.0f * angle_of(length(VECTOR(after, kQuaternion + 1)), after.at[kQuaternion]);
  SET_VECTOR(past, 0, VECTOR(past, 0) + VECTOR(after, kPosition) * batch.settings.dt);
  past.at[3] += angle * batch.settings.dt;
  UNROLL for (int i = 0; i < kRotors; ++i) {
    Floats motor = action_of(drones, before.at[kMotors + i]);
    past.at[4 + i] = select(is_first_step(counters), motor, past.at[4 + i]);
  }
  drones.write_part(batch.arrays.past, 4 + width, 0, 4 + width, past);
  Rows<kHistoryRest> rest = {};
  UNROLL for (int i = 0; i < 6; ++i) rest.at[i] = before.at[kVelocity + i];
  SET_VECTOR(rest, 6, sensed);
  uint64_t slot = batch.arrays.history +
                  uint64_t(batch.settings.count) * 4 * size * batch.settings.history_slot;
  drones.write_part(slot, size, 0, width, action);
  drones.write_part(slot, size, width, kHistoryRest, rest);
}

HYPERRAY_INLINE void finish_step(IN(Batch) batch, IN(Drones) drones, IN(Four) counters,
                                 IN(State) before, IN(State) state, IN(Rotors) clipped) {
  turn_propellers(batch, drones, state);
  Vec3s sensed = each(splat(0.0f));
  if (batch.arrays.imu != 0) sensed = update_imu(batch, drones, counters, before, state);
  if (batch.arrays.past != 0) remember(batch, drones, counters, before, state, clipped, sensed);
  Four later = counters;
  later.at[2] = from_bits(bits_of(counters.at[2]) + 1u);
  drones.write(batch.arrays.counters, later);
}

// With contact, `settle_drones` finishes it, once its way has been swept.
HYPERRAY_INLINE void step_drones(IN(Batch) batch, IN(Drones) drones) {
  State before = read_state(batch, drones, batch.arrays.state), state = before;
  Four counters = drones.read<4>(batch.arrays.counters);
  Rotors clipped = {};
  Floats supply = drain_battery(batch, drones, before);
  Orders orders = take_action(batch, drones, before, counters, max(supply, splat(0.1f)), clipped);
  Drive drive = surroundings_of(batch, drones, before, counters);
  fly(batch, drones, orders, supply, drive, state);
  bool has_contact = kFull && batch.arrays.contact != 0;
  if (has_contact) resolve_contacts(batch, drones, before, state);
  bound(drones, kFull && batch.arrays.battery != 0, state);
  write_state(batch, drones, batch.arrays.state, state);
  if (batch.arrays.before != 0) write_state(batch, drones, batch.arrays.before, before);
  if (!has_contact) finish_step(batch, drones, counters, before, state, clipped);
}

HYPERRAY_INLINE void settle_drones(IN(Batch) batch, IN(Drones) drones) {
  State before = read_state(batch, drones, batch.arrays.before);
  State state = read_state(batch, drones, batch.arrays.state);
  stop_at_first_touch(batch, drones, before, state);
  write_state(batch, drones, batch.arrays.state, state);
  keep_obstacle_poses(batch, drones);
  finish_step(batch, drones, drones.read<4>(batch.arrays.counters), before, state,
              read_rotors(drones, batch.arrays.last_action, action_width(batch)));
}

HYPERRAY_INLINE State sampled_state(IN(Batch) batch, IN(Drones) drones, INOUT(Stream) stream) {
  State state = {};
  Pair chance = uniforms(stream), axis = spreads(stream);
  Floats moved = select(chance.a < 0.1f, splat(0.0f), splat(1.0f));
  Vec3s halfway = direction_of(0.5f * moved * chance.b * batch.settings.start_angle);
  Vec3s level = direction_of(0.5f * kTurn * axis.a) * sqrt(1.0f - axis.b * axis.b);
  state.at[kQuaternion] = halfway.x;
  SET_VECTOR(state, kQuaternion + 1, (level + along_z(axis.b)) * halfway.y);
  Rows<10 + kRotors> drawn = {};
  for (int i = 0; i < 10 + kRotors; i += 2) {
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

  Past past = {};
  Rotors still = {};
  int width = action_width(batch);
  drones.write(batch.arrays.counters, counters);
  write_state(batch, drones, batch.arrays.state, state);
  drones.write(batch.arrays.disturbance, outside);
  write_rotors(drones, batch.arrays.last_action, width, still);
  write_rotors(drones, batch.arrays.rotor_phase, rotor_count(batch), still);
  if (batch.arrays.rate_change != 0) drones.write(batch.arrays.rate_change, zeros);
  if (batch.arrays.past != 0) drones.write_part(batch.arrays.past, 4 + width, 0, 4 + width, past);
  if (batch.arrays.imu != 0) {
    drones.write(batch.arrays.imu, reading);
    drones.write(batch.arrays.imu_state, imu);
  }
  if (!kFull) return;
  if (batch.arrays.wind != 0) draw_wind(batch, drones, counters);
  if (batch.arrays.battery != 0) {
    Floats charge = drones.parameter(kBatteryCharge);
    drones.write(batch.arrays.battery, loaded_battery(batch, drones, state, charge));
  }
  clear_row(drones, batch.arrays.gnss, 6);
  clear_row(drones, batch.arrays.barometer, 2);
  clear_row(drones, batch.arrays.magnetometer, 3);
  clear_row(drones, batch.arrays.rangefinder, 1);
  clear_row(drones, batch.arrays.contact, kContactSize);
  clear_row(drones, batch.arrays.earlier_poses, 7 * batch.settings.obstacles);
}

// It aims at where the drone and its target will be when the actions arrive.
HYPERRAY_INLINE void control_drones(IN(Batch) batch, IN(Drones) drones) {
  Drones known = drones.from_column(batch.settings.known_column);
  State state = read_state(batch, drones, batch.arrays.state);
  Rows<kTargetSize> target = drones.read<kTargetSize>(batch.arrays.targets);
  Floats supply = measured_supply(batch, drones);
  if (kFull && batch.arrays.command_line != 0) {
    state = predicted_state(batch, known, state, supply);
    Floats delay = known.parameter(kActionDelay) * batch.settings.dt;
    SET_VECTOR(target, 0, VECTOR(target, 0) + VECTOR(target, 3) * delay);
    target.at[9] += target.at[10] * delay;
  }
  Setpoint setpoint = {VECTOR(target, 0) - VECTOR(state, kPosition), VECTOR(target, 3),
                       VECTOR(target, 6), wrapped(target.at[9] - heading_of(state)), target.at[10]};
  write_rotors(drones, batch.arrays.actions, rotor_count(batch),
               geometric_actions(known, state, setpoint, supply, batch.settings.dt));
}

HYPERRAY_INLINE void copy_poses_of(IN(Batch) batch, IN(Drones) drones) {
  drones.write(batch.arrays.poses,
               drones.read_part<7>(batch.arrays.state, kMotors + rotor_count(batch), 0, 7));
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
