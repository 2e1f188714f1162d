// A tile's rays through a scene's splats. They walk the tree together from front to back, and each
// block of rays drops out once it is opaque, so that what is hidden costs nothing.
#pragma once

#include "cpu/render/core.h"
#include "splat_queues.h"

namespace hyperray::HYPERRAY_ISA {

// The body of a hit on a splat, whose key is then the splat's index.
constexpr int32_t kSplatBody = -1;

// A ray is stopped by the splat that leaves it half opaque. With `Colors` it goes on regardless.
template <bool Colors>
class SplatTracer {
 public:
  SplatTracer(Table table, const SplatCamera& camera) : table_(table), camera_(camera) {}

  // A ray ends at `limit` × its direction, and is not traced unless that is positive. `pixel` is
  // the angle that it stands for, which a pinhole's camera already has.
  void add(int block, Vec3s direction, Floats limit, Floats pixel) {
    Floats unit = splat_distance(camera_, direction);
    Mask wanted = (limit > 0.0f) & (unit > 0.0f);
    Rays& rays = rays_[block];
    rays.layer = {Vec3s{}, select(wanted, splat(1.0f), Floats{})};
    rays.stopped_by = splat(kMissed);
    if (!any(wanted)) return;
    rays.direction = direction * (1.0f / unit), rays.place = ray_place(camera_, rays.direction);
    rays.unit = unit, rays.limit = limit * unit, rays.pixel = pixel;
    auto least = [&](Floats value) {
      return min_lanes(select(wanted, value, splat(kInfinity)))[0];
    };
    Floats places[] = {rays.place.x, rays.place.y, rays.place.z};
    for (int axis = 0; axis < 3; ++axis)
      low_[axis][block] = least(places[axis]), high_[axis][block] = -least(-places[axis]);
    farthest_[block] = -least(-rays.limit);
    nearest_limit_ = __builtin_fminf(nearest_limit_, least(rays.limit));
    pixel_ = max(pixel_, splat(-least(-pixel)));
    live_ |= Blocks{1} << block;
  }

  void trace() { camera_.is_pinhole ? walk<true>() : walk<false>(); }

  const SplatLayer& layer(int block) const { return rays_[block].layer; }

  Mask stopped(int block) const { return rays_[block].stopped_by != kMissed; }

  // Puts the splats that stopped rays in place of what lies behind them.
  Hits in_front_of(const Hits& hits, int block) const {
    const Rays& rays = rays_[block];
    Mask found = stopped(block);
    if (!any(found)) return hits;
    SplatPlane plane = plane_of(seen_splat(table_, camera_, (Words)(rays.stopped_by & found)));
    return {select(found, distance_to(plane, rays.direction) / rays.unit, hits.distance),
            select(found, rays.stopped_by, hits.key), select(found, splat(kSplatBody), hits.body)};
  }

 private:
  struct Rays {
    SplatLayer layer;
    Vec3s place, direction;
    Floats limit, pixel, unit;
    Ints stopped_by;
  };

  // More makes sorting cheaper for each, and fewer lets what is hidden be found out sooner.
  static constexpr size_t kBatch = 512;

  static uint32_t first_of(uint32_t run) { return run & ((1u << kRunBits) - 1); }
  static int32_t count_of(uint32_t run) { return ((run & ~kRunOfSplats) >> kRunBits) + 1; }

  // Calls visit(indexes, lanes) for each vector of a run.
  template <class Visit>
  static HYPERRAY_INLINE void for_each_in(uint32_t run, Visit visit) {
    for (int32_t done = 0, count = count_of(run); done < count; done += kLanes) {
      Ints numbers = lane_numbers() + done;
      visit((Words)min(numbers, splat(count - 1)) + first_of(run), numbers < count);
    }
  }

  HYPERRAY_INLINE void prefetch(const RunQueue::Entry& entry) const {
    if (!(entry.blocks & live_)) return;
    const SplatTable& header = RECORD(SplatTable, table_);
    bool is_leaf = entry.run & kRunOfSplats;
    size_t size = is_leaf ? 4 : 2;  // in quads
    Table start = table_ + 4 * ((is_leaf ? header.first_splat : header.first_node) +
                                size * first_of(entry.run));
    for (size_t quad = 0; quad < size * count_of(entry.run); quad += 4)
      prefetch_line(start + 4 * quad);
  }

  template <bool Pinhole>
  __attribute__((flatten, noinline)) void walk() {
    SplatCamera camera = camera_;
    camera.is_pinhole = Pinhole;  // which the compiler now knows
    runs_.push({0, RECORD(SplatTable, table_).root, live_});
    while (live_ && !(runs_.empty() && !splats_.size())) {
      for (size_t enough = splats_.size() * 3 / 2 + kBatch;
           !runs_.empty() && splats_.size() < enough;) {
        RunQueue::Entry entry = runs_.pop();
        if (!runs_.empty()) prefetch(runs_.top());
        if (!(entry.blocks &= live_)) continue;
        entry.run& kRunOfSplats ? open_leaf(camera, entry) : open_node(camera, entry);
      }
      size_t count;
      const uint32_t* order = splats_.take(runs_.nearest(), count);
      for (size_t first = 0; first < count && live_; first += kLanes) {
        Mask present = lane_numbers() < int32_t(count - first);
        blend(camera, (Words)(load<Ints>(order + first) & present), present);
      }
    }
  }

  // Those of `blocks` that one lane's bounds touch.
  HYPERRAY_INLINE Blocks touched(const SplatCamera& camera, const SplatBounds& bounds, int lane,
                                 Blocks blocks) const {
    float start = bounds.nearest[lane] - bounds.reach[lane];
    Blocks found = 0;
    for_each_vector_of(blocks, [&](int first) {
      auto overlap = [&](int axis, Floats low, Floats high) {
        return (load(low_[axis] + first) <= high[lane]) & (load(high_[axis] + first) >= low[lane]);
      };
      Mask meets = overlap(0, bounds.low.x, bounds.high.x) &
                   overlap(1, bounds.low.y, bounds.high.y) & (load(farthest_ + first) > start);
      if (!camera.is_pinhole) meets &= overlap(2, bounds.low.z, bounds.high.z);
      found |= Blocks{bits(meets)} << first;
    });
    return found & blocks;
  }

  struct Region {
    Vec3s low, high;

    HYPERRAY_INLINE Mask meets(const SplatCamera& camera, const SplatBounds& bounds) const {
      Mask within = (bounds.low.x <= high.x) & (bounds.high.x >= low.x) & (bounds.low.y <= high.y) &
                    (bounds.high.y >= low.y) & (bounds.farthest >= kSplatNear);
      if (!camera.is_pinhole) within &= (bounds.low.z <= high.z) & (bounds.high.z >= low.z);
      return within;
    }
  };

  HYPERRAY_INLINE Region region_of(const SplatCamera& camera, Blocks blocks) const {
    Floats low[3], high[3];
    for (int axis = 0; axis < 3; ++axis) low[axis] = splat(kInfinity), high[axis] = -low[axis];
    for_each_vector_of(blocks, [&](int first) {
      Mask own = mask_of(blocks >> first & kAllLanes);
      for (int axis = 0; axis < 3 - camera.is_pinhole; ++axis) {
        low[axis] = select(own, min(low[axis], load(low_[axis] + first)), low[axis]);
        high[axis] = select(own, max(high[axis], load(high_[axis] + first)), high[axis]);
      }
    });
    return {{min_lanes(low[0]), min_lanes(low[1]), min_lanes(low[2])},
            {max_lanes(high[0]), max_lanes(high[1]), max_lanes(high[2])}};
  }

  HYPERRAY_INLINE void open_node(const SplatCamera& camera, RunQueue::Entry entry) {
    Region region = region_of(camera, entry.blocks);
    for_each_in(entry.run, [&](Words index, Mask lanes) {
      Words start = RECORD(SplatTable, table_).first_node + 2u * index;
      Quad box = quad_at(table_, start + 1u);
      SplatBounds bounds = splat_bounds(camera, quad_at(table_, start), vector_in(box), pixel_);
      for (uint32_t rest = bits(lanes & region.meets(camera, bounds)); rest;) {
        int lane = pop_bit(rest);
        if (Blocks blocks = touched(camera, bounds, lane, entry.blocks))
          runs_.push({bounds.nearest[lane], box.w[lane], blocks});
      }
    });
  }

  HYPERRAY_INLINE void open_leaf(const SplatCamera& camera, RunQueue::Entry entry) {
    Region region = region_of(camera, entry.blocks);
    for_each_in(entry.run, [&](Words index, Mask lanes) {
      Quad ball = quad_at(table_, RECORD(SplatTable, table_).first_splat + 4u * index);
      SplatBounds bounds = splat_bounds(camera, ball, Vec3s{}, pixel_);
      splats_.push(bounds.nearest, (Ints)index, bits(lanes & region.meets(camera, bounds)));
    });
  }

  HYPERRAY_INLINE SplatBounds footprint_bounds(const SplatCamera& camera, const SeenSplat& seen,
                                               const Footprint& own, Floats peak) const {
    Floats squared = -2.0f * logarithm(kFaintestSplat / max(peak, splat(kFaintestSplat))) + 0.01f;
    auto radius = [&](Floats variance, Floats pixel) {
      return sqrt(squared * (variance + kSplatFilter * pixel * pixel));
    };
    Vec3s middle = own.forward, half;
    if (camera.is_pinhole) {
      middle = {own.x, own.y, Floats{}};
      half = {radius(own.xx, splat(camera.pixel_x)), radius(own.yy, splat(camera.pixel_y)),
              Floats{}};
    } else {
      auto along = [&](Floats a, Floats b, Floats forward) {
        Floats sideways = radius(own.xx * a * a + 2.0f * own.xy * a * b + own.yy * b * b, pixel_);
        // The sphere also falls away from the plane.
        Floats tangent = radius(own.xx + own.yy, pixel_);
        return sideways + abs(forward) * min(0.5f * tangent * tangent, splat(1.0f));
      };
      half = {along(own.right.x, own.down.x, middle.x), along(own.right.y, own.down.y, middle.y),
              along(own.right.z, own.down.z, middle.z)};
    }
    return {middle - half, middle + half, seen.distance, seen.distance, seen.reach};
  }

  // The next splats, in order.
  HYPERRAY_INLINE void blend(const SplatCamera& camera, Words index, Mask present) {
    SeenSplat seen = seen_splat(table_, camera, index);
    Footprint own = footprint_of(camera, seen);
    Ellipse ellipse = filtered(own, splat(camera.pixel_x), splat(camera.pixel_y));
    SplatBounds bounds =
        footprint_bounds(camera, seen, own, camera.is_pinhole ? ellipse.peak : abs(own.opacity));
    Blocks blocks[kLanes];
    uint32_t lanes = 0;
    for (int lane = 0; lane < kLanes; ++lane)
      lanes |= uint32_t((blocks[lane] = touched(camera, bounds, lane, live_)) != 0) << lane;
    if (!(lanes &= bits(present))) return;

    Vec3s colors = Colors ? splat_color(table_, seen, index) : Vec3s{};
    uint32_t near_limits = bits(seen.distance + seen.reach >= nearest_limit_) & lanes;
    SplatPlane planes = near_limits ? plane_of(seen) : SplatPlane{};
    while (lanes) {
      int lane = pop_bit(lanes);
      auto one = [&](Floats values) { return splat(values[lane]); };
      auto one3 = [&](Vec3s v) { return Vec3s{one(v.x), one(v.y), one(v.z)}; };
      Ellipse shape{one(ellipse.xx), one(ellipse.xy), one(ellipse.yy), one(ellipse.peak)};
      Footprint place{one3(own.right),      one3(own.down),  one3(own.forward), one(own.x),
                      one(own.y),           one(own.xx),     one(own.xy),       one(own.yy),
                      one(own.determinant), one(own.opacity)};
      Vec3s color = one3(colors);
      Blocks ended = 0;
      for_each_block(blocks[lane] & live_, [&](int block) {
        Rays& rays = rays_[block];
        Floats alpha = camera.is_pinhole
                           ? ellipse_alpha(shape, rays.place.x - place.x, rays.place.y - place.y)
                           : alpha_toward(place, rays.direction, rays.pixel);
        if (near_limits >> lane & 1) {
          SplatPlane plane{one3(planes.normal), one(planes.height), one(planes.nearest),
                           one(planes.farthest)};
          alpha = select(distance_to(plane, rays.direction) < rays.limit, alpha, Floats{});
        }
        Floats& clear = rays.layer.transmittance;
        Floats rest = clear * (1.0f - alpha);
        Mask stops = (rest < 0.5f) & (clear >= 0.5f);
        rays.stopped_by = select(stops, splat(int32_t(index[lane])), rays.stopped_by);
        if (Colors) {
          blend_behind(rays.layer, color, alpha);
        } else {
          clear = select(stops, Floats{}, rest);
        }
        ended |= Blocks{!any(clear > 0.0f)} << block;
      });
      live_ &= ~ended;
    }
  }

  const Table table_;
  const SplatCamera camera_;
  Blocks live_ = 0;
  float nearest_limit_ = kInfinity;
  Floats pixel_{};  // the largest
  alignas(64) float low_[3][kBlocks] = {}, high_[3][kBlocks] = {}, farthest_[kBlocks] = {};
  Rays rays_[kBlocks];
  RunQueue runs_;
  SplatQueue splats_;
};

}  // namespace hyperray::HYPERRAY_ISA
