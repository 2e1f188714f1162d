// The colour of a batch of rays, by the model in docs/formats/shading.md.
#pragma once

#include "baked_light.h"
#include "cpu/trace/shadows.h"
#include "scan.h"

namespace hyperray::HYPERRAY_ISA {

template <uint32_t Quality>
class Shader {
 public:
  explicit Shader(const World& world) : world_(world), scene_(*world.scene) {}

  using Colors = Vec3s[kBatchBlocks];
  using Cones = Rays[kBatchBlocks];

  // The linear light along the `wanted` rays, whose first hits are known. Only camera rays spawn
  // mirror rays. `layers` is null, or else gets what lies behind blended surfaces.
  template <bool FromCamera = true>
  void shade(const Cones& rays, const BatchHits& first_hits, RaySet wanted, Colors& light,
             Layers* layers = nullptr) const {
    Floats weight[kBatchBlocks];  // how much of whatever lies further on will show
    for_each_block_in(
        wanted, [&](int block, Mask) { light[block] = empty_sum(), weight[block] = splat(1.0f); });
    RayBatch behind;
    for (int layer = 0; wanted; ++layer) {
      const BatchHits& hits = layer ? behind.hits : first_hits;
      if (layer && layers) {
        for_each_block_in(wanted, [&](int block, Mask lanes) {
          Layers& own = layers[block];
          own.near_light = select(lanes, light[block], own.near_light);
          own.far_share = select(lanes, weight[block], own.far_share);
          own.far_distance = select(lanes, hits[block].distance, own.far_distance);
        });
      }
      RaySet found = 0;
      for_each_block_in(wanted, [&](int block, Mask lanes) {
        Mask missed = lanes & (hits[block].key == kMissed);
        if (any(missed))
          light[block] = select(
              missed, light[block] + background(rays[block], missed) * weight[block], light[block]);
        found |= rays_of(lanes & ~missed, block);
      });
      Materials materials(world_, rays, hits, found);
      Colors colors;
      surface_colors<FromCamera>(rays, materials, found, colors);
      if (FromCamera && kTextured && scene_.environment.haze.halvings > 0)
        add_haze(rays, hits, found, colors);

      behind.wanted = 0;
      for_each_block_in(found, [&](int block, Mask lanes) {
        const MaterialSample& surface = materials.sample_of(block);
        Floats opacity =
            kBaked ? select(is_frosted(surface), splat(1.0f), surface.alpha) : surface.alpha;
        Mask see_through = layer < kMaxBlendLayers ? lanes & is_see_through(opacity) : Mask{};
        Floats alpha = select(see_through, opacity, splat(1.0f));
        light[block] =
            select(lanes, light[block] + colors[block] * (weight[block] * alpha), light[block]);
        if (!any(see_through)) return;
        weight[block] *= 1.0f - alpha;
        Floats distance = hits[block].distance;
        behind.add(block, see_through, rays[block].origin, rays[block].direction, splat(kInfinity));
        behind.start_at(block, distance * (1 - kBlendGap), distance * (1 + kBlendGap));
      });
      wanted = behind.wanted;
      if (wanted) RayTracer::trace(world_, behind);
    }
  }

 private:
  using Materials = HitMaterials<Quality>;
  static constexpr bool kTextured = Quality & kQualityTextures, kLit = Quality & kQualityLights;
  static constexpr bool kShadows = Quality & kQualityShadows, kBaked = Quality & kQualityBaked;
  static constexpr size_t kRememberedBlockers = 16;

  Vec3s background(const Rays& rays, Mask lanes) const {
    if (kBaked)
      return sky_radiance(scene_.light_table, rays.direction, rays.spread) * gains_of(world_).sky;
    const Environment& environment = scene_.environment;
    if (environment.background_texture.image == kNone) return splat3(environment.background);
    Vec3s d = rays.direction;
    Floats turns2 = rays.spread * rays.spread * (1 / (4 * kPi * kPi));
    TexCoords at{0.5f - angle_of(d.y, d.x) * (0.5f / kPi),
                 angle_of(sqrt(d.x * d.x + d.y * d.y), d.z) * (1 / kPi), turns2, 4 * turns2};
    return sample(scene_.bodies->images, environment.background_texture, at, lanes);
  }

  void add_haze(const Cones& rays, const BatchHits& hits, RaySet found, Colors& colors) const {
    const Haze& haze = scene_.environment.haze;
    Vec3s gain = kBaked ? gains_of(world_).sky : each(splat(1.0f));
    for_each_block_in(found, [&](int block, Mask) {
      colors[block] = mix(airlight(haze, rays[block].direction) * gain, colors[block],
                          clear_share(haze, hits[block].distance));
    });
  }

  template <bool FromCamera>
  HYPERRAY_INLINE void surface_colors(const Cones& rays, const Materials& materials, RaySet found,
                                      Colors& colors) const {
    RaySet shaded = 0, mirrors = 0;
    for_each_block_in(found, [&](int block, Mask lanes) {
      const MaterialSample& surface = materials.sample_of(block);
      colors[block] = surface.bsdf.base;
      if (!kTextured) return;
      lanes &= ~surface.unlit;
      shaded |= rays_of(lanes, block);
      Mask mirrored =
          kBaked ? brightest(baked_mirror_share(surface)) > 0.0f : has_mirror(surface.bsdf, kLit);
      mirrors |= rays_of(lanes & mirrored, block);
      if (!kLit)
        colors[block] = colors[block] * select(lanes, headlight(surface.bsdf), splat(1.0f));
    });
    if constexpr (kBaked) {
      if (is_open_air(scene_.lightmap)) {
        add_open_air_light(world_, materials, found, FromCamera ? mirrors : 0, colors);
      } else {
        add_baked_light(world_, materials, found, FromCamera ? mirrors : 0, colors);
      }
    } else if (kLit) {
      add_lights(materials, shaded, colors);
    }
    if constexpr (FromCamera && kTextured) {
      if (mirrors) add_mirrors(rays, materials, mirrors, colors);
    }
  }

  __attribute__((noinline)) void add_mirrors(const Cones& rays, const Materials& materials,
                                             RaySet mirrors, Colors& colors) const {
    Cones mirrored;
    RayBatch batch;
    for_each_block_in(mirrors, [&](int block, Mask lanes) {
      const SurfacePoints& points = materials.points(block);
      Vec3s direction = mirror_direction(materials.sample_of(block).bsdf, points.normal);
      mirrored[block] = {points.lifted(), direction, points.width, rays[block].spread};
      batch.add(block, lanes, mirrored[block].origin, direction, splat(kInfinity));
    });
    RayTracer::trace(world_, batch);
    Colors seen;
    shade<false>(mirrored, batch.hits, mirrors, seen);
    for_each_block_in(mirrors, [&](int block, Mask lanes) {
      Vec3s own = colors[block], shown = kLit ? seen[block] : own * seen[block];
      const MaterialSample& surface = materials.sample_of(block);
      shown = kBaked ? own + shown * baked_mirror_share(surface)
                     : mix(own, shown, mirror_share(surface.bsdf, kLit));
      colors[block] = select(lanes, shown, own);
    });
  }

  HYPERRAY_INLINE void add_lights(const Materials& materials, RaySet shaded, Colors& colors) const {
    const Appearance* changes = world_.appearance;
    Vec3s ambient = splat3(scene_.environment.ambient);
    if (changes) ambient = ambient * splat3(changes->ambient);
    Vec3s positions[kBatchBlocks];
    ViewTerms views[kBatchBlocks];
    for_each_block_in(shaded, [&](int block, Mask lanes) {
      const MaterialSample& surface = materials.sample_of(block);
      Vec3s color = surface.emitted + ambient * diffuse_color(surface.bsdf) * surface.occlusion;
      colors[block] = select(lanes, color, colors[block]);
      positions[block] = materials.points(block).lifted();
      views[block] = view_terms(surface.bsdf);
    });

    for (size_t index = 0; index < scene_.light_count; ++index) {
      const Light& light = scene_.lights[index];
      Incidence incidences[kBatchBlocks];
      Floats strengths[kBatchBlocks];
      RaySet reached = 0;
      for_each_block_in(shaded, [&](int block, Mask lanes) {
        const Incidence& from = incidences[block] = incidence_of(light, positions[block]);
        strengths[block] =
            from.falloff * dot(materials.sample_of(block).bsdf.normal, from.to_light);
        reached |= rays_of(lanes & (strengths[block] > 0.0f), block);
      });
      if (kShadows && light.casts_shadows)
        reached &= ~shadowed(positions, incidences, reached, index);

      Vec3s radiance = splat3(light.radiance);
      if (changes) radiance = varied_radiance(*changes, radiance, index);
      for_each_block_in(reached, [&](int block, Mask lanes) {
        Vec3s share =
            evaluate(materials.sample_of(block).bsdf, views[block], incidences[block].to_light) *
            strengths[block];
        colors[block] = select(lanes, colors[block] + share * radiance, colors[block]);
      });
    }
  }

  RaySet shadowed(const Vec3s* positions, const Incidence* incidences, RaySet rays,
                  size_t light) const {
    RayBatch batch;
    for_each_block_in(rays, [&](int block, Mask lanes) {
      const Incidence& from = incidences[block];
      batch.add(block, lanes, positions[block], from.to_light, shadow_reach(from.distance));
    });
    return ShadowTracer::stopped(world_, batch, blockers_[light % kRememberedBlockers]);
  }

  const World& world_;
  const SceneView& scene_;
  mutable const Leaf* blockers_[kRememberedBlockers] = {};  // what last stopped each light
};

}  // namespace hyperray::HYPERRAY_ISA
