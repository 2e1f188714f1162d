// One ray against all the triangles of a leaf, one per lane.
#pragma once

#include "cpu/render/texture.h"
#include "traversal.h"

namespace hyperray::HYPERRAY_ISA {

// A shadow ray takes any hit, which only sets its key to 0. It passes through what is less than
// half opaque.
enum class Wanted { kNearestHit, kAnyHit };

// The same in every lane, but for `start`: the distance from which each triangle's hit counts.
struct Ray {
  Vec3s origin, direction;
  Floats start;
};

HYPERRAY_INLINE Floats edge_slack(Vec3s direction) { return 2 * kEdgeSlack * sum_abs(direction); }

struct LeafCrossing {
  Vec3s corner, side1, side2;
  Floats facing, distance;
  Floats weight1, weight2, whole;  // barycentrics times |direction · area|, and that factor

  HYPERRAY_INLINE LeafCrossing(const Leaf& leaf, const Ray& ray) {
    Vec3s first = load3(leaf.vertices[0]), normal = load3(leaf.normal);
    corner = first - ray.origin;
    facing = plane_dot(normal, ray.direction);
    distance = plane_dot(normal, corner) / facing;
    side1 = load3(leaf.vertices[1]) - first, side2 = first - load3(leaf.vertices[2]);
    Vec3s sweep = cross(ray.direction, corner);
    weight1 = times_sign(dot(sweep, side2), facing),
    weight2 = times_sign(dot(sweep, side1), facing);
    whole = abs(facing) * load(leaf.area);
  }
};

template <Wanted Hit>
HYPERRAY_INLINE uint32_t see_through_lanes(const Leaf& leaf) {
  return leaf.masked | (Hit == Wanted::kAnyHit ? leaf.blended : 0);
}

// Decides what test_leaf leaves open: hits at an edge, ties, and see-through triangles.
template <Wanted Hit, class Table>
__attribute__((noinline)) void test_leaf_closely(const World& world, uint32_t number,
                                                 const Leaf& leaf, const Ray& ray, Table& hits,
                                                 size_t index) {
  LeafCrossing at(leaf, ray);
  Floats size = load(leaf.size), away = sum_abs(at.corner), slack = edge_slack(ray.direction);
  // As a difference of the other weights, a sliver's short edge would have its long ones' error.
  Vec3s side0 = load3(leaf.vertices[2]) - load3(leaf.vertices[1]);
  Floats weight0 = times_sign(dot(cross(ray.direction, at.corner + at.side1), side0), at.facing);
  Floats inset = min(min(at.weight1 + slack * away * sum_abs(at.side2),
                         at.weight2 + slack * away * sum_abs(at.side1)),
                     weight0 + slack * (away + size) * sum_abs(side0));
  // Seen edge-on, the plane gives a distance that is mostly rounding.
  Mask nearby = sum_abs(ray.direction * at.distance - at.corner) < size + 1e-4f * away;
  for (uint32_t lanes = leaf.used & bits((inset > 0.0f) & nearby & (at.distance > ray.start));
       lanes;) {
    int lane = pop_bit(lanes);
    float distance = at.distance[lane];
    int32_t key = leaf.triangle[lane] | (at.facing[lane] > 0 ? kBackFace : 0);
    if (distance > hits.distance[index]) continue;
    if (distance == hits.distance[index] &&
        !world.wins_tie(number, key, hits.body[index], hits.key[index]))
      continue;
    if (see_through_lanes<Hit>(leaf) >> lane & 1 &&
        !any(is_solid(world.body(number), leaf.triangle[lane], at.weight1 / at.whole,
                      at.weight2 / at.whole, lane_numbers() == lane))) {
      continue;
    }
    if (Hit == Wanted::kAnyHit) {
      hits.key[index] = 0;
      return;
    }
    hits.distance[index] = distance, hits.key[index] = key, hits.body[index] = number;
  }
}

// Keeps the ray's nearest hit in a leaf of body `number`, if it is better than hits[index]. Whether
// there is one is a coin's toss, so no branch depends on that. `slack` is edge_slack, or more.
template <Wanted Hit, class Table>
HYPERRAY_INLINE void test_leaf(const World& world, uint32_t number, const Leaf& leaf,
                               const Ray& ray, Floats slack, Table& hits, size_t index) {
  LeafCrossing at(leaf, ray);
  Floats size = load(leaf.size), rounding = (sum_abs(at.corner) + size) * (size * slack);
  Floats inset = min(min(at.weight1, at.weight2), at.whole - at.weight1 - at.weight2);
  Floats best = splat(hits.distance[index]);
  Mask hit = (inset + rounding > 0.0f) & (at.distance > ray.start) & (at.distance <= best);
  uint32_t lanes = bits(hit) & leaf.used;
  uint32_t open =
      lanes & (bits((inset < rounding) | (at.distance == best)) | see_through_lanes<Hit>(leaf));
  Floats nearest = min_lanes(select(hit, at.distance, best));
  if (Hit == Wanted::kNearestHit)
    lanes &= bits(at.distance == nearest), open |= lanes & (lanes - 1);
  if (__builtin_expect(open, 0))
    return test_leaf_closely<Hit>(world, number, leaf, Ray(ray), hits, index);

  int32_t found = -int32_t(lanes != 0);
  if (Hit == Wanted::kAnyHit) {
    hits.key[index] &= ~found;
    return;
  }
  int lane = __builtin_ctz(lanes | 1u << (kLanes - 1));
  int32_t key = leaf.triangle[lane] | bits(as_ints(-at.facing)) >> lane << 31;
  hits.distance[index] = nearest[0];
  hits.key[index] ^= (hits.key[index] ^ key) & found;
  hits.body[index] ^= (hits.body[index] ^ number) & found;
}

}  // namespace hyperray::HYPERRAY_ISA
