// Traces any rays that share an origin, such as a lens's, by fitting a tile's plane to them.
#pragma once

#include "rays.h"
#include "tile.h"

namespace hyperray::HYPERRAY_ISA {

struct Fan {
  float origin[3];
  Vec3s direction[kBlocks];  // of any length, which is then the unit of the hits' distances
};

class FanTracer {
 public:
  // `columns` tells which way the image's rows run: the bins are sharpest when they follow them.
  static void trace(const World& world, const Fan& fan, const float* columns, Blocks blocks,
                    TileHits& hits) {
    FanTracer tracer(world, fan, columns, hits);
    for_each_block(blocks, [&](int block) {
      if (!any(tracer.wanted(block))) blocks &= ~(Blocks{1} << block);
    });
    if (blocks) tracer.trace(blocks);
  }

 private:
  // A plane serves rays within 60° of its normal; a coarse wide lens has tiles that exceed it.
  static constexpr float kLeastCosine = 0.5f;

  FanTracer(const World& world, const Fan& fan, const float* columns, TileHits& hits)
      : world_(world), fan_(fan), columns_(columns), hits_(hits) {}

  HYPERRAY_INLINE Mask wanted(int block) const { return hits_[block].distance >= 0.0f; }

  void trace(Blocks blocks) {
    if (fit(blocks)) {
      auto distances = [&](int block) { return hits_.distance + block * kLanes; };
      for_each_block(blocks, [&](int block) {
        store(distances(block), load(distances(block)) * ahead_[block]);
      });
      TileTracer::trace(world_, rays_, blocks, true, hits_);
      for_each_block(blocks, [&](int block) {
        store(distances(block), load(distances(block)) / ahead_[block]);
      });
      return;
    }
    int first = __builtin_ctzll(blocks), last = 63 - __builtin_clzll(blocks);
    if (last - first < kBatchBlocks) return trace_apart(blocks, first);
    // Halves: the tile's left and right if it has both, or else its earlier and later squares.
    Blocks half = blocks & kPixelGrid.x.to[kTileWidth / 2];
    if (!half || half == blocks)
      half =
          blocks &
          ((Blocks{1} << (first / kBatchBlocks + last / kBatchBlocks + 1) / 2 * kBatchBlocks) - 1);
    trace(half), trace(blocks & ~half);
  }

  __attribute__((noinline)) void trace_apart(Blocks blocks, int first) {
    RayBatch batch;
    for_each_block(blocks, [&](int block) {
      batch.add(block - first, wanted(block), splat3(fan_.origin), fan_.direction[block],
                hits_[block].distance);
    });
    RayTracer::trace(world_, batch);
    for_each_block(blocks, [&](int block) { hits_.set(block, batch.hits[block - first]); });
  }

  static HYPERRAY_INLINE Vec3s total(Vec3s v) {
    return {sum_lanes(v.x), sum_lanes(v.y), sum_lanes(v.z)};
  }

  // False where the rays are too far apart.
  __attribute__((noinline)) bool fit(Blocks blocks) {
    Vec3s sum{}, moment{};
    Floats column_sum{}, shrink[kBlocks];
    int count = 0;
    for_each_block(blocks, [&](int block) {
      Mask lanes = wanted(block);
      shrink[block] = 1.0f / length(fan_.direction[block]);
      Vec3s unit = select(lanes, fan_.direction[block] * shrink[block], Vec3s{});
      Floats column = select(lanes, load(columns_ + block * kLanes), Floats{});
      sum = sum + unit, moment = moment + unit * column, column_sum += column;
      count += count_bits(bits(lanes));
    });
    sum = total(sum);
    Vec3s forward = normalize(sum);
    Vec3s down = cross(forward, total(moment) - sum * (sum_lanes(column_sum) / float(count)));
    if (!(dot(down, down)[0] > 1e-8f)) {
      down = cross(forward, abs(forward.x)[0] < 0.5f ? Vec3s{splat(1.0f), {}, {}}
                                                     : Vec3s{{}, splat(1.0f), {}});
    }
    Vec3s right = normalize(cross(down, forward));
    down = cross(forward, right);

    Mask astray{};
    for_each_block(blocks, [&](int block) {
      Mask lanes = wanted(block);
      Vec3s direction = fan_.direction[block];
      Floats ahead = dot(direction, forward), scale = 1.0f / ahead;
      astray |= lanes & ~(ahead * shrink[block] > kLeastCosine);
      ahead_[block] = select(lanes, ahead, splat(1.0f));
      // A ray that is not wanted takes the place of one that is.
      auto place = [&](TileGrid::Axis& axis, Floats value) {
        if (bits(lanes) != kAllLanes)
          value = select(lanes, value, splat(value[__builtin_ctz(bits(lanes))]));
        store(axis.of_ray + block * kLanes, value);
      };
      place(grid_.x, dot(direction, right) * scale), place(grid_.y, dot(direction, down) * scale);
    });
    if (any(astray)) return false;
    Scale x = sort_into_bins(blocks, grid_.x), y = sort_into_bins(blocks, grid_.y);
    grid_.bin_width = 1,
    grid_.rays_per_bin = float(count) / (TileGrid::kMaxBins * TileGrid::kMaxBins);

    auto keep = [](Vec3s v, float* to) { to[0] = v.x[0], to[1] = v.y[0], to[2] = v.z[0]; };
    rays_.grid = &grid_;
    keep(splat3(fan_.origin), rays_.origin);
    keep(forward + right * x.start + down * y.start, rays_.corner);
    keep(right * (1 / x.factor), rays_.across);
    keep(down * (1 / y.factor), rays_.down);
    keep(forward, rays_.to_grid[0]);
    keep((right - forward * x.start) * x.factor, rays_.to_grid[1]);
    keep((down - forward * y.start) * y.factor, rays_.to_grid[2]);
    rays_.reach_x = x.factor + TileGrid::kMaxBins, rays_.reach_y = y.factor + TileGrid::kMaxBins;
    return true;
  }

  // Grid coordinate = (value − start) × factor.
  struct Scale {
    float start, factor;
  };

  // Turns the rays' values into grid coordinates, and fills in the rest of the axis.
  static Scale sort_into_bins(Blocks blocks, TileGrid::Axis& axis) {
    constexpr int kBins = TileGrid::kMaxBins;
    Floats low = splat(kInfinity), high = -low;
    for_each_block(blocks, [&](int block) {
      low = min(low, axis.rays(block)), high = max(high, axis.rays(block));
    });
    float start = min_lanes(low)[0] - 1e-5f, span = max_lanes(high)[0] + 1e-5f - start;
    float factor = (kBins - 0.01f) / span, widest = 0;

    for (int bin = 0; bin <= kBins; ++bin) axis.from[bin] = axis.to[bin] = 0;
    for (float& middle : axis.of_block) middle = 0;
    for_each_block(blocks, [&](int block) {
      Floats coordinate = (axis.rays(block) - start) * factor;
      store(axis.of_ray + block * kLanes, coordinate);
      float least = min_lanes(coordinate)[0], most = max_lanes(coordinate)[0];
      axis.of_block[block] = (least + most) / 2;
      widest = most - least > widest ? most - least : widest;
      axis.from[int(most)] |= Blocks{1} << block, axis.to[int(least) + 1] |= Blocks{1} << block;
    });
    for (int bin = 0; bin < kBins; ++bin)
      axis.to[bin + 1] |= axis.to[bin], axis.from[kBins - 1 - bin] |= axis.from[kBins - bin];
    axis.block_reach = widest / 2, axis.last_bin = kBins - 1;
    return {start, factor};
  }

  const World& world_;
  const Fan& fan_;
  const float* columns_;
  TileHits& hits_;
  TileGrid grid_;
  TileRays rays_;
  Floats ahead_[kBlocks];  // each direction's component along the plane's normal
};

}  // namespace hyperray::HYPERRAY_ISA
