// Traces the 64 rays of an 8×8 tile in one walk of the BVH.
//
// A node's children are tested against the tile's frustum, one per lane. A survivor's box is then
// tested against the rays and their depths so far. A leaf's triangles are set up together in pixel
// space, and those that cover a pixel centre are evaluated as edge functions.
#pragma once

#include "texture.h"
#include "traversal.h"

namespace hyperray::HYPERRAY_ISA {

// A tile is made of blocks, each one vector of neighbouring pixels.
constexpr int kBlocks = kTileSide * kTileSide / kLanes;
constexpr int kBlockWidth = kLanes == 4 ? 2 : 4;
constexpr int kBlockHeight = kLanes / kBlockWidth;
constexpr int kBlocksAcross = kTileSide / kBlockWidth;

using Pixels = uint64_t;  // bit (block × kLanes + lane)

struct TileGrid {
  alignas(64) float column[64] = {}, row[64] = {};
  Pixels from_column[kTileSide + 1] = {}, from_row[kTileSide + 1] = {};

  constexpr TileGrid() {
    for (int pixel = 0; pixel < 64; ++pixel) {
      int block = pixel / kLanes, lane = pixel % kLanes;
      int x = block % kBlocksAcross * kBlockWidth + lane % kBlockWidth;
      int y = block / kBlocksAcross * kBlockHeight + lane / kBlockWidth;
      column[pixel] = x, row[pixel] = y;
      for (int i = 0; i <= x; ++i) from_column[i] |= Pixels{1} << pixel;
      for (int i = 0; i <= y; ++i) from_row[i] |= Pixels{1} << pixel;
    }
  }
  Floats columns(int block) const { return load(column + block * kLanes); }
  Floats rows(int block) const { return load(row + block * kLanes); }
  // The bounds are half-open.
  Pixels rectangle(int left, int right, int top, int bottom) const {
    return (from_column[left] ^ from_column[right]) & (from_row[top] ^ from_row[bottom]);
  }
};
inline constexpr TileGrid kGrid;

// Removes the lowest block that has a pixel in the set, and returns its number.
HYPERRAY_INLINE int pop_block(Pixels& pixels) {
  int block = unsigned(__builtin_ctzll(pixels)) / kLanes;
  pixels &= ~(Pixels{kAllLanes} << block * kLanes);
  return block;
}

// The ray of the tile's pixel (x, y) is origin + depth × (corner + x·across + y·down).
struct TileRays {
  float origin[3], corner[3], across[3], down[3];
  float to_pixels[3][3];  // the inverse: from a point less the origin, to depth × (1, x, y)
  float focal_reach;      // about how many pixels make a radian

  Vec3s directions(int block) const {
    return splat3(corner) + splat3(across) * kGrid.columns(block) +
           splat3(down) * kGrid.rows(block);
  }

  // The same rays in a placement's object space, where depths are unchanged.
  TileRays seen_from(const Placement& placement) const {
    TileRays local{};
    local.focal_reach = focal_reach;
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j < 3; ++j) {
        local.origin[i] += placement.inverse[i][j] * (origin[j] - placement.offset[j]);
        local.corner[i] += placement.inverse[i][j] * corner[j];
        local.across[i] += placement.inverse[i][j] * across[j];
        local.down[i] += placement.inverse[i][j] * down[j];
        for (int k = 0; k < 3; ++k)
          local.to_pixels[i][j] += to_pixels[i][k] * placement.linear[k][j];
      }
    }
    return local;
  }
};

struct TileHits {
  Floats nearness[kBlocks];  // 1/depth, which is linear across a triangle; 0 on a miss
  Ints key[kBlocks], placement[kBlocks];
};

class TileTracer {
 public:
  static void trace(const SceneView& scene, const TileRays& rays, Pixels wanted, TileHits& hits) {
    for (int block = 0; block < kBlocks; ++block) {
      hits.nearness[block] = Floats{};
      hits.key[block] = splat(kMissed);
      hits.placement[block] = Ints{};
    }
    TileTracer tracer(scene, rays, 0, hits);
    if (scene.top_nodes)
      return tracer.visit<true>(static_cast<const Node*>(scene.top_nodes), 0, wanted);
    tracer.visit_geometry(wanted);
  }

 private:
  // A function of the pixel, for one triangle per lane.
  struct Affine {
    Floats constant, per_column, per_row;

    HYPERRAY_INLINE Floats at(int lane, Floats x, Floats y) const {
      return constant[lane] + per_column[lane] * x + per_row[lane] * y;
    }
  };

  TileTracer(const SceneView& scene, const TileRays& rays, uint32_t placement, TileHits& hits)
      : scene_(scene), rays_(rays), hits_(hits), placement_(placement) {
    for (int block = 0; block < kBlocks; ++block)
      inverse_[block] = reciprocal(rays.directions(block));
    const auto& m = rays.to_pixels;
    slack_ = 0;
    for (int axis = 0; axis < 3; ++axis) {
      slack_ += kBoxSlack * __builtin_fabsf(rays.origin[axis]);
      planes_[0][axis] = m[1][axis];
      planes_[1][axis] = (kTileSide - 1) * m[0][axis] - m[1][axis];
      planes_[2][axis] = m[2][axis];
      planes_[3][axis] = (kTileSide - 1) * m[0][axis] - m[2][axis];
      for (int plane = 0; plane < 4; ++plane) {
        plane_spans_[plane][axis] = __builtin_fabsf(planes_[plane][axis]);
      }
    }
  }

  void visit_geometry(Pixels active) {
    const Placement& placement = scene_.placements[placement_];
    geometry_ = scene_.geometries[placement.geometry];
    const auto& m = placement.linear;
    float determinant = 0;
    for (int i = 0; i < 3; ++i) {
      determinant +=
          m[0][i] * (m[1][(i + 1) % 3] * m[2][(i + 2) % 3] - m[1][(i + 2) % 3] * m[2][(i + 1) % 3]);
    }
    handedness_ = determinant < 0 ? -1 : 1;
    visit<false>(static_cast<const Node*>(geometry_.nodes), 0, active);
  }

  template <bool TopLevel>
  void visit(const Node* nodes, int32_t index, Pixels active) {
    const Node& node = nodes[index];
    Vec3s centre = load3(node.centre) - splat3(rays_.origin),
          half = load3(node.half) + splat(slack_);
    auto inset = [&](int plane) {
      return dot(splat3(planes_[plane]), centre) + dot(splat3(plane_spans_[plane]), half);
    };
    Floats least_inset = min(min(inset(0), inset(1)), min(inset(2), inset(3)));
    uint32_t lanes = bits(least_inset >= 0.0f) & filled_lanes(node);
    if (!lanes) return;
    if (!TopLevel) {
      for (uint32_t rest = lanes; rest;) prefetch_child(geometry_, node.child[pop_bit(rest)]);
    }

    for (int lane : NearestFirst(box_distance2(centre, half), lanes)) {
      Pixels entering = rays_entering(lane_of(centre, lane), lane_of(half, lane), active);
      if (!entering) continue;
      int32_t child = node.child[lane];
      if (child > 0) {
        visit<TopLevel>(nodes, child, entering);
      } else if (TopLevel) {
        TileRays local = rays_.seen_from(scene_.placements[~child]);
        TileTracer(scene_, local, ~child, hits_).visit_geometry(entering);
      } else {
        draw_leaf(static_cast<const Leaf*>(geometry_.leaves)[~child], entering);
      }
    }
  }

  HYPERRAY_INLINE Pixels rays_entering(Vec3s centre, Vec3s half, Pixels active) const {
    Pixels entering = 0;
    while (active) {
      int block = pop_block(active);
      Vec3s middle = centre * inverse_[block], spread = abs(inverse_[block]);
      Floats enter = max(max_of(middle - half * spread), Floats{}),
             leave = min_of(middle + half * spread);
      Mask reached = (enter <= leave) & (enter * hits_.nearness[block] <= 1.0f);
      entering |= Pixels{bits(reached)} << block * kLanes;
    }
    return entering;
  }

  void draw_leaf(const Leaf& leaf, Pixels active) {
    // Each corner as depth × (1, column, row).
    Vec3s first = load3(leaf.vertices[0]) - splat3(rays_.origin), corners[3];
    Floats x[3], y[3];
    for (int k = 0; k < 3; ++k) {
      corners[k] = transform(rays_.to_pixels, load3(leaf.vertices[k]) - splat3(rays_.origin));
      Floats scale = 1.0f / corners[k].x;
      x[k] = corners[k].y * scale, y[k] = corners[k].z * scale;
    }
    Vec3s depths{corners[0].x, corners[1].x, corners[2].x};
    Floats nearest = min_of(depths), farthest = max_of(depths);

    // The pixel centres in the bounding rectangle; all of them if the triangle passes the camera.
    Mask ahead = nearest > 1e-20f;
    float margin = 1e-3f + 8 * kEdgeSlack * rays_.focal_reach;
    auto start = [&](Floats* at) {
      return select(ahead, -floor(-clamp(min_of({at[0], at[1], at[2]}) - margin, 0, kTileSide)),
                    Floats{});
    };
    auto last = [&](Floats* at) {
      Floats bound = floor(clamp(max_of({at[0], at[1], at[2]}) + margin, -1, kTileSide - 1));
      return select(ahead, bound, splat(kTileSide - 1.0f));
    };
    Floats left = start(x), right = last(x), top = start(y), bottom = last(y);
    uint32_t lanes = leaf.used & bits((left <= right) & (top <= bottom) & (farthest > 0.0f));
    if (!lanes) return;

    // Edge k faces corner k, and is positive inside.
    Vec3s normal = load3(leaf.normal);
    Floats height = dot(normal, first);  // negative from the front
    Affine edges[3];
    Mask covers = height != 0.0f;
    for (int k = 0; k < 3; ++k) {
      Vec3s from = corners[(k + 1) % 3], along = corners[(k + 2) % 3] - from;
      Vec3s edge = times_sign(cross(from, along), height * handedness_);
      Floats rounding = (abs(from.x) * rays_.focal_reach + abs(from.y) + abs(from.z)) *
                        (abs(along.x) * float(kTileSide) + abs(along.y) + abs(along.z));
      edges[k] = {edge.x + kEdgeSlack * rounding, edge.y, edge.z};
      covers &= edges[k].constant + max(edge.y * left, edge.y * right) +
                    max(edge.z * top, edge.z * bottom) >
                0.0f;
    }
    lanes &= bits(covers);
    if (!lanes) return;

    Floats scale = 1.0f / height;
    Affine nearness{dot(normal, splat3(rays_.corner)) * scale,
                    dot(normal, splat3(rays_.across)) * scale,
                    dot(normal, splat3(rays_.down)) * scale};
    Ints keys = load<Ints>(leaf.triangle) | ((height > 0.0f) & kBackFace);
    uint32_t edge_on = bits(abs(height) < 1e-4f * sum_abs(first));
    Ints bounds[4] = {truncate(left), truncate(right) + 1, truncate(top), truncate(bottom) + 1};

    while (lanes) {
      int lane = pop_bit(lanes);
      Pixels covered = active & kGrid.rectangle(bounds[0][lane], bounds[1][lane], bounds[2][lane],
                                                bounds[3][lane]);
      if (!((edge_on | leaf.masked) >> lane & 1)) {
        draw(edges, nearness, lane, keys[lane], covered,
             [](int, Mask hit, Vec3s, Floats) { return hit; });
        continue;
      }
      draw(edges, nearness, lane, keys[lane], covered,
           [&](int block, Mask hit, Vec3s weights, Floats near) {
             // Seen edge-on, the plane gives a depth that is mostly rounding.
             hit &= mask_of(covered >> block * kLanes) & (near * nearest[lane] < 1.01f) &
                    (near * farthest[lane] > 0.99f);
             if (!(leaf.masked >> lane & 1) || !any(hit)) return hit;
             Floats share = 1.0f / (weights.x + weights.y + weights.z);
             return is_solid(scene_, scene_.placements[placement_], leaf.triangle[lane],
                             weights.y * share, weights.z * share, hit);
           });
    }
  }

  template <class Filter>
  HYPERRAY_INLINE void draw(const Affine (&edges)[3], const Affine& nearness, int lane, int32_t key,
                            Pixels covered, Filter filter) {
    while (covered) {
      int block = pop_block(covered);
      Floats x = kGrid.columns(block), y = kGrid.rows(block);
      Vec3s weights{edges[0].at(lane, x, y), edges[1].at(lane, x, y), edges[2].at(lane, x, y)};
      Floats near = nearness.at(lane, x, y), best = hits_.nearness[block];
      Mask hit = filter(block, (min(min_of(weights), near) > 0.0f) & (near >= best), weights, near);
      Mask tied = hit & (near == best);
      if (__builtin_expect(any(tied), 0)) hit &= ~lost_ties(block, key, tied);
      hits_.nearness[block] = select(hit, near, best);
      hits_.key[block] = select(hit, splat(key), hits_.key[block]);
      if (scene_.top_nodes)
        hits_.placement[block] = select(hit, splat(int32_t(placement_)), hits_.placement[block]);
    }
  }

  HYPERRAY_INLINE Mask lost_ties(int block, int32_t key, Mask tied) const {
    Ints others = hits_.key[block], placements = hits_.placement[block];
    if (!scene_.top_nodes) return tied & ((others ^ kBackFace) < (key ^ kBackFace));
    uint32_t lost = 0;
    for (uint32_t lanes = bits(tied); lanes;) {
      int lane = pop_bit(lanes);
      lost |= uint32_t(!wins_tie(scene_, placement_, key, placements[lane], others[lane])) << lane;
    }
    return mask_of(lost);
  }

  const SceneView& scene_;
  const TileRays& rays_;
  TileHits& hits_;
  uint32_t placement_;
  GeometryView geometry_{};
  float handedness_ = 1, slack_;
  float planes_[4][3], plane_spans_[4][3];  // the frustum's inward normals, and their magnitudes
  Vec3s inverse_[kBlocks];
};

}  // namespace hyperray::HYPERRAY_ISA
