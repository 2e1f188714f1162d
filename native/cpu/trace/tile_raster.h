// Draws a leaf that many of a tile's rays may hit. Its triangles are set up together in the tile's
// plane, as edge functions, and tested together against each whole block. Each pair of a triangle
// and a block that is left is then evaluated for the block's rays.
#pragma once

#include "cpu/render/texture.h"
#include "tile_grid.h"

namespace hyperray::HYPERRAY_ISA {

class LeafRaster {
 public:
  static void draw(TileTarget& target, const BodyRays& rays, const Leaf& leaf, Blocks active) {
    LeafRaster(target, rays, leaf).draw(active);
  }

 private:
  // A function of the grid's x and y, for one triangle per lane.
  struct Affine {
    Floats constant, per_x, per_y;

    HYPERRAY_INLINE Floats at(Floats x, Floats y) const { return constant + per_x * x + per_y * y; }
    HYPERRAY_INLINE Floats at(size_t lane, Floats x, Floats y) const {
      return constant[lane] + per_x[lane] * x + per_y[lane] * y;
    }
    // At a block's middle, it gives the most that this does anywhere in the block.
    HYPERRAY_INLINE Affine over_blocks(const TileGrid& grid) const {
      float x = grid.x.block_reach + 1e-3f, y = grid.y.block_reach + 1e-3f;
      return {constant + abs(per_x) * x + abs(per_y) * y, per_x, per_y};
    }
  };

  // Of a triangle and a block.
  struct Pairs {
    uint8_t lane[kTileRays + 8], block[kTileRays + 8];
  };

  HYPERRAY_INLINE LeafRaster(TileTarget& target, const BodyRays& rays, const Leaf& leaf)
      : target_(target),
        rays_(rays),
        grid_(*rays.grid),
        leaf_(leaf),
        body_(target.world.body(rays.number)) {}

  HYPERRAY_INLINE void draw(Blocks active) {
    // Each corner as depth × (1, x, y).
    Vec3s corners[3];
    for (int k = 0; k < 3; ++k)
      corners[k] = transform(rays_.to_grid, load3(leaf_.vertices[k]) - splat3(rays_.origin));
    Vec3s depths{corners[0].x, corners[1].x, corners[2].x},
        scales{1.0f / depths.x, 1.0f / depths.y, 1.0f / depths.z};
    nearest_ = min_of(depths), farthest_ = max_of(depths);
    Vec3s xs = Vec3s{corners[0].y, corners[1].y, corners[2].y} * scales;
    Vec3s ys = Vec3s{corners[0].z, corners[1].z, corners[2].z} * scales;
    // One that passes the origin may be anywhere.
    auto bound = [&](Floats value, float otherwise) {
      return select(nearest_ > 1e-20f, value, splat(otherwise));
    };
    float margin_x = TileRays::margin(rays_.reach_x), margin_y = TileRays::margin(rays_.reach_y);
    left_ = bound(min_of(xs) - margin_x, -kInfinity),
    right_ = bound(max_of(xs) + margin_x, kInfinity);
    top_ = bound(min_of(ys) - margin_y, -kInfinity),
    bottom_ = bound(max_of(ys) + margin_y, kInfinity);

    Vec3s normal = load3(leaf_.normal), first = load3(leaf_.vertices[0]) - splat3(rays_.origin);
    height_ = plane_dot(normal, first);
    keys_ = load<Ints>(leaf_.triangle) | ((height_ > 0.0f) & kBackFace);
    Affine bounds[3];
    for (int k = 0; k < 3; ++k) {
      edges_[k] = edge_between(corners[(k + 1) % 3], corners[(k + 2) % 3]);
      bounds[k] = edges_[k].over_blocks(grid_);
    }
    // 1/depth is linear across a triangle. The margin covers its rounding.
    Floats scale = 1.0f / height_;
    Affine nearness =
        Affine{dot(normal, splat3(rays_.corner)) * scale, dot(normal, splat3(rays_.across)) * scale,
               dot(normal, splat3(rays_.down)) * scale}
            .over_blocks(grid_);
    nearness.constant += abs(scale) * (1e-5f * sum_abs(splat3(rays_.corner)));

    BinRectangles bins(rays_, left_, right_, top_, bottom_);
    uint32_t shown = leaf_.used & bits((height_ != 0.0f) & (farthest_ > 0.0f) & bins.filled());
    if (!shown) return;
    float beyond_x = grid_.x.block_reach + grid_.bin_width - 0.999f,
          beyond_y = grid_.y.block_reach + grid_.bin_width - 0.999f;
    Floats left = bins.left - (grid_.x.block_reach + 1e-3f), right = bins.right + beyond_x;
    Floats top = bins.top - (grid_.y.block_reach + 1e-3f), bottom = bins.bottom + beyond_y;

    Pairs pairs;
    size_t count = 0;
    for_each_block(active, [&](size_t block) {
      Floats x = splat(grid_.x.of_block[block]), y = splat(grid_.y.of_block[block]);
      Floats unhidden = nearness.at(x, y) * target_.farthest[block] - 0.9999f;
      Ints outside = as_ints(x - left) | as_ints(right - x) | as_ints(y - top) |
                     as_ints(bottom - y) | as_ints(unhidden);
      for (const Affine& edge : bounds) outside |= as_ints(edge.at(x, y));
      uint32_t lanes = shown & ~bits(outside);
      store(pairs.lane + count, kLaneLists.of[lanes]),
          store(pairs.block + count, block * kEachByte);
      count += count_bits(lanes);
    });

    doubtful_ = shown & (leaf_.masked | bits(abs(height_) < 1e-4f * sum_abs(first)));
    Blocks drawn = rays_.number || doubtful_ ? fill<false>(pairs, count) : fill<true>(pairs, count);
    for_each_block(drawn, [&](int block) { target_.note_depths(block); });
  }

  HYPERRAY_INLINE Vec3s weights(size_t lane, Floats x, Floats y) const {
    return {edges_[0].at(lane, x, y), edges_[1].at(lane, x, y), edges_[2].at(lane, x, y)};
  }

  // It is positive inside the triangle.
  HYPERRAY_INLINE Affine edge_between(Vec3s from, Vec3s to) const {
    Vec3s along = to - from, edge = times_sign(cross(from, along), height_ * body_.handedness);
    Vec3s far = abs(from), run = abs(along);
    Floats rounding = (far.x * rays_.reach_x + far.y) * (run.x * (grid_.y.last_bin + 1) + run.z) +
                      (far.x * rays_.reach_y + far.z) * (run.x * (grid_.x.last_bin + 1) + run.y);
    return {edge.x + kEdgeSlack * rounding, edge.y, edge.z};
  }

  // Plain triangles are of the flattened body, and none is doubtful.
  template <bool Plain>
  HYPERRAY_INLINE Blocks fill(const Pairs& pairs, size_t count) {
    // Copies, since any store might change a member.
    const TileGrid& grid = grid_;
    const BodyRays& rays = rays_;
    const Leaf& leaf = leaf_;
    TileHits& hits = target_.hits;
    Blocks drawn = 0;
    for (size_t i = 0; i < count; ++i) {
      size_t lane = pairs.lane[i], block = pairs.block[i], ray = block * kLanes;
      drawn |= Blocks{1} << block;
      Floats best = load(hits.distance + ray);
      Floats depth =
          height_[lane] / plane_dot(lane_of(leaf.normal, lane), rays.direction.from_ray(ray));
      Ints key = splat(keys_[lane]), best_key = load<Ints>(hits.key + ray);
      Mask hit = min(min_of(weights(lane, grid.x.rays(block), grid.y.rays(block))), depth) > 0.0f;
      if (Plain) {
        // The flattened body is drawn first, so it ties only with itself, and the lower key wins.
        hit &= as_ints(depth) + ((key ^ kBackFace) < (best_key ^ kBackFace)) < as_ints(best);
        hit &= depth < kInfinity;
      } else {
        hit &= (depth <= best) & (depth < kInfinity);
        if (doubtful_ >> lane & 1) hit = confirmed(lane, block, hit, depth);
        if (uint32_t tied = bits(hit & (depth == best)))
          hit &= ~mask_of(lost_ties(ray, keys_[lane], tied));
        store(hits.body + ray,
              select(hit, splat(int32_t(rays.number)), load<Ints>(hits.body + ray)));
      }
      store(hits.distance + ray, select(hit, depth, best));
      store(hits.key + ray, select(hit, key, best_key));
    }
    return drawn;
  }

  HYPERRAY_INLINE Mask confirmed(int lane, int block, Mask hit, Floats depth) const {
    Floats x = grid_.x.rays(block), y = grid_.y.rays(block);
    // Seen edge-on, the plane gives a depth that is mostly rounding.
    hit &= (depth > 0.99f * nearest_[lane]) & (depth < 1.01f * farthest_[lane]);
    hit &= (x >= left_[lane]) & (x <= right_[lane]) & (y >= top_[lane]) & (y <= bottom_[lane]);
    if (!(leaf_.masked >> lane & 1) || !any(hit)) return hit;
    Vec3s at = weights(lane, x, y);
    Floats share = 1.0f / (at.x + at.y + at.z);
    return is_solid(body_, leaf_.triangle[lane], at.y * share, at.z * share, hit);
  }

  HYPERRAY_INLINE uint32_t lost_ties(size_t first_ray, int32_t key, uint32_t lanes) const {
    const TileHits& hits = target_.hits;
    uint32_t lost = 0;
    while (lanes) {
      int lane = pop_bit(lanes);
      size_t ray = first_ray + lane;
      lost |= uint32_t(!target_.world.wins_tie(rays_.number, key, hits.body[ray], hits.key[ray]))
              << lane;
    }
    return lost;
  }

  TileTarget& target_;
  const BodyRays& rays_;
  const TileGrid& grid_;
  const Leaf& leaf_;
  const Body& body_;
  Affine edges_[3];  // edge k faces corner k
  Floats height_;    // of the plane over the origin: negative from the front
  Floats nearest_, farthest_, left_, right_, top_, bottom_;
  Ints keys_;
  uint32_t doubtful_;  // the triangles that are masked, or are seen edge-on
};

}  // namespace hyperray::HYPERRAY_ISA
