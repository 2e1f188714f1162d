// The colour of a vector of rays, by the model in docs/shading.md.
#pragma once

#include "surface.h"

namespace hyperray::HYPERRAY_ISA {

// A ray sees through this many blended surfaces; the next one counts as opaque.
constexpr int kMaxBlendLayers = 8;
// Blended surfaces closer together than this share of their distance count as one.
constexpr float kBlendGap = 1e-4f;

template <Quality Level>
class Shader {
 public:
  explicit Shader(const World& world) : world_(world), scene_(*world.scene) {}

  // Linear light along rays whose first hits are known. Only camera rays spawn mirror rays.
  template <bool FromCamera>
  Vec3s radiance(const Rays& rays, Hits hits, Mask active) const {
    Vec3s total{};
    Floats weight = splat(1.0f);
    for (int layer = 0;; ++layer) {
      Mask missed = active & (hits.key == kMissed);
      if (any(missed)) total = select(missed, total + background(rays, missed) * weight, total);
      active &= ~missed;
      if (!any(active)) return total;

      Floats alpha;
      Vec3s color = surface_color<FromCamera>(rays, hits, active, alpha);
      Mask see_through = layer < kMaxBlendLayers ? active & (alpha < 0.99f) : Mask{};
      alpha = select(see_through, alpha, splat(1.0f));
      total = select(active, total + color * (weight * alpha), total);
      if (!any(see_through)) return total;
      active = see_through;
      weight *= 1.0f - alpha;
      RaySpan beyond{hits.distance * (1 - kBlendGap), hits.distance * (1 + kBlendGap),
                     splat(kInfinity)};
      hits = RayTracer<false>::trace(world_, rays.origin, rays.direction, beyond, active);
    }
  }

 private:
  // A material's factors times its textures.
  struct Look {
    Vec3s base, emitted, normal;
    Floats alpha, metallic, roughness, occlusion;
    Mask unlit;
  };

  Vec3s background(const Rays& rays, Mask lanes) const {
    const Environment& environment = scene_.environment;
    if (environment.background_texture.image == kNone) return splat3(environment.background);
    Vec3s d = rays.direction;
    Floats turns2 = rays.spread * rays.spread * (1 / (4 * kPi * kPi));
    TexCoords at{0.5f - atan2(d.y, d.x) * (0.5f / kPi),
                 atan2(sqrt(d.x * d.x + d.y * d.y), d.z) * (1 / kPi), turns2, 4 * turns2};
    return sample(scene_.bodies->images, environment.background_texture, at, lanes);
  }

  Vec3s tinted(Vec3s base, const Body& body, uint32_t material) const {
    auto channel = [&](Floats value, int c) {
      if (body.mover) return min(value * body.mover->color[c], splat(1.0f));
      const Appearance& changes = *world_.appearance;
      float jitter = 1 + changes.color_jitter * jitter_draw(changes.seed, 4 * material + c);
      return min(value * (changes.tint[c] * jitter), splat(1.0f));
    };
    return {channel(base.x, 0), channel(base.y, 1), channel(base.z, 2)};
  }

  HYPERRAY_INLINE void apply(const Body& body, uint32_t index, const SurfacePoints& points,
                             Mask lanes, Look& look) const {
    const Material& material = body.materials[index];
    auto has = [](const TextureUse& use) { return use.image != kNone; };
    auto texel = [&](const TextureUse& use) {
      return sample(body.images, use, points.tex_coords(use, lanes), lanes);
    };

    Vec3s base = splat3(Level == kLow ? material.flat_color : material.color);
    Floats vertex_alpha = splat(1.0f);
    if (Level > kLow && has(material.color_texture)) base = base * texel(material.color_texture);
    if (material.color_row != kNone) {
      Vec3s tint;
      points.vertex_color(material.color_row, lanes, tint, vertex_alpha);
      if (Level > kLow) base = base * tint;
    }
    if (body.mover || world_.appearance) base = tinted(base, body, index);
    look.base = select(lanes, base, look.base);
    if (material.alpha_mode == kBlend) {
      Floats alpha = material.opacity * vertex_alpha;
      if (has(material.alpha_texture)) alpha *= texel(material.alpha_texture).x;
      look.alpha = select(lanes, alpha, look.alpha);
    }
    if (Level == kLow) return;
    if (material.unlit) {
      look.unlit |= lanes;
      return;
    }

    Floats metallic = splat(material.metallic), roughness = splat(material.roughness);
    if (has(material.metallic_roughness_texture) && (Level > kMedium || material.metallic > 0)) {
      Vec3s packed = texel(material.metallic_roughness_texture);
      roughness *= packed.y, metallic *= packed.z;
    }
    look.metallic = select(lanes, metallic, look.metallic);
    if (Level == kMedium) return;

    look.roughness = select(lanes, roughness, look.roughness);
    Vec3s emitted = splat3(material.emissive);
    if (has(material.emissive_texture)) emitted = emitted * texel(material.emissive_texture);
    look.emitted = select(lanes, emitted, look.emitted);
    if (has(material.occlusion_texture)) {
      Floats open =
          mix(splat(1.0f), texel(material.occlusion_texture).x, splat(material.occlusion_strength));
      look.occlusion = select(lanes, open, look.occlusion);
    }
    if (has(material.normal_texture)) {
      Vec3s tilt = texel(material.normal_texture) * 2.0f + splat(-1.0f);
      tilt.x *= material.normal_scale, tilt.y *= material.normal_scale;
      look.normal =
          select(lanes, points.mapped_normal(material.normal_texture, lanes, look.normal, tilt),
                 look.normal);
    }
  }

  template <bool FromCamera>
  HYPERRAY_INLINE Vec3s surface_color(const Rays& rays, const Hits& hits, Mask active,
                                      Floats& alpha) const {
    SurfacePoints points(world_, rays, hits, active);
    Floats one = splat(1.0f);
    Look look{{},  {}, Level > kMedium ? points.smooth_normal() : points.normal, one, {}, one,
              one, {}};
    Ints materials = points.records.part_field(&Part::material);
    for_each_distinct(points.records.body, active, [&](int32_t number, Mask own) {
      for_each_distinct(materials, own, [&](int32_t index, Mask lanes) {
        apply(world_.body(number), index, points, lanes, look);
      });
    });
    alpha = look.alpha;
    if (Level == kLow) return look.base;

    Mask lit = active & ~look.unlit;
    Floats facing = max(-dot(look.normal, rays.direction), splat(Level == kMedium ? 0.0f : 1e-4f));
    Vec3s color = Level == kMedium ? look.base * (0.2f + 0.8f * facing)
                                   : lit_color(rays, points, look, facing, lit);

    Mask mirrors = lit & (look.metallic > (Level == kMedium ? 0.0f : 0.1f));
    if (FromCamera && any(mirrors)) {
      Vec3s mirrored = mirror_color(rays, points, look.normal, mirrors);
      if (Level == kMedium) {
        Floats share = look.metallic * fresnel(splat(0.04f), facing);
        color = select(mirrors, mix(color, color * mirrored, share), color);
      } else {
        Floats share = fresnel(head_on_reflectance(look).x, facing) *
                       (1.0f - max(look.roughness, splat(0.04f)));
        color = select(mirrors, mix(color, mirrored, share), color);
      }
    }
    return select(lit, color, look.base);
  }

  Vec3s mirror_color(const Rays& rays, const SurfacePoints& points, Vec3s normal,
                     Mask lanes) const {
    Vec3s direction = rays.direction - normal * (2.0f * dot(rays.direction, normal));
    // A smooth or mapped normal can aim the ray into its own face; fold it back out.
    direction = direction - points.normal * (2.0f * min(dot(direction, points.normal), Floats{}));
    Rays mirrored{points.lifted(), direction, points.width, rays.spread};
    Hits hits = RayTracer<false>::trace(world_, mirrored.origin, direction,
                                        {Floats{}, Floats{}, splat(kInfinity)}, lanes);
    return radiance<false>(mirrored, hits, lanes);
  }

  static HYPERRAY_INLINE Floats fifth_power(Floats x) { return x * x * (x * x) * x; }

  static HYPERRAY_INLINE Floats fresnel(Floats head_on, Floats cosine) {
    return head_on + (1.0f - head_on) * fifth_power(1.0f - cosine);
  }

  static HYPERRAY_INLINE Vec3s head_on_reflectance(const Look& look) {
    return look.base * look.metallic + 0.04f * (1.0f - look.metallic);
  }

  HYPERRAY_INLINE Vec3s lit_color(const Rays& rays, const SurfacePoints& points, const Look& look,
                                  Floats n_v, Mask lanes) const {
    Vec3s diffuse = look.base * (1.0f - look.metallic), head_on = head_on_reflectance(look);
    const Appearance* changes = world_.appearance;
    Vec3s ambient = splat3(scene_.environment.ambient);
    if (changes) ambient = ambient * splat3(changes->ambient);
    Vec3s color = look.emitted + ambient * diffuse * look.occlusion;
    Floats roughness = max(look.roughness, splat(0.04f));
    Floats a = roughness * roughness * (roughness * roughness),
           k = (roughness + 1.0f) * (roughness + 1.0f) * 0.125f;
    Floats view_term = a * n_v / (kPi * (n_v * (1.0f - k) + k));
    Vec3s position = points.lifted();

    for (size_t index = 0; index < scene_.light_count; ++index) {
      const Light& light = scene_.lights[index];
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
      Floats n_l = dot(look.normal, to_light);
      Mask reached = lanes & (n_l * falloff > 0.0f);
      if (Level == kVeryHigh && light.casts_shadows && any(reached)) {
        // Stopping short lets a lamp lie exactly in its ceiling.
        RaySpan span{{}, {}, distance * (1 - 1e-4f)};
        reached &= RayTracer<true>::trace(world_, position, to_light, span, reached).key == kMissed;
      }
      if (!any(reached)) continue;

      Vec3s halfway = to_light - rays.direction;
      halfway = halfway * (1.0f / max(length(halfway), splat(1e-9f)));
      // (N·H)²·(a − 1) + 1, without the cancellation that would shred a sharp highlight.
      Vec3s off_axis = cross(look.normal, halfway);
      Floats lobe = a + dot(off_axis, off_axis) * (1.0f - a);
      Floats specular =
          view_term * n_l / (lobe * lobe * (n_l * (1.0f - k) + k) * (4.0f * n_v * n_l + 1e-4f));
      Floats grazing = fifth_power(1.0f + dot(rays.direction, halfway));
      Vec3s reflected = head_on * (1.0f - grazing) + grazing, matte = diffuse * (1 / kPi);
      Vec3s radiance = splat3(light.radiance);
      if (changes)
        radiance = radiance * splat3(changes->lights) *
                   (1 + changes->light_jitter * jitter_draw(changes->seed, 4 * index + 3));
      Vec3s lit = (matte + reflected * (-matte + specular)) * radiance * (falloff * n_l);
      color = select(reached, color + lit, color);
    }
    return color;
  }

  const World& world_;
  const SceneView& scene_;
};

}  // namespace hyperray::HYPERRAY_ISA
