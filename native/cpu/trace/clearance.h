// Queries of the triangles near a point: the distance, the way to the nearest, and a swept sphere.
#pragma once

#include "traversal.h"

namespace hyperray::HYPERRAY_ISA {

#include "shared/approach.h"

// Shows `test` the leaves whose boxes are within its `reach2`, which it may lower, nearest first.
template <class Test>
class NearbyLeaves {
 public:
  NearbyLeaves(const World& world, Vec3s point, Test& test)
      : world_(world), point_(point), test_(test) {
    visit_body(world.body(0));
    world.for_each_tree(
        [&](const void* nodes) { visit<true>(static_cast<const Node*>(nodes), 0, nullptr); });
  }

 private:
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
    for (NearestFirst rest(distance2, (distance2 < test_.reach2) & filled_lanes(node));
         !rest.empty();) {
      int lane = rest.pop();
      int32_t child = node.child[lane];
      if (distance2[lane] >= test_.reach2) continue;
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
    Corners corners;
    for (int k = 0; k < 3; ++k) corners.at[k] = from_point(load3(leaf.vertices[k]), moved);
    Vec3s normal = load3(leaf.normal);
    test_(corners, moved ? transform_transposed(moved->inverse, normal) : normal);
  }

  const World& world_;
  Vec3s point_;
  Test& test_;
  const Leaf* leaves_ = nullptr;
};

struct Clearance {
  float reach2;

  void operator()(const Corners& corners, Vec3s normal) {
    Floats distance2 = splat(kInfinity), turns[3];
    for (int k = 0; k < 3; ++k) {
      Vec3s corner = corners.at[k], along = corners.at[(k + 1) % 3] - corner;
      Vec3s closest = corner + along * clamp(-dot(corner, along) / dot(along, along), 0, 1);
      distance2 = min(dot(closest, closest), distance2);
      turns[k] = dot(cross(corner, along), normal);
    }
    Vec3s turn{turns[0], turns[1], turns[2]};
    Mask over_face = (min_of(turn) > 0.0f) | (max_of(turn) < 0.0f);
    Floats height = dot(normal, corners.at[0]);
    distance2 = select(over_face, height * height / dot(normal, normal), distance2);
    for (uint32_t lanes = bits(distance2 < reach2); lanes;) {
      float candidate = distance2[pop_bit(lanes)];
      if (candidate < reach2) reach2 = candidate;
    }
  }
};

struct Nearest {
  float reach2, offset[3] = {};

  void operator()(const Corners& corners, Vec3s) {
    Vec3s own = nearest_offset(corners);
    Floats distance2 = dot(own, own);
    for (uint32_t lanes = bits(distance2 < reach2); lanes;) {
      int lane = pop_bit(lanes);
      if (!(distance2[lane] < reach2)) continue;
      reach2 = distance2[lane];
      offset[0] = own.x[lane], offset[1] = own.y[lane], offset[2] = own.z[lane];
    }
  }
};

// Its point is the middle of the way.
struct Sweep {
  float reach2;
  Vec3s way;
  Floats radius, share = splat(1.0f);

  void operator()(Corners corners, Vec3s) {
    for (Vec3s& corner : corners.at) corner = corner + way * 0.5f;
    share = min(sweep_share(corners, way, radius), share);
  }
};

}  // namespace hyperray::HYPERRAY_ISA
