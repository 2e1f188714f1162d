// The light along a camera ray: through blended surfaces, off a mirror at each, and from each light.
//
// GPUs have no recursion and inline every call, so this is a state machine: its user traces
// `query()` and passes the hit to `advance` until the tree is `done`, and a kernel holds the
// traversal and the shading once.
import camera;
import records;
import shading;
import tracing;
import vectors;
import world;

// How far one straight ray has come.
struct Progress {
  float3 weight;
  float distance;
  uint layer;
  bool ended;
}

// The light that one surface reflects straight from the scene's lights, taken one by one.
struct DirectLight {
  float3 position;
  Bsdf bsdf;
  float3 weight;
  uint next_light;
  // Whether a light waits for its shadow ray, and what it gives if nothing is in the way.
  bool waits;
  float3 to_light, unshadowed;
  float distance;

  Query shadow_query() { return {position, to_light, 0, 0, shadow_reach(distance)}; }

  // The sum of the lights up to the next one that needs a shadow ray.
  [mutating] float3 gather<W : IWorld>(W world, bool shadows) {
    let scene = world.scene().record;
    float3 sum = 0;
    [loop] for (waits = false; and(next_light < scene.light_count, !waits); ++next_light) {
      let light = scene.lights.load<Light>(next_light);
      let incidence = incidence_of(light, position);
      to_light = incidence.to_light;
      distance = incidence.distance;
      float strength = dot(bsdf.normal, to_light) * incidence.falloff;
      if (!(strength > 0)) continue;
      unshadowed = evaluate(bsdf, view_terms(bsdf), to_light) * world.radiance(light, next_light) *
                   (weight * strength);
      waits = and(shadows, light.casts_shadows != 0);
      sum += select(waits, float3(0), unshadowed);
    }
    return sum;
  }
}

Query first_query(Ray ray) { return {ray.origin, ray.direction, 0, 0, kFar}; }

struct RayTree<Shader : IShader> {
  Ray camera_ray, ray;
  Progress progress;
  bool mirrored;
  Progress camera_progress;  // set aside while `mirrored`
  DirectLight direct;        // of the last surface

  __init(Ray from_camera, float weight) {
    camera_ray = from_camera;
    ray = from_camera;
    mirrored = false;
    progress = {float3(weight), 0, 0, false};
    camera_progress = progress;
    direct = {};
  }

  // Whether `query` is a shadow ray.
  bool tests_shadow() { return (Shader.kHasDirectLight || Shader.kTracesSun) && direct.waits; }
  bool done() { return and(progress.ended, !tests_shadow()); }

  Query query() {
    if (tests_shadow()) return direct.shadow_query();
    return {ray.origin, ray.direction, progress.distance * (1 - kBlendGap),
            progress.distance * (1 + kBlendGap), kFar};
  }

  // Adds to `light` what the hit shows.
  [mutating] void advance<W : IWorld>(W world, Hit hit, uint quality, inout float3 light) {
    bool gathers = tests_shadow();
    if (gathers) {
      light += select(hit.found(), float3(0), direct.unshadowed);
      direct.waits = false;
    } else if (hit.found()) {
      let surface = Shader.shade(world, ray, hit, quality, !mirrored);
      bool see_through = and(progress.layer < kMaxBlendLayers, is_see_through(surface.alpha));
      float alpha = select(see_through, surface.alpha, 1.0);
      float3 weight = progress.weight * alpha;
      let haze = world.scene().record.environment.haze;
      if (and(haze.halvings > 0, and(!mirrored, (quality & kQualityTextures) != 0))) {
        float clear = clear_share(haze, hit.distance);
        light += airlight(haze, ray.direction) * Shader.sky_gain(world) * weight * (1 - clear);
        weight *= clear;
      }
      light += surface.color * weight;
      direct = {surface.position, surface.bsdf, weight * surface.lit_share, 0, false,
                float3(0), float3(0), 0};
      if (Shader.kTracesSun) {
        direct.waits = brightest(surface.sunlit) > 0;
        direct.to_light = surface.to_sun;
        direct.unshadowed = surface.sunlit * weight;
        direct.distance = kFar;
      }
      gathers = surface.is_lit;
      progress = {progress.weight * (1 - alpha), hit.distance, progress.layer + 1, !see_through};
      if (surface.mirrors) {
        camera_progress = progress;
        ray = surface.mirror_ray;
        mirrored = true;
        progress = {weight * surface.mirror_share, 0, 0, false};
      }
    } else {
      light += Shader.background(world, ray) * progress.weight;
      direct = {};
      progress.ended = true;
    }
    if (Shader.kHasDirectLight && gathers)
      light += direct.gather(world, (quality & kQualityShadows) != 0);
    if (and(mirrored, progress.ended)) {
      progress = camera_progress;
      ray = camera_ray;
      mirrored = false;
    }
  }
}
