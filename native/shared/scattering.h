// How a surface scatters light in `photo`: glTF's materials as lobes that lose and gain no energy.
// docs/formats/shading.md has the model.
#pragma once

#include "bsdf.h"
#include "random.h"
#include "tables.h"

// Thin glass that is no rougher than this lets rays straight through, shadow rays too.
static const float kClearRoughness = 0.1f;

// What KHR_materials_specular, _ior, _transmission and _volume add to a Bsdf.
struct Finish {
  Vec3s reflectance;  // of the dielectric, head on
  Floats specular;    // the same at a grazing angle
  Floats refraction;  // 0 if the surface is not glass, and 1 if it is thin glass
};

// A material's factors times its textures.
struct MaterialSample {
  Bsdf bsdf;
  Vec3s emitted;
  Floats alpha, occlusion;
  Mask unlit;
  Finish finish;
};

// For one direction of view. The four albedos add up to 1 at most.
struct Lobes {
  Vec3s normal, view;  // `view` points away from the surface
  Floats n_v, alpha2;
  Vec3s matte, gloss;
  Vec3s through;           // scattered to the other side
  Vec3s straight;          // passed unchanged, by a hole or a clear pane
  Vec3s head_on, grazing;  // the gloss's Fresnel reflectance, with its multiple scattering
  Floats single_albedo;    // of a GGX lobe that reflects all and scatters once
  Floats eta;              // the far side's refractive index over this side's
};

HYPERRAY_INLINE Floats brightness(Vec3s color) {
  return (color.x + color.y + color.z) * (1.0f / 3);
}
HYPERRAY_INLINE Floats brightest(Vec3s color) { return max(max(color.x, color.y), color.z); }

// A GGX lobe's albedo is a · (its reflectance head on) + b · (that at a grazing angle). The table
// is by the square root of the cosine, as it changes fastest near 0.
HYPERRAY_INLINE Pair ggx_albedo(Table table, Floats n_v, Floats roughness) {
  Floats x = sqrt(n_v) * float(kAlbedoSide - 1), y = roughness * float(kAlbedoSide - 1);
  Words column = cell_of(x, kAlbedoSide - 1), row = cell_of(y, kAlbedoSide - 1);
  x -= number_of(column);
  y -= number_of(row);
  Words at = RECORD(LightTable, table).first_albedo + 2u * (row * kAlbedoSide + column);
  Quad upper = four_words_at(table, at), lower = four_words_at(table, at + 2 * kAlbedoSide);
  Pair albedo = {mix(mix(from_bits(upper.x), from_bits(upper.z), x),
                     mix(from_bits(lower.x), from_bits(lower.z), x), y),
                 mix(mix(from_bits(upper.y), from_bits(upper.w), x),
                     mix(from_bits(lower.y), from_bits(lower.w), x), y)};
  return albedo;
}

// How much of a surface is there. What is see-through in glass is not a hole.
HYPERRAY_INLINE Floats coverage(IN(MaterialSample) surface) {
  return select(surface.finish.refraction > 0.0f, splat(1.0f), surface.alpha);
}

HYPERRAY_INLINE Lobes lobes_of(Table table, IN(MaterialSample) surface, Mask from_behind) {
  IN(Bsdf) bsdf = surface.bsdf;
  IN(Finish) finish = surface.finish;
  Lobes lobes;
  lobes.view = -bsdf.direction;
  // A smooth or mapped normal may face away, and is then bent back into sight.
  Floats lacking = max(0.02f - dot(bsdf.normal, lobes.view), splat(0.0f));
  lobes.normal = normalize(bsdf.normal + lobes.view * lacking);
  lobes.n_v = clamp(dot(lobes.normal, lobes.view), 1e-3f, 1.0f);
  lobes.alpha2 = bsdf.roughness * bsdf.roughness * (bsdf.roughness * bsdf.roughness);

  Mask solid = finish.refraction > 1.0f, inside = BOTH(solid, from_behind);
  lobes.eta = max(finish.refraction, splat(1.0f));
  lobes.eta = select(inside, 1.0f / lobes.eta, lobes.eta);
  Floats present = coverage(surface), lit = select(surface.unlit, splat(0.0f), present);
  Floats metal = lit * bsdf.metallic, dielectric = lit - metal;
  Floats clear = select(finish.refraction > 0.0f, 1.0f - surface.alpha, splat(0.0f));
  // From inside, `through` does the reflecting, since only it knows of total reflection.
  Floats coat = select(inside, splat(0.0f), splat(1.0f));

  Pair albedo = ggx_albedo(table, lobes.n_v, bsdf.roughness);
  lobes.single_albedo = albedo.a + albedo.b;
  // Metals get back what scatters more than once, after Turquin (2019).
  Vec3s boost = (each(splat(1.0f)) + bsdf.base * (1.0f / lobes.single_albedo - 1.0f)) * metal;
  lobes.head_on = bsdf.base * boost + finish.reflectance * (coat * dielectric);
  lobes.grazing = boost + each(finish.specular * coat * dielectric);
  lobes.gloss = lobes.head_on * albedo.a + lobes.grazing * albedo.b;

  Floats reflected = coat * (brightest(finish.reflectance) * albedo.a + finish.specular * albedo.b);
  Floats under = dielectric * max(1.0f - reflected, splat(0.0f));
  lobes.matte = bsdf.base * (under * (1.0f - clear));
  // A solid tints light once, as it enters.
  Vec3s passed = select(inside, each(splat(1.0f)), bsdf.base) * (under * clear);
  Mask is_pane = BOTH(!solid, bsdf.roughness <= kClearRoughness);
  lobes.through = select(is_pane, each(splat(0.0f)), passed);
  lobes.straight = select(is_pane, passed, each(1.0f - present));
  lobes.straight = select(finish.refraction > 0.0f, lobes.straight, each(1.0f - present));
  return lobes;
}

HYPERRAY_INLINE Floats total_albedo(IN(Lobes) lobes) {
  return max(brightness(lobes.matte + lobes.gloss + lobes.through + lobes.straight), splat(1e-20f));
}

struct Evaluation {
  Vec3s value;     // the BSDF times the cosine
  Floats density;  // of sample_lobes, per steradian
};

// Rough thin glass scatters as the gloss does, but mirrored in the surface. What a solid refracts,
// and what passes straight, can only be sampled.
HYPERRAY_INLINE Evaluation evaluate_lobes(IN(Lobes) lobes, Vec3s to_light) {
  Floats signed_n_l = dot(lobes.normal, to_light), n_l = abs(signed_n_l);
  Vec3s halfway = to_light + lobes.normal * (n_l - signed_n_l) + lobes.view;
  halfway = halfway * (1.0f / max(length(halfway), splat(1e-9f)));
  Vec3s off_axis = cross(lobes.normal, halfway);
  Floats lobe = lobes.alpha2 + dot(off_axis, off_axis) * (1.0f - lobes.alpha2);
  Floats facets = lobes.alpha2 / (2 * kPi * lobe * lobe);  // half of GGX's D
  Floats root_v = sqrt(mix(lobes.n_v * lobes.n_v, splat(1.0f), lobes.alpha2));
  Floats root_l = sqrt(mix(n_l * n_l, splat(1.0f), lobes.alpha2));
  Floats ggx = facets * n_l / (n_l * root_v + lobes.n_v * root_l);  // Smith's, height-correlated
  Floats ggx_density = facets / (lobes.n_v + root_v);

  Floats grazing = fifth_power(1.0f - dot(lobes.view, halfway)), cosine = n_l * (1 / kPi);
  Vec3s thin = select(lobes.eta == 1.0f, lobes.through, each(splat(0.0f)));
  Mask above = signed_n_l > 0.0f;
  Floats chance =
      select(above, brightness(lobes.matte) * cosine + brightness(lobes.gloss) * ggx_density,
             brightness(thin) * ggx_density);
  Evaluation result = {
      select(above, lobes.matte * cosine + mix(lobes.head_on, lobes.grazing, grazing) * ggx,
             thin * (ggx / lobes.single_albedo)),
      chance / total_albedo(lobes)};
  return result;
}

// A point of the unit circle across `axis`, at a share of a turn.
HYPERRAY_INLINE Vec3s around(Vec3s axis, Floats turn) {
  Vec3s point = direction_of(kTurn * turn);
  Floats side = select(axis.z < 0.0f, splat(-1.0f), splat(1.0f));
  Floats along = (axis.x * point.x + axis.y * point.y) / (1.0f + abs(axis.z));
  return vec(point.x, point.y, splat(0.0f)) - vec(axis.x, axis.y, axis.z + side) * along;
}

HYPERRAY_INLINE Vec3s cosine_direction(Vec3s normal, Vec3s sideways, Floats draw) {
  return sideways * sqrt(draw) + normal * sqrt(1.0f - draw);
}

// A microfacet's normal, among those in sight, after Dupuy and Benyoub (2023).
HYPERRAY_INLINE Vec3s visible_facet(IN(Lobes) lobes, Vec3s sideways, Floats draw) {
  Floats alpha = sqrt(lobes.alpha2);
  Vec3s view = normalize(mix(lobes.normal * lobes.n_v, lobes.view, alpha));
  Floats height = 1.0f - draw * (1.0f + dot(view, lobes.normal));
  Vec3s facet =
      sideways * sqrt(max(1.0f - height * height, splat(0.0f))) + lobes.normal * height + view;
  return normalize(mix(lobes.normal * max(dot(facet, lobes.normal), splat(1e-6f)), facet, alpha));
}

// Refracted, or by Fresnel's equations reflected if the ray is inside.
HYPERRAY_INLINE Vec3s through_solid(IN(Lobes) lobes, Vec3s facet, Floats draw) {
  Floats eta = lobes.eta, cos_i = dot(lobes.view, facet);
  Floats cos_t = sqrt(max(1.0f - (1.0f - cos_i * cos_i) / (eta * eta), splat(0.0f)));
  Floats s = (cos_i - eta * cos_t) / (cos_i + eta * cos_t);
  Floats p = (eta * cos_i - cos_t) / (eta * cos_i + cos_t);
  Mask reflects = BOTH(eta < 1.0f, draw < 0.5f * (s * s + p * p));
  Vec3s direction = select(reflects, facet * (2.0f * cos_i) - lobes.view,
                           facet * (cos_i / eta - cos_t) - lobes.view * (1.0f / eta));
  // What a rough surface sends to the wrong side is folded back, so that none of it is lost.
  Floats height = dot(direction, lobes.normal);
  return direction + lobes.normal * (select(reflects, abs(height), -abs(height)) - height);
}

struct Scattering {
  Vec3s direction, weight;
  Floats density;  // 0 where sampling a light could not have found this direction
  Mask is_straight;
};

HYPERRAY_INLINE Scattering sample_lobes(IN(Lobes) lobes, Pair draws, Floats fresnel_draw) {
  Floats total = total_albedo(lobes), at = draws.a * total;
  Floats matte = brightness(lobes.matte), gloss = brightness(lobes.gloss);
  Floats through = brightness(lobes.through), straight = brightness(lobes.straight);
  Mask is_matte = at < matte, reflects = at < matte + gloss;
  Mask is_straight = BOTH(straight > 0.0f, at >= matte + gloss + through);
  Floats start = select(is_matte, splat(0.0f), select(reflects, matte, matte + gloss));
  Floats share = select(is_matte, matte, select(reflects, gloss, through));
  Floats draw = clamp((at - start) / max(share, splat(1e-20f)), 0.0f, 0.999999f);

  Vec3s sideways = around(lobes.normal, draws.b), facet = visible_facet(lobes, sideways, draw);
  Vec3s direction = select(is_matte, cosine_direction(lobes.normal, sideways, draw),
                           facet * (2.0f * dot(lobes.view, facet)) - lobes.view);
  Floats height = dot(direction, lobes.normal);
  direction = select(reflects, direction, direction - lobes.normal * (2.0f * height));
  Evaluation found = evaluate_lobes(lobes, direction);
  Vec3s weight = found.value * select(BOTH(height > 0.0f, found.density > 0.0f),
                                      1.0f / found.density, splat(0.0f));

  Mask refracts = BOTH(!reflects, lobes.eta != 1.0f), is_sharp = EITHER(refracts, is_straight);
  direction = select(refracts, through_solid(lobes, facet, fresnel_draw), direction);
  Vec3s passed = select(is_straight, lobes.straight, lobes.through);
  Scattering result = {
      select(is_straight, -lobes.view, normalize(direction)),
      select(is_sharp, passed * (total / max(brightness(passed), splat(1e-20f))), weight),
      select(is_sharp, splat(0.0f), found.density), is_straight};
  return result;
}
