// The background as a light: its radiance, and the cells by which it is sampled.
#pragma once

#include "random.h"
#include "tables.h"

// atan2 within 2e-5, which is a hundredth of a texel, in half the time of angle_of.
HYPERRAY_INLINE Floats rough_angle_of(Floats y, Floats x) {
  Floats t = min(abs(x), abs(y)) / max(max(abs(x), abs(y)), splat(1e-30f)), t2 = t * t;
  Floats angle =
      t * (0.999866f + t2 * (-0.3302995f + t2 * (0.180141f + t2 * (-0.085133f + t2 * 0.0208351f))));
  angle = select(abs(y) > abs(x), 0.25f * kTurn - angle, angle);
  angle = select(x < 0.0f, 0.5f * kTurn - angle, angle);
  return select(y < 0.0f, -angle, angle);
}

// Rightward from the image's left edge, as a share of its width.
HYPERRAY_INLINE Floats sky_longitude(Vec3s direction) {
  return 0.5f - rough_angle_of(direction.y, direction.x) * (1 / kTurn);
}

// `spread` is the ray's, in radians, and picks the nearest mip level.
HYPERRAY_INLINE Vec3s sky_radiance(Table table, Vec3s direction, Floats spread) {
  IN(LightTable) lights = RECORD(LightTable, table);
  if (lights.sky_levels == 0) return splat3(lights.sky_color);
  Floats texels = clamp(spread * (float(lights.sky_width) / kTurn), 1.0f, 1e9f);
  Words level = min((bits_of(texels) >> 23) - 127u, words_of(lights.sky_levels - 1));
  Words width = max(words_of(lights.sky_width) >> level, words_of(1));
  Words height = max(words_of(lights.sky_height) >> level, words_of(1));
  Floats polar =
      rough_angle_of(sqrt(direction.x * direction.x + direction.y * direction.y), direction.z);
  // Half a texel on, so that the whole parts name the later of two columns, and of two rows.
  Floats x = clamp(sky_longitude(direction), 0.0f, 1.0f) * number_of(width) + 0.5f;
  Floats y = clamp(polar * (1 / kPi), 0.0f, 1.0f) * number_of(height) + 0.5f;
  Words right = whole_of(x), below = whole_of(y);
  x -= number_of(right);
  y -= number_of(below);
  if (lights.sky_nearest != 0) {
    x = floor(x + 0.5f);
    y = floor(y + 0.5f);
  }
  Words left = select(right == 0u, width, right) - 1u, above = max(below, words_of(1)) - 1u;
  right = select(right == width, words_of(0), right);
  Words start = word_at(table, lights.first_sky_level + level);
  above = start + above * width;
  below = start + min(below, height - 1u) * width;
  return (unpacked_color(word_at(table, above + left), (1.0f - x) * (1.0f - y)) +
          unpacked_color(word_at(table, above + right), x * (1.0f - y)) +
          unpacked_color(word_at(table, below + left), (1.0f - x) * y) +
          unpacked_color(word_at(table, below + right), x * y)) *
         splat3(lights.sky_color);
}

// Cells are equal steps of longitude and of height. Those of a tile go row by row, as tiles do.
struct SkyCell {
  Words tile, cell;
};

HYPERRAY_INLINE float sky_cells_per_steradian(uint tile_side) {
  return float(kSkyTilesAround * kSkyTilesDown * tile_side * tile_side) / (4 * kPi);
}

HYPERRAY_INLINE SkyCell sky_cell_of(Vec3s direction, uint side) {
  Floats x = sky_longitude(direction) * float(kSkyTilesAround);
  Floats y = (0.5f - 0.5f * direction.z) * float(kSkyTilesDown);
  Words column = cell_of(x, kSkyTilesAround), row = cell_of(y, kSkyTilesDown);
  SkyCell found = {row * kSkyTilesAround + column,
                   cell_of((y - number_of(row)) * float(side), side) * side +
                       cell_of((x - number_of(column)) * float(side), side)};
  return found;
}

HYPERRAY_INLINE Vec3s sky_direction(SkyCell at, uint side, Pair within) {
  Floats cell = number_of(at.cell), row = floor((cell + 0.5f) / float(side));
  Floats x = number_of(at.tile % kSkyTilesAround) + (cell + within.a) / float(side) - row;
  Floats y = number_of(at.tile / kSkyTilesAround) + (row + within.b) / float(side);
  Floats z = 1.0f - y * (2.0f / float(kSkyTilesDown));
  Vec3s level = direction_of(kPi - x * (kTurn / float(kSkyTilesAround))) *
                sqrt(max(1.0f - z * z, splat(0.0f)));
  return vec(level.x, level.y, z);
}
