// The records that the multirotor kernels read.
#pragma once

// The kernels are compiled as three models. The plain one is a quadrotor with none of the forces
// and delays below, and so pays for none. The others have room for four rotors, or for eight:
// places past the last rotor repeat it, but give no force.
#ifndef MODEL_ROTORS
#define MODEL_ROTORS 4
#define MODEL_IS_FULL 0
#endif
static const int kRotors = MODEL_ROTORS;
static const bool kFull = MODEL_IS_FULL != 0;
static const int kMostRotors = 8;
static const int kBlock = 16;  // drones per block of parameters: the widest lane count

// Columns of the state.
static const int kPosition = 0, kQuaternion = 3, kVelocity = 7, kRates = 10, kMotors = 13;
static const int kStateSize = kMotors + kRotors;

// Columns of the IMU's state. The first six are the biases of its readings.
static const int kTrueAcceleration = 6, kUp = 9, kBiasEstimate = 12, kLeakyVelocity = 15;
static const int kImuStateSize = 18;

// An entry of the history is an action, and then these: velocity and rates before it, and the
// accelerometer after.
static const int kHistoryRest = 9;
static const int kTargetSize = 11;  // position, velocity, acceleration, yaw, yaw rate

// Columns of a drone's parameters, which `kernel_rows` in hyperray/drone/parameters.py fills by
// these names. Each rotor's come first.
static const int kCurve = 0;                         // thrust = c0 + c1 s + c2 s^2
static const int kRisingRate = 3, kFallingRate = 4;  // inverse time constants
static const int kForce = 5, kTorque = 8;            // on the body, per newton of thrust
static const int kRisingBoost = 11, kFallingBoost = 12;
static const int kMixer = 13;  // its thrust per unit of total thrust, and of each torque
static const int kRotorSize = 17;

static const int kInverseMass = kRotors * kRotorSize;
static const int kInertia = kInverseMass + 1, kInverseInertia = kInertia + 9;
static const int kDrag = kInverseInertia + 9;
static const int kLow = kDrag + 3, kHigh = kLow + 1;  // the command range
static const int kSpin = kHigh + 1;                   // a propeller's rad/s per unit of rotor state
static const int kHover = kSpin + 1;
static const int kWeakest = kHover + 1, kStrongest = kWeakest + 1;  // thrusts that all rotors give
static const int kFullPush = kStrongest + 1;                        // m/s^2 at full command
static const int kThrottleRange = kFullPush + 1, kRateLimit = kThrottleRange + 2;
static const int kRateKp = kRateLimit + 3, kRateKd = kRateKp + 3, kTorqueLimit = kRateKd + 3;
static const int kDisturbance = kTorqueLimit + 3;  // mean and deviation of force, then of torque
static const int kStartRange = kDisturbance + 4;
static const int kPlainColumns = kStartRange + 1;

// The plain model reads none of the rest.
static const int kRotorDrag = kPlainColumns;  // of one rotor, per unit of its state
static const int kBodyDrag = kRotorDrag + 3;
static const int kLean = kBodyDrag + 3;  // the rotors' sideways force, per newton along z
static const int kActionDelay = kLean + 3, kStateDelay = kActionDelay + 1;  // in steps
static const int kRotorRadius = kStateDelay + 1, kGroundEffect = kRotorRadius + 1;
static const int kInflow = kGroundEffect + 1;  // the air's speed through the rotors in a hover
static const int kSpan = kInflow + 1;          // between opposite rotors
static const int kFriction = kSpan + 1, kRestitution = kFriction + 1;
static const int kBatteryCells = kRestitution + 1, kInverseCapacity = kBatteryCells + 1;
static const int kBatteryResistance = kInverseCapacity + 1, kBatteryCharge = kBatteryResistance + 1;
static const int kRotorPower = kBatteryCharge + 1;   // watts, per cubed unit of rotor state
static const int kInverseVoltage = kRotorPower + 1;  // of that at which the thrust curve holds
static const int kImuPosition = kInverseVoltage + 1, kVibration = kImuPosition + 3;
// The collision shape is spheres, each a centre and a radius: these, and one for each rotor.
static const int kFeet = 4, kBodySphereCount = 6;
static const int kBodySpheres = kVibration + 2, kRotorExtras = kBodySpheres + 4 * kBodySphereCount;
static const int kGuard = 0, kHub = 4, kDirection = 7;  // which is 0 past the last rotor
static const int kRotorExtraSize = 8;

// Columns of `gusts`: the filters along the wind, across it and upward, and the drone's own wake.
static const int kGustAlong = 0, kGustAcross = 1, kGustUp = 3, kWakeSpeed = 5, kWakeSpan = 6;
static const int kGustsSize = 8;

// Columns of `battery`. The supply is the factor on the motors' commands.
static const int kVoltage = 0, kCurrent = 1, kCharge = 2, kSupply = 3;

// Columns of `contact`, and its parts.
static const int kPart = 0, kObstacle = 1, kImpactSpeed = 2, kContactForce = 3;
static const int kContactPoint = 4, kContactNormal = 7, kContactSize = 10;
static const int kOnFeet = 1, kOnBody = 2, kOnPropeller = 3;

// What the kernel `aim` asks of the solids.
static const int kAimNearest = 0, kAimGround = 1, kAimSweep = 2, kAimBeam = 3;

static const int kGnssPosition = 0, kGnssVelocity = 1, kBarometer = 2, kMagnetometer = 3;
static const int kRangefinder = 4, kSensorCount = 5;

// In the order of COMMANDS in hyperray/drone/engine.py.
static const int kByMotors = 0, kByRates = 1, kByIdealRates = 2, kByVelocity = 3, kByPosition = 4;

// Addresses of arrays with a row per drone. Those from `imu` on are 0 where they are not in use.
struct Arrays {
  uint64_t state, last_action, rotor_phase;
  uint64_t disturbance;  // force in the world frame, torque in the body frame
  uint64_t counters;     // as integers: the key's low word, episode, step, the key's high word
  uint64_t parameters;   // (blocks, columns, kBlock)
  uint64_t imu;          // accelerometer, gyro
  uint64_t imu_state;
  uint64_t rate_change;  // over the last substep, padded to 4
  uint64_t past;         // the pose integrals, and the motors at the episode's start
  uint64_t history;      // (slots, count, actions + kHistoryRest)
  uint64_t commands, targets, actions, poses;
  uint64_t mask;   // a byte per drone
  uint64_t noise;  // (noise_groups, count, 4)

  uint64_t before;                    // the state at the start of this step
  uint64_t command_line, state_line;  // what is on its way: see delays.h
  uint64_t late_state;
  uint64_t mean_wind, wind, gusts, downwash;
  uint64_t battery, voltage;
  uint64_t gnss, barometer, magnetometer, rangefinder, sensor_drift;
  uint64_t scene_pose, obstacle_poses, earlier_poses, contact;
  // Queries, and their answers, by drone, solid and probe. The scene is the first solid.
  uint64_t points, ways, limits;
  uint64_t distances, normals, ground_ranges, sweep_shares, beam_ranges;
};

typedef float Triple[3];
typedef uint Key[2];  // a stream's low and high word
static const int kActionStream = 0, kImuStream = 1, kStartStream = 2;

struct SensorErrors {
  float mean, noise, max_bias;
  float bias_kept, bias_step;  // bias = bias_kept * bias + bias_step * N(0, 1)
};

struct Sensor {
  uint tick;  // the share of its period that a step is, out of 2^32; 0 if it reads on every step
  float drift_kept, noise[3], drift[3];
};

struct WindSettings {
  float mean[3], variation, gust[3], inverse_length[3];
};

struct Settings {
  int count, shared_parameters, command, substeps, history_slot, sample_start, noise_groups;
  float dt, action_noise, start_angle, start_motors;
  Key keys[3], noise_key;
  SensorErrors accelerometer, gyro;
  int rotors, actions;  // the widths of `rotor_phase` and of `last_action`
  int columns;          // of the parameters
  int known_column;     // where those start that the controllers go by
  int has_air_drag, action_slots, state_slots, per_world, obstacles, aim;
  WindSettings wind;
  Sensor sensors[kSensorCount];
  float magnetic_field[3], altitude, beam_origin[3], beam_direction[3], beam_reach;
};

struct Batch {
  Arrays arrays;
  Settings settings;
};
