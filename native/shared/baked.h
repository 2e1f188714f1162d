// What `baked` shows of a surface: the light of a Lightmap, or for a moving object that of probes.
#pragma once

#include "appearance.h"
#include "meter.h"
#include "scattering.h"

// A point of a chart: the texel before it, the step to the next row, and how far on it lies.
struct ChartPlace {
  Words quad, stride;
  Floats x, y;
  Mask is_lit;
};

// `triangle` is counted over all placements.
HYPERRAY_INLINE ChartPlace chart_place(Table lightmap, Words triangle, Mask from_behind, Floats b1,
                                       Floats b2) {
  Quad charts = quad_at(lightmap, RECORD(Lightmap, lightmap).chart_quad + triangle);
  Words first = select(from_behind, charts.z, charts.x);
  Words shape = select(from_behind, charts.w, charts.y), corner = shape >> 30;
  Floats b0 = 1.0f - b1 - b2;
  Floats s = select(corner == 0u, b1, select(corner == 1u, b2, b0));
  Floats t = select(corner == 0u, b2, select(corner == 1u, b0, b1));
  s += t * number_of(shape >> 20 & 1023u) * (1.0f / 1023);
  Words columns = shape & 1023u;
  Floats x = clamp(s, 0.0f, 0.99999f) * number_of(columns);
  Floats y = clamp(t, 0.0f, 0.99999f) * number_of(shape >> 10 & 1023u);
  ChartPlace place = {first + whole_of(y) * (columns + 1u) + whole_of(x), columns + 1u,
                      x - floor(x), y - floor(y), first != 0u};
  return place;
}

struct Irradiance {
  Vec3s sun, sky, lamps;
};

HYPERRAY_INLINE void add_texel(INOUT(Irradiance) sum, Quad texel, Floats weight) {
  sum.sun = sum.sun + unpacked_color(texel.x, weight);
  sum.sky = sum.sky + unpacked_color(texel.y, weight);
  sum.lamps = sum.lamps + unpacked_color(texel.z, weight);
}

HYPERRAY_INLINE Vec3s total_of(IN(Irradiance) light, IN(GroupGains) gains) {
  return light.sun * gains.sun + light.sky * gains.sky + light.lamps * gains.lamps;
}

HYPERRAY_INLINE Vec3s unpacked_slope(Words word, Floats weight) {
  Vec3s steps = vec(number_of(word & 1023u), number_of(word >> 10 & 1023u), number_of(word >> 20));
  return (steps - each(splat(512.0f))) * (weight * (kMaxSlope / 511));
}

// Irradiance ÷ π. `tilted` says where `normal` is not the smooth normal that the bake used.
HYPERRAY_INLINE Vec3s chart_light(Table lightmap, IN(ChartPlace) at, IN(GroupGains) gains,
                                  Vec3s normal, Mask tilted) {
  IN(Lightmap) header = RECORD(Lightmap, lightmap);
  Words quads[4] = {at.quad, at.quad + 1u, at.quad + at.stride, at.quad + at.stride + 1u};
  Floats weights[4] = {(1.0f - at.x) * (1.0f - at.y), at.x * (1.0f - at.y), (1.0f - at.x) * at.y,
                       at.x * at.y};
  Vec3s zero = each(splat(0.0f)), light = zero;
  if (gains.is_even) {
    UNROLL for (int i = 0; i < 4; ++i) {
      light = light + unpacked_color(word_at(lightmap, header.first_total + quads[i]), weights[i]);
    }
  } else {
    Irradiance sum = {zero, zero, zero};
    UNROLL for (int i = 0; i < 4; ++i) add_texel(sum, quad_at(lightmap, quads[i]), weights[i]);
    light = total_of(sum, gains);
  }
  if (any(tilted)) {
    Vec3s slope = zero;
    UNROLL for (int i = 0; i < 4; ++i) {
      slope = slope + unpacked_slope(word_at(lightmap, 4u * quads[i] + 3u), weights[i]);
    }
    light = light * select(tilted, max(1.0f + dot(slope, normal), splat(0.1f)), splat(1.0f));
  }
  return light * select(at.is_lit, splat(header.scale), splat(0.0f));
}

// The same in free space, from the eight probes around a point.
HYPERRAY_INLINE Vec3s probe_light(Table lights, Table lightmap, Vec3s position, Vec3s normal,
                                  IN(GroupGains) gains) {
  GridPlace place = place_in(RECORD(LightTable, lights).meter, position);
  Vec3s zero = each(splat(0.0f));
  Irradiance sum = {zero, zero, zero};
  Floats total = splat(0.0f);
  ROLLED for (uint corner = 0; corner < 8; ++corner) {
    GridCorner at = grid_corner(lights, place, corner);
    Words first = RECORD(Lightmap, lightmap).probe_quad + 6u * at.point;
    Floats along[3] = {normal.x, normal.y, normal.z};
    UNROLL for (uint axis = 0; axis < 3; ++axis) {
      Quad texel = quad_at(lightmap, first + 2 * axis + (bits_of(along[axis]) >> 31));
      add_texel(sum, texel, at.weight * along[axis] * along[axis]);
    }
    total += at.weight;
  }
  return total_of(sum, gains) * (RECORD(Lightmap, lightmap).scale / total);
}

HYPERRAY_INLINE bool is_open_air(Table lightmap) {
  return RECORD(Lightmap, lightmap).open_air.sides[0] != 0;
}

// The same outdoors, without the sun's own light.
HYPERRAY_INLINE Vec3s open_air_light(Table lightmap, Vec3s position, Vec3s normal,
                                     IN(GroupGains) gains) {
  IN(Grid) grid = RECORD(Lightmap, lightmap).open_air;
  GridPlace place = place_in(grid, position + normal * (0.4f / grid.density));
  Vec3s sun = each(splat(0.0f)), sky = sun, into = place.into;
  Floats along[3] = {normal.x, normal.y, normal.z};
  ROLLED for (uint corner = 0; corner < 8; ++corner) {
    uint x = corner & 1, y = corner >> 1 & 1, z = corner >> 2;
    Words point = place.point + ((z * grid.sides[1] + y) * grid.sides[0] + x);
    Floats weight = (x != 0 ? into.x : 1.0f - into.x) * (y != 0 ? into.y : 1.0f - into.y) *
                    (z != 0 ? into.z : 1.0f - into.z);
    UNROLL for (uint axis = 0; axis < 3; ++axis) {
      Quad texel = quad_at(lightmap, grid.first + 3u * point + axis);
      Mask is_negative = along[axis] < 0.0f;
      Floats share = weight * along[axis] * along[axis];
      sun = sun + unpacked_color(select(is_negative, texel.z, texel.x), share);
      sky = sky + unpacked_color(select(is_negative, texel.w, texel.y), share);
    }
  }
  return (sun * gains.sun + sky * gains.sky) * RECORD(Lightmap, lightmap).scale;
}

// A moving link, as its shadow needs it: the middle of its box, and the box's three faces as
// vectors whose lengths are the areas that the link fills of them.
struct Occluder {
  Vec3s centre, faces[3];
  Floats range2;  // the square of the distance past which it casts no shadow
};

static const float kFaintestShadow = 0.004f;

// `axes` and `offset` place the link in the world.
HYPERRAY_INLINE Occluder occluder_of(IN(Outline) outline, Vec3s x, Vec3s y, Vec3s z, Vec3s offset) {
  Occluder link;
  link.centre = offset + x * outline.centre[0] + y * outline.centre[1] + z * outline.centre[2];
  float fill = 4 * outline.fill;
  link.faces[0] = cross(y, z) * (fill * outline.reach[1] * outline.reach[2]);
  link.faces[1] = cross(z, x) * (fill * outline.reach[2] * outline.reach[0]);
  link.faces[2] = cross(x, y) * (fill * outline.reach[0] * outline.reach[1]);
  link.range2 = (length(link.faces[0]) + length(link.faces[1]) + length(link.faces[2])) *
                (3 / (kPi * kFaintestShadow));
  return link;
}

// The share of the light that a link leaves to a point: that of a disc of its outline's area, under
// light that comes mostly from along the normal.
HYPERRAY_INLINE Floats unshadowed_share(IN(Occluder) link, Vec3s position, Vec3s normal) {
  Vec3s offset = link.centre - position;
  Floats distance2 = max(dot(offset, offset), splat(1e-12f));
  Vec3s toward = offset * (1.0f / sqrt(distance2));
  Floats area = abs(dot(toward, link.faces[0])) + abs(dot(toward, link.faces[1])) +
                abs(dot(toward, link.faces[2]));
  Floats cosine = max(dot(toward, normal), splat(0.0f));
  Floats hidden = 3.0f * cosine * cosine * area / (kPi * distance2 + 3.5f * area);
  return min(1.0f + kFaintestShadow - hidden, splat(1.0f));
}

// Glass too rough to see through shows the light of its far side instead.
HYPERRAY_INLINE Mask is_frosted(IN(MaterialSample) surface) {
  return BOTH(surface.finish.refraction > 0.0f, surface.bsdf.roughness > 0.25f);
}

// The share of even light that a non-metal's gloss reflects.
HYPERRAY_INLINE Floats mean_gloss(IN(MaterialSample) surface) {
  Floats smooth = 1.0f - surface.bsdf.roughness;
  // Less than Fresnel's term unless it is polished, since highlights take much of a room's light.
  Floats grazing = fifth_power(1.0f - view_cosine(surface.bsdf)) *
                   (0.03f + 0.97f * fifth_power(min(1.15f * smooth, splat(1.0f))));
  return mix(brightest(surface.finish.reflectance) * (0.4f + 0.6f * smooth),
             surface.finish.specular, grazing) *
         (1.0f - surface.bsdf.metallic);
}

// The share of even light that the surface reflects, with its gloss.
HYPERRAY_INLINE Vec3s baked_albedo(IN(MaterialSample) surface) {
  return mix(surface.bsdf.base, each(splat(1.0f)), mean_gloss(surface));
}

// How much of that comes by a sharp mirror ray. The rest is lit as if it were matte.
HYPERRAY_INLINE Vec3s baked_mirror_share(IN(MaterialSample) surface) {
  IN(Bsdf) bsdf = surface.bsdf;
  Floats metal = bsdf.metallic * clamp(1.3f - 3.0f * bsdf.roughness, 0.0f, 1.0f);
  Floats polish = clamp(2.5f - 10.0f * bsdf.roughness, 0.0f, 1.0f);
  polish = select(surface.alpha < 1.0f, splat(0.0f), polish);
  if (!any(polish > 0.0f)) return bsdf.base * metal;
  return bsdf.base * metal + each(mean_gloss(surface) * polish);
}

// A smoother highlight would flicker between pixels.
static const float kLeastHighlightRoughness = 0.15f;

// What the sun's highlight adds to a surface that the sun reaches, beyond the gloss in its albedo.
HYPERRAY_INLINE Vec3s sun_gloss(Table lightmap, IN(MaterialSample) surface) {
  IN(Lightmap) header = RECORD(Lightmap, lightmap);
  IN(Bsdf) bsdf = surface.bsdf;
  Vec3s to_sun = splat3(header.to_sun), none = each(splat(0.0f));
  Floats n_l = dot(bsdf.normal, to_sun);
  Mask shines = BOTH(n_l > 0.0f, bsdf.roughness < 0.7f);
  if (header.sun_level == 0 || !any(shines)) return none;

  Vec3s halfway = to_sun - bsdf.direction;
  Floats length2 = max(dot(halfway, halfway), splat(1e-12f)), n_h = dot(bsdf.normal, halfway);
  Floats alpha = max(bsdf.roughness, splat(kLeastHighlightRoughness)), n_v = view_cosine(bsdf);
  alpha *= alpha;
  Floats lobe = max(1.0f - n_h * n_h / length2 * (1.0f - alpha * alpha), alpha * alpha);
  // π times GGX, with Hammon's (2017) fit to its masking.
  Floats ggx = alpha * alpha /
               (2.0f * lobe * lobe * max(mix(2.0f * n_l * n_v, n_l + n_v, alpha), splat(1e-4f)));
  shines = BOTH(shines, ggx > 1.0f);
  if (!any(shines)) return none;

  Vec3s fresnel = mix(mix(surface.finish.reflectance, bsdf.base, bsdf.metallic),
                      each(mix(surface.finish.specular, splat(1.0f), bsdf.metallic)),
                      fifth_power(1.0f - 0.5f * sqrt(length2)));
  return fresnel * splat3(header.sunlight) * select(shines, (ggx - 1.0f) * n_l, splat(0.0f));
}

// All that such a surface shows of the sun's own light.
HYPERRAY_INLINE Vec3s sunlit_color(Table lightmap, IN(MaterialSample) surface, Vec3s albedo) {
  IN(Lightmap) header = RECORD(Lightmap, lightmap);
  Floats n_l = max(dot(surface.bsdf.normal, splat3(header.to_sun)), splat(0.0f));
  return albedo * splat3(header.sunlight) * n_l + sun_gloss(lightmap, surface);
}

// The highlight at a point of a chart. The sun's group of light says whether the sun reaches it.
HYPERRAY_INLINE Vec3s sun_highlight(Table lightmap, IN(ChartPlace) at, IN(MaterialSample) surface) {
  IN(Lightmap) header = RECORD(Lightmap, lightmap);
  Vec3s gloss = sun_gloss(lightmap, surface);
  if (!any(BOTH(at.is_lit, brightest(gloss) > 0.0f))) return each(splat(0.0f));

  Words below = at.quad + at.stride;
  Vec3s arriving = unpacked_color(word_at(lightmap, 4u * at.quad), (1.0f - at.x) * (1.0f - at.y)) +
                   unpacked_color(word_at(lightmap, 4u * at.quad + 4u), at.x * (1.0f - at.y)) +
                   unpacked_color(word_at(lightmap, 4u * below), (1.0f - at.x) * at.y) +
                   unpacked_color(word_at(lightmap, 4u * below + 4u), at.x * at.y);
  const float bounced = 0.12f;  // the most of the sun's light that a shadow is taken to hold
  Floats n_l = dot(surface.bsdf.normal, splat3(header.to_sun));
  Floats reached = (brightness(arriving) * (header.scale / header.sun_level) - bounced) /
                   max(n_l - bounced, splat(bounced));
  return gloss * select(at.is_lit, clamp(reached, 0.0f, 1.0f), splat(0.0f));
}
