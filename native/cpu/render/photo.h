// Traces the paths of a tile's pixels, a batch of vertices at a time.
#pragma once

#include "cpu/light/ray_queue.h"
#include "cpu/parallel.h"
#include "view.h"

namespace hyperray::HYPERRAY_ISA {

// Each pixel's sum. A path's owner is its ray's number in the tile.
struct TileSums {
  VectorTable<kTileRays>& sums;

  HYPERRAY_INLINE void add(Vec3s light, Words owner, Mask lanes) const {
    // One NaN would spoil a pixel, and a denoiser would spread it.
    for (uint32_t rest = bits(lanes & (sum_abs(light) < kInfinity)); rest;) {
      int lane = pop_bit(rest);
      uint32_t ray = owner[lane];
      sums.x[ray] += light.x[lane], sums.y[ray] += light.y[lane], sums.z[ray] += light.z[lane];
    }
  }

  HYPERRAY_INLINE void operator()(const ShadowRay& ray, Words owner, Mask lanes) const {
    add(ray.light, owner, lanes);
  }
};

// How much of each pixel the meshes cover, and from what distance, for a scan's splats to fill in.
struct Coverage {
  Coverage() {
    for (Floats& distance : nearest) distance = splat(kInfinity);
  }

  float escapes[kTileRays] = {};  // the paths that go straight out, whose light is left out
  Floats nearest[kBlocks];
};

// For one world at one moment.
class PathTracer {
 public:
  PathTracer(const RenderJob& job, const World& world, TileSums sums, Coverage* coverage)
      : coverage(coverage),
        world_(world),
        lights_(world.scene->light_table),
        gains_(gains_of(world)),
        bounces_(job.paths.bounces),
        guide_(job.quality & (kQualityAlbedoGuide | kQualityNormalGuide)),
        sums_(sums),
        shadows_(world_, sums) {}

  // Takes on a batch of paths whose first hits are known.
  void start(Owned<Path> (&paths)[kBatchBlocks], const BatchHits& hits, RaySet rays) {
    shade(paths, hits, rays);
    while (waiting_.is_full()) step();
  }

  void finish() {
    while (!waiting_.empty()) step();
    shadows_.finish();
  }

  Coverage* const coverage;  // or null

 private:
  void step() {
    Owned<Path> paths[kBatchBlocks];
    RayBatch batch;
    for_each_block_in(waiting_.pop(paths), [&](int block, Mask lanes) {
      add_ray(batch, block, lanes, paths[block].ray, splat(kInfinity));
    });
    RayTracer::trace(world_, batch);
    shade(paths, batch.hits, batch.wanted);
  }

  __attribute__((noinline)) void shade(Owned<Path> (&paths)[kBatchBlocks], const BatchHits& hits,
                                       RaySet rays) {
    Rays cones[kBatchBlocks];
    RaySet found = 0;
    for_each_block_in(rays, [&](int block, Mask lanes) {
      const auto& [path, owner] = paths[block];
      cones[block] = {path.origin, path.direction, path.width, path.spread};
      Mask missed = lanes & (hits[block].key == kMissed);
      found |= rays_of(lanes & ~missed, block);
      prefetch_triangles<kQualityLights>(*world_.scene, hits[block]);
      if (coverage) {
        Mask escaped = missed & (path.bounces == 0u);
        for (uint32_t rest = bits(escaped); rest;) ++coverage->escapes[owner[pop_bit(rest)]];
        missed &= ~escaped;
      }
      if (any(missed) && !guide_)
        sums_.add(path.throughput * escaped_light(lights_, path) * gains_.sky, owner, missed);
    });
    PathMaterials materials(world_, cones, hits, found);
    for_each_block_in(found, [&](int block, Mask lanes) {
      bounce(paths[block], materials.points(block).vertex(), materials.sample_of(block), lanes);
    });
  }

  HYPERRAY_INLINE void bounce(Owned<Path>& item, const Vertex& vertex,
                              const MaterialSample& surface, Mask lanes) {
    auto& [path, owner] = item;
    Lobes lobes = lobes_of(lights_, surface, vertex.from_behind);
    Draws draws = draws_of(path);
    Words choice = choice_at(lights_, vertex.position, vertex.face);
    if (guide_) {
      sums_.add(guide_of(path, surface, lobes, guide_), owner, lanes);
    } else {
      if (const Haze& haze = world_.scene->environment.haze; haze.halvings > 0)
        sums_.add(cross_haze(path, haze, vertex.distance) * gains_.sky, owner, lanes);
      Vec3s emitted = emitted_light(lights_, path, vertex, surface);
      sums_.add(path.throughput * emitted * gains_.lamps, owner, lanes & (max_of(emitted) > 0.0f));
      LightSample light =
          sample_light(lights_, choice, vertex.position, draws.light, draws.dithers);
      apply_emissive_texture(world_, light, lanes);
      light.weight = light.weight * gain_of(gains_, light.group);
      shadows_.push(shadow_ray(path, vertex, lobes, light), owner,
                    lanes & (path.bounces <= bounces_));
    }
    lanes &= scatter(path, vertex, lobes, draws, choice, bounces_);
    if (guide_) lanes &= is_guide_beyond(lobes) | (path.passed > 0.0f);
    waiting_.push(item, lanes);
  }

  const World world_;
  const Table lights_;
  const GroupGains gains_;
  const uint32_t bounces_, guide_;
  const TileSums sums_;
  ShadowQueue<TileSums> shadows_;
  RayQueue<Owned<Path>> waiting_;
};

// Starts one sample of every pixel, square by square.
inline void start_paths(PathTracer& tracer, const Camera& camera, const Tile& tile,
                        const View& view, Words key, uint32_t sample) {
  for (int first = 0; first < kBlocks; first += kBatchBlocks) {
    Owned<Path> paths[kBatchBlocks];
    BatchHits hits;
    RaySet rays = 0;
    for_each_block(tile.blocks >> first & ((1u << kBatchBlocks) - 1), [&](int slot) {
      int block = first + slot;
      Vec3s direction = view.direction(block);
      Floats stretch = length(direction), shrink = 1.0f / stretch;
      Floats spread = view.width(block) * sample_width(camera.job.paths.samples) * shrink;
      Words pixel =
          whole_of(tile.rows(block)) * uint32_t(camera.job.width) + whole_of(tile.columns(block));
      paths[slot] = {path_from(view.origin(), direction * shrink, spread, key, pixel, sample),
                     (Words)(lane_numbers() + block * kLanes)};
      Hits hit = view.hits[block];
      hits.set(slot, {hit.distance * stretch, hit.key, hit.body});
      if (Coverage* coverage = tracer.coverage)
        coverage->nearest[block] = min(hit.distance * stretch, coverage->nearest[block]);
      rays |= rays_of(view.imaged(block), slot);
    });
    if (rays) tracer.start(paths, hits, rays);
  }
}

// Sums the samples of `photo`, and returns their number.
inline int trace_paths(const Camera& camera, const Tile& tile, Vec3s (&light)[kBlocks],
                       Coverage* coverage = nullptr) {
  const RenderJob& job = camera.job;
  Words key = camera_key(job.seeds ? job.seeds[camera.index] : job.paths.seed, camera.position());
  uint32_t samples = job.paths.samples, times = job.timing.samples;
  VectorTable<kTileRays> sums{};
  for (uint32_t sample = 0; sample < samples;) {
    uint32_t time = sample_time(key, sample, samples, times)[0];
    double delay = job.timing.exposure * ((time + 0.5) / times - 1);
    size_t moment = job.timing.exposure > 0 ? kFirstSampleMoment + time : size_t{kLabelMoment};
    PathTracer tracer(job, camera.world(moment, tile.top), {sums}, coverage);
    do {
      InterruptCheck::poll();
      Pair shift = sample_shift(key, sample);
      start_paths(tracer, camera, tile, View(camera, tile, moment, delay, shift.a[0], shift.b[0]),
                  key, sample);
    } while (++sample < samples && sample_time(key, sample, samples, times)[0] == time);
    tracer.finish();
  }
  for_each_block(tile.blocks, [&](int block) { light[block] = sums[block]; });
  return samples;
}

}  // namespace hyperray::HYPERRAY_ISA
