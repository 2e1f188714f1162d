// The multirotor model, compiled with a drone to each SIMD lane. No operation crosses lanes.
#pragma once

#include "cpu/dialect.h"
#include "kernels.h"

namespace hyperray::HYPERRAY_ISA {
namespace {

using namespace dynamics;

typedef float Quad __attribute__((vector_size(16)));

HYPERRAY_INLINE Quad zip_low(Quad a, Quad b) { return Quad{a[0], b[0], a[1], b[1]}; }
HYPERRAY_INLINE Quad zip_high(Quad a, Quad b) { return Quad{a[2], b[2], a[3], b[3]}; }

// In 4 x 4 blocks, which overlap where a side is no multiple of 4. The strides are between rows.
template <int kHeight, int kWidth>
HYPERRAY_INLINE void transpose(const void* from, int from_stride, void* to, int to_stride) {
#pragma GCC unroll 8
  for (int top = 0; top < kHeight; top += 4) {
#pragma GCC unroll 8
    for (int left = 0; left < kWidth; left += 4) {
      int y = top + 4 < kHeight ? top : kHeight - 4, x = left + 4 < kWidth ? left : kWidth - 4;
      const float* in = static_cast<const float*>(from) + y * from_stride + x;
      float* out = static_cast<float*>(to) + x * to_stride + y;
      Quad a = load<Quad>(in), b = load<Quad>(in + from_stride);
      Quad c = load<Quad>(in + 2 * from_stride), d = load<Quad>(in + 3 * from_stride);
      store(out, zip_low(zip_low(a, c), zip_low(b, d)));
      store(out + to_stride, zip_high(zip_low(a, c), zip_low(b, d)));
      store(out + 2 * to_stride, zip_low(zip_high(a, c), zip_high(b, d)));
      store(out + 3 * to_stride, zip_high(zip_high(a, c), zip_high(b, d)));
    }
  }
}

template <int kSize>
struct Rows {
  Floats at[kSize];
};
using State = Rows<kStateSize>;
using ImuState = Rows<kImuStateSize>;
using Gusts = Rows<kGustsSize>;
using Rotors = Rows<kRotors>;
using Past = Rows<4 + kRotors>;
using Four = Rows<4>;
using Six = Rows<6>;

// Lanes past `count` repeat the last row.
__attribute__((noinline)) void read_some(const float* rows, int stride, int used, int count,
                                         Floats* columns) {
  for (int lane = 0; lane < kLanes; ++lane) {
    const float* row = rows + stride * (lane < count ? lane : count - 1);
    for (int i = 0; i < used; ++i) columns[i][lane] = row[i];
  }
}

__attribute__((noinline)) void write_some(float* rows, int stride, int used, uint32_t lanes,
                                          const Floats* columns) {
  while (lanes) {
    int lane = pop_bit(lanes);
    for (int i = 0; i < used; ++i) rows[stride * lane + i] = columns[i][lane];
  }
}

// Up to kLanes neighbouring drones.
struct Drones {
  const float* parameters;
  int64_t first;
  int count;
  uint32_t written;  // a bit per lane

  HYPERRAY_INLINE Floats parameter(int index) const { return load(parameters + index * kBlock); }

  HYPERRAY_INLINE Drones from_column(int column) const {
    return {parameters + column * kBlock, first, count, written};
  }

  // `used` values from `column` on, of rows that are `stride` wide. The last one fills the rest.
  template <int kSize>
  HYPERRAY_INLINE Rows<kSize> read_part(uint64_t array, int stride, int column, int used) const {
    const float* rows = reinterpret_cast<const float*>(array) + stride * first + column;
    Rows<kSize> result;
    if constexpr (kSize >= 4) {
      if (count == kLanes && used == kSize) {
        transpose<kLanes, kSize>(rows, stride, result.at, kLanes);
        return result;
      }
    } else if (count == kLanes && stride == kSize && used == kSize) {
      float columns[kSize][kLanes];  // with a fixed stride, this compiles to a few shuffles
      for (int lane = 0; lane < kLanes; ++lane) {
        for (int i = 0; i < kSize; ++i) columns[i][lane] = rows[kSize * lane + i];
      }
      return load<Rows<kSize>>(columns);
    }
    read_some(rows, stride, used, count, result.at);
    for (int i = used; i < kSize; ++i) result.at[i] = result.at[used - 1];
    return result;
  }

  template <int kSize>
  HYPERRAY_INLINE void write_part(uint64_t array, int stride, int column, int used,
                                  const Rows<kSize>& values) const {
    float* rows = reinterpret_cast<float*>(array) + stride * first + column;
    if constexpr (kSize >= 4) {
      if (written == kAllLanes && used == kSize)
        return transpose<kSize, kLanes>(values.at, kLanes, rows, stride);
    } else if (written == kAllLanes && stride == kSize && used == kSize) {
      float columns[kSize][kLanes];
      store(columns, values);
      for (int lane = 0; lane < kLanes; ++lane) {
        for (int i = 0; i < kSize; ++i) rows[kSize * lane + i] = columns[i][lane];
      }
      return;
    }
    write_some(rows, stride, used, written, values.at);
  }

  template <int kSize>
  HYPERRAY_INLINE Rows<kSize> read(uint64_t array) const {
    return read_part<kSize>(array, kSize, 0, kSize);
  }

  template <int kSize>
  HYPERRAY_INLINE void write(uint64_t array, const Rows<kSize>& values) const {
    write_part(array, kSize, 0, kSize, values);
  }

  // Of one of the `members` neighbours that share each drone's world.
  template <int kSize>
  HYPERRAY_INLINE Rows<kSize> read_member(uint64_t array, int stride, int column, int members,
                                          int member) const {
    Rows<kSize> result;
    for (int lane = 0; lane < kLanes; ++lane) {
      int64_t drone = (first + (lane < count ? lane : count - 1)) / members * members + member;
      const float* row = reinterpret_cast<const float*>(array) + stride * drone + column;
      for (int i = 0; i < kSize; ++i) result.at[i][lane] = row[i];
    }
    return result;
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
    Drones drones{parameters + block * batch.settings.columns * kBlock + first % kBlock, first,
                  count, (1u << count) - 1};
    for (int lane = 0; mask && lane < count; ++lane) drones.written ^= !mask[first + lane] << lane;
    if (drones.written) kWork(batch, drones);
  }
#ifdef HYPERRAY_X86
  _mm_setcsr(mode);
#endif
}

}  // namespace

extern const dynamics::Kernels MODEL_KERNELS = {
    for_all_drones<step_drones>,   for_all_drones<reset_drones>,  for_all_drones<control_drones>,
    for_all_drones<copy_poses_of>, for_all_drones<draw_noise_of>,
#if MODEL_IS_FULL
    for_all_drones<settle_drones>, for_all_drones<aim_queries>,   for_all_drones<sense_drones>,
    for_all_drones<find_downwash>
#endif
};

}  // namespace hyperray::HYPERRAY_ISA
