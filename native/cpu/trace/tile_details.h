// Traces the parts of a body that few of a tile's rays meet.
//
// Those are most of the nodes that a small image visits, and one at a time each would cost several
// mispredicted branches. So they are put off, and then taken in long loops that do not branch: over
// pairs of a box and a block of rays, and then level by level over pairs of a child and one ray.
#pragma once

#include "leaf_test.h"
#include "tile_grid.h"

namespace hyperray::HYPERRAY_ISA {

class DetailTracer {
 public:
  DetailTracer(TileTarget& target, const BodyRays& rays)
      : target_(target), rays_(rays), body_(target.world.body(rays.number)) {}

  // Puts off one child of a node.
  HYPERRAY_INLINE void add(const Node& node, int lane, Blocks blocks) {
    boxes_[count_] = {&node, blocks, lane};
    count_ += blocks != 0;
  }

  // Details can hide what is behind them, so they do not wait for ever.
  HYPERRAY_INLINE bool is_due() const { return count_ >= kDue; }

  void trace() {
    if (!count_) return;
    // A box and each of its blocks, as box × kBlocks + block.
    uint16_t meetings[(kDue + kLanes) * kBlocks + kUnrolled];
    size_t total = 0;
    Blocks touched = 0;
    for (size_t box = 0; box < count_; ++box) {
      Blocks blocks = boxes_[box].blocks;
      touched |= blocks;
      uint16_t* next = meetings + total;
      total += count_bits(blocks);
      do {
        for (int i = 0; i < kUnrolled; ++i, blocks &= blocks - 1)
          *next++ = box * kBlocks + __builtin_ctzll(blocks | Blocks{1} << 63);
      } while (blocks);
    }
    for_each_block(touched & ~prepared_,
                   [&](int block) { inverse_.set(block, reciprocal(rays_.direction[block])); });
    prepared_ |= touched;

    for (size_t first = 0; first < total; first += kRun) {
      Pairs at_nodes;
      size_t nodes = 0, leaves = 0;
      for (size_t i = first; i < first + kRun && i < total; ++i) {
        const Box& box = boxes_[meetings[i] / kBlocks];
        size_t block = meetings[i] % kBlocks, ray = block * kLanes;
        BoxCrossing crossing =
            cross_boxes(lane_of(box.node->centre, box.lane) - splat3(rays_.origin),
                        lane_of(box.node->half, box.lane) + splat(rays_.slack), inverse_[block],
                        load(target_.hits.distance + ray));
        uint32_t lanes = bits(crossing.missed) ^ kAllLanes;
        int32_t child = box.node->child[box.lane];
        Ints rays;
        store_compressed(&rays, lane_numbers() + int32_t(ray), lanes);
        store(at_nodes.child + nodes, splat(child)), store(at_nodes.ray + nodes, rays);
        store(at_leaves_.child + leaves, splat(child)), store(at_leaves_.ray + leaves, rays);
        int for_leaves = count_bits(lanes) & child >> 31;
        leaves += for_leaves, nodes += count_bits(lanes) - for_leaves;
      }
      descend(at_nodes, nodes, leaves);
    }
    count_ = 0;
    for_each_block(touched, [&](int block) { target_.note_depths(block); });
  }

 private:
  static constexpr size_t kDue = 48;
  static constexpr size_t kRun = 32;  // of pairs, each of which may give one per lane
  static constexpr int kUnrolled = 4;

  struct Box {
    const Node* node;
    Blocks blocks;
    int lane;
  };

  struct Pairs {
    int32_t child[kRun * kLanes], ray[kRun * kLanes];
  };

  // The first `leaves` pairs of at_leaves_ are waiting too.
  void descend(const Pairs& at_nodes, size_t nodes, size_t leaves) {
    const Node* tree = nodes_of(body_);
    for (size_t i = 0; i < leaves; ++i) prefetch(&leaf_of(body_, at_leaves_.child[i]));
    for (size_t i = 0; i < nodes; ++i) prefetch(tree + at_nodes.child[i]);
    test_leaves(leaves);
    for (size_t first = 0; first < nodes; first += kRun) {
      Pairs deeper;
      size_t more_nodes = 0, more_leaves = 0;
      for (size_t i = first; i < first + kRun && i < nodes; ++i) {
        const Node& node = tree[at_nodes.child[i]];
        int32_t ray = at_nodes.ray[i];
        uint32_t missed = bits(cross_boxes(rays_.centres(node), rays_.halves(node),
                                           inverse_.of_ray(ray), splat(target_.hits.distance[ray]))
                                   .missed);
        Ints children = load<Ints>(node.child);
        uint32_t leaf_lanes = bits(children) & ~missed,
                 node_lanes = (leaf_lanes | missed) ^ kAllLanes;
        store_compressed(deeper.child + more_nodes, children, node_lanes);
        store_compressed(at_leaves_.child + more_leaves, children, leaf_lanes);
        store(deeper.ray + more_nodes, splat(ray)), store(at_leaves_.ray + more_leaves, splat(ray));
        more_nodes += count_bits(node_lanes), more_leaves += count_bits(leaf_lanes);
      }
      descend(deeper, more_nodes, more_leaves);
    }
  }

  HYPERRAY_INLINE void test_leaves(size_t count) {
    // Copies, since any store might change a member.
    TileHits& hits = target_.hits;
    const World& world = target_.world;
    const BodyRays& rays = rays_;
    const Leaf* leaves = static_cast<const Leaf*>(body_.geometry.leaves);
    Vec3s origin = splat3(rays.origin);
    uint32_t number = rays.number;
    const TileGrid& grid = *rays.grid;
    Floats slack = edge_slack(splat3(rays.corner)) +
                   edge_slack(splat3(rays.across)) * (grid.x.last_bin + 1) +
                   edge_slack(splat3(rays.down)) * (grid.y.last_bin + 1);
    for (size_t i = 0; i < count; ++i) {
      size_t ray = at_leaves_.ray[i];
      Ray own{origin, rays.direction.of_ray(ray), Floats{}};
      test_leaf<Wanted::kNearestHit>(world, number, leaves[~at_leaves_.child[i]], own, slack, hits,
                                     ray);
    }
  }

  TileTarget& target_;
  const BodyRays& rays_;
  const Body& body_;
  Box boxes_[kDue + kLanes];
  size_t count_ = 0;
  Pairs at_leaves_;
  Blocks prepared_ = 0;  // where inverse_ is
  VectorTable<kTileRays> inverse_;
};

}  // namespace hyperray::HYPERRAY_ISA
