// The grid of points that meters a scene's light, and the camera's response that follows from it.
#pragma once

#include "tables.h"

// A position in the grid: the point below it along each axis, and how far it is toward the next.
struct GridPlace {
  Words point;
  Vec3s into;
};

HYPERRAY_INLINE GridPlace place_in(IN(Grid) grid, Vec3s position) {
  Vec3s at = (position - splat3(grid.origin)) * grid.density;
  Words x = cell_of(at.x, grid.sides[0] - 1), y = cell_of(at.y, grid.sides[1] - 1);
  Words z = cell_of(at.z, grid.sides[2] - 1);
  GridPlace place = {
      (z * grid.sides[1] + y) * grid.sides[0] + x,
      vec(clamp(at.x - number_of(x), 0.0f, 1.0f), clamp(at.y - number_of(y), 0.0f, 1.0f),
          clamp(at.z - number_of(z), 0.0f, 1.0f))};
  return place;
}

struct GridCorner {
  Words point;
  Floats weight;  // not normalised
  Floats exposure, warmth;
};

// Along one axis: linear, and fading to almost nothing where a wall lies between.
HYPERRAY_INLINE Floats corner_weight(bool is_upper, Floats into, Words down, Words up) {
  Floats distance = is_upper ? 1.0f - into : into, sight = from_bits(is_upper ? down : up);
  return (1.0f - distance) * clamp((sight - distance) * 8.0f + 0.5f, 1e-4f, 1.0f);
}

HYPERRAY_INLINE GridCorner grid_corner(Table table, IN(GridPlace) place, uint corner) {
  IN(Grid) grid = RECORD(LightTable, table).meter;
  uint x = corner & 1, y = corner >> 1 & 1, z = corner >> 2;
  Words point = place.point + ((z * grid.sides[1] + y) * grid.sides[0] + x);
  Quad down = quad_at(table, grid.first + 2u * point);
  Quad up = quad_at(table, grid.first + 2u * point + 1u);
  GridCorner found = {point,
                      corner_weight(x != 0, place.into.x, down.x, up.x) *
                          corner_weight(y != 0, place.into.y, down.y, up.y) *
                          corner_weight(z != 0, place.into.z, down.z, up.z),
                      from_bits(down.w), from_bits(up.w)};
  return found;
}

// The factors on red, green and blue of a camera at this position.
HYPERRAY_INLINE Vec3s camera_gains(Table table, IN(Response) response, Vec3s position) {
  if ((response.flags & (kAutoExposure | kAutoBalance)) == 0) return splat3(response.gains);
  GridPlace place = place_in(RECORD(LightTable, table).meter, position);
  Vec3s sum = each(splat(0.0f));
  ROLLED for (uint corner = 0; corner < 8; ++corner) {
    GridCorner at = grid_corner(table, place, corner);
    sum = sum + vec(at.exposure, at.warmth, splat(1.0f)) * at.weight;
  }
  Floats exposure = sum.x / sum.z * float((response.flags & kAutoExposure) != 0);
  Floats warmth = sum.y / sum.z * float((response.flags & kAutoBalance) != 0);
  // Along the colours of a glowing body, blue changes more than red does against green.
  return splat3(response.gains) * vec(power_of_two(exposure - 0.4f * warmth),
                                      power_of_two(exposure),
                                      power_of_two(exposure + 0.6f * warmth));
}

// A toe, a slope near 1 through the middle greys, and a shoulder that never reaches white. Each
// channel has it alone, so bright colours fade toward white as they do on film.
HYPERRAY_INLINE Floats filmic(Floats x) {
  x = min(x, splat(1e6f));
  return x * (x + 0.07f) / (x * (x + 0.55f) + 0.08f);
}

HYPERRAY_INLINE Vec3s developed(Vec3s radiance, Vec3s gains, uint flags) {
  Vec3s exposed = radiance * gains;
  if ((flags & kFilmic) == 0) return exposed;
  return vec(filmic(exposed.x), filmic(exposed.y), filmic(exposed.z));
}
