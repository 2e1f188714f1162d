// One step of a path of `photo`. A back end traces its rays and looks up their materials.
#pragma once

#include "appearance.h"
#include "emitters.h"
#include "haze.h"
#include "sobol.h"

// Paths and shadow rays pass through this many holes and panes at most.
static const uint kMaxCrossings = 64;
// A path whose throughput has fallen below this is ended, or else raised to it.
static const float kRouletteThroughput = 0.2f;
// Rough surfaces widen a ray's cone, which filters textures, by this many radians at most.
static const float kScatteredSpread = 0.03f;

struct Path {
  Vec3s origin, direction;
  Floats width, spread;  // of its cone
  Floats passed;         // the distance of the last surface that it went straight through
  Vec3s throughput;
  Floats density;  // with which the direction was drawn, or 0
  Words choice;    // among the sources, at the origin
  Words key, sample, bounces, crossings;
};

struct ShadowRay {
  Vec3s origin, direction;
  Floats passed, reach;
  Vec3s light;  // if nothing is in the way
  Words crossings;
};

// Where a path meets a surface.
struct Vertex {
  Vec3s position, face;  // the face's normal is toward the ray
  Floats lift;           // off the face, by which new rays start
  Floats distance;
  Mask from_behind;
  Words part, triangle;  // the part is kNoHit on a moving object
};

// Noise follows the seed and where the camera is, and so not its number in a batch.
HYPERRAY_INLINE Words camera_key(uint seed, Vec3s position) {
  Words key = hashed(hashed(words_of(seed) + 0x9E3779B9u) + bits_of(position.x));
  return hashed(hashed(key + bits_of(position.y)) + bits_of(position.z));
}

// Where a camera's sample lies in every pixel, from its centre.
HYPERRAY_INLINE Pair sample_shift(Words camera, uint sample) {
  Pair draws = sobol_pair(words_of(sample), camera);
  Pair shift = {draws.a - 0.5f, draws.b - 0.5f};
  return shift;
}

// Which of the shutter's times it has. Later samples never have earlier times.
HYPERRAY_INLINE Words sample_time(Words camera, uint sample, uint samples, uint times) {
  return cell_of((float(sample) + fraction_of(camera)) * (float(times) / float(samples)), times);
}

// The width of its cone, in pixels. It narrows without limit, or textures would stay blurred.
HYPERRAY_INLINE Floats sample_width(uint samples) { return 1.0f / sqrt(splat(float(samples))); }

HYPERRAY_INLINE Path path_from(Vec3s origin, Vec3s direction, Floats spread, Words camera,
                               Words pixel, uint sample) {
  Floats zero = splat(0.0f);
  Words none = words_of(0);
  Path path = {origin,
               direction,
               zero,
               spread,
               zero,
               each(splat(1.0f)),
               zero,
               none,
               hashed(hashed(camera + 1u) + pixel),
               words_of(sample),
               none,
               none};
  return path;
}

// What a path that hits nothing sees, without its throughput.
HYPERRAY_INLINE Vec3s escaped_light(Table table, IN(Path) path) {
  Floats rival = splat(0.0f);
  if (any(path.density > 0.0f)) rival = sky_density(table, path.choice, path.direction);
  return sky_radiance(table, path.direction, splat(0.0f)) * mis_weight(path.density, rival);
}

// The same for one that hits a surface. An unlit surface shows its colour by glowing.
HYPERRAY_INLINE Vec3s emitted_light(Table table, IN(Path) path, IN(Vertex) vertex,
                                    IN(MaterialSample) surface) {
  Vec3s emitted = select(surface.unlit, surface.bsdf.base, surface.emitted) * coverage(surface);
  if (!any(BOTH(path.density > 0.0f, brightness(emitted) > 0.0f))) return emitted;
  Floats rival = triangle_density(table, path.choice, vertex.part, vertex.triangle, vertex.distance,
                                  dot(vertex.face, path.direction));
  return emitted * mis_weight(path.density, rival);
}

// Takes a camera's own ray through the haze up to a surface, and returns the light that this adds.
HYPERRAY_INLINE Vec3s cross_haze(INOUT(Path) path, IN(Haze) haze, Floats distance) {
  Floats clear = select(path.bounces == 0u, clear_share(haze, distance - path.passed), splat(1.0f));
  Vec3s added = path.throughput * airlight(haze, path.direction) * (1.0f - clear);
  path.throughput = path.throughput * clear;
  return added;
}

// A vertex's random numbers.
struct Draws {
  Pair light, dithers, lobe;
  Floats fresnel, roulette;
};

HYPERRAY_INLINE Draws draws_of(IN(Path) path) {
  Words key = path.key + (path.bounces * 256u + path.crossings) * 0x9E3779B9u;
  Words first = hashed(key + hashed(path.sample)), second = hashed(first + 1u);
  Draws draws = {sobol_pair(path.sample, key),
                 {fraction_of(first << 16), fraction_of(second << 16)},
                 sobol_pair(path.sample, ~key),
                 fraction_of(first),
                 fraction_of(second)};
  return draws;
}

// A ray that goes below the face stays above it, and meets it again, unless the surface is glass.
// So a smooth normal neither leaks light nor loses it.
HYPERRAY_INLINE Vec3s leaving_point(IN(Vertex) vertex, IN(Lobes) lobes, Vec3s direction) {
  Mask crosses = BOTH(dot(direction, lobes.normal) < 0.0f, dot(direction, vertex.face) < 0.0f);
  return vertex.position + vertex.face * select(crosses, -vertex.lift, vertex.lift);
}

HYPERRAY_INLINE ShadowRay shadow_ray(IN(Path) path, IN(Vertex) vertex, IN(Lobes) lobes,
                                     IN(LightSample) light) {
  Evaluation found = evaluate_lobes(lobes, light.to_light);
  ShadowRay ray = {
      leaving_point(vertex, lobes, light.to_light),
      light.to_light,
      splat(0.0f),
      light.reach - vertex.lift,
      path.throughput * found.value * light.weight * mis_weight(light.density, found.density),
      words_of(0)};
  return ray;
}

// Takes a shadow ray through the surface that it hit. Returns whether any light is left.
HYPERRAY_INLINE Mask pass_through(INOUT(ShadowRay) ray, IN(Lobes) lobes, Floats distance) {
  ray.light = ray.light * lobes.straight;
  ray.passed = distance;
  ray.crossings += 1u;
  return BOTH(brightness(ray.light) > 0.0f, ray.crossings <= kMaxCrossings);
}

// Sends the path on, and returns whether it lives. After its last bounce it only looks for light.
HYPERRAY_INLINE Mask scatter(INOUT(Path) path, IN(Vertex) vertex, IN(Lobes) lobes, IN(Draws) draws,
                             Words choice, uint most_bounces) {
  Scattering next = sample_lobes(lobes, draws.lobe, draws.fresnel);
  Mask straight = next.is_straight;
  Mask allowed = EITHER(BOTH(straight, path.crossings < kMaxCrossings),
                        BOTH(!straight, path.bounces <= most_bounces));
  Vec3s throughput = path.throughput * next.weight;
  Floats survival = min(brightest(throughput) * (1 / kRouletteThroughput), splat(1.0f));
  // Ending a path at its first vertex would add more noise than it saves time.
  survival = select(BOTH(path.bounces == 0u, survival > 0.0f), splat(1.0f), survival);
  Floats scattered = min(1.0f / max(next.density, splat(1e-9f)), splat(1.0f)) * kScatteredSpread;

  path.origin = select(straight, path.origin, leaving_point(vertex, lobes, next.direction));
  path.direction = next.direction;
  path.width += select(straight, splat(0.0f), path.spread * vertex.distance);
  path.spread += select(next.density > 0.0f, scattered, splat(0.0f));
  path.passed = select(straight, vertex.distance, splat(0.0f));
  path.throughput = throughput * (1.0f / max(survival, splat(1e-20f)));
  path.density = select(straight, path.density, next.density);
  path.choice = select(straight, path.choice, choice);
  path.bounces += select(straight, words_of(0), words_of(1));
  path.crossings += select(straight, words_of(1), words_of(0));
  return BOTH(allowed, draws.roulette < survival);
}

// A denoiser's guides show the first surface that is neither clear nor a mirror. This is what the
// vertex adds to the one that `quality` names; the path ends there unless `is_guide_beyond`.
HYPERRAY_INLINE Mask is_guide_beyond(IN(Lobes) lobes) {
  return BOTH(lobes.alpha2 < 5e-4f, brightness(lobes.matte) < 0.02f);
}

HYPERRAY_INLINE Vec3s guide_of(IN(Path) path, IN(MaterialSample) surface, IN(Lobes) lobes,
                               uint quality) {
  Vec3s albedo = select(surface.unlit, surface.bsdf.base * coverage(surface),
                        lobes.matte + lobes.gloss + lobes.through);
  Vec3s guide = (quality & kQualityNormalGuide) != 0
                    ? lobes.normal * (coverage(surface) * brightness(path.throughput))
                    : albedo * path.throughput;
  return select(is_guide_beyond(lobes), each(splat(0.0f)), guide);
}
