// The multirotor model, compiled with a drone to each SIMD lane. No operation crosses lanes.
#include "dynamics_kernel.h"

#include "dialect.h"

namespace hyperray::HYPERRAY_ISA {
namespace {

using namespace dynamics;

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
};
using State = Rows<kStateSize>;
using ImuState = Rows<kImuStateSize>;
using Four = Rows<4>;
using Six = Rows<6>;

// Lanes past `count` repeat the last row.
__attribute__((noinline)) void read_some(const float* rows, int size, int count, Floats* columns) {
  for (int lane = 0; lane < kLanes; ++lane) {
    const float* row = rows + size * (lane < count ? lane : count - 1);
    for (int i = 0; i < size; ++i) columns[i][lane] = row[i];
  }
}

__attribute__((noinline)) void write_some(float* rows, int size, uint32_t lanes,
                                          const Floats* columns) {
  while (lanes) {
    int lane = pop_bit(lanes);
    for (int i = 0; i < size; ++i) rows[size * lane + i] = columns[i][lane];
  }
}

// Up to kLanes neighbouring drones.
struct Drones {
  const float* parameters;
  int64_t first;
  int count;
  uint32_t written;  // a bit per lane

  HYPERRAY_INLINE Floats parameter(int index) const { return load(parameters + index * kBlock); }

  template <int kSize>
  HYPERRAY_INLINE Rows<kSize> read(uint64_t array) const {
    const float* rows = reinterpret_cast<const float*>(array) + kSize * first;
    Rows<kSize> result;
    if (count == kLanes) {
      transpose<kLanes, kSize>(rows, result.at);
    } else {
      read_some(rows, kSize, count, result.at);
    }
    return result;
  }

  template <int kSize>
  HYPERRAY_INLINE void write(uint64_t array, const Rows<kSize>& values) const {
    float* rows = reinterpret_cast<float*>(array) + kSize * first;
    if (written == kAllLanes) return transpose<kSize, kLanes>(values.at, rows);
    write_some(rows, kSize, written, values.at);
  }
};

#include "shared/dynamics/step.h"

template <void (*kWork)(const Batch&, const Drones&)>
void for_all_drones(const Batch& batch) {
#ifdef HYPERRAY_X86
  // An idle motor decays into denormal numbers, which some processors handle 100 times slower.
  unsigned mode = _mm_getcsr();
  _mm_setcsr(mode | _MM_FLUSH_ZERO_ON);
#endif
  auto* parameters = reinterpret_cast<const float*>(batch.arrays.parameters);
  auto* mask = reinterpret_cast<const uint8_t*>(batch.arrays.mask);
  for (int64_t first = 0; first < batch.settings.count; first += kLanes) {
    int64_t left = batch.settings.count - first;
    int64_t block = batch.settings.shared_parameters ? 0 : first / kBlock;
    int count = left < kLanes ? int(left) : kLanes;
    Drones drones{parameters + block * kParameterCount * kBlock + first % kBlock, first, count,
                  (1u << count) - 1};
    for (int lane = 0; mask && lane < count; ++lane) drones.written ^= !mask[first + lane] << lane;
    if (drones.written) kWork(batch, drones);
  }
#ifdef HYPERRAY_X86
  _mm_setcsr(mode);
#endif
}

}  // namespace

extern const dynamics::Kernels dynamics_kernels = {
    for_all_drones<step_drones>, for_all_drones<reset_drones>, for_all_drones<control_drones>,
    for_all_drones<copy_poses_of>, for_all_drones<draw_noise_of>};

}  // namespace hyperray::HYPERRAY_ISA
