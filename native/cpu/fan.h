// Traces any 64 rays that share an origin, such as a lens's, by fitting a tile's plane to them.
#pragma once

#include "rays.h"
#include "tile.h"

namespace hyperray::HYPERRAY_ISA {

struct Fan {
  float origin[3];
  Vec3s direction[kBlocks];  // of any length, which is then the unit of the hits' distances
  Pixels wanted;
};

class FanTracer {
 public:
  // `columns` tells which way the image's rows run: the bins are sharpest when they follow them.
  static void trace(const World& world, const Fan& fan, const float* columns, TileHits& hits) {
    if (!fan.wanted) return;
    FanTracer tracer(fan);
    if (!tracer.fit(columns)) return trace_apart(world, fan, hits);
    for (int block = 0; block < kBlocks; ++block) hits[block].distance *= tracer.ahead_[block];
    TileTracer::trace(world, tracer.rays_, fan.wanted, hits);
    for (int block = 0; block < kBlocks; ++block) {
      hits[block].distance /= tracer.ahead_[block];
      hits[block].key |= ~lanes_in(fan.wanted, block);
    }
  }

 private:
  // A plane serves rays within 60° of its normal; a very coarse wide lens has tiles that exceed it.
  static constexpr float kLeastCosine = 0.5f;

  explicit FanTracer(const Fan& fan) : fan_(fan) {}

  static void trace_apart(const World& world, const Fan& fan, TileHits& hits) {
    for (Pixels rest = fan.wanted; rest;) {
      int block = pop_block(rest);
      RaySpan span{Floats{}, Floats{}, hits[block].distance};
      hits[block] = RayTracer<false>::trace(world, splat3(fan.origin), fan.direction[block], span,
                                            lanes_in(fan.wanted, block));
    }
  }

  static HYPERRAY_INLINE Vec3s total(Vec3s v) {
    return {sum_lanes(v.x), sum_lanes(v.y), sum_lanes(v.z)};
  }

  // False where the rays are too far apart.
  bool fit(const float* columns) {
    Vec3s units[kBlocks], sum{}, moment{};
    Floats lengths[kBlocks], column_sum{};
    for (int block = 0; block < kBlocks; ++block) {
      Mask lanes = lanes_in(fan_.wanted, block);
      lengths[block] = length(fan_.direction[block]);
      units[block] = select(lanes, fan_.direction[block] * (1.0f / lengths[block]), Vec3s{});
      Floats column = select(lanes, load(columns + block * kLanes), Floats{});
      sum = sum + units[block], moment = moment + units[block] * column, column_sum += column;
    }
    sum = total(sum);
    Vec3s forward = normalize(sum);
    Vec3s rightward =
        total(moment) - sum * (sum_lanes(column_sum) / float(__builtin_popcountll(fan_.wanted)));
    Vec3s down = cross(forward, rightward);
    if (!(dot(down, down)[0] > 1e-8f)) {
      down = cross(forward, abs(forward.x)[0] < 0.5f ? Vec3s{splat(1.0f), {}, {}}
                                                     : Vec3s{{}, splat(1.0f), {}});
    }
    Vec3s right = normalize(cross(down, forward));
    down = cross(forward, right);

    Floats us[kBlocks], vs[kBlocks];
    for (int block = 0; block < kBlocks; ++block) {
      Mask lanes = lanes_in(fan_.wanted, block);
      Floats cosine = select(lanes, dot(units[block], forward), splat(1.0f));
      if (bits(cosine > kLeastCosine) != kAllLanes) return false;
      us[block] = dot(units[block], right) / cosine, vs[block] = dot(units[block], down) / cosine;
      ahead_[block] = select(lanes, cosine * lengths[block], splat(1.0f));
    }
    Axis x = sort_into_bins(us, grid_.x, grid_.from_x),
         y = sort_into_bins(vs, grid_.y, grid_.from_y);
    grid_.last_bin = TileGrid::kMaxBins - 1, grid_.bin_width = 1;

    auto keep = [](Vec3s v, float* to) { to[0] = v.x[0], to[1] = v.y[0], to[2] = v.z[0]; };
    rays_.grid = &grid_;
    keep(splat3(fan_.origin), rays_.origin);
    keep(forward + right * x.start + down * y.start, rays_.corner);
    keep(right * (1 / x.scale), rays_.across);
    keep(down * (1 / y.scale), rays_.down);
    keep(forward, rays_.to_grid[0]);
    keep((right - forward * x.start) * x.scale, rays_.to_grid[1]);
    keep((down - forward * y.start) * y.scale, rays_.to_grid[2]);
    rays_.reach_x = x.scale + TileGrid::kMaxBins, rays_.reach_y = y.scale + TileGrid::kMaxBins;
    return true;
  }

  // Grid coordinate = (value − start) × scale.
  struct Axis {
    float start, scale;
  };

  // Rays that are not wanted have the value 0, which is among the others.
  static Axis sort_into_bins(const Floats (&values)[kBlocks], float* coordinates,
                             Pixels* from_bin) {
    Floats low = values[0], high = values[0];
    for (Floats value : values) low = min(low, value), high = max(high, value);
    float start = min_lanes(low)[0] - 1e-5f, span = max_lanes(high)[0] + 1e-5f - start;
    float scale = (TileGrid::kMaxBins - 0.01f) / span;

    // A bin's number has five bits. A set of rays per bit gives the set per bin, by halving.
    Pixels has_bit[5] = {};
    for (int block = 0; block < kBlocks; ++block) {
      Floats coordinate = (values[block] - start) * scale;
      store(coordinates + block * kLanes, coordinate);
      Ints bin = truncate(coordinate);
      for (int bit = 0; bit < 5; ++bit) has_bit[bit] |= pixels_of((bin & 1 << bit) != 0, block);
    }
    static_assert(TileGrid::kMaxBins == 1 << 5);
    from_bin[0] = ~Pixels{0}, from_bin[TileGrid::kMaxBins] = 0;
#pragma GCC unroll 5
    for (int bit = 4; bit >= 0; --bit) {
      for (int step = 1 << bit, bin = step; bin < TileGrid::kMaxBins; bin += 2 * step) {
        from_bin[bin] = from_bin[bin + step] | (from_bin[bin - step] & has_bit[bit]);
      }
    }
    return {start, scale};
  }

  const Fan& fan_;
  TileGrid grid_;
  TileRays rays_;
  Floats ahead_[kBlocks];  // each direction's component along the plane's normal
};

}  // namespace hyperray::HYPERRAY_ISA
