// Gathers one bounce of light at receivers: rays that hit a surface read what is known there.
#pragma once

#include "receivers.h"

namespace hyperray::HYPERRAY_ISA {

// For a run of up to kRun receivers. A path's owner is its receiver's number in the run, and a
// shadow ray's is four times that, plus its group.
class Gatherer {
 public:
  static constexpr size_t kRun = 64;

  Gatherer(const GatherJob& job, size_t first, size_t count)
      : job_(job),
        world_(still_world(job.scene)),
        lights_(job.scene->light_table),
        receivers_(job.receivers + first),
        shadows_(world_, {this}) {
    __builtin_memset(sums_, 0, count * sizeof(Sums));
    // Lanes are filled across receivers, since each may have only a few rays.
    Words owners{}, samples{};
    int filled = 0;
    for (uint32_t own = 0; own < count; ++own) {
      for (uint32_t sample = 0, rays = job.rays[first + own]; sample < rays;) {
        Words lanes = (Words)lane_numbers() - filled;
        owners = select(lanes < kLanes, words_of(own), owners);
        samples = select(lanes < kLanes, lanes + sample, samples);
        int taken = rays - sample < uint32_t(kLanes - filled) ? rays - sample : kLanes - filled;
        sample += taken, filled = (filled + taken) % kLanes;
        if (!filled) start(first, owners, samples, splat(-1));
      }
    }
    if (filled) start(first, owners, samples, lane_numbers() < filled);
    while (!waiting_.empty()) step();
    shadows_.finish();
    for (size_t own = 0; own < count; ++own) {
      auto* vectors = reinterpret_cast<const Floats*>(sums_ + own);
      auto* result = reinterpret_cast<float*>(job.results + first + own);
      for (size_t i = 0; i < sizeof(Gathered) / 4; ++i) result[i] = sum_lanes(vectors[i])[0];
    }
  }

 private:
  struct Sums {
    Vec3s near[3], far[3], direct[3], slope;
    Floats openness, squares;
  };

  struct Arrival {
    Gatherer* gatherer;

    HYPERRAY_INLINE void operator()(const ShadowRay& ray, Words owner, Mask lanes) const {
      gatherer->add_direct(ray.light, ray.direction, owner, lanes);
    }
  };

  static HYPERRAY_INLINE void add(Vec3s& sum, Vec3s value, Mask lanes) {
    sum = select(lanes, sum + value, sum);
  }

  HYPERRAY_INLINE void add_statistics(int32_t own, Vec3s light, Vec3s direction, Mask lanes) {
    Receivers at = receiver(own);
    add(sums_[own].slope, at.slope(direction, light), lanes);
    sums_[own].squares += select(lanes, brightness(light) * brightness(light), Floats{});
  }

  HYPERRAY_INLINE void add_direct(Vec3s light, Vec3s direction, Words owner, Mask lanes) {
    lanes &= sum_abs(light) < kInfinity;
    for_each_distinct((Ints)owner, lanes, [&](int32_t value, Mask own) {
      add(sums_[value >> 2].direct[value & 3], light, own);
      add_statistics(value >> 2, light, direction, own);
    });
  }

  HYPERRAY_INLINE Receivers receiver(uint32_t own) const { return Receivers(receivers_[own]); }

  void start(uint32_t first, Words owners, Words samples, Mask lanes) {
    Receivers at(receivers_, owners);
    Words key = hashed(hashed(words_of(job_.seed)) + first + owners);
    Path path = path_from(at.position, at.normal, splat(kSpread), key, key, 0);
    path.sample = samples, path.choice = choice_at(lights_, at.position, at.normal);
    Draws draws = draws_of(path);
    path.direction = cosine_direction(at.normal, around(at.normal, draws.lobe.b), draws.lobe.a);
    path.density = dot(path.direction, at.normal) * (1 / kPi);
    waiting_.push({path, owners}, lanes);
    while (waiting_.is_full()) step();

    LightSample light = sample_light(lights_, path.choice, at.position, draws.light, draws.dithers);
    apply_emissive_texture(world_, light, lanes);
    light.weight =
        light.weight * mis_weight(light.density, dot(light.to_light, at.normal) * (1 / kPi));
    shadows_.push(at.toward(light), 4u * owners + light.group, lanes);
  }

  __attribute__((noinline)) void step() {
    Owned<Path> paths[kBatchBlocks];
    RayBatch batch;
    for_each_block_in(waiting_.pop(paths), [&](int block, Mask lanes) {
      add_ray(batch, block, lanes, paths[block].ray, splat(kInfinity));
    });
    RayTracer::trace(world_, batch);
    Rays cones[kBatchBlocks];
    RaySet found = 0;
    for_each_block_in(batch.wanted, [&](int block, Mask lanes) {
      const auto& [path, owner] = paths[block];
      cones[block] = {path.origin, path.direction, splat(kSpread), path.spread};
      Mask missed = lanes & (batch.hits[block].key == kMissed);
      found |= rays_of(lanes & ~missed, block);
      prefetch_triangles<0>(*job_.scene, batch.hits[block]);
      if (!any(missed)) return;
      add_direct(path.throughput * escaped_light(lights_, path), path.direction,
                 4u * owner + kSkyGroup, missed);
      for_each_distinct((Ints)owner, missed, [&](int32_t own, Mask own_lanes) {
        sums_[own].openness += select(own_lanes, brightness(path.throughput), Floats{});
      });
    });

    Materials materials(world_, cones, batch.hits, found);
    // In short loops, so that their cache misses overlap.
    Words sites[kBatchBlocks];
    for_each_block_in(found, [&](int block, Mask) {
      sites[block] = texel_at(materials.points(block), materials.points(block).from_behind());
      for (int lane = 0; lane < kLanes; ++lane)
        prefetch_line(job_.texel_sites + sites[block][lane]);
    });
    for_each_block_in(found, [&](int block, Mask) {
      sites[block] = word_at(job_.texel_sites, sites[block]);
      for (int lane = 0; lane < kLanes; ++lane)
        prefetch_line(job_.site_texels + 4 * sites[block][lane]);
    });
    for_each_block_in(found, [&](int block, Mask lanes) {
      reflect(paths[block], materials.points(block), materials.sample_of(block), sites[block],
              lanes);
    });
  }

  HYPERRAY_INLINE Words texel_at(const SurfacePoints& points, Mask from_behind) const {
    ChartPlace at = points.place_in(job_.charts, from_behind);
    return at.quad + select(at.x > 0.5f, words_of(1), Words{}) +
           select(at.y > 0.5f, at.stride, Words{});
  }

  HYPERRAY_INLINE void add_site(Vec3s (&light)[3], Words sites, Vec3s albedo) const {
    Quad texel = quad_at(job_.site_texels, sites);
    Floats scale = splat(RECORD(Lightmap, job_.charts).scale);
    light[kSunGroup] = light[kSunGroup] + unpacked_color(texel.x, scale) * albedo;
    light[kSkyGroup] = light[kSkyGroup] + unpacked_color(texel.y, scale) * albedo;
    light[kLampGroup] = light[kLampGroup] + unpacked_color(texel.z, scale) * albedo;
  }

  HYPERRAY_INLINE void reflect(Owned<Path>& item, const SurfacePoints& points,
                               const MaterialSample& surface, Words sites, Mask lanes) {
    Path& path = item.ray;
    Vertex vertex = points.vertex();
    Vec3s emitted = emitted_light(lights_, path, vertex, surface);
    add_direct(path.throughput * emitted, path.direction, 4u * item.owner + kLampGroup,
               lanes & (max_of(emitted) > 0.0f));

    // Gloss counts as matte, and smooth solid glass as a pane.
    Lobes lobes = lobes_of(lights_, surface, vertex.from_behind);
    Mask scatters = is_frosted(surface);
    Vec3s onward = lobes.straight + select(scatters, Vec3s{}, lobes.through);
    Vec3s light[3] = {empty_sum(), empty_sum(), empty_sum()};
    add_site(light, sites, path.throughput * (lobes.matte + lobes.gloss));
    if (any(lanes & scatters)) {
      add_site(light, word_at(job_.texel_sites, texel_at(points, ~vertex.from_behind)),
               select(scatters, path.throughput * lobes.through, Vec3s{}));
    }
    Floats far = min(vertex.distance * (1 / job_.far), splat(1.0f));
    far *= far * (3.0f - 2.0f * far);
    Floats openness = far * brightness(path.throughput - path.throughput * onward);
    Vec3s total = light[0] + light[1] + light[2];
    for_each_distinct((Ints)item.owner, lanes & (sum_abs(total) < kInfinity),
                      [&](int32_t own, Mask mine) {
                        Sums& sums = sums_[own];
                        for (int group = 0; group < 3; ++group) {
                          add(sums.near[group], light[group] * (1.0f - far), mine);
                          add(sums.far[group], light[group] * far, mine);
                        }
                        sums.openness += select(mine, openness, Floats{});
                        add_statistics(own, total, path.direction, mine);
                      });

    lanes &= (max_of(onward) > 0.0f) & (path.crossings < kMaxCrossings);
    if (!any(lanes)) return;
    path.throughput = path.throughput * onward, path.passed = vertex.distance, path.crossings += 1u;
    // No shadow ray passes solid glass, so beyond it this ray has no rival.
    path.density = select(max_of(lobes.straight) > 0.0f, path.density, Floats{});
    waiting_.push(item, lanes);
  }

  static constexpr uint32_t kQuality = kQualityTextures | kQualityLights | kQualityPaths;
  static constexpr float kSpread = 0.1f;  // of a ray's cone, so that it reads small mip levels
  using Materials = HitMaterials<kQuality, false>;

  const GatherJob& job_;
  const World world_;
  const Table lights_;
  const Receiver* const receivers_;
  Sums sums_[kRun];
  ShadowQueue<Arrival> shadows_;
  RayQueue<Owned<Path>> waiting_;
};

}  // namespace hyperray::HYPERRAY_ISA
