// glTF's metallic-roughness model: a Lambertian base under a GGX highlight, with Schlick's
// approximations of masking and of Fresnel's reflectance. See docs/formats/shading.md.
#pragma once

#include "math.h"

// A smoother surface would make a point light's highlight too small for any ray to find.
static const float kLeastRoughness = 0.04f;
static const float kDielectricReflectance = 0.04f;

// All that decides how a point of a surface reflects light back along the ray that met it.
struct Bsdf {
  Vec3s normal, direction;  // both unit; the direction is the ray's
  Vec3s base;
  Floats metallic, roughness;  // at least kLeastRoughness
};

HYPERRAY_INLINE Vec3s diffuse_color(IN(Bsdf) bsdf) { return bsdf.base * (1.0f - bsdf.metallic); }

HYPERRAY_INLINE Vec3s head_on_reflectance(IN(Bsdf) bsdf) {
  return bsdf.base * bsdf.metallic + each(kDielectricReflectance * (1.0f - bsdf.metallic));
}

HYPERRAY_INLINE Floats view_cosine(IN(Bsdf) bsdf) {
  return max(-dot(bsdf.normal, bsdf.direction), splat(1e-4f));
}

HYPERRAY_INLINE Floats fifth_power(Floats x) { return x * x * (x * x) * x; }

HYPERRAY_INLINE Floats fresnel(Floats head_on, Floats cosine) {
  return head_on + (1.0f - head_on) * fifth_power(1.0f - cosine);
}

// The terms that are the same for every light.
struct ViewTerms {
  Vec3s matte, head_on;
  Floats n_v, alpha2, k, numerator;
};

HYPERRAY_INLINE ViewTerms view_terms(IN(Bsdf) bsdf) {
  Floats roughness = bsdf.roughness, n_v = view_cosine(bsdf);
  Floats alpha2 = roughness * roughness * (roughness * roughness);
  Floats k = (roughness + 1.0f) * (roughness + 1.0f) * 0.125f;
  ViewTerms terms = {diffuse_color(bsdf) * (1 / kPi),
                     head_on_reflectance(bsdf),
                     n_v,
                     alpha2,
                     k,
                     alpha2 * n_v / (kPi * (n_v * (1.0f - k) + k))};
  return terms;
}

// The BSDF's value, without the cosine, for a light above the surface.
HYPERRAY_INLINE Vec3s evaluate(IN(Bsdf) bsdf, IN(ViewTerms) view, Vec3s to_light) {
  Floats n_l = dot(bsdf.normal, to_light);
  Vec3s halfway = to_light - bsdf.direction;
  halfway = halfway * (1.0f / max(length(halfway), splat(1e-9f)));
  // (N·H)²·(α² − 1) + 1, without the cancellation that would shred a sharp highlight.
  Vec3s off_axis = cross(bsdf.normal, halfway);
  Floats lobe = view.alpha2 + dot(off_axis, off_axis) * (1.0f - view.alpha2);
  Floats masking = n_l * (1.0f - view.k) + view.k;
  Floats specular =
      view.numerator * n_l / (lobe * lobe * masking * (4.0f * view.n_v * n_l + 1e-4f));
  Floats grazing = fifth_power(1.0f + dot(bsdf.direction, halfway));
  Vec3s reflectance = view.head_on * (1.0f - grazing) + each(grazing);
  return view.matte + reflectance * (each(specular) - view.matte);
}

// A smooth or mapped normal can aim the mirror ray into its own face, so it is folded back out.
HYPERRAY_INLINE Vec3s mirror_direction(IN(Bsdf) bsdf, Vec3s face_normal) {
  Vec3s mirrored = bsdf.direction - bsdf.normal * (2.0f * dot(bsdf.direction, bsdf.normal));
  return mirrored - face_normal * (2.0f * min(dot(mirrored, face_normal), splat(0.0f)));
}
