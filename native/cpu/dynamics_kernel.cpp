// One step of a batch of multirotors, a drone to a lane. No operation crosses lanes, so a drone's
// result depends on nothing but that drone.
#include "dynamics.h"
#include "simd.h"

namespace hyperray::HYPERRAY_ISA {
namespace {

using namespace dynamics;

constexpr float kGravity = 9.81f;
constexpr float kBound = 1e5f;
constexpr int kPosition = 0, kQuaternion = 3, kVelocity = 7, kRates = 10, kMotors = 13;

typedef float Quad __attribute__((vector_size(16)));

HYPERRAY_INLINE Quad zip_low(Quad a, Quad b) { return Quad{a[0], b[0], a[1], b[1]}; }
HYPERRAY_INLINE Quad zip_high(Quad a, Quad b) { return Quad{a[2], b[2], a[3], b[3]}; }

// In 4 x 4 blocks, which overlap where a side is no multiple of 4.
template <int kHeight, int kWidth>
HYPERRAY_INLINE void transpose(const void* from, void* to) {
#pragma GCC unroll 8
  for (int top = 0; top < kHeight; top += 4) {
#pragma GCC unroll 8
    for (int left = 0; left < kWidth; left += 4) {
      int y = top + 4 < kHeight ? top : kHeight - 4, x = left + 4 < kWidth ? left : kWidth - 4;
      const float* in = static_cast<const float*>(from) + y * kWidth + x;
      float* out = static_cast<float*>(to) + x * kHeight + y;
      Quad a = load<Quad>(in), b = load<Quad>(in + kWidth);
      Quad c = load<Quad>(in + 2 * kWidth), d = load<Quad>(in + 3 * kWidth);
      store(out, zip_low(zip_low(a, c), zip_low(b, d)));
      store(out + kHeight, zip_high(zip_low(a, c), zip_low(b, d)));
      store(out + 2 * kHeight, zip_low(zip_high(a, c), zip_high(b, d)));
      store(out + 3 * kHeight, zip_high(zip_high(a, c), zip_high(b, d)));
    }
  }
}

template <int kSize>
struct Rows {
  Floats at[kSize];

  HYPERRAY_INLINE Vec3s vector(int first) const {
    return {at[first], at[first + 1], at[first + 2]};
  }
  HYPERRAY_INLINE void set(int first, Vec3s v) {
    at[first] = v.x, at[first + 1] = v.y, at[first + 2] = v.z;
  }

  // Lanes past `count` repeat the last row, and are not written.
  HYPERRAY_INLINE void read(const float* rows, int count) {
    if (count == kLanes) return transpose<kLanes, kSize>(rows, at);
    for (int lane = 0; lane < kLanes; ++lane) {
      const float* row = rows + kSize * (lane < count ? lane : count - 1);
      for (int i = 0; i < kSize; ++i) at[i][lane] = row[i];
    }
  }
  HYPERRAY_INLINE void write(float* rows, int count) const {
    if (count == kLanes) return transpose<kSize, kLanes>(at, rows);
    for (int lane = 0; lane < count; ++lane) {
      for (int i = 0; i < kSize; ++i) rows[kSize * lane + i] = at[i][lane];
    }
  }
};
using State = Rows<kStateSize>;
using PerRotor = Rows<kRotors>;

// The parameters of kLanes neighbouring drones.
struct Airframes {
  const Parameters& block;
  int first;

  HYPERRAY_INLINE Floats number(const Column& column) const { return load(column + first); }
  HYPERRAY_INLINE Vec3s vector(const Column* columns) const {
    return {number(columns[0]), number(columns[1]), number(columns[2])};
  }
  HYPERRAY_INLINE Vec3s times(const Column* matrix, Vec3s v) const {
    return {dot(vector(matrix), v), dot(vector(matrix + 3), v), dot(vector(matrix + 6), v)};
  }
};

// Turns `v` by the quaternion (w, axis).
HYPERRAY_INLINE Vec3s rotate(Floats w, Vec3s axis, Vec3s v) {
  Vec3s twice = cross(axis, v) * 2.0f;
  return v + twice * w + cross(axis, twice);
}

HYPERRAY_INLINE void derive(const Airframes& air, const State& state, const PerRotor& command,
                            State& slope) {
  const Parameters& p = air.block;
  Floats w = state.at[kQuaternion];
  Vec3s axis = state.vector(kQuaternion + 1);
  Vec3s velocity = state.vector(kVelocity), rates = state.vector(kRates);

  Vec3s force = -(air.vector(p.drag) * rotate(-w, axis, velocity));
  Vec3s torque = air.vector(p.outside_torque) - cross(rates, air.times(p.inertia, rates));
  for (int i = 0; i < kRotors; ++i) {
    const Parameters::Rotor& rotor = p.rotors[i];
    Floats motor = state.at[kMotors + i], gap = command.at[i] - motor;
    Vec3s curve = air.vector(rotor.curve);
    Floats thrust = curve.x + motor * (curve.y + motor * curve.z);
    force = force + air.vector(rotor.force) * thrust;
    torque = torque + air.vector(rotor.torque) * thrust;
    slope.at[kMotors + i] =
        gap * select(gap >= 0.0f, air.number(rotor.rising_rate), air.number(rotor.falling_rate));
  }

  Vec3s acceleration =
      (rotate(w, axis, force) + air.vector(p.outside_force)) * air.number(p.inverse_mass);
  acceleration.z -= kGravity;
  slope.set(kPosition, velocity);
  slope.at[kQuaternion] = -0.5f * dot(axis, rates);
  slope.set(kQuaternion + 1, (rates * w + cross(axis, rates)) * 0.5f);
  slope.set(kVelocity, acceleration);
  slope.set(kRates, air.times(p.inverse_inertia, torque));
}

// Classic Runge-Kutta.
HYPERRAY_INLINE void integrate(const Airframes& air, const PerRotor& command, float dt,
                               State& state) {
  constexpr float kWeights[] = {1, 2, 2, 1}, kNextStage[] = {0.5f, 0.5f, 1, 0};
  State stage = state, sum = {}, slope;
  for (int k = 0; k < 4; ++k) {
    derive(air, stage, command, slope);
    for (int i = 0; i < kStateSize; ++i) {
      sum.at[i] += kWeights[k] * slope.at[i];
      stage.at[i] = state.at[i] + (kNextStage[k] * dt) * slope.at[i];
    }
  }
  for (int i = 0; i < kStateSize; ++i) state.at[i] += (dt / 6) * sum.at[i];
}

// A diverged drone comes out finite, so that the batch's poses can still be rendered.
HYPERRAY_INLINE void bound(State& state, Floats low, Floats high) {
  Floats* q = state.at + kQuaternion;
  Floats length = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
  Mask usable = (length > 1e-15f) & (length < kInfinity);
  for (int i = 0; i < 4; ++i) q[i] = select(usable, q[i] / length, splat(i == 0 ? 1.0f : 0.0f));
  for (int i = kPosition; i < kQuaternion; ++i) state.at[i] = clamp(state.at[i], -kBound, kBound);
  for (int i = kVelocity; i < kMotors; ++i) state.at[i] = clamp(state.at[i], -kBound, kBound);
  for (int i = kMotors; i < kStateSize; ++i) state.at[i] = min(max(state.at[i], low), high);
}

HYPERRAY_INLINE void step_lanes(const Batch& batch, int64_t first, int count) {
  Airframes air{batch.parameters[batch.shared_parameters ? 0 : first / kBlock],
                int(first % kBlock)};
  Floats low = air.number(air.block.command_low), high = air.number(air.block.command_high);

  PerRotor action, command = {};
  action.read(batch.actions + kRotors * first, count);
  if (batch.noise) command.read(batch.noise + kRotors * first, count);
  for (int i = 0; i < kRotors; ++i) {
    Floats share = (clamp(action.at[i] + command.at[i], -1, 1) + 1.0f) * 0.5f;
    command.at[i] = low + share * (high - low);
    action.at[i] = clamp(action.at[i], -1, 1);
  }
  action.write(batch.last_action + kRotors * first, count);

  State state;
  state.read(batch.state + kStateSize * first, count);
  for (int i = 0; i < batch.substeps; ++i)
    integrate(air, command, batch.dt / batch.substeps, state);
  bound(state, low, high);
  state.write(batch.state + kStateSize * first, count);

  PerRotor phase;
  phase.read(batch.rotor_phase + kRotors * first, count);
  for (int i = 0; i < kRotors; ++i) {
    Floats angle = phase.at[i] + air.number(air.block.spin) * state.at[kMotors + i] * batch.dt;
    phase.at[i] = clamp(angle - 2 * kPi * floor(angle * (0.5f / kPi)), 0, 2 * kPi);
  }
  phase.write(batch.rotor_phase + kRotors * first, count);
}

void step(const Batch& batch) {
#ifdef HYPERRAY_X86
  // An idle motor decays into denormal numbers, which some processors handle 100 times slower.
  unsigned mode = _mm_getcsr();
  _mm_setcsr(mode | _MM_FLUSH_ZERO_ON);
#endif
  for (int64_t first = 0; first < batch.count; first += kLanes) {
    int64_t left = batch.count - first;
    step_lanes(batch, first, left < kLanes ? int(left) : kLanes);
  }
#ifdef HYPERRAY_X86
  _mm_setcsr(mode);
#endif
}

}  // namespace

extern const dynamics::Kernel dynamics_kernel = {step};

}  // namespace hyperray::HYPERRAY_ISA
