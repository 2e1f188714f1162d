// The kinds of light, and how each reaches a point.
#pragma once

#include "math.h"

// By the names in hyperray/scene/light.py.
static const uint kLightDirectional = 0, kLightPoint = 1, kLightSpot = 2;

// The light's radiance, times `falloff`, arrives from the unit vector `to_light`.
struct Incidence {
  Vec3s to_light;
  Floats distance, falloff;
};

// `shape` is the cosine of the outer cone, and 1 / (that of the inner cone, less that).
HYPERRAY_INLINE Floats spot_falloff(IN(Light) light, Vec3s to_light) {
  Floats cosine = -dot(to_light, splat3(light.direction));
  return clamp((cosine - light.shape[0]) * light.shape[1], 0.0f, 1.0f);
}

HYPERRAY_INLINE Incidence incidence_of(IN(Light) light, Vec3s position) {
  Incidence from = {-splat3(light.direction), splat(kFar), splat(1.0f)};
  if (light.kind != kLightDirectional) {
    Vec3s offset = splat3(light.position) - position;
    from.distance = max(length(offset), splat(1e-9f));
    Floats nearness = 1.0f / from.distance;
    from.to_light = offset * nearness;
    from.falloff = nearness * nearness;
    if (light.kind == kLightSpot) from.falloff *= spot_falloff(light, from.to_light);
  }
  return from;
}

// How far a shadow ray goes. Stopping short lets a lamp lie exactly in its ceiling.
HYPERRAY_INLINE Floats shadow_reach(Floats distance) { return distance * (1 - 1e-4f); }
