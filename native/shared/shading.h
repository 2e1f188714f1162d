// What the qualities show of a surface besides its lights, by docs/formats/shading.md. `lit` is
// whether the quality has kQualityLights.
#pragma once

#include "bsdf.h"

// A ray sees through this many blended surfaces; the next one counts as opaque.
static const int kMaxBlendLayers = 8;
// Blended surfaces closer together than this share of their distance count as one.
static const float kBlendGap = 1e-4f;

HYPERRAY_INLINE Mask is_see_through(Floats alpha) { return alpha < 0.99f; }

HYPERRAY_INLINE Floats facing(IN(Bsdf) bsdf) {
  return max(-dot(bsdf.normal, bsdf.direction), splat(0.0f));
}

// Without lights, a surface is brightest where it faces the camera.
HYPERRAY_INLINE Floats headlight(IN(Bsdf) bsdf) { return 0.2f + 0.8f * facing(bsdf); }

HYPERRAY_INLINE Mask has_mirror(IN(Bsdf) bsdf, bool lit) {
  return bsdf.metallic > (lit ? 0.1f : 0.0f);
}

// How much of the surface's colour gives way to what its mirror ray sees. Without lights, that is
// tinted by the colour.
HYPERRAY_INLINE Floats mirror_share(IN(Bsdf) bsdf, bool lit) {
  if (!lit) return bsdf.metallic * fresnel(splat(kDielectricReflectance), facing(bsdf));
  return fresnel(head_on_reflectance(bsdf).x, view_cosine(bsdf)) * (1.0f - bsdf.roughness);
}
