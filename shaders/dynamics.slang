// The multirotor model of native/shared/dynamics, compiled with a drone to each CUDA thread.
#include "../native/shared/dynamics/records.h"

#define HYPERRAY_INLINE [ForceInline]
#include "dialect.slang"

struct Rows<let kSize : int> {
  float at[kSize];
}
typealias State = Rows<kStateSize>;
typealias ImuState = Rows<kImuStateSize>;
typealias Four = Rows<4>;
typealias Six = Rows<6>;

struct Drones {
  uint64_t parameters;
  uint64_t index;

  float parameter(int column) { return ((float*)parameters)[column * kBlock]; }

  [ForceInline] Rows<kSize> read<let kSize : int>(uint64_t array) {
    Rows<kSize> row;
    UNROLL for (int i = 0; i < kSize; ++i) row.at[i] = ((float*)(array + index * 4 * kSize))[i];
    return row;
  }

  [ForceInline] void write<let kSize : int>(uint64_t array, Rows<kSize> row) {
    UNROLL for (int i = 0; i < kSize; ++i) ((float*)(array + index * 4 * kSize))[i] = row.at[i];
  }
}

#include "../native/shared/dynamics/step.h"

[ForceInline] bool has_work(Batch batch, uint index) {
  if (index >= uint(batch.settings.count)) return false;
  return batch.arrays.mask == 0 || *(uint8_t*)(batch.arrays.mask + index) != 0;
}

[ForceInline] Drones drone_at(Batch batch, uint index) {
  uint64_t block = batch.settings.shared_parameters != 0 ? 0 : index / kBlock;
  return {batch.arrays.parameters + 4 * (block * kParameterCount * kBlock + index % kBlock), index};
}

// The group's size is _GROUP in hyperray/render/backends/cuda/jobs.py.
#define KERNEL(name, work)                                                \
  [shader("compute")] [numthreads(64, 1, 1)]                              \
  void name(uint3 thread : SV_DispatchThreadID, uniform Batch batch) {    \
    if (has_work(batch, thread.x)) work(batch, drone_at(batch, thread.x)); \
  }

KERNEL(drones_step, step_drones)
KERNEL(drones_reset, reset_drones)
KERNEL(drones_control, control_drones)
KERNEL(drones_copy_poses, copy_poses_of)
KERNEL(drones_draw_noise, draw_noise_of)
