// One world at one time, as rays see it.
#pragma once

#include "cpu/kernels.h"
#include "cpu/simd.h"

namespace hyperray::HYPERRAY_ISA {

// A hit is named by its body and its key: the triangle, with the top bit set on a back face.
constexpr int32_t kBackFace = INT32_MIN;
constexpr int32_t kMissed = -1;
constexpr float kUntraced = -1;

// Before a trace, `distance` is how far to look, or kUntraced.
struct Hits {
  Floats distance;
  Ints key, body;
};

HYPERRAY_INLINE Hits no_hits_within(Floats distance) { return {distance, splat(kMissed), Ints{}}; }

// Many rays' values, to be read by the block, which is one vector of rays, or ray by ray.
template <int Rays>
struct alignas(64) HitTable {
  float distance[Rays];
  int32_t key[Rays], body[Rays];

  HYPERRAY_INLINE Hits operator[](int block) const {
    int ray = block * kLanes;
    return {load(distance + ray), load<Ints>(key + ray), load<Ints>(body + ray)};
  }
  HYPERRAY_INLINE void set(int block, const Hits& hits) {
    int ray = block * kLanes;
    store(distance + ray, hits.distance), store(key + ray, hits.key), store(body + ray, hits.body);
  }
};

template <int Rays>
struct alignas(64) VectorTable {
  float x[Rays], y[Rays], z[Rays];

  HYPERRAY_INLINE Vec3s from_ray(size_t ray) const {
    return {load(x + ray), load(y + ray), load(z + ray)};
  }
  HYPERRAY_INLINE Vec3s operator[](int block) const { return from_ray(block * kLanes); }
  HYPERRAY_INLINE void set(int block, Vec3s v) {
    int ray = block * kLanes;
    store(x + ray, v.x), store(y + ray, v.y), store(z + ray, v.z);
  }
  // One ray's, in every lane.
  HYPERRAY_INLINE Vec3s of_ray(size_t ray) const {
    return {splat(x[ray]), splat(y[ray]), splat(z[ray])};
  }
  HYPERRAY_INLINE void set_ray(size_t ray, Vec3s v) {
    x[ray] = v.x[0], y[ray] = v.y[0], z[ray] = v.z[0];
  }
};

HYPERRAY_INLINE const Part& part_of(const Body& body, uint32_t triangle) {
  return body.parts[body.geometry.triangles[triangle].part & kPartBits];
}

struct World {
  const SceneView* scene;
  const Appearance* appearance;
  MoverView movers;

  static World at(const Worlds& worlds, size_t index, size_t moment = kLabelMoment,
                  size_t row = 0) {
    World world{worlds.pool[worlds.scene[index]],
                worlds.appearances ? worlds.appearances + index : nullptr,
                {}};
    if (worlds.movers) {
      size_t state =
          (moment < worlds.moments ? moment : 0) * worlds.rows + (row < worlds.rows ? row : 0);
      world.movers = worlds.movers[state * worlds.count + index];
    }
    return world;
  }

  HYPERRAY_INLINE const Body& body(uint32_t number) const {
    return number < scene->body_count ? scene->bodies[number]
                                      : movers.bodies[number - scene->body_count];
  }

  // Calls visit(nodes) for each BVH over bodies.
  template <class Visit>
  HYPERRAY_INLINE void for_each_tree(Visit visit) const {
    if (scene->instanced_nodes) visit(scene->instanced_nodes);
    if (movers.nodes) visit(movers.nodes);
  }

  // At equal distance a front face wins, then the lowest instance, body and triangle.
  bool wins_tie(uint32_t number, int32_t key, uint32_t other_number, int32_t other_key) const {
    if (other_key == kMissed) return true;
    if (number == other_number || (key ^ other_key) < 0) return uint32_t(key) < uint32_t(other_key);
    if (body(number).mover || body(other_number).mover) return number < other_number;
    return part_of(body(number), key & ~kBackFace).instance <
           part_of(body(other_number), other_key & ~kBackFace).instance;
  }
};

// Calls visit(value, lanes) once for each distinct value among the `active` lanes.
template <class Visit>
HYPERRAY_INLINE void for_each_distinct(Ints values, Mask active, Visit visit) {
  for (uint32_t rest = bits(active); rest;) {
    int32_t value = values[__builtin_ctz(rest)];
    Mask lanes = active & (values == value);
    visit(value, lanes);
    rest &= ~bits(lanes);
  }
}

}  // namespace hyperray::HYPERRAY_ISA
