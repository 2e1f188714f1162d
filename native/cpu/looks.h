// What the surfaces that rays hit are made of: their materials' factors times their textures.
#pragma once

#include <new>

#include "rays.h"
#include "surface.h"

namespace hyperray::HYPERRAY_ISA {

struct Look {
  Vec3s base, emitted, normal;
  Floats alpha, metallic, roughness, occlusion;
  Mask unlit;
};

// For a batch of rays. Each step is done for all its blocks before the next, so that
// their cache misses overlap.
template <Quality Level>
class Looks {
 public:
  // Only the blocks that have a ray in `found` can be read.
  Looks(const World& world, const Rays* rays, const BatchHits& hits, RaySet found) : world_(world) {
    for_each_block_in(found, [&](int block, Mask lanes) {
      Surface& surface = surfaces_[block];
      const SurfacePoints& points =
          *new (&surface.points) SurfacePoints(world_, rays[block], hits[block], lanes);
      surface.materials = points.records.part_field(&Part::material);
    });
    for_each_block_in(found, [&](int block, Mask) {
      const SurfacePoints& points = surfaces_[block].points;
      surfaces_[block].look.normal = Level > kMedium ? points.smooth_normal() : points.normal;
    });
    for_each_block_in(found, [&](int block, Mask lanes) { start(block, lanes); });
    finish();
  }

  const SurfacePoints& points(int block) const { return surfaces_[block].points; }
  const Look& look(int block) const { return surfaces_[block].look; }

 private:
  HYPERRAY_INLINE void start(int block, Mask found) {
    Surface& surface = surfaces_[block];
    Look& look = surface.look;
    // The first material fills every lane, so that none is left undefined.
    Mask fill = splat(-1);
    look.unlit = surface.elaborate = Mask{};
    look.alpha = look.occlusion = splat(1.0f);
    if (Level < kHigh) look.roughness = splat(1.0f);
    for_each_material(
        surface, found,
        [&](const Body& body, uint32_t index, Mask lanes) __attribute__((always_inline)) {
          const Material& material = body.materials[index];
          apply_factors(material, lanes | fill, look);
          fill = Mask{};
          look.unlit |= lanes & -int32_t(Level > kLow && material.unlit);
          surface.elaborate |=
              lanes & -int32_t(body.mover || world_.appearance || is_elaborate(material));
          if (Level == kLow || !has(material.color_texture)) return;
          if (queued_ == kQueueSize) apply_queue();
          Textured& use = textured_[queued_++];
          use.at = surface.points.tex_coords(material.color_texture, lanes);
          use.lanes = lanes, use.images = body.images, use.texture = &material.color_texture,
          use.look = &look;
        });
    elaborate_blocks_ |= uint32_t(any(surface.elaborate)) << block;
  }

  void finish() {
    apply_queue();
    while (elaborate_blocks_) {
      Surface& surface = surfaces_[pop_bit(elaborate_blocks_)];
      for_each_material(surface, surface.elaborate,
                        [&](const Body& body, uint32_t index, Mask lanes) {
                          apply_rest(body, index, surface.points, lanes, surface.look);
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
    Look* look;
  };

  struct Surface {
    Surface() {}

    union {
      SurfacePoints points;  // built only for the blocks in use
    };
    Look look;
    Ints materials;
    Mask elaborate;  // where factors and a colour texture are not all
  };

  static HYPERRAY_INLINE bool has(const TextureUse& use) { return use.image != kNone; }

  static HYPERRAY_INLINE bool is_elaborate(const Material& material) {
    bool for_lights = has(material.emissive_texture) || has(material.occlusion_texture) ||
                      has(material.normal_texture);
    return material.color_row != kNone || material.alpha_mode == kBlend ||
           reads_metallic_texture(material) || (Level > kMedium && for_lights);
  }

  static HYPERRAY_INLINE bool reads_metallic_texture(const Material& material) {
    return has(material.metallic_roughness_texture) &&
           (Level > kMedium || (Level == kMedium && material.metallic > 0));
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

  static HYPERRAY_INLINE void apply_factors(const Material& material, Mask lanes, Look& look) {
    look.base =
        select(lanes, splat3(Level == kLow ? material.flat_color : material.color), look.base);
    if (Level == kLow) return;
    look.metallic = select(lanes, splat(material.metallic), look.metallic);
    if (Level == kMedium) return;
    look.roughness = select(lanes, splat(material.roughness), look.roughness);
    look.emitted = select(lanes, splat3(material.emissive), look.emitted);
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
      Vec3s& base = textured_[i].look->base;
      base = select(lookups[i].active, base * lookups[i].filtered(), base);
    }
    queued_ = 0;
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

  void apply_rest(const Body& body, uint32_t index, const SurfacePoints& points, Mask lanes,
                  Look& look) const {
    const Material& material = body.materials[index];
    auto texel = [&](const TextureUse& use) {
      return sample(body.images, use, points.tex_coords(use, lanes), lanes);
    };

    Vec3s base = look.base;
    Floats vertex_alpha = splat(1.0f);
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
    if (Level == kLow || material.unlit) return;

    if (reads_metallic_texture(material)) {
      Vec3s packed = texel(material.metallic_roughness_texture);
      look.roughness = select(lanes, look.roughness * packed.y, look.roughness);
      look.metallic = select(lanes, look.metallic * packed.z, look.metallic);
    }
    if (Level == kMedium) return;

    if (has(material.emissive_texture))
      look.emitted = select(lanes, look.emitted * texel(material.emissive_texture), look.emitted);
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

  const World& world_;
  Surface surfaces_[kBatchBlocks];
  Textured textured_[kQueueSize];
  int queued_ = 0;
  uint32_t elaborate_blocks_ = 0;
};

}  // namespace hyperray::HYPERRAY_ISA
