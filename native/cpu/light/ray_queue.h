// Rays that wait for a full batch. Paths end one by one, so without queues most lanes would idle.
#pragma once

#include "cpu/render/materials.h"

namespace hyperray::HYPERRAY_ISA {

using PathMaterials = HitMaterials<kQualityTextures | kQualityLights | kQualityPaths>;

// A ray, and the number of whatever its light goes to.
template <class Ray>
struct Owned {
  Ray ray;
  Words owner;
};

// An Item is a struct of vectors. Take a batch out whenever it `is_full`, before adding another.
template <class Item>
class RayQueue {
 public:
  HYPERRAY_INLINE void push(const Item& item, Mask lanes) {
    uint32_t chosen = bits(lanes);
    auto* vectors = reinterpret_cast<const Floats*>(&item);
    for (int i = 0; i < kColumns; ++i) store_compressed(columns_[i] + count_, vectors[i], chosen);
    count_ += count_bits(chosen);
  }

  bool empty() const { return !count_; }
  bool is_full() const { return count_ >= kBatchRays; }

  // The latest rays. Lanes past the last repeat it, so that all can be computed with.
  RaySet pop(Item (&items)[kBatchBlocks]) {
    int taken = count_ < kBatchRays ? count_ : kBatchRays;
    if (taken % kLanes) {
      for (auto& column : columns_) store(column + count_, splat(column[count_ - 1]));
    }
    count_ -= taken;
    for (int block = 0; block * kLanes < taken; ++block) {
      auto* vectors = reinterpret_cast<Floats*>(items + block);
      for (int i = 0; i < kColumns; ++i) vectors[i] = load(columns_[i] + count_ + block * kLanes);
    }
    return ~RaySet{0} >> (kBatchRays - taken);
  }

 private:
  static constexpr int kColumns = sizeof(Item) / sizeof(Floats);

  float columns_[kColumns][2 * kBatchRays + kLanes];
  int count_ = 0;
};

// `Ray` is a Path or a ShadowRay.
template <class Ray>
HYPERRAY_INLINE void add_ray(RayBatch& batch, int block, Mask lanes, const Ray& ray, Floats reach) {
  batch.add(block, lanes, ray.origin, ray.direction, reach);
  batch.start_at(block, ray.passed * (1 - kBlendGap), ray.passed * (1 + kBlendGap));
}

// Calls arrive(ray, owners, lanes) for the shadow rays that reach their light.
template <class Arrive>
class ShadowQueue {
 public:
  ShadowQueue(const World& world, Arrive arrive) : world_(world), arrive_(arrive) {}

  HYPERRAY_INLINE void push(const ShadowRay& ray, Words owner, Mask lanes) {
    lanes &= brightness(ray.light) > 0.0f;
    if (Mask free = lanes & (ray.reach <= 0.0f); any(free)) arrive_(ray, owner, free);
    waiting_.push({ray, owner}, lanes & (ray.reach > 0.0f));
    while (waiting_.is_full()) trace();
  }

  void finish() {
    while (!waiting_.empty()) trace();
  }

 private:
  __attribute__((noinline)) void trace() {
    Owned<ShadowRay> items[kBatchBlocks];
    RayBatch batch;
    for_each_block_in(waiting_.pop(items), [&](int block, Mask lanes) {
      add_ray(batch, block, lanes, items[block].ray, items[block].ray.reach);
    });
    RayTracer::trace(world_, batch);
    RaySet blended = 0;
    for_each_block_in(batch.wanted, [&](int block, Mask lanes) {
      Mask open = lanes & (batch.hits[block].key == kMissed);
      arrive_(items[block].ray, items[block].owner, open);
      for (uint32_t stopped = bits(lanes & ~open); stopped;) {
        int ray = block * kLanes + pop_bit(stopped);
        const Triangle& triangle =
            world_.body(batch.hits.body[ray]).geometry.triangles[batch.hits.key[ray] & ~kBackFace];
        blended |= RaySet{triangle.part >> kAlphaModeShift == kBlend} << ray;
      }
    });
    if (blended) pass(items, batch.hits, blended);
  }

  __attribute__((noinline)) void pass(Owned<ShadowRay>* items, const BatchHits& hits, RaySet rays) {
    Rays cones[kBatchBlocks];
    for_each_block_in(rays, [&](int block, Mask) {
      cones[block] = {items[block].ray.origin, items[block].ray.direction, Floats{}, Floats{}};
    });
    PathMaterials materials(world_, cones, hits, rays);
    for_each_block_in(rays, [&](int block, Mask lanes) {
      Lobes lobes = lobes_of(world_.scene->light_table, materials.sample_of(block),
                             materials.points(block).from_behind());
      lanes &= pass_through(items[block].ray, lobes, hits[block].distance);
      waiting_.push(items[block], lanes);
    });
  }

  const World& world_;
  Arrive arrive_;
  RayQueue<Owned<ShadowRay>> waiting_;
};

// Completes a sample of a light that is an emissive triangle with a texture.
HYPERRAY_INLINE void apply_emissive_texture(const World& world, LightSample& light, Mask lanes) {
  const Body& scene = *world.scene->bodies;
  Ints materials = (Ints)light.material;
  for_each_distinct(materials, lanes & (materials != kNone), [&](int32_t index, Mask own) {
    Vec3s texel = sample(scene.images, scene.materials[index].emissive_texture,
                         {light.uv.a, light.uv.b, Floats{}, Floats{}}, own);
    light.weight = select(own, light.weight * texel, light.weight);
  });
}

}  // namespace hyperray::HYPERRAY_ISA
