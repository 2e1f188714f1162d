// What the tile, ray and closest-point traversals share.
#pragma once

#include "cpu/bvh/wide_layout.h"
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

HYPERRAY_INLINE Vec3s lane_of(const float (&rows)[3][kLanes], size_t lane) {
  return {splat(rows[0][lane]), splat(rows[1][lane]), splat(rows[2][lane])};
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

// Where rays are inside boxes, from each axis's slab, and cut to [0, end].
struct BoxCrossing {
  Floats enter;
  Mask missed;

  HYPERRAY_INLINE BoxCrossing(Vec3s enters, Vec3s leaves, Floats end) {
    if constexpr (kLanes == 4) {
      enter = max(max_of(enters), Floats{});
      missed = enter > min(min_of(leaves), end);
    } else {
      // Floats that are not negative have the order of their bits, and integer units are idle here.
      Ints first = max(max(as_ints(enters.x), as_ints(enters.y)), max(as_ints(enters.z), Ints{}));
      Ints last =
          min(min(as_ints(leaves.x), as_ints(leaves.y)), min(as_ints(leaves.z), as_ints(end)));
      enter = as_floats(first), missed = first > last;
    }
  }
};

// For rays from the point that the centres are given from.
HYPERRAY_INLINE BoxCrossing cross_boxes(Vec3s centre, Vec3s half, Vec3s inverse, Floats end) {
  Vec3s middle = centre * inverse, reach = half * abs(inverse);
  return BoxCrossing(middle - reach, middle + reach, end);
}

// The squared distance to boxes whose centres are given from the point.
HYPERRAY_INLINE Floats box_distance2(Vec3s centre, Vec3s half) {
  Vec3s gap = abs(centre) - half;
  gap = {max(gap.x, Floats{}), max(gap.y, Floats{}), max(gap.z, Floats{})};
  return dot(gap, gap);
}

HYPERRAY_INLINE Mask filled_lanes(const Node& node) { return load<Ints>(node.child) != 0; }

template <class Record>
HYPERRAY_INLINE void prefetch(const Record* record) {
  for (size_t byte = 0; byte < sizeof(Record); byte += 64)
    prefetch_line(reinterpret_cast<const char*>(record) + byte);
}

HYPERRAY_INLINE const Node* nodes_of(const Body& body) {
  return static_cast<const Node*>(body.geometry.nodes);
}

HYPERRAY_INLINE const Leaf& leaf_of(const Body& body, int32_t child) {
  return static_cast<const Leaf*>(body.geometry.leaves)[~child];
}

HYPERRAY_INLINE void prefetch_child(const Body& body, int32_t child) {
  prefetch(child < 0 ? &leaf_of(body, child)
                     : reinterpret_cast<const Leaf*>(nodes_of(body) + child));
}

// Every traversal finds a hit's distance as plane_dot(normal, corner) / plane_dot(normal,
// direction), so that coincident triangles tie exactly, whichever of them tests each.
HYPERRAY_INLINE Floats plane_dot(Vec3s normal, Vec3s v) {
  return multiply_add(normal.x, v.x, multiply_add(normal.y, v.y, normal.z * v.z));
}

// A set of lanes, in order of a distance that is not negative. No branch depends on the distances.
class NearestFirst {
 public:
  HYPERRAY_INLINE NearestFirst(Floats distance, Mask lanes)
      : keys_(select(lanes, (as_ints(distance) & 0x7FFFFFF0) | lane_numbers(), splat(INT32_MAX))),
        least_(min_lanes(keys_)) {}

  HYPERRAY_INLINE bool empty() const { return least_[0] == INT32_MAX; }
  HYPERRAY_INLINE int lane() const { return least_[0] & (kLanes - 1); }
  // No lane that is left is nearer.
  HYPERRAY_INLINE Floats distance() const { return as_floats(least_ & 0x7FFFFFF0); }

  HYPERRAY_INLINE int pop() {
    int nearest = lane();
    keys_ |= (keys_ == least_) & INT32_MAX;
    least_ = min_lanes(keys_);
    return nearest;
  }

 private:
  Ints keys_, least_;
};

}  // namespace hyperray::HYPERRAY_ISA
