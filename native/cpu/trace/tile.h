// Traces the rays of a tile in one walk of the BVH, from front to back.
//
// A node's children are projected onto the tile's plane, one per lane. One that may cover many rays
// is tested against whole blocks and their farthest depths so far, and is then visited or drawn
// (tile_raster.h). One that covers few is put off (tile_details.h).
#pragma once

#include "tile_details.h"
#include "tile_raster.h"

namespace hyperray::HYPERRAY_ISA {

class TileTracer {
 public:
  // In the `wanted` blocks, `hits` starts as no_hits_within some depth: infinity, unless `bounded`.
  static void trace(const World& world, const TileRays& rays, Blocks wanted, bool bounded,
                    TileHits& hits) {
    TileTarget target{world, hits, {}};
    for (float& farthest : target.farthest) farthest = kInfinity;
    if (bounded) for_each_block(wanted, [&](int block) { target.note_depths(block); });
    TileTracer tracer(target, rays, 0, wanted);
    tracer.visit_body(wanted);
    world.for_each_tree(
        [&](const void* nodes) { tracer.visit<true>(static_cast<const Node*>(nodes), 0, wanted); });
  }

 private:
  // Up to so many rays in a box's bounds, or a third of all, are quicker taken one by one.
  static constexpr float kFewRays = 48;

  TileTracer(TileTarget& target, const TileRays& rays, uint32_t number, Blocks blocks)
      : target_(target),
        rays_(rays, number, blocks),
        details_(target, rays_),
        few_rays_(__builtin_fminf(kFewRays, count_bits(blocks) * (kLanes / 3.0f))) {
    const TileGrid& grid = *rays.grid;
    for_each_vector_of(blocks, [&](int first) {
      Vec3s middle =
          rays.direction_at(load(grid.x.of_block + first), load(grid.y.of_block + first));
      block_inverse_.set(first / kLanes, reciprocal(middle));
    });
    for (int axis = 0; axis < 3; ++axis) {
      block_spread_[axis] = __builtin_fabsf(rays.across[axis]) * (grid.x.block_reach + 1e-3f) +
                            __builtin_fabsf(rays.down[axis]) * (grid.y.block_reach + 1e-3f) +
                            1e-6f * __builtin_fabsf(rays.corner[axis]);
      // From the tile's middle, since a box's bounds are tightest around the axis they are taken
      // on.
      planes_[0][axis] = rays.to_grid[0][axis];
      planes_[1][axis] = rays.to_grid[1][axis] - grid.x.last_bin / 2 * rays.to_grid[0][axis];
      planes_[2][axis] = rays.to_grid[2][axis] - grid.y.last_bin / 2 * rays.to_grid[0][axis];
      for (int plane = 0; plane < 3; ++plane)
        plane_spans_[plane][axis] = __builtin_fabsf(planes_[plane][axis]);
    }
  }

  void visit_body(Blocks active) {
    visit<false>(nodes_of(target_.world.body(rays_.number)), 0, active);
    details_.trace();
  }

  template <bool OverBodies>
  void visit(const Node* nodes, int32_t index, Blocks active) {
    const Node& node = nodes[index];
    const TileGrid& grid = *rays_.grid;
    Vec3s centre = rays_.centres(node), half = rays_.halves(node);
    Vec3s seen = transform(planes_, centre), reach = transform(plane_spans_, half);
    Floats nearest = seen.x - reach.x, farthest = seen.x + reach.x;
    Floats most_scale = 1.0f / max(nearest, 1e-12f * farthest), least_scale = 1.0f / farthest;
    auto least = [&](Floats value) { return min(value * most_scale, value * least_scale); };
    auto most = [&](Floats value) { return max(value * most_scale, value * least_scale); };
    float middle_x = grid.x.last_bin / 2, middle_y = grid.y.last_bin / 2;
    BinRectangles bins(rays_, least(seen.y - reach.y) + middle_x, most(seen.y + reach.y) + middle_x,
                       least(seen.z - reach.z) + middle_y, most(seen.z + reach.z) + middle_y);
    Mask lanes = bins.filled() & (farthest > 0.0f) & filled_lanes(node);

    if (!OverBodies) {
      Mask small = lanes & (bins.ray_count() <= few_rays_);
      for (uint32_t rest = bits(small); rest;) {
        int lane = pop_bit(rest);
        details_.add(node, lane, active & bins.blocks(lane));
      }
      if (details_.is_due()) details_.trace();
      lanes &= ~small;
      const Body& body = target_.world.body(rays_.number);
      for (uint32_t rest = bits(lanes); rest;) prefetch_child(body, node.child[pop_bit(rest)]);
    }
    Floats gap = box_distance2(centre, half);
    for (NearestFirst rest(gap, lanes); !rest.empty();) {
      int lane = rest.pop();
      Blocks entering = active & bins.blocks(lane);
      if (gap[lane] > 0)
        entering = blocks_entering(entering, lane_of(centre, lane), lane_of(half, lane),
                                   splat(farthest[lane]));
      if (!entering) continue;
      int32_t child = node.child[lane];
      if (child > 0) {
        visit<OverBodies>(nodes, child, entering);
      } else if (OverBodies) {
        visit_placed(~child, entering, lane_of(centre, lane), lane_of(half, lane));
      } else {
        LeafRaster::draw(target_, rays_, leaf_of(target_.world.body(rays_.number), child),
                         entering);
      }
    }
  }

  __attribute__((noinline)) void visit_placed(uint32_t number, Blocks active, Vec3s centre,
                                              Vec3s half) {
    // Among leaves, one ray that sees far keeps its whole block in the walk. So ask each ray.
    for_each_block(active, [&](int block) {
      BoxCrossing box = cross_boxes(centre, half, reciprocal(rays_.direction[block]),
                                    target_.hits[block].distance);
      active &= ~(Blocks{bits(box.missed) == kAllLanes} << block);
    });
    if (!active) return;
    TileRays local = rays_.seen_from(target_.world.body(number).placement);
    TileTracer(target_, local, number, active).visit_body(active);
  }

  // A block stands in as its middle ray, and the box grows by the most that the others stray.
  HYPERRAY_INLINE Blocks blocks_entering(Blocks blocks, Vec3s centre, Vec3s half,
                                         Floats box_end) const {
    for_each_vector_of(blocks, [&](size_t first) {
      Floats end = min(load(target_.farthest + first), box_end);
      BoxCrossing box = cross_boxes(centre, half + splat3(block_spread_) * end,
                                    block_inverse_.from_ray(first), end);
      blocks &= ~(Blocks{bits(box.missed)} << first);
    });
    return blocks;
  }

  TileTarget& target_;
  const BodyRays rays_;
  DetailTracer details_;
  const float few_rays_;
  float planes_[3][3],
      plane_spans_[3][3];  // give depth × (1, x, y) of a box's centre, and its reach
  VectorTable<kBlocks> block_inverse_;
  float block_spread_[3];  // no ray's direction is further from its block's middle one
};

}  // namespace hyperray::HYPERRAY_ISA
