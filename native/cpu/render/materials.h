// What the surfaces that rays hit are made of: their materials' factors times their textures.
#pragma once

#include <new>

#include "cpu/trace/rays.h"
#include "surface.h"

namespace hyperray::HYPERRAY_ISA {

HYPERRAY_INLINE GroupGains gains_of(const World& world) {
  return world.appearance ? varied_gains(*world.appearance) : even_gains();
}

// What shading will read of the flattened triangles among these hits.
template <uint32_t Quality>
HYPERRAY_INLINE void prefetch_triangles(const SceneView& scene, const Hits& hits) {
  const GeometryView& flattened = scene.bodies->geometry;
  Words ids = (Words)(hits.key & ~kBackFace & (hits.body == 0) & (hits.key != kMissed));
  for (int lane = 0; lane < kLanes; ++lane) {
    prefetch_line(flattened.triangles + ids[lane]);
    if (Quality & kQualityLights) prefetch_line(flattened.details + ids[lane]);
    if (Quality & kQualityBaked)
      prefetch_line(scene.lightmap + 4 * (RECORD(Lightmap, scene.lightmap).chart_quad + ids[lane]));
  }
}

// For a batch of rays. Each step is done for all its blocks before the next, so that
// their cache misses overlap. Without `Smooth`, each normal is its face's.
template <uint32_t Quality, bool Smooth = bool(Quality & kQualityLights)>
class HitMaterials {
 public:
  // Only the blocks that have a ray in `found` can be read.
  HitMaterials(const World& world, const Rays* rays, const BatchHits& hits, RaySet found)
      : world_(world) {
    for_each_block_in(found, [&](int block, Mask lanes) {
      Surface& surface = surfaces_[block];
      const SurfacePoints& points =
          *new (&surface.points) SurfacePoints(world_, rays[block], hits[block], lanes);
      surface.materials = points.records.part_field(&Part::material);
    });
    for_each_block_in(found, [&](int block, Mask) {
      const SurfacePoints& points = surfaces_[block].points;
      surfaces_[block].result.bsdf.direction = rays[block].direction;
      surfaces_[block].result.bsdf.normal = Smooth ? points.smooth_normal() : points.normal;
    });
    for_each_block_in(found, [&](int block, Mask lanes) { start(block, lanes); });
    finish();
  }

  const SurfacePoints& points(int block) const { return surfaces_[block].points; }
  const MaterialSample& sample_of(int block) const { return surfaces_[block].result; }
  // Where a normal map has tilted the normal. Only for `baked`.
  Mask tilted(int block) const { return surfaces_[block].tilted; }

 private:
  static constexpr bool kTextured = Quality & kQualityTextures, kLit = Quality & kQualityLights;
  static constexpr bool kFinished = Quality & (kQualityBaked | kQualityPaths);

  HYPERRAY_INLINE void start(int block, Mask found) {
    Surface& surface = surfaces_[block];
    MaterialSample& result = surface.result;
    // The first material fills every lane, so that none is left undefined.
    Mask fill = splat(-1);
    result.unlit = surface.elaborate = Mask{};
    result.alpha = result.occlusion = splat(1.0f);
    if (kFinished) {
      result.finish = {each(splat(kDielectricReflectance)), splat(1.0f), splat(-0.0f)};
      surface.tilted = Mask{};
    }
    for_each_material(
        surface, found,
        [&](const Body& body, uint32_t index, Mask lanes) __attribute__((always_inline)) {
          const Material& material = body.materials[index];
          apply_factors(material, lanes | fill, result);
          fill = Mask{};
          result.unlit |= lanes & -int32_t(kTextured && material.unlit);
          if (kFinished) apply_finish(material, lanes, surface);
          surface.elaborate |=
              lanes & -int32_t(body.mover || world_.appearance || is_elaborate(material));
          if (!kTextured || !has(material.color_texture)) return;
          if (queued_ == kQueueSize) apply_queue();
          Textured& use = textured_[queued_++];
          use.at = surface.points.tex_coords(material.color_texture, lanes);
          use.lanes = lanes, use.images = body.images, use.texture = &material.color_texture,
          use.result = &result;
        });
    elaborate_blocks_ |= uint32_t(any(surface.elaborate)) << block;
  }

  void finish() {
    apply_queue();
    while (elaborate_blocks_) {
      Surface& surface = surfaces_[pop_bit(elaborate_blocks_)];
      for_each_material(surface, surface.elaborate,
                        [&](const Body& body, uint32_t index, Mask lanes) {
                          apply_rest(body, index, surface.points, lanes, surface.result);
                        });
    }
  }

  static constexpr int kQueueSize = 2 * kBatchBlocks;

  // A colour texture that is yet to be applied.
  struct Textured {
    TexCoords at;
    Mask lanes;
    const uint32_t* const* images;
    const TextureUse* texture;
    MaterialSample* result;
  };

  struct Surface {
    Surface() {}

    union {
      SurfacePoints points;  // built only for the blocks in use
    };
    MaterialSample result;
    Ints materials;
    Mask elaborate;  // where factors and a colour texture are not all
    Mask tilted;
  };

  static HYPERRAY_INLINE Floats limited_roughness(Floats roughness) {
    return max(roughness, splat(kLeastRoughness));
  }

  static HYPERRAY_INLINE bool has(const TextureUse& use) { return use.image != kNone; }

  static HYPERRAY_INLINE bool is_elaborate(const Material& material) {
    bool for_lights = has(material.emissive_texture) || (Smooth && has(material.normal_texture)) ||
                      (!kFinished && has(material.occlusion_texture));
    return material.color_row != kNone || material.alpha_mode == kBlend ||
           reads_metallic_texture(material) || (kLit && for_lights);
  }

  static HYPERRAY_INLINE bool reads_metallic_texture(const Material& material) {
    return has(material.metallic_roughness_texture) &&
           (kLit || (kTextured && material.metallic > 0));
  }

  // Calls visit(body, material's index, lanes).
  template <class Visit>
  HYPERRAY_INLINE void for_each_material(const Surface& surface, Mask active, Visit visit) const {
    const Ints &bodies = surface.points.records.body, &materials = surface.materials;
    for (uint32_t rest = bits(active); rest;) {
      int lane = __builtin_ctz(rest);
      int32_t number = bodies[lane], index = materials[lane];
      Mask lanes = active & (bodies == number) & (materials == index);
      rest &= ~bits(lanes);
      visit(world_.body(number), index, lanes);
    }
  }

  static HYPERRAY_INLINE void apply_factors(const Material& material, Mask lanes,
                                            MaterialSample& result) {
    result.bsdf.base =
        select(lanes, splat3(!kTextured ? material.flat_color : material.color), result.bsdf.base);
    if (!kTextured) return;
    result.bsdf.metallic = select(lanes, splat(material.metallic), result.bsdf.metallic);
    result.bsdf.roughness =
        select(lanes, limited_roughness(splat(material.roughness)), result.bsdf.roughness);
    if (!kLit) return;
    result.emitted = select(lanes, splat3(material.emissive), result.emitted);
  }

  static HYPERRAY_INLINE void apply_finish(const Material& material, Mask lanes, Surface& surface) {
    surface.tilted |= lanes & -int32_t(has(material.normal_texture));
    if (!material.has_finish) return;
    Finish& finish = surface.result.finish;
    finish = {select(lanes, splat3(material.reflectance), finish.reflectance),
              select(lanes, splat(material.specular), finish.specular),
              select(lanes, splat(material.refraction), finish.refraction)};
  }

  void apply_queue() {
    TextureLookup lookups[kQueueSize];
    for (int i = 0; i < queued_; ++i) {
      const Textured& use = textured_[i];
      lookups[i].locate(use.images, *use.texture, use.at, use.lanes);
      lookups[i].prefetch();
    }
    for (int i = 0; i < queued_; ++i) lookups[i].fetch();
    for (int i = 0; i < queued_; ++i) {
      Vec3s& base = textured_[i].result->bsdf.base;
      base = select(lookups[i].active, base * lookups[i].filtered(), base);
    }
    queued_ = 0;
  }

  Vec3s tinted(Vec3s base, const Body& body, uint32_t material) const {
    if (!body.mover) return varied_color(*world_.appearance, base, material);
    base = base * splat3(body.mover->color);
    return {min(base.x, splat(1.0f)), min(base.y, splat(1.0f)), min(base.z, splat(1.0f))};
  }

  void apply_rest(const Body& body, uint32_t index, const SurfacePoints& points, Mask lanes,
                  MaterialSample& result) const {
    const Material& material = body.materials[index];
    auto texel = [&](const TextureUse& use) {
      return sample(body.images, use, points.tex_coords(use, lanes), lanes);
    };

    Vec3s base = result.bsdf.base;
    Floats vertex_alpha = splat(1.0f);
    if (material.color_row != kNone) {
      Vec3s tint;
      points.vertex_color(material.color_row, lanes, tint, vertex_alpha);
      if (kTextured) base = base * tint;
    }
    if (body.mover || world_.appearance) base = tinted(base, body, index);
    result.bsdf.base = select(lanes, base, result.bsdf.base);
    if (material.alpha_mode == kBlend) {
      Floats alpha = material.opacity * vertex_alpha;
      if (has(material.alpha_texture)) alpha *= texel(material.alpha_texture).x;
      result.alpha = select(lanes, alpha, result.alpha);
    }
    if (!kTextured || material.unlit) return;

    if (reads_metallic_texture(material)) {
      Vec3s packed = texel(material.metallic_roughness_texture);
      result.bsdf.roughness =
          select(lanes, limited_roughness(material.roughness * packed.y), result.bsdf.roughness);
      result.bsdf.metallic = select(lanes, result.bsdf.metallic * packed.z, result.bsdf.metallic);
    }
    if (!kLit) return;

    if (has(material.emissive_texture))
      result.emitted =
          select(lanes, result.emitted * texel(material.emissive_texture), result.emitted);
    if (!kFinished && has(material.occlusion_texture)) {
      Floats open =
          mix(splat(1.0f), texel(material.occlusion_texture).x, splat(material.occlusion_strength));
      result.occlusion = select(lanes, open, result.occlusion);
    }
    if (Smooth && has(material.normal_texture)) {
      Vec3s tilt = texel(material.normal_texture) * 2.0f + splat(-1.0f);
      tilt.x *= material.normal_scale, tilt.y *= material.normal_scale;
      result.bsdf.normal = select(
          lanes, points.mapped_normal(material.normal_texture, lanes, result.bsdf.normal, tilt),
          result.bsdf.normal);
    }
  }

  const World& world_;
  Surface surfaces_[kBatchBlocks];
  Textured textured_[kQueueSize];
  int queued_ = 0;
  uint32_t elaborate_blocks_ = 0;
};

}  // namespace hyperray::HYPERRAY_ISA
