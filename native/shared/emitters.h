// Samples a scene's light from a point. The cost does not grow with the number of lights: each
// place has its own choice among them, which was learned from what can be seen there.
#pragma once

#include "lights.h"
#include "scattering.h"
#include "sky.h"

static const uint kEmitterQuads = 7;

struct LightSample {
  Vec3s to_light;
  Vec3s weight;    // the radiance over its density
  Floats reach;    // of its shadow ray; 0 if it needs none
  Floats density;  // per steradian; 0 for lights, which no ray can hit
  Words group;
  Words material;  // whose emissive texture is yet to multiply the weight, or kNoHit
  Pair uv;
};

// The word where the choice among sources for this place begins.
HYPERRAY_INLINE Words choice_at(Table table, Vec3s position, Vec3s normal) {
  IN(Grid) grid = RECORD(LightTable, table).choices;
  Vec3s at = (position - splat3(grid.origin)) * grid.density + each(splat(0.5f));
  Words row = cell_of(at.z, grid.sides[2]) * grid.sides[1] + cell_of(at.y, grid.sides[1]);
  Words point = row * grid.sides[0] + cell_of(at.x, grid.sides[0]);
  return word_at(table, grid.first + 6u * point + facing_of(normal));
}

HYPERRAY_INLINE LightSample sample_emitter(Table table, Words number, Vec3s position, Pair draws) {
  Words first = RECORD(LightTable, table).emitter_quad + number * kEmitterQuads;
  Quad place = quad_at(table, first), aim = quad_at(table, first + 1u);
  Quad side1 = quad_at(table, first + 2u), side2 = quad_at(table, first + 3u);
  Quad shine = quad_at(table, first + 4u), uvs = quad_at(table, first + 5u);
  Quad rest = quad_at(table, first + 6u);
  Vec3s axis = vector_in(aim);
  Floats size = from_bits(aim.w);
  Mask is_distant = place.w == kEmitterDistant, is_round = place.w <= kEmitterBall;
  Mask is_triangle = place.w == kEmitterTriangle;

  // Heitz's map (2019) from the square to the triangle, which keeps the strata compact.
  Floats fold = select(is_triangle, 0.5f * min(draws.a, draws.b), splat(0.0f));
  Floats s = draws.a - fold, t = draws.b - fold;
  Vec3s target = vector_in(place) + vector_in(side1) * s + vector_in(side2) * t;
  Vec3s offset = select(is_distant, -axis, target - position);
  Floats distance2 = max(dot(offset, offset), splat(1e-18f));
  Vec3s to_middle = offset * (1.0f / sqrt(distance2));
  // A round light is the disc that faces the point.
  Floats radius = select(is_round, size, splat(0.0f));
  offset = offset + around(to_middle, draws.b) * (radius * sqrt(draws.a));
  Floats distance = max(length(offset), splat(1e-9f));

  Floats cosine = -dot(to_middle, axis), area_cosine = max(size * abs(cosine), splat(1e-30f));
  Floats cone = clamp((cosine - from_bits(side1.w)) * from_bits(side2.w), 0.0f, 1.0f);
  Floats nearness = select(is_distant, splat(1.0f), 1.0f / max(distance2, radius * radius));
  // A ray that grazes its own target needs more room than one that meets it squarely.
  Floats rounding = 4e-6f * dot(abs(target), abs(axis)) / max(abs(cosine), splat(1e-3f));
  Floats reach = shadow_reach(distance) - select(is_round, splat(0.0f), rounding);
  Floats corner = 1.0f - s - t;
  LightSample sample = {offset * (1.0f / distance),
                        vector_in(shine) * (nearness * select(is_triangle, area_cosine, cone)),
                        select(rest.w == 0u, splat(0.0f), select(is_distant, splat(kFar), reach)),
                        select(is_triangle, distance2 / area_cosine, splat(0.0f)),
                        shine.w,
                        rest.z,
                        {from_bits(uvs.x) * corner + from_bits(uvs.z) * s + from_bits(rest.x) * t,
                         from_bits(uvs.y) * corner + from_bits(uvs.w) * s + from_bits(rest.y) * t}};
  return sample;
}

// `chance` is that of having picked this source. `dither` is as in `choose`.
HYPERRAY_INLINE LightSample sample_source(Table table, Words source, Floats chance, Vec3s position,
                                          Pair draws, Floats dither) {
  IN(LightTable) lights = RECORD(LightTable, table);
  Words first = word_at(table, lights.first_member + source);
  Words count = word_at(table, lights.first_member + source + 1u) - first;
  Choice member = choose(table, lights.first_share + first, count, draws.a, dither);
  draws.a = member.rest;
  Mask is_sky = source >= lights.sky_source;
  LightSample sample =
      sample_emitter(table, select(is_sky, words_of(0), first + member.index), position, draws);
  if (any(is_sky)) {
    SkyCell cell = {source - lights.sky_source, member.index};
    Vec3s direction = sky_direction(cell, lights.tile_side, draws);
    float density = sky_cells_per_steradian(lights.tile_side);
    Vec3s radiance = sky_radiance(table, direction, splat(0.0f));
    sample.to_light = select(is_sky, direction, sample.to_light);
    sample.weight = select(is_sky, radiance * (1 / density), sample.weight);
    sample.reach = select(is_sky, splat(kFar), sample.reach);
    sample.density = select(is_sky, splat(density), sample.density);
    sample.group = select(is_sky, words_of(kSkyGroup), sample.group);
    sample.material = select(is_sky, words_of(kNoHit), sample.material);
  }
  chance *= member.probability;
  sample.weight = sample.weight * (1.0f / chance);
  sample.density *= chance;
  return sample;
}

HYPERRAY_INLINE LightSample sample_light(Table table, Words choice, Vec3s position, Pair draws,
                                         Pair dithers) {
  Words count = words_of(RECORD(LightTable, table).source_count);
  Choice source = choose(table, choice, count, draws.a, dithers.a);
  draws.a = source.rest;
  return sample_source(table, source.index, source.probability, position, draws, dithers.b);
}

// That sample_light picks this member of this source.
HYPERRAY_INLINE Floats chance_of(Table table, Words choice, Words source, Words member) {
  IN(LightTable) lights = RECORD(LightTable, table);
  Words first = word_at(table, lights.first_member + source);
  Words count = word_at(table, lights.first_member + source + 1u) - first;
  return probability_of(table, choice, words_of(lights.source_count), source) *
         probability_of(table, lights.first_share + first, count, member - first);
}

// The density of sample_light, per steradian, toward the sky.
HYPERRAY_INLINE Floats sky_density(Table table, Words choice, Vec3s direction) {
  IN(LightTable) lights = RECORD(LightTable, table);
  if (lights.sky_source == kNoHit) return splat(0.0f);
  uint side = lights.tile_side;
  SkyCell at = sky_cell_of(direction, side);
  Words member = lights.emitter_count + at.tile * (side * side) + at.cell;
  return chance_of(table, choice, lights.sky_source + at.tile, member) *
         sky_cells_per_steradian(side);
}

// The same toward a point of a triangle, of the static scene unless `part` is kNoHit.
HYPERRAY_INLINE Floats triangle_density(Table table, Words choice, Words part, Words triangle,
                                        Floats distance, Floats cosine) {
  IN(LightTable) lights = RECORD(LightTable, table);
  Words entry = lights.first_part + 2u * select(part == kNoHit, words_of(0), part);
  Words source = word_at(table, entry);
  Mask sampled = BOTH(part != kNoHit, source != kNoHit);
  Words member = select(sampled, word_at(table, entry + 1u) + triangle, words_of(0));
  Floats area = from_bits(quad_at(table, lights.emitter_quad + member * kEmitterQuads + 1u).w);
  Floats chance = chance_of(table, choice, select(sampled, source, words_of(0)), member);
  return select(sampled, chance * distance * distance / max(area * abs(cosine), splat(1e-30f)),
                splat(0.0f));
}

// Veach's power heuristic. A density of 0 stands for a way that the other cannot match.
HYPERRAY_INLINE Floats mis_weight(Floats own, Floats other) {
  Floats ratio = min(other / max(own, splat(1e-30f)), splat(1e15f));
  return select(own > 0.0f, 1.0f / (1.0f + ratio * ratio), splat(1.0f));
}
