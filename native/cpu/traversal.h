// What the tile, ray and closest-point traversals share.
#pragma once

#include "wide_layout.h"
#include "world.h"

namespace hyperray::HYPERRAY_ISA {

using Node = WideNode<kLanes>;
using Leaf = WideLeaf<kLanes>;

// Edges are widened by this angle, a few roundings, so that no ray slips between two triangles.
constexpr float kEdgeSlack = 2.4e-7f;

HYPERRAY_INLINE Vec3s load3(const float (&rows)[3][kLanes]) {
  return {load(rows[0]), load(rows[1]), load(rows[2])};
}

HYPERRAY_INLINE Vec3s lane_of(const Vec3s& v, int lane) {
  return {splat(v.x[lane]), splat(v.y[lane]), splat(v.z[lane])};
}

HYPERRAY_INLINE Vec3s transform(const float (&matrix)[3][3], Vec3s v) {
  return {dot(splat3(matrix[0]), v), dot(splat3(matrix[1]), v), dot(splat3(matrix[2]), v)};
}

// Carries a normal through the placement whose inverse this is.
HYPERRAY_INLINE Vec3s transform_transposed(const float (&matrix)[3][3], Vec3s v) {
  return splat3(matrix[0]) * v.x + splat3(matrix[1]) * v.y + splat3(matrix[2]) * v.z;
}

HYPERRAY_INLINE Floats sum_abs(Vec3s v) { return abs(v.x) + abs(v.y) + abs(v.z); }
HYPERRAY_INLINE Floats min_of(Vec3s v) { return min(min(v.x, v.y), v.z); }
HYPERRAY_INLINE Floats max_of(Vec3s v) { return max(max(v.x, v.y), v.z); }
HYPERRAY_INLINE Vec3s operator+(Vec3s v, Floats added) { return v + Vec3s{added, added, added}; }

// Finite for a component of 0, so that slab tests see no NaN.
HYPERRAY_INLINE Vec3s reciprocal(Vec3s v) {
  auto one_over = [](Floats x) { return times_sign(1.0f / max(abs(x), splat(1e-20f)), x); };
  return {one_over(v.x), one_over(v.y), one_over(v.z)};
}

// The squared distance to boxes whose centres are given from the point.
HYPERRAY_INLINE Floats box_distance2(Vec3s centre, Vec3s half) {
  Vec3s gap = abs(centre) - half;
  gap = {max(gap.x, Floats{}), max(gap.y, Floats{}), max(gap.z, Floats{})};
  return dot(gap, gap);
}

HYPERRAY_INLINE uint32_t filled_lanes(const Node& node) {
  return bits(load<Ints>(node.child) != 0);
}

HYPERRAY_INLINE void prefetch_child(const GeometryView& geometry, int32_t child) {
  const void* record = child < 0 ? (const void*)(static_cast<const Leaf*>(geometry.leaves) + ~child)
                                 : static_cast<const Node*>(geometry.nodes) + child;
  for (size_t byte = 0; byte < sizeof(Leaf); byte += 64) {
    __builtin_prefetch(static_cast<const char*>(record) + byte);
  }
}

// A set of lanes, in order of a distance that is not negative.
class NearestFirst {
 public:
  HYPERRAY_INLINE NearestFirst(Floats distance, uint32_t lanes)
      : count_(__builtin_popcount(lanes)) {
    // A lane's place is the number of smaller keys: no branch depends on the distances.
    Ints keys =
        select(mask_of(lanes), (as_ints(distance) & 0x7FFFFFF0) | lane_numbers(), splat(INT32_MAX));
    while (lanes) {
      int lane = pop_bit(lanes);
      order_[__builtin_popcount(bits(keys < keys[lane]))] = lane;
    }
  }
  const uint8_t* begin() const { return order_; }
  const uint8_t* end() const { return order_ + count_; }

 private:
  uint8_t order_[kLanes];
  int count_;
};

}  // namespace hyperray::HYPERRAY_ISA
