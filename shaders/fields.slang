// Other libraries' arrays, read as they lie: of any strides, and with values that nobody has checked.
import memory;
import pose;
import records;

#include "../native/shared/job_records.h"

Address moved(Address address, int64_t bytes) {
  uint64_t sum = address.pointer() + uint64_t(bytes);
  return {uint2(uint(sum), uint(sum >> 32))};
}

// NaN becomes `low`.
float within(float value, float low, float high) { return value >= low ? min(value, high) : low; }

extension Field {
  bool given() { return !address.is_null(); }

  Address place(uint3 index, uint channel) {
    return moved(address, strides[0] * index.x + strides[1] * index.y + strides[2] * index.z +
                              strides[3] * channel);
  }

  float real(uint3 index, uint channel = 0) {
    let at = place(index, channel);
    if (kind != kFieldFloat64) return asfloat(at.word(0));
    uint low = at.word(0), high = at.word(1);
    float remainder;
    // `narrow` would make a NaN infinite.
    return asfloat((high & 0x7FFFFFFF) > 0x7FF00000 ? 0x7FC00000 : narrow(low, high, remainder));
  }

  float3 triple(uint3 index) { return float3(real(index, 0), real(index, 1), real(index, 2)); }

  // kNoHit if it is negative or too large.
  uint whole(uint3 index) {
    let at = place(index, 0);
    uint low = at.word(0), high = kind == kFieldInt32 ? low >> 31 : 0;
    if (kind == kFieldInt64) high = at.word(1);
    return high == 0 ? low : kNoHit;
  }

  Pose pose(uint3 index) {
    PoseTable table = {place(index, 0), 0, uint(strides[3] >> 2), kind == kFieldFloat64 ? 1 : 0, 0};
    return Pose(table, 0, true);
  }
}

extension SceneTable {
  SceneEntry of(uint world) {
    return entries.load<SceneEntry>(min(index.whole(uint3(world, 0, 0)), count));
  }
}

extension Address {
  void save<Record>(uint index, Record record) {
    let words = reinterpret<uint[sizeof(Record) / 4]>(record);
    let start = moved(this, int64_t(index) * sizeof(Record));
    [ForceUnroll] for (int i = 0; i < sizeof(Record) / 4; ++i) start.store(i, words[i]);
  }
}
