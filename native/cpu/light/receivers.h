// Receivers, in lanes.
#pragma once

#include "cpu/light_kernels.h"
#include "ray_queue.h"

namespace hyperray::HYPERRAY_ISA {

// Three floats from `offset` words into each lane's record. One word after them is read too, or
// before them if they are its last.
template <class Record>
HYPERRAY_INLINE Vec3s vectors_of(const Record* records, Words numbers, uint32_t offset) {
  constexpr uint32_t kWords = sizeof(Record) / 4;
  bool is_last = offset + 3 == kWords;
  Quad quad =
      four_words_at(reinterpret_cast<Table>(records), kWords * numbers + (offset - is_last));
  return vector_in(is_last ? Quad{quad.y, quad.z, quad.w, quad.w} : quad);
}

struct Receivers {
  Vec3s position, normal;

  HYPERRAY_INLINE Receivers(const Receiver* receivers, Words numbers)
      : position(vectors_of(receivers, numbers, 0)), normal(vectors_of(receivers, numbers, 3)) {}

  HYPERRAY_INLINE explicit Receivers(const Receiver& one)
      : position(splat3(one.position)), normal(splat3(one.normal)) {}

  // Its light is irradiance ÷ π.
  HYPERRAY_INLINE ShadowRay toward(const LightSample& light) const {
    Floats cosine = max(dot(normal, light.to_light), Floats{}) * (1 / kPi);
    return {position, light.to_light, Floats{}, light.reach, light.weight * cosine, Words{}};
  }

  // Of light from this direction. A grazing one's is limited, or it would be all noise.
  HYPERRAY_INLINE Vec3s slope(Vec3s direction, Vec3s light) const {
    Floats cosine = dot(normal, direction);
    return (direction - normal * cosine) * (brightness(light) / max(cosine, splat(0.25f)));
  }
};

// Calls visit(numbers, lanes) for [0, count), a vector at a time. Idle lanes repeat the last.
template <class Visit>
HYPERRAY_INLINE void for_each_vector(size_t count, Visit visit) {
  for (size_t first = 0; first < count; first += kLanes) {
    Words numbers = (Words)lane_numbers() + uint32_t(first);
    visit(min(numbers, words_of(count - 1)), numbers < uint32_t(count));
  }
}

template <class Visit>
HYPERRAY_INLINE void for_each_lane_in(Mask lanes, Visit visit) {
  for (uint32_t rest = bits(lanes); rest;) visit(pop_bit(rest));
}

HYPERRAY_INLINE void store_lane(float* to, Vec3s values, int lane) {
  to[0] = values.x[lane], to[1] = values.y[lane], to[2] = values.z[lane];
}

inline World still_world(const SceneView* scene) { return {scene, nullptr, {}}; }

}  // namespace hyperray::HYPERRAY_ISA
