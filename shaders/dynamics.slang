// The multirotor model of native/shared/dynamics, compiled with a drone to each CUDA thread.
#include "../native/shared/dynamics/records.h"

#define HYPERRAY_INLINE [ForceInline]
#include "dialect.slang"

struct Rows<let kSize : int> {
  float at[kSize];
}
typealias State = Rows<kStateSize>;
typealias ImuState = Rows<kImuStateSize>;
typealias Gusts = Rows<kGustsSize>;
typealias Rotors = Rows<kRotors>;
typealias Past = Rows<4 + kRotors>;
typealias Four = Rows<4>;
typealias Six = Rows<6>;

struct Drones {
  uint64_t parameters;
  uint64_t index;

  float parameter(int column) { return ((float*)parameters)[column * kBlock]; }

  Drones from_column(int column) { return {parameters + 4 * column * kBlock, index}; }

  // These are described in native/cpu/dynamics/lanes.h.
  [ForceInline] Rows<kSize> read_part<let kSize : int>(uint64_t array, int stride, int column,
                                                       int used) {
    float* values = (float*)(array + 4 * (index * stride + column));
    Rows<kSize> row;
    UNROLL for (int i = 0; i < kSize; ++i) row.at[i] = values[min(i, used - 1)];
    return row;
  }

  [ForceInline] void write_part<let kSize : int>(uint64_t array, int stride, int column, int used,
                                                 Rows<kSize> row) {
    float* values = (float*)(array + 4 * (index * stride + column));
    UNROLL for (int i = 0; i < kSize; ++i) {
      if (i < used) values[i] = row.at[i];
    }
  }

  [ForceInline] Rows<kSize> read<let kSize : int>(uint64_t array) {
    return read_part<kSize>(array, kSize, 0, kSize);
  }

  [ForceInline] void write<let kSize : int>(uint64_t array, Rows<kSize> row) {
    write_part(array, kSize, 0, kSize, row);
  }

  [ForceInline] Rows<kSize> read_member<let kSize : int>(uint64_t array, int stride, int column,
                                                         int members, int member) {
    Drones other = {parameters, uint(index) / uint(members) * uint(members) + uint(member)};
    return other.read_part<kSize>(array, stride, column, kSize);
  }
}

#include "../native/shared/dynamics/step.h"

[ForceInline] bool has_work(Batch batch, uint index) {
  if (index >= uint(batch.settings.count)) return false;
  return batch.arrays.mask == 0 || *(uint8_t*)(batch.arrays.mask + index) != 0;
}

[ForceInline] Drones drone_at(Batch batch, uint index) {
  uint64_t block = batch.settings.shared_parameters != 0 ? 0 : index / kBlock;
  uint64_t first = block * batch.settings.columns * kBlock + index % kBlock;
  return {batch.arrays.parameters + 4 * first, index};
}

// The group's size is _GROUP in hyperray/render/backends/cuda/jobs.py.
#define JOINED(model, name) model##_##name
#define NAMED(model, name) JOINED(model, name)
#define KERNEL(name, work)                                                            \
  [shader("compute")] [numthreads(64, 1, 1)]                                          \
  void NAMED(MODEL, name)(uint3 thread : SV_DispatchThreadID, uniform Batch batch) {  \
    if (has_work(batch, thread.x)) work(batch, drone_at(batch, thread.x));            \
  }

KERNEL(step, step_drones)
KERNEL(reset, reset_drones)
KERNEL(control, control_drones)
KERNEL(copy_poses, copy_poses_of)
KERNEL(draw_noise, draw_noise_of)
#if MODEL_IS_FULL
KERNEL(settle, settle_drones)
KERNEL(aim, aim_queries)
KERNEL(sense, sense_drones)
KERNEL(downwash, find_downwash)
#endif
