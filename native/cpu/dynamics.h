// What the multirotor kernels and their Python module share.
#pragma once

#include <cstdint>

namespace hyperray::dynamics {

constexpr int kRotors = 4;
constexpr int kStateSize = 17;  // position, quaternion, velocity, body rates, rotor states
constexpr int kBlock = 16;      // drones per block of parameters: the widest lane count

// One number for each drone of a block.
using Column = float[kBlock];

// The order of the fields is that of `parameter_row` in hyperray/drone/parameters.py.
struct Parameters {
  struct Rotor {
    Column curve[3];                   // thrust = curve[0] + curve[1] s + curve[2] s^2
    Column rising_rate, falling_rate;  // inverse time constants
    Column force[3], torque[3];        // on the body, per newton of thrust
  } rotors[kRotors];
  Column inverse_mass;
  Column inertia[9], inverse_inertia[9];
  Column drag[3];
  Column command_low, command_high;
  Column spin;  // a propeller's radians per second, per unit of rotor state
  Column outside_force[3], outside_torque[3];  // in the world frame; in the body frame
};

struct Batch {
  int64_t count;
  float* state;                  // (count, kStateSize)
  float* last_action;            // (count, kRotors)
  float* rotor_phase;            // (count, kRotors)
  const float* actions;          // (count, kRotors)
  const float* noise;            // (count, kRotors), or null
  const Parameters* parameters;  // a block per kBlock drones, or one that all share
  bool shared_parameters;
  float dt;
  int substeps;
};

struct Kernel {
  void (*step)(const Batch&);
};

}  // namespace hyperray::dynamics
