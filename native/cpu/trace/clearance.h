// The distance from a point to the nearest triangle.
#pragma once

#include "traversal.h"

namespace hyperray::HYPERRAY_ISA {

class ClearanceQuery {
 public:
  static float distance(const World& world, const float* point, float limit) {
    ClearanceQuery query(world, point, limit);
    query.visit_body(world.body(0));
    world.for_each_tree(
        [&](const void* nodes) { query.visit<true>(static_cast<const Node*>(nodes), 0, nullptr); });
    return query.best2_ < limit * limit ? __builtin_sqrtf(query.best2_) : limit;
  }

 private:
  ClearanceQuery(const World& world, const float* point, float limit)
      : world_(world), point_(splat3(point)), best2_(limit * limit) {}

  void visit_body(const Body& body) {
    const Placement& placement = body.placement;
    leaves_ = static_cast<const Leaf*>(body.geometry.leaves);
    visit<false>(static_cast<const Node*>(body.geometry.nodes), 0,
                 placement.is_identity ? nullptr : &placement);
  }

  // Distances do not survive scaling, so boxes and triangles come to the world, not the reverse.
  Vec3s from_point(Vec3s position, const Placement* moved) const {
    return moved ? transform(moved->linear, position) + (splat3(moved->offset) - point_)
                 : position - point_;
  }

  template <bool OverBodies>
  void visit(const Node* nodes, int32_t index, const Placement* moved) {
    const Node& node = nodes[index];
    Vec3s half = load3(node.half);
    if (moved) {
      auto reach = [&](int axis) { return dot(abs(splat3(moved->linear[axis])), half); };
      half = {reach(0), reach(1), reach(2)};
    }
    Floats distance2 = box_distance2(from_point(load3(node.centre), moved), half);
    for (NearestFirst rest(distance2, (distance2 < best2_) & filled_lanes(node)); !rest.empty();) {
      int lane = rest.pop();
      int32_t child = node.child[lane];
      if (distance2[lane] >= best2_) continue;
      if (child > 0) {
        visit<OverBodies>(nodes, child, moved);
      } else if (OverBodies) {
        visit_body(world_.body(~child));
      } else {
        test_leaf(leaves_[~child], moved);
      }
    }
  }

  void test_leaf(const Leaf& leaf, const Placement* moved) {
    Vec3s corners[3], normal = load3(leaf.normal);
    for (int k = 0; k < 3; ++k) corners[k] = from_point(load3(leaf.vertices[k]), moved);
    if (moved) normal = transform_transposed(moved->inverse, normal);

    Floats distance2 = splat(kInfinity), turns[3];
    for (int k = 0; k < 3; ++k) {
      Vec3s along = corners[(k + 1) % 3] - corners[k];
      Vec3s closest = corners[k] + along * clamp(-dot(corners[k], along) / dot(along, along), 0, 1);
      distance2 = min(dot(closest, closest), distance2);
      turns[k] = dot(cross(corners[k], along), normal);
    }
    Vec3s turn{turns[0], turns[1], turns[2]};
    Mask over_face = (min_of(turn) > 0.0f) | (max_of(turn) < 0.0f);
    Floats height = dot(normal, corners[0]);
    distance2 = select(over_face, height * height / dot(normal, normal), distance2);
    for (uint32_t lanes = bits(distance2 < best2_); lanes;) {
      float candidate = distance2[pop_bit(lanes)];
      if (candidate < best2_) best2_ = candidate;
    }
  }

  const World& world_;
  Vec3s point_;
  float best2_;
  const Leaf* leaves_ = nullptr;
};

}  // namespace hyperray::HYPERRAY_ISA
