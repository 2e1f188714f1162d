// The records that the multirotor kernels read.
#pragma once

static const int kRotors = 4;
static const int kBlock = 16;  // drones per block of parameters: the widest lane count

// Columns of the state.
static const int kPosition = 0, kQuaternion = 3, kVelocity = 7, kRates = 10, kMotors = 13;
static const int kStateSize = 17;

// Columns of the IMU's state. The first six are the biases of its readings.
static const int kTrueAcceleration = 6, kUp = 9, kBiasEstimate = 12, kLeakyVelocity = 15;
static const int kImuStateSize = 18;

static const int kHistorySize = 13;  // action; velocity and rates before it; accelerometer after
static const int kTargetSize = 11;   // position, velocity, acceleration, yaw, yaw rate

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
static const int kParameterCount = kStartRange + 1;

// In the order of COMMANDS in hyperray/drone/engine.py.
static const int kByMotors = 0, kByRates = 1, kByIdealRates = 2, kByVelocity = 3, kByPosition = 4;

// Addresses of arrays with a row per drone. Those from `imu` on are 0 where they are not in use.
struct Arrays {
  uint64_t state, last_action, rotor_phase;
  uint64_t disturbance;  // force in the world frame, torque in the body frame
  uint64_t counters;     // as integers: the key's low word, episode, step, the key's high word
  uint64_t parameters;   // (blocks, kParameterCount, kBlock)
  uint64_t imu;          // accelerometer, gyro
  uint64_t imu_state;
  uint64_t rate_change;  // over the last substep, padded to 4
  uint64_t past;         // the pose integrals, and the motors at the episode's start
  uint64_t history;      // (slots, count, kHistorySize)
  uint64_t commands, targets, actions, poses;
  uint64_t mask;   // a byte per drone
  uint64_t noise;  // (noise_groups, count, 4)
};

typedef uint Key[2];  // a stream's low and high word
static const int kActionStream = 0, kImuStream = 1, kStartStream = 2;

struct SensorErrors {
  float mean, noise, max_bias;
  float bias_kept, bias_step;  // bias = bias_kept * bias + bias_step * N(0, 1)
};

struct Settings {
  int count, shared_parameters, command, substeps, history_slot, sample_start, noise_groups;
  float dt, action_noise, start_angle, start_motors;
  Key keys[3], noise_key;
  SensorErrors accelerometer, gyro;
};

struct Batch {
  Arrays arrays;
  Settings settings;
};
