// Finds which of a batch's rays toward one light are stopped.
//
// A block's rays run side by side, so they share one walk of the BVH, and the leaf that stopped one
// block will probably stop the next. Each ray is still tested on its own, so none is lost when they
// part.
#pragma once

#include "rays.h"

namespace hyperray::HYPERRAY_ISA {

class ShadowTracer {
 public:
  // `blocker` is null or a leaf of the flattened body. It is tried first, and is then replaced.
  static RaySet stopped(const World& world, RayBatch& batch, const Leaf*& blocker) {
    ShadowTracer tracer(world, batch, batch.origin, batch.direction, 0, batch.wanted);
    tracer.blocker_ = blocker;
    for_each_block_in(batch.wanted, [&](int block, Mask lanes) {
      uint32_t rays = bits(lanes);
      const Leaf* tried = tracer.blocker_;
      tracer.blocker_ = nullptr;
      if (tried) tracer.visit_leaf(*tried, block, rays);
      if (uint32_t open = rays & tracer.open(block))
        tracer.visit<false>(nodes_of(world.body(0)), 0, block, open);
      world.for_each_tree([&](const void* nodes) {
        if (uint32_t open = rays & tracer.open(block))
          tracer.visit<true>(static_cast<const Node*>(nodes), 0, block, open);
      });
    });
    blocker = tracer.blocker_;
    RaySet result = 0;
    for_each_block_in(batch.wanted, [&](int block, Mask lanes) {
      result |= rays_of(lanes & (batch.hits[block].key != kMissed), block);
    });
    return result;
  }

 private:
  ShadowTracer(const World& world, RayBatch& batch, const VectorTable<kBatchRays>& origin,
               const VectorTable<kBatchRays>& direction, uint32_t number, RaySet rays)
      : world_(world),
        batch_(batch),
        origin_(origin),
        direction_(direction),
        number_(number),
        body_(world.body(number)) {
    for_each_block_in(rays, [&](int block, Mask) {
      Vec3s inverse = reciprocal(direction[block]), shift = origin[block] * inverse;
      Vec3s slack = abs(inverse) * (kBoxSlack * sum_abs(origin[block]));
      inverse_.set(block, inverse), spread_.set(block, abs(inverse));
      enter_shift_.set(block, shift + slack), leave_shift_.set(block, shift - slack);
      store(edge_slack_ + block * kLanes, edge_slack(direction[block]));
    });
  }

  // The rays that nothing has stopped yet: kMissed is negative, and a shadow ray's hit is not.
  HYPERRAY_INLINE uint32_t open(int block) const { return bits(batch_.hits[block].key); }

  template <bool OverBodies>
  void visit(const Node* nodes, int32_t index, int block, uint32_t rays) {
    const Node& node = nodes[index];
    Vec3s centre = load3(node.centre), half = load3(node.half);
    Ints entering{};
    while (rays) {
      size_t lane = pop_bit(rays), ray = block * kLanes + lane;
      Vec3s inverse = inverse_.of_ray(ray), spread = spread_.of_ray(ray);
      BoxCrossing box(centre * inverse - enter_shift_.of_ray(ray) - half * spread,
                      centre * inverse - leave_shift_.of_ray(ray) + half * spread,
                      splat(batch_.hits.distance[ray]));
      entering |= ~box.missed & (1 << lane);
    }
    for (uint32_t rest = bits(entering != 0); rest;) {
      int lane = pop_bit(rest);
      uint32_t passing = entering[lane] & open(block);
      int32_t child = node.child[lane];
      if (!passing) continue;
      if (child > 0)
        visit<OverBodies>(nodes, child, block, passing);
      else if (OverBodies)
        visit_placed(~child, block, passing);
      else
        visit_leaf(leaf_of(body_, child), block, passing);
    }
  }

  __attribute__((noinline)) void visit_placed(uint32_t number, int block, uint32_t rays) {
    const Body& body = world_.body(number);
    VectorTable<kBatchRays> origin, direction;
    origin.set(block,
               transform(body.placement.inverse, origin_[block] - splat3(body.placement.offset)));
    direction.set(block, transform(body.placement.inverse, direction_[block]));
    ShadowTracer(world_, batch_, origin, direction, number, RaySet{rays} << block * kLanes)
        .visit<false>(nodes_of(body), 0, block, rays);
  }

  void visit_leaf(const Leaf& leaf, int block, uint32_t rays) {
    for (uint32_t rest = rays; rest;) {
      size_t ray = block * kLanes + pop_bit(rest);
      Ray own{origin_.of_ray(ray), direction_.of_ray(ray), Floats{}};
      test_leaf<Wanted::kAnyHit>(world_, number_, leaf, own, splat(edge_slack_[ray]), batch_.hits,
                                 ray);
    }
    if (rays & ~open(block)) blocker_ = &leaf;
  }

  const World& world_;
  RayBatch& batch_;
  const VectorTable<kBatchRays>&origin_, &direction_;
  const uint32_t number_;
  const Body& body_;
  const Leaf* blocker_ = nullptr;
  VectorTable<kBatchRays> inverse_, spread_, enter_shift_, leave_shift_;
  float edge_slack_[kBatchRays];
};

}  // namespace hyperray::HYPERRAY_ISA
