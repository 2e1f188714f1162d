// The colour of one surface in `baked`, as in native/cpu/render/baked_light.h.
import camera;
import records;
import response;
import shading;
import surface;
import tracing;
import world;

// Irradiance ÷ π on the static scene, and the radiance of the sun's highlight there.
float3 charted_light(Table lightmap, SurfacePoint point, MaterialSample surface, GroupGains gains,
                     out float3 highlight) {
  uint placement = point.body.placement_index, triangle = point.hit.triangle;
  if (placement != 0)
    triangle += lightmap.word(lightmap.load<Lightmap>().first_placement + placement);
  uint material = point.body.part(point.facet.triangle).material;
  bool tilted = is_used(point.body.scene.texture(material, kNormalTexture));
  bool behind = point.frontness() < 0;
  float2 at = point.barycentrics;
  let place = chart_place(lightmap, triangle, behind, at.x, at.y);
  float3 light = chart_light(lightmap, place, gains, surface.bsdf.normal, tilted);
  highlight = sun_highlight(lightmap, place, surface) * gains.sun;
  if (!is_frosted(surface)) return light;
  float3 far = chart_light(lightmap, chart_place(lightmap, triangle, !behind, at.x, at.y), gains,
                           surface.bsdf.normal, false);
  return mix(far, light, surface.alpha);
}

struct BakedShader : IShader {
  static const bool kHasDirectLight = false, kTracesSun = true;

  // The scene that stands in for a missing one has no light.
  static bool can_show(Scene scene) { return !scene.record.lightmap.is_null(); }

  static Shade shade<W : IWorld>(W world, Ray ray, Hit hit, uint quality, bool may_mirror) {
    let point = SurfacePoint(world.body(hit), ray, hit);
    let surface = sample_material<W, true, true>(world, point, ray.direction, quality);
    let bsdf = surface.bsdf;
    let gains = world.gains();
    float alpha = select(is_frosted(surface), 1.0, surface.alpha);
    Shade result = {bsdf.base * gains.lamps, float3(0), alpha, 0, point.lifted(world.rounding()),
                    bsdf, false, false, ray, float3(0), float3(0)};
    if (surface.unlit) return result;

    let scene = world.scene().record;
    float3 light, highlight = float3(0);
    float3 share = select(may_mirror, baked_mirror_share(surface), float3(0));
    float3 albedo = baked_albedo(surface) - share;
    if (is_open_air(scene.lightmap)) {
      light = open_air_light(scene.lightmap, point.position(), bsdf.normal, gains);
      result.sunlit = sunlit_color(scene.lightmap, surface, albedo) * gains.sun;
      result.to_sun = scene.lightmap.load<Lightmap>().to_sun;
    } else if (point.body.is_link) {
      light = probe_light(scene.light_table, scene.lightmap, point.position(), bsdf.normal, gains);
    } else {
      light = charted_light(scene.lightmap, point, surface, gains, highlight);
    }
    if (!point.body.is_link) light *= world.open_share(point.position(), point.normal);
    result.color = surface.emitted * gains.lamps + albedo * light + highlight;
    result.mirrors = brightest(share) > 0;
    result.mirror_share = share;
    result.mirror_ray = {result.position, mirror_direction(bsdf, point.normal), point.width,
                         ray.spread};
    return result;
  }

  static float3 background<W : IWorld>(W world, Ray ray) {
    let lights = world.scene().record.light_table;
    return sky_radiance(lights, ray.direction, ray.spread) * world.gains().sky;
  }

  static float3 sky_gain<W : IWorld>(W world) { return world.gains().sky; }

  static float3 develop(LaunchRecord launch, uint camera, float3 radiance) {
    return respond(launch, camera, radiance);
  }
}
