// Delay lines. A line has a slot for each step, the newest first, for each four values that it
// holds.
#pragma once

#include "control.h"

// What entered a line `floor(delay)` steps ago, and what entered one step before that.
struct Arrival {
  Four newer, older;
};

HYPERRAY_INLINE Four held_in(IN(Drones) drones, uint64_t line, int groups, int slots, int group,
                             int slot, Mask is_empty, IN(Four) at_start) {
  Four held = drones.read_part<4>(line, 4 * groups * slots, 4 * (group * slots + slot), 4);
  Mask lacks = EITHER(is_empty, held.at[0] != held.at[0]);  // NaN, in a line that was just made
  UNROLL for (int i = 0; i < 4; ++i) held.at[i] = select(lacks, at_start.at[i], held.at[i]);
  return held;
}

// Where the line `is_empty`, it is taken to have been filled with `at_start`.
HYPERRAY_INLINE Arrival pass_through(IN(Drones) drones, uint64_t line, int groups, int slots,
                                     int group, Floats delay, IN(Four) entering, Mask is_empty,
                                     IN(Four) at_start) {
  Arrival arrival = {entering, entering};
  Four carried = entering;
  ROLLED for (int slot = 0; slot < slots; ++slot) {
    Four held = held_in(drones, line, groups, slots, group, slot, is_empty, at_start);
    drones.write_part(line, 4 * groups * slots, 4 * (group * slots + slot), 4, carried);
    UNROLL for (int i = 0; i < 4; ++i) {
      arrival.newer.at[i] = select(delay >= float(slot + 1), held.at[i], arrival.newer.at[i]);
      arrival.older.at[i] = select(delay >= float(slot), held.at[i], arrival.older.at[i]);
    }
    carried = held;
  }
  return arrival;
}

HYPERRAY_INLINE Four group_of(IN(Rotors) row, int group) {
  Four four = {
      {row.at[4 * group], row.at[4 * group + 1], row.at[4 * group + 2], row.at[4 * group + 3]}};
  return four;
}

// What a drone does until the first command of its episode arrives: it goes on as it is.
HYPERRAY_INLINE Rotors holding_command(IN(Batch) batch, IN(Drones) drones, IN(State) state,
                                       Floats supply) {
  Rotors command = {};
  if (batch.settings.command == kByMotors) {
    UNROLL for (int i = 0; i < kRotors; ++i) {
      command.at[i] = action_of(drones, state.at[kMotors + i] / supply);
    }
  } else if (batch.settings.command == kByRates) {
    Floats idle = drones.parameter(kThrottleRange), full = drones.parameter(kThrottleRange + 1);
    Floats share = 0.5f * (action_of(drones, drones.parameter(kHover) / supply) + 1.0f);
    command.at[0] = 2.0f * (share - idle) / max(full - idle, splat(1e-9f)) - 1.0f;
  } else if (batch.settings.command == kByIdealRates) {
    command.at[0] = 2.0f * kGravity / drones.parameter(kFullPush) - 1.0f;
  } else if (batch.settings.command == kByPosition) {
    SET_VECTOR(command, 0, VECTOR(state, kPosition));
    command.at[3] = heading_of(state);
  }
  return command;
}

// A step obeys `older` for the share `lead` of its time, and then `newer`.
struct Orders {
  Rotors newer, older;
  Floats lead;
};

HYPERRAY_INLINE Orders delayed_orders(IN(Batch) batch, IN(Drones) drones, IN(State) state,
                                      IN(Four) counters, IN(Rotors) given, Floats supply) {
  Floats delay = drones.parameter(kActionDelay);
  Orders orders = {given, given, delay - floor(delay)};
  Rotors holding = holding_command(batch, drones, state, supply);
  UNROLL for (int group = 0; group < kRotors / 4; ++group) {
    Arrival arrival = pass_through(
        drones, batch.arrays.command_line, kRotors / 4, batch.settings.action_slots, group, delay,
        group_of(given, group), is_first_step(counters), group_of(holding, group));
    UNROLL for (int i = 0; i < 4; ++i) {
      orders.newer.at[4 * group + i] = arrival.newer.at[i];
      orders.older.at[4 * group + i] = arrival.older.at[i];
    }
  }
  return orders;
}

// The state in which a motor command that is given now will find the drone, in still air.
HYPERRAY_INLINE State predicted_state(IN(Batch) batch, IN(Drones) drones, IN(State) now,
                                      Floats supply) {
  State state = now;
  Mask is_empty = is_first_step(drones.read<4>(batch.arrays.counters));
  Rotors holding = holding_command(batch, drones, now, supply);
  Drive drive = {};
  drive.has_air_drag = batch.settings.has_air_drag != 0;
  int slots = batch.settings.action_slots, substeps = batch.settings.substeps;
  ROLLED for (int slot = slots - 1; slot >= 0; --slot) {
    UNROLL for (int group = 0; group < kRotors / 4; ++group) {
      Four held = held_in(drones, batch.arrays.command_line, kRotors / 4, slots, group, slot,
                          is_empty, group_of(holding, group));
      UNROLL for (int i = 0; i < 4; ++i) {
        Floats share = 0.5f * (clamp(held.at[i], -1.0f, 1.0f) + 1.0f);
        drive.motors.at[4 * group + i] = motor_at(drones, share) * supply;
      }
    }
    Floats share = clamp(drones.parameter(kActionDelay) - float(slot), 0.0f, 1.0f);
    ROLLED for (int i = 0; i < substeps; ++i) {
      integrate(drones, drive, share * (batch.settings.dt / float(substeps)), state);
    }
  }
  return state;
}

// After a step: the body's state as it was a delay ago, between the steps around that time.
HYPERRAY_INLINE void delay_state(IN(Batch) batch, IN(Drones) drones, IN(State) state,
                                 IN(Four) counters) {
  State before = read_state(batch, drones, batch.arrays.before), late = state;
  Floats delay = drones.parameter(kStateDelay);
  UNROLL for (int group = 0; group < 4; ++group) {
    Four entering = {}, at_start = {};
    UNROLL for (int i = 0; i < 4; ++i) {
      entering.at[i] = state.at[4 * group + i];
      at_start.at[i] = before.at[4 * group + i];
    }
    Arrival arrival = pass_through(drones, batch.arrays.state_line, 4, batch.settings.state_slots,
                                   group, delay, entering, bits_of(counters.at[2]) == 1u, at_start);
    UNROLL for (int i = 0; i < 4; ++i) {
      late.at[4 * group + i] = mix(arrival.newer.at[i], arrival.older.at[i], delay - floor(delay));
    }
  }
  bound(drones, true, late);
  drones.write_part(batch.arrays.late_state, kMotors, 0, kMotors, late);
}
