// The colour of a batch of rays, by the model in docs/shading.md.
#pragma once

#include "looks.h"
#include "shadows.h"

namespace hyperray::HYPERRAY_ISA {

// A ray sees through this many blended surfaces; the next one counts as opaque.
constexpr int kMaxBlendLayers = 8;
// Blended surfaces closer together than this share of their distance count as one.
constexpr float kBlendGap = 1e-4f;

template <Quality Level>
class Shader {
 public:
  explicit Shader(const World& world) : world_(world), scene_(*world.scene) {}

  using Colors = Vec3s[kBatchBlocks];
  using Cones = Rays[kBatchBlocks];

  // The linear light along the `wanted` rays, whose first hits are known. Only camera rays spawn
  // mirror rays.
  template <bool FromCamera = true>
  void shade(const Cones& rays, const BatchHits& first_hits, RaySet wanted, Colors& light) const {
    Floats weight[kBatchBlocks];  // how much of whatever lies further on will show
    for_each_block_in(wanted, [&](int block, Mask) {
      light[block] = {Floats{}, Floats{}, Floats{}}, weight[block] = splat(1.0f);
    });
    RayBatch behind;
    for (int layer = 0; wanted; ++layer) {
      const BatchHits& hits = layer ? behind.hits : first_hits;
      RaySet found = 0;
      for_each_block_in(wanted, [&](int block, Mask lanes) {
        Mask missed = lanes & (hits[block].key == kMissed);
        if (any(missed))
          light[block] = select(
              missed, light[block] + background(rays[block], missed) * weight[block], light[block]);
        found |= rays_of(lanes & ~missed, block);
      });
      BatchLooks looks(world_, rays, hits, found);
      Colors colors;
      surface_colors<FromCamera>(rays, looks, found, colors);

      behind.wanted = 0;
      for_each_block_in(found, [&](int block, Mask lanes) {
        const Look& look = looks.look(block);
        Mask see_through = layer < kMaxBlendLayers ? lanes & (look.alpha < 0.99f) : Mask{};
        Floats alpha = select(see_through, look.alpha, splat(1.0f));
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

  HYPERRAY_INLINE void prefetch_triangles(const Hits& hits) const {
    const GeometryView& flattened = scene_.bodies->geometry;
    Ints ids = hits.key & ~kBackFace & (hits.body == 0) & (hits.key != kMissed);
    for (int lane = 0; lane < kLanes; ++lane) {
      prefetch_line(flattened.triangles + uint32_t(ids[lane]));
      if (Level > kMedium) prefetch_line(flattened.details + uint32_t(ids[lane]));
    }
  }

 private:
  using BatchLooks = Looks<Level>;
  static constexpr size_t kRememberedBlockers = 16;

  Vec3s background(const Rays& rays, Mask lanes) const {
    const Environment& environment = scene_.environment;
    if (environment.background_texture.image == kNone) return splat3(environment.background);
    Vec3s d = rays.direction;
    Floats turns2 = rays.spread * rays.spread * (1 / (4 * kPi * kPi));
    TexCoords at{0.5f - atan2(d.y, d.x) * (0.5f / kPi),
                 atan2(sqrt(d.x * d.x + d.y * d.y), d.z) * (1 / kPi), turns2, 4 * turns2};
    return sample(scene_.bodies->images, environment.background_texture, at, lanes);
  }

  static HYPERRAY_INLINE Floats facing(const Rays& rays, const Look& look) {
    return max(-dot(look.normal, rays.direction), splat(Level == kMedium ? 0.0f : 1e-4f));
  }

  template <bool FromCamera>
  HYPERRAY_INLINE void surface_colors(const Cones& rays, const BatchLooks& looks, RaySet found,
                                      Colors& colors) const {
    RaySet lit = 0, mirrors = 0;
    for_each_block_in(found, [&](int block, Mask lanes) {
      const Look& look = looks.look(block);
      colors[block] = look.base;
      if (Level == kLow) return;
      lanes &= ~look.unlit;
      lit |= rays_of(lanes, block);
      mirrors |= rays_of(lanes & (look.metallic > (Level == kMedium ? 0.0f : 0.1f)), block);
      if (Level == kMedium)
        colors[block] =
            look.base * select(lanes, 0.2f + 0.8f * facing(rays[block], look), splat(1.0f));
    });
    if (Level > kMedium) add_lights(rays, looks, lit, colors);
    if constexpr (FromCamera && Level > kLow) {
      if (mirrors) add_mirrors(rays, looks, mirrors, colors);
    }
  }

  __attribute__((noinline)) void add_mirrors(const Cones& rays, const BatchLooks& looks,
                                             RaySet mirrors, Colors& colors) const {
    Cones mirrored;
    RayBatch batch;
    for_each_block_in(mirrors, [&](int block, Mask lanes) {
      const SurfacePoints& points = looks.points(block);
      Vec3s normal = looks.look(block).normal, direction = rays[block].direction;
      direction = direction - normal * (2.0f * dot(direction, normal));
      // A smooth or mapped normal can aim the ray into its own face; fold it back out.
      direction = direction - points.normal * (2.0f * min(dot(direction, points.normal), Floats{}));
      mirrored[block] = {points.lifted(), direction, points.width, rays[block].spread};
      batch.add(block, lanes, mirrored[block].origin, direction, splat(kInfinity));
    });
    RayTracer::trace(world_, batch);
    Colors seen;
    shade<false>(mirrored, batch.hits, mirrors, seen);
    for_each_block_in(mirrors, [&](int block, Mask lanes) {
      const Look& look = looks.look(block);
      Floats cosine = facing(rays[block], look);
      Vec3s color = colors[block];
      if (Level == kMedium) {
        color = mix(color, color * seen[block], look.metallic * fresnel(splat(0.04f), cosine));
      } else {
        Floats share = fresnel(head_on_reflectance(look).x, cosine) *
                       (1.0f - max(look.roughness, splat(0.04f)));
        color = mix(color, seen[block], share);
      }
      colors[block] = select(lanes, color, colors[block]);
    });
  }

  static HYPERRAY_INLINE Floats fifth_power(Floats x) { return x * x * (x * x) * x; }

  static HYPERRAY_INLINE Floats fresnel(Floats head_on, Floats cosine) {
    return head_on + (1.0f - head_on) * fifth_power(1.0f - cosine);
  }

  static HYPERRAY_INLINE Vec3s head_on_reflectance(const Look& look) {
    return look.base * look.metallic + 0.04f * (1.0f - look.metallic);
  }

  // What the lights' loop needs of a block's surfaces.
  struct Receiver {
    Vec3s position, matte, head_on;
    Floats n_v, a, k, view_term;
  };

  // How one light reaches a block's surfaces.
  struct Incidence {
    Vec3s to_light;
    Floats distance, n_l, falloff;
  };

  HYPERRAY_INLINE void add_lights(const Cones& rays, const BatchLooks& looks, RaySet lit,
                                  Colors& colors) const {
    const Appearance* changes = world_.appearance;
    Vec3s ambient = splat3(scene_.environment.ambient);
    if (changes) ambient = ambient * splat3(changes->ambient);
    Receiver receivers[kBatchBlocks];
    for_each_block_in(lit, [&](int block, Mask lanes) {
      const Look& look = looks.look(block);
      Vec3s diffuse = look.base * (1.0f - look.metallic);
      colors[block] =
          select(lanes, look.emitted + ambient * diffuse * look.occlusion, colors[block]);
      Floats roughness = max(look.roughness, splat(0.04f)), n_v = facing(rays[block], look);
      Floats a = roughness * roughness * (roughness * roughness),
             k = (roughness + 1.0f) * (roughness + 1.0f) * 0.125f;
      receivers[block] = {looks.points(block).lifted(),
                          diffuse * (1 / kPi),
                          head_on_reflectance(look),
                          n_v,
                          a,
                          k,
                          a * n_v / (kPi * (n_v * (1.0f - k) + k))};
    });

    for (size_t index = 0; index < scene_.light_count; ++index) {
      const Light& light = scene_.lights[index];
      Incidence incidences[kBatchBlocks];
      RaySet reached = 0;
      for_each_block_in(lit, [&](int block, Mask lanes) {
        const Incidence& from = incidences[block] =
            incidence(light, receivers[block].position, looks.look(block).normal);
        reached |= rays_of(lanes & (from.n_l * from.falloff > 0.0f), block);
      });
      if (Level == kVeryHigh && light.casts_shadows)
        reached &=
            ~shadowed(receivers, incidences, reached, blockers_[index % kRememberedBlockers]);

      Vec3s radiance = splat3(light.radiance);
      if (changes)
        radiance = radiance * splat3(changes->lights) *
                   (1 + changes->light_jitter * jitter_draw(changes->seed, 4 * index + 3));
      for_each_block_in(reached, [&](int block, Mask lanes) {
        Vec3s share = reflected(receivers[block], incidences[block], rays[block].direction,
                                looks.look(block).normal);
        colors[block] = select(lanes, colors[block] + share * radiance, colors[block]);
      });
    }
  }

  static HYPERRAY_INLINE Incidence incidence(const Light& light, Vec3s position, Vec3s normal) {
    Vec3s to_light = -splat3(light.direction);
    Floats distance = splat(kInfinity), falloff = splat(1.0f);
    if (light.kind != kDirectional) {
      to_light = splat3(light.position) - position;
      distance = max(length(to_light), splat(1e-9f));
      Floats nearness = 1.0f / distance;
      to_light = to_light * nearness, falloff = nearness * nearness;
      if (light.kind == kSpot) {
        falloff *= clamp(
            (-dot(to_light, splat3(light.direction)) - light.cos_outer) * light.cone_scale, 0, 1);
      }
    }
    return {to_light, distance, dot(normal, to_light), falloff};
  }

  RaySet shadowed(const Receiver* receivers, const Incidence* incidences, RaySet rays,
                  const Leaf*& blocker) const {
    RayBatch batch;
    for_each_block_in(rays, [&](int block, Mask lanes) {
      // Stopping short lets a lamp lie exactly in its ceiling.
      batch.add(block, lanes, receivers[block].position, incidences[block].to_light,
                incidences[block].distance * (1 - 1e-4f));
    });
    return ShadowTracer::stopped(world_, batch, blocker);
  }

  // The share of a light's radiance that goes back along the rays.
  static HYPERRAY_INLINE Vec3s reflected(const Receiver& at, const Incidence& from, Vec3s direction,
                                         Vec3s normal) {
    Vec3s halfway = from.to_light - direction;
    halfway = halfway * (1.0f / max(length(halfway), splat(1e-9f)));
    // (N·H)²·(a − 1) + 1, without the cancellation that would shred a sharp highlight.
    Vec3s off_axis = cross(normal, halfway);
    Floats lobe = at.a + dot(off_axis, off_axis) * (1.0f - at.a), n_l = from.n_l;
    Floats specular = at.view_term * n_l /
                      (lobe * lobe * (n_l * (1.0f - at.k) + at.k) * (4.0f * at.n_v * n_l + 1e-4f));
    Floats grazing = fifth_power(1.0f + dot(direction, halfway));
    Vec3s reflectance = at.head_on * (1.0f - grazing) + grazing;
    return (at.matte + reflectance * (-at.matte + specular)) * (from.falloff * n_l);
  }

  const World& world_;
  const SceneView& scene_;
  mutable const Leaf* blockers_[kRememberedBlockers] = {};  // what last stopped each light
};

}  // namespace hyperray::HYPERRAY_ISA
