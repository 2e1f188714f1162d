// Traces rays with origins of their own: ray casts, mirrors and see-through.
//
// Such rays soon part, so each walks the BVH alone, against all of a node's children or a leaf's
// triangles at once. One ray's walk is a chain of cache misses and of branches that cannot be
// predicted. So the rays of a batch take turns, a step each, and no step branches on what it finds:
// it only puts its ray in the queue for nodes, the queue for leaves, or neither.
#pragma once

#include "leaf_test.h"

namespace hyperray::HYPERRAY_ISA {

constexpr int kBatchRays = 64, kBatchBlocks = kBatchRays / kLanes;

using RaySet = uint64_t;  // of a batch
using BatchHits = HitTable<kBatchRays>;

HYPERRAY_INLINE Mask lanes_in(RaySet rays, int block) { return mask_of(rays >> block * kLanes); }
HYPERRAY_INLINE RaySet rays_of(Mask lanes, int block) {
  return RaySet{bits(lanes)} << block * kLanes;
}

// Calls visit(block, lanes) for each block that has a ray in the set.
template <class Visit>
HYPERRAY_INLINE void for_each_block_in(RaySet rays, Visit visit) {
  for (RaySet rest = rays; rest;) {
    int block = unsigned(__builtin_ctzll(rest)) / kLanes;
    rest &= ~(RaySet{kAllLanes} << block * kLanes);
    visit(block, lanes_in(rays, block));
  }
}

struct RayBatch {
  VectorTable<kBatchRays> origin, direction;
  // Hits count from here. Blended surfaces have a start of their own, so that a ray can go on
  // through one and still find an opaque surface in the same plane.
  float start[kBatchRays], blended_start[kBatchRays];
  BatchHits hits;
  RaySet wanted = 0;

  HYPERRAY_INLINE void add(int block, Mask lanes, Vec3s from, Vec3s along, Floats end) {
    origin.set(block, from), direction.set(block, along);
    start_at(block, Floats{}, Floats{});
    hits.set(block, no_hits_within(end));
    wanted |= rays_of(lanes, block);
  }

  HYPERRAY_INLINE void start_at(int block, Floats opaque, Floats blended) {
    store(start + block * kLanes, opaque), store(blended_start + block * kLanes, blended);
  }
};

class RayTracer {
 public:
  static void trace(const World& world, RayBatch& batch) { trace(&world, 0, batch); }

  // Ray i is in worlds[i × stride].
  static void trace(const World* worlds, size_t stride, RayBatch& batch) {
    if (!batch.wanted) return;
    RayTracer tracer(worlds, stride, batch, batch.origin, batch.direction, batch.wanted);
    tracer.walk<false>(batch.wanted, [&](int ray) { return tracer.enter_body(ray, 0); });
    if (!stride && !worlds->scene->instanced_nodes && !worlds->movers.nodes) return;
    tracer.walk<true>(batch.wanted,
                      [&](int ray) { return tracer.world(ray).scene->instanced_nodes; });
    tracer.walk<true>(batch.wanted, [&](int ray) { return tracer.world(ray).movers.nodes; });
  }

 private:
  static constexpr int kStackSize = 32;

  struct Queue {
    uint32_t rays[kBatchRays + kLanes];
    size_t count = 0;

    HYPERRAY_INLINE void push_if(bool holds, size_t ray) { rays[count] = ray, count += holds; }
  };

  // The children that a ray has yet to visit, over a 0 that ends its walk.
  struct Stack {
    int32_t child[kStackSize];
    float entry[kStackSize];
    int32_t padding[16];  // spreads the stacks over the cache's sets
  };

  // The children of a node that a ray enters.
  struct Entered {
    Floats entry;
    uint32_t lanes, nearest;

    HYPERRAY_INLINE void set(const BoxCrossing& boxes) {
      lanes = bits(boxes.missed) ^ kAllLanes;
      entry = boxes.enter;
      nearest = min_lanes(
          (((as_ints(boxes.enter) | boxes.missed) & (INT32_MAX - 7)) | lane_numbers()))[0];
    }
  };

  RayTracer(const World* worlds, size_t stride, RayBatch& batch,
            const VectorTable<kBatchRays>& origin, const VectorTable<kBatchRays>& direction,
            RaySet rays)
      : worlds_(worlds), stride_(stride), batch_(batch), origin_(origin), direction_(direction) {
    for_each_block_in(rays, [&](int block, Mask) {
      Vec3s inverse = reciprocal(direction[block]);
      inverse_.set(block, inverse);
      shift_.set(block, origin[block] * inverse);
      spread_.set(block, abs(inverse));
      store(slack_ + block * kLanes, kBoxSlack * sum_abs(origin[block]));
      store(edge_slack_ + block * kLanes, edge_slack(direction[block]));
    });
  }

  HYPERRAY_INLINE const World& world(size_t ray) const { return worlds_[ray * stride_]; }

  HYPERRAY_INLINE const void* enter_body(int ray, uint32_t number) {
    const GeometryView& geometry = world(ray).body(number).geometry;
    number_[ray] = number, leaves_[ray] = static_cast<const Leaf*>(geometry.leaves);
    return geometry.nodes;
  }

  // Each ray walks the tree that tree_of(ray) gives, unless that is null.
  template <bool OverBodies, class TreeOf>
  void walk(RaySet rays, TreeOf tree_of) {
    Queue at_nodes, at_leaves;
    while (rays) {
      int ray = pop_bit(rays);
      nodes_[ray] = static_cast<const Node*>(tree_of(ray));
      stacks_[ray].child[0] = 0, stacks_[ray].entry[0] = -kInfinity;
      height_[ray] = 1, child_[ray] = 0;
      at_nodes.push_if(nodes_[ray], ray);
    }
    // Rays at leaves wait until they are most of those left, which keeps the loops long.
    while (at_nodes.count | at_leaves.count) {
      if (at_leaves.count <= at_nodes.count) {
        locate(at_nodes, [&](size_t ray) { return nodes_[ray] + child_[ray]; });
        take_turns<OverBodies, true>(at_nodes, at_leaves);
        continue;
      }
      OverBodies ? visit_bodies(at_leaves)
                 : locate(at_leaves, [&](size_t ray) { return leaves_[ray] + ~child_[ray]; });
      take_turns<OverBodies, false>(at_nodes, at_leaves);
    }
  }

  template <bool OverBodies, bool AtNodes>
  HYPERRAY_INLINE void take_turns(Queue& at_nodes, Queue& at_leaves) {
    // Short loops, since a processor overlaps only as many turns as it can see ahead.
    const Queue& turns = AtNodes ? at_nodes : at_leaves;
    size_t count = turns.count;
    Entered entered[kBatchRays];
    for (size_t turn = 0; turn < count; ++turn) {
      size_t ray = turns.rays[turn];
      if (AtNodes) {
        entered[turn].set(cross_children(ray, *static_cast<const Node*>(record_[ray])));
      } else if (!OverBodies) {
        visit_leaf(ray, *static_cast<const Leaf*>(record_[ray]));
      }
    }
    int32_t next[kBatchRays + kLanes];
    for (size_t turn = 0; turn < count; ++turn) {
      size_t ray = turns.rays[turn];
      size_t height = AtNodes ? push_children<OverBodies>(ray, entered[turn]) : drop_hidden(ray);
      next[turn] = child_[ray] = stacks_[ray].child[height_[ray] = height - 1];
    }
    store(next + count, Ints{});
    // A queue is refilled from its start, never past the place being read.
    size_t nodes = AtNodes ? 0 : at_nodes.count, leaves = AtNodes ? at_leaves.count : 0;
    for (size_t turn = 0; turn < count; turn += kLanes) {
      Ints rays = load<Ints>(turns.rays + turn), children = load<Ints>(next + turn);
      uint32_t to_nodes = bits(-children), to_leaves = bits(children);
      store_compressed(at_nodes.rays + nodes, rays, to_nodes);
      store_compressed(at_leaves.rays + leaves, rays, to_leaves);
      nodes += count_bits(to_nodes), leaves += count_bits(to_leaves);
    }
    at_nodes.count = nodes, at_leaves.count = leaves;
  }

  template <class Address>
  HYPERRAY_INLINE void locate(const Queue& queue, Address address) {
    for (size_t turn = 0, count = queue.count; turn < count; ++turn) {
      size_t ray = queue.rays[turn];
      auto* record = address(ray);
      record_[ray] = record, prefetch(record);
    }
  }

  HYPERRAY_INLINE BoxCrossing cross_children(size_t ray, const Node& node) const {
    Vec3s middle = load3(node.centre) * inverse_.of_ray(ray) - shift_.of_ray(ray);
    Vec3s reach = (load3(node.half) + splat(slack_[ray])) * spread_.of_ray(ray);
    return BoxCrossing(middle - reach, middle + reach, splat(batch_.hits.distance[ray]));
  }

  // The nearest goes on top. Sorting the others would cost more than it saves.
  template <bool OverBodies>
  HYPERRAY_INLINE size_t push_children(size_t ray, const Entered& entered) {
    size_t height = height_[ray];
    if (__builtin_expect(height > kStackSize - kLanes, 0)) {
      visit_alone<OverBodies>(ray, child_[ray]);
      return drop_hidden(ray);
    }
    const Node& node = *static_cast<const Node*>(record_[ray]);
    Stack& stack = stacks_[ray];
    uint32_t lanes = entered.lanes;
    size_t nearest = entered.nearest & (kLanes - 1);
    uint32_t others = lanes & ~(1u << nearest);
    store_compressed(stack.child + height, load<Ints>(node.child), others);
    store_compressed(stack.entry + height, entered.entry, others);
    stack.child[height + count_bits(others)] = node.child[nearest];
    return height + count_bits(lanes);
  }

  // Takes off the stack what lies beyond the ray's hit.
  HYPERRAY_INLINE size_t drop_hidden(size_t ray) {
    size_t height = height_[ray];
    Stack& stack = stacks_[ray];
    size_t kept = 0, first = 0;
    do {
      Floats entry = load(stack.entry + first);
      uint32_t lanes =
          bits(entry <= batch_.hits.distance[ray]) & ((uint64_t{1} << (height - first)) - 1);
      store_compressed(stack.child + kept, load<Ints>(stack.child + first), lanes);
      store_compressed(stack.entry + kept, entry, lanes);
      kept += count_bits(lanes);
    } while ((first += kLanes) < height);
    return kept;
  }

  HYPERRAY_INLINE void visit_leaf(size_t ray, const Leaf& leaf) {
    Floats start = splat(batch_.start[ray]);
    if (__builtin_expect(leaf.blended, 0))
      start = select(mask_of(leaf.blended), splat(batch_.blended_start[ray]), start);
    Ray own{origin_.of_ray(ray), direction_.of_ray(ray), start};
    test_leaf<Wanted::kNearestHit>(world(ray), number_[ray], leaf, own, splat(edge_slack_[ray]),
                                   batch_.hits, ray);
  }

  // Each ray is at a body of its own, and goes through it in that body's space.
  __attribute__((noinline)) void visit_bodies(const Queue& queue) {
    if (!queue.count) return;
    VectorTable<kBatchRays> origin{}, direction{};
    RaySet rays = 0;
    for (size_t turn = 0; turn < queue.count; ++turn) {
      size_t ray = queue.rays[turn];
      const Placement& placement = world(ray).body(~child_[ray]).placement;
      Vec3s from = transform(placement.inverse, origin_.of_ray(ray) - splat3(placement.offset));
      origin.set_ray(ray, from);
      direction.set_ray(ray, transform(placement.inverse, direction_.of_ray(ray)));
      rays |= RaySet{1} << ray;
    }
    RayTracer local(worlds_, stride_, batch_, origin, direction, rays);
    local.walk<false>(rays, [&](int ray) { return local.enter_body(ray, ~child_[ray]); });
  }

  // For a ray whose stack is full.
  template <bool OverBodies>
  __attribute__((noinline)) void visit_alone(size_t ray, int32_t index) {
    const Node& node = nodes_[ray][index];
    BoxCrossing boxes = cross_children(ray, node);
    for (NearestFirst rest(boxes.enter, ~boxes.missed); !rest.empty();) {
      if (rest.distance()[0] > batch_.hits.distance[ray]) return;
      int32_t child = child_[ray] = node.child[rest.pop()];
      if (child > 0) {
        visit_alone<OverBodies>(ray, child);
      } else if (OverBodies) {
        visit_bodies({{uint32_t(ray)}, 1});
      } else {
        visit_leaf(ray, leaves_[ray][~child]);
      }
    }
  }

  const World* const worlds_;
  const size_t stride_;
  RayBatch& batch_;
  const VectorTable<kBatchRays>&origin_, &direction_;
  VectorTable<kBatchRays> inverse_, shift_, spread_;
  float slack_[kBatchRays], edge_slack_[kBatchRays];
  const Node* nodes_[kBatchRays];
  const Leaf* leaves_[kBatchRays];
  const void* record_[kBatchRays];
  uint32_t number_[kBatchRays], height_[kBatchRays];
  int32_t child_[kBatchRays];  // where each ray is
  alignas(64) Stack stacks_[kBatchRays];
};

}  // namespace hyperray::HYPERRAY_ISA
