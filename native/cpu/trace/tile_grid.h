// The rays of a tile, which share an origin: how they sit in lanes, and in space.
#pragma once

#include "traversal.h"

namespace hyperray::HYPERRAY_ISA {

// A tile is 64 blocks, each one vector of neighbouring pixels. They are numbered square by square,
// and the 8×8 pixels of a square are shaded together.
constexpr int kBlocks = 64, kTileRays = kBlocks * kLanes;
constexpr int kBlockWidth = kLanes / 2, kBlockHeight = 2;
constexpr int kTileWidth = 8 * kBlockWidth, kTileHeight = 8 * kBlockHeight;
constexpr int kSquareSide = 8;

using Blocks = uint64_t;
using TileHits = HitTable<kTileRays>;

template <class Visit>
HYPERRAY_INLINE void for_each_block(Blocks blocks, Visit visit) {
  while (blocks) visit(pop_bit(blocks));
}

// Calls visit(first) for each vector of blocks that has one of the set.
template <class Visit>
HYPERRAY_INLINE void for_each_vector_of(Blocks blocks, Visit visit) {
  constexpr Blocks kFirsts = ~Blocks{0} / kAllLanes, kLower = kFirsts * (kAllLanes >> 1);
  for_each_block((((blocks & kLower) + kLower) | blocks) >> (kLanes - 1) & kFirsts, visit);
}

// Where the rays cross the tile's plane. Blocks are sorted into bins along x and y, so that the
// bounds of a box or a triangle give the blocks that it may cover.
struct TileGrid {
  static constexpr int kMaxBins = 32;

  struct Axis {
    alignas(64) float of_ray[kTileRays];
    float of_block[kBlocks];                      // the middle of its rays
    float block_reach;                            // no ray is further from its block's middle
    Blocks from[kMaxBins + 1], to[kMaxBins + 1];  // with a ray in this bin or later; in an earlier
    float last_bin;

    HYPERRAY_INLINE Floats rays(int block) const { return load(of_ray + block * kLanes); }
  };

  Axis x, y;
  float bin_width;  // bin i holds [i, i + bin_width]
  float rays_per_bin;

  // The bounds are bins, and half-open.
  HYPERRAY_INLINE Blocks rectangle(int left, int right, int top, int bottom) const {
    return x.from[left] & x.to[right] & y.from[top] & y.to[bottom];
  }
};

// A pinhole's pixels, each alone in its bins.
inline constexpr TileGrid kPixelGrid = [] {
  TileGrid grid{};
  auto place = [](TileGrid::Axis& axis, int ray, int bin, int block_side, int side) {
    axis.of_ray[ray] = bin;
    axis.block_reach = (block_side - 1) / 2.0f, axis.last_bin = side - 1;
    axis.of_block[ray / kLanes] = bin / block_side * block_side + axis.block_reach;
    for (int i = 0; i <= TileGrid::kMaxBins; ++i)
      (i <= bin ? axis.from : axis.to)[i] |= Blocks{1} << ray / kLanes;
  };
  for (int ray = 0; ray < kTileRays; ++ray) {
    int square = ray / (kSquareSide * kSquareSide), squares_across = kTileWidth / kSquareSide;
    int block = ray % (kSquareSide * kSquareSide) / kLanes,
        blocks_across = kSquareSide / kBlockWidth;
    int lane = ray % kLanes;
    int x = square % squares_across * kSquareSide + block % blocks_across * kBlockWidth;
    int y = square / squares_across * kSquareSide + block / blocks_across * kBlockHeight;
    place(grid.x, ray, x + lane % kBlockWidth, kBlockWidth, kTileWidth);
    place(grid.y, ray, y + lane / kBlockWidth, kBlockHeight, kTileHeight);
  }
  grid.rays_per_bin = 1;
  return grid;
}();

// The ray through the grid's (x, y) is origin + depth × (corner + x·across + y·down).
struct TileRays {
  const TileGrid* grid;
  float origin[3], corner[3], across[3], down[3];
  float to_grid[3][3];     // the inverse: from a point less the origin, to depth × (1, x, y)
  float reach_x, reach_y;  // about how much of x and of y makes a radian

  // How far rounding can move a point in the grid.
  static float margin(float reach) { return 1e-3f + 8 * kEdgeSlack * reach; }

  HYPERRAY_INLINE Vec3s direction_at(Floats x, Floats y) const {
    return splat3(corner) + splat3(across) * x + splat3(down) * y;
  }
  HYPERRAY_INLINE Vec3s directions(int block) const {
    return direction_at(grid->x.rays(block), grid->y.rays(block));
  }

  // The same rays in a placement's object space, where depths are unchanged.
  TileRays seen_from(const Placement& placement) const {
    TileRays local{grid, {}, {}, {}, {}, {}, reach_x, reach_y};
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j < 3; ++j) {
        local.origin[i] += placement.inverse[i][j] * (origin[j] - placement.offset[j]);
        local.corner[i] += placement.inverse[i][j] * corner[j];
        local.across[i] += placement.inverse[i][j] * across[j];
        local.down[i] += placement.inverse[i][j] * down[j];
        for (int k = 0; k < 3; ++k) local.to_grid[i][j] += to_grid[i][k] * placement.linear[k][j];
      }
    }
    return local;
  }
};

// The bins that boxes or triangles span, one per lane.
class BinRectangles {
 public:
  // From bounds in the grid's coordinates, which may be infinite.
  HYPERRAY_INLINE BinRectangles(const TileRays& rays, Floats least_x, Floats most_x, Floats least_y,
                                Floats most_y)
      : grid_(*rays.grid) {
    span(grid_.x, rays.reach_x, least_x, most_x, left, right);
    span(grid_.y, rays.reach_y, least_y, most_y, top, bottom);
    store(bins_[0], truncate(left)), store(bins_[1], truncate(right));
    store(bins_[2], truncate(top)), store(bins_[3], truncate(bottom));
  }

  HYPERRAY_INLINE Mask filled() const { return (left < right) & (top < bottom); }
  HYPERRAY_INLINE Floats ray_count() const {
    return (right - left) * (bottom - top) * grid_.rays_per_bin;
  }
  HYPERRAY_INLINE Blocks blocks(int lane) const {
    return grid_.rectangle(bins_[0][lane], bins_[1][lane], bins_[2][lane], bins_[3][lane]);
  }

  Floats left, right, top, bottom;  // half-open

 private:
  HYPERRAY_INLINE void span(const TileGrid::Axis& axis, float reach, Floats least, Floats most,
                            Floats& first, Floats& end) const {
    float margin = TileRays::margin(reach);
    first = -floor(-clamp(least - (margin + grid_.bin_width), 0, axis.last_bin + 1));
    end = floor(clamp(most + (margin + 1), 0, axis.last_bin + 1));
  }

  const TileGrid& grid_;
  int32_t bins_[4][kLanes];
};

// What all the parts of a tile's trace share.
struct TileTarget {
  const World& world;
  TileHits& hits;
  alignas(64) float farthest[kBlocks];  // no ray of the block has a greater distance

  HYPERRAY_INLINE void note_depths(int block) {
    farthest[block] = max_lanes(hits[block].distance)[0];
  }
};

// A tile's rays in the space of one body, or of the world.
struct BodyRays : TileRays {
  BodyRays(const TileRays& rays, uint32_t number, Blocks blocks) : TileRays(rays), number(number) {
    for_each_block(blocks, [&](int block) { direction.set(block, rays.directions(block)); });
    for (float coordinate : origin) slack += kBoxSlack * __builtin_fabsf(coordinate);
  }

  HYPERRAY_INLINE Vec3s centres(const Node& node) const {
    return load3(node.centre) - splat3(origin);
  }
  HYPERRAY_INLINE Vec3s halves(const Node& node) const { return load3(node.half) + splat(slack); }

  const uint32_t number;
  float slack = 0;
  VectorTable<kTileRays> direction;
};

}  // namespace hyperray::HYPERRAY_ISA
