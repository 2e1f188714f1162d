// A lithium polymer battery: a voltage that falls with its charge, behind a resistance.
#pragma once

#include "rows.h"

// As `cell_voltage` in hyperray/drone/battery.py. Past empty it collapses.
HYPERRAY_INLINE Floats cell_voltage(Floats charge) {
  Floats knee = 1.0f - charge;
  UNROLL for (int i = 0; i < 4; ++i) knee *= knee;
  Floats rise = charge * (0.252f + 0.27f * charge * charge);
  return max(3.678f - 0.378f * knee + rise, splat(0.1f));
}

// The row of `battery` at that charge, under the load of the rotors.
HYPERRAY_INLINE Four loaded_battery(IN(Batch) batch, IN(Drones) drones, IN(State) state,
                                    Floats charge) {
  Floats power = splat(0.0f);
  UNROLL for (int i = 0; i < kRotors; ++i) {
    Floats speed = speed_of(drones, state, i);
    power += speed * speed * speed * drones.parameter(kRotorPower);
  }
  Floats open = drones.parameter(kBatteryCells) * cell_voltage(charge);
  Floats loss = 4.0f * power * drones.parameter(kBatteryResistance);
  Floats voltage = 0.5f * (open + sqrt(max(open * open - loss, splat(0.0f))));
  Floats inverse = drones.parameter(kInverseVoltage);
  if (batch.arrays.voltage != 0) {
    voltage = within(read_number(drones, batch.arrays.voltage, 1, 0), splat(0.0f), splat(1e4f));
  } else {
    inverse = select(open > 0.0f, inverse, splat(0.0f));  // another airframe of the batch has none
  }
  Four battery = {{voltage, select(voltage > 0.0f, power / voltage, splat(0.0f)), charge,
                   select(inverse > 0.0f, voltage * inverse, splat(1.0f))}};
  return battery;
}

// Returns the supply during this step.
HYPERRAY_INLINE Floats drain_battery(IN(Batch) batch, IN(Drones) drones, IN(State) state) {
  if (!kFull || batch.arrays.battery == 0) return splat(1.0f);
  Floats charge = drones.read<4>(batch.arrays.battery).at[kCharge];
  Four battery = loaded_battery(batch, drones, state, charge);
  Floats used = battery.at[kCurrent] * drones.parameter(kInverseCapacity) * batch.settings.dt;
  battery.at[kCharge] = max(charge - used, splat(-0.2f));
  drones.write(batch.arrays.battery, battery);
  return battery.at[kSupply];
}

// As a flight controller measures it, to make up for it.
HYPERRAY_INLINE Floats measured_supply(IN(Batch) batch, IN(Drones) drones) {
  if (!kFull || batch.arrays.battery == 0) return splat(1.0f);
  return max(drones.read<4>(batch.arrays.battery).at[kSupply], splat(0.1f));
}
