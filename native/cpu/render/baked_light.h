// The colour of a batch of surfaces in `baked`, but for what their mirrors show.
#pragma once

#include "cpu/trace/shadows.h"
#include "materials.h"

namespace hyperray::HYPERRAY_ISA {

// Dims the light of the `still` points by the shadows of the world's moving links.
template <class Materials>
void cast_soft_shadows(const World& world, const Materials& materials, RaySet still, Vec3s* light) {
  for (uint32_t number = 0; number < world.movers.count; ++number) {
    const Body& body = world.movers.bodies[number];
    const auto& m = body.placement.linear;
    auto axis = [&](int i) { return Vec3s{splat(m[0][i]), splat(m[1][i]), splat(m[2][i])}; };
    Occluder link =
        occluder_of(*body.outline, axis(0), axis(1), axis(2), splat3(body.placement.offset));
    for_each_block_in(still, [&](int block, Mask lanes) {
      const SurfacePoints& points = materials.points(block);
      Vec3s offset = link.centre - points.position();
      if (!any(lanes & (dot(offset, offset) < link.range2))) return;
      light[block] = light[block] * unshadowed_share(link, points.position(), points.normal);
    });
  }
}

template <class Materials>
HYPERRAY_INLINE void add_baked_light(const World& world, const Materials& materials, RaySet found,
                                     RaySet mirrors, Vec3s* colors) {
  Table lightmap = world.scene->lightmap;
  uint32_t first_total = RECORD(Lightmap, lightmap).first_total;
  ChartPlace places[kBatchBlocks];
  for_each_block_in(found, [&](int block, Mask) {
    const SurfacePoints& points = materials.points(block);
    const ChartPlace& at = places[block] = points.place_in(lightmap, points.from_behind());
    Words upper = world.appearance ? 4u * at.quad + 3u : first_total + at.quad;
    Words lower = upper + (world.appearance ? 4u : 1u) * at.stride;
    for (int lane = 0; lane < kLanes; ++lane)
      prefetch_line(lightmap + upper[lane]), prefetch_line(lightmap + lower[lane]);
  });

  GroupGains gains = gains_of(world);
  Vec3s light[kBatchBlocks];
  RaySet moving = 0;
  for_each_block_in(found, [&](int block, Mask lanes) {
    const SurfacePoints& points = materials.points(block);
    const MaterialSample& surface = materials.sample_of(block);
    Vec3s normal = surface.bsdf.normal;
    light[block] = chart_light(lightmap, places[block], gains, normal, materials.tilted(block));
    if (Mask frosted = lanes & is_frosted(surface); any(frosted)) {
      ChartPlace beyond = points.place_in(lightmap, ~points.from_behind());
      Vec3s far = chart_light(lightmap, beyond, gains, normal, Mask{});
      light[block] = select(frosted, mix(far, light[block], surface.alpha), light[block]);
    }
    moving |= rays_of(lanes & points.is_moving(), block);
  });
  if (world.movers.nodes) cast_soft_shadows(world, materials, found & ~moving, light);
  for_each_block_in(moving, [&](int block, Mask lanes) {
    Vec3s probed =
        probe_light(world.scene->light_table, lightmap, materials.points(block).position(),
                    materials.sample_of(block).bsdf.normal, gains);
    light[block] = select(lanes, probed, light[block]);
    places[block].is_lit &= ~lanes;
  });

  for_each_block_in(found, [&](int block, Mask lanes) {
    const MaterialSample& surface = materials.sample_of(block);
    Vec3s albedo = baked_albedo(surface);
    if (mirrors & rays_of(lanes, block)) albedo = albedo - baked_mirror_share(surface);
    Vec3s highlight = sun_highlight(lightmap, places[block], surface) * gains.sun;
    colors[block] = select(surface.unlit, surface.bsdf.base, surface.emitted) * gains.lamps +
                    select(surface.unlit, Vec3s{}, albedo * light[block] + highlight);
  });
}

template <class Materials>
__attribute__((noinline)) void add_open_air_light(const World& world, const Materials& materials,
                                                  RaySet found, RaySet mirrors, Vec3s* colors) {
  Table lightmap = world.scene->lightmap;
  GroupGains gains = gains_of(world);
  Vec3s light[kBatchBlocks], sunlit[kBatchBlocks];
  RaySet moving = 0;
  for_each_block_in(found, [&](int block, Mask lanes) {
    const SurfacePoints& points = materials.points(block);
    light[block] =
        open_air_light(lightmap, points.position(), materials.sample_of(block).bsdf.normal, gains);
    moving |= rays_of(lanes & points.is_moving(), block);
  });
  if (world.movers.nodes) cast_soft_shadows(world, materials, found & ~moving, light);

  RayBatch to_sun;
  for_each_block_in(found, [&](int block, Mask lanes) {
    const MaterialSample& surface = materials.sample_of(block);
    Vec3s albedo = baked_albedo(surface);
    if (mirrors & rays_of(lanes, block)) albedo = albedo - baked_mirror_share(surface);
    colors[block] = select(surface.unlit, surface.bsdf.base, surface.emitted) * gains.lamps +
                    select(surface.unlit, Vec3s{}, albedo * light[block]);
    sunlit[block] = sunlit_color(lightmap, surface, albedo) * gains.sun;
    to_sun.add(block, lanes & ~surface.unlit & (brightest(sunlit[block]) > 0.0f),
               materials.points(block).lifted(), splat3(RECORD(Lightmap, lightmap).to_sun),
               splat(kInfinity));
  });
  const Leaf* blocker = nullptr;
  RaySet reached = to_sun.wanted & ~ShadowTracer::stopped(world, to_sun, blocker);
  for_each_block_in(reached, [&](int block, Mask lanes) {
    colors[block] = select(lanes, colors[block] + sunlit[block], colors[block]);
  });
}

}  // namespace hyperray::HYPERRAY_ISA
