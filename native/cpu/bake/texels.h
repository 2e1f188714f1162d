// Where the texels of a chart lie in the world.
#pragma once

#include <cmath>
#include <vector>

#include "cpu/light_kernels.h"

namespace hyperray {

// These give `b` where `a` is NaN, and unlike std::fmax are one instruction.
inline float larger(float a, float b) { return a > b ? a : b; }
inline float smaller(float a, float b) { return a < b ? a : b; }

struct Vector3 {
  float x, y, z;

  static Vector3 at(const float* v) { return {v[0], v[1], v[2]}; }
  void store(float* v) const { v[0] = x, v[1] = y, v[2] = z; }
  Vector3 operator+(Vector3 v) const { return {x + v.x, y + v.y, z + v.z}; }
  Vector3 operator-(Vector3 v) const { return {x - v.x, y - v.y, z - v.z}; }
  Vector3 operator*(Vector3 v) const { return {x * v.x, y * v.y, z * v.z}; }
  Vector3 operator*(float scale) const { return {x * scale, y * scale, z * scale}; }
  void operator+=(Vector3 v) { *this = *this + v; }
  float dot(Vector3 v) const { return x * v.x + y * v.y + z * v.z; }
  Vector3 cross(Vector3 v) const {
    return {y * v.z - z * v.y, z * v.x - x * v.z, x * v.y - y * v.x};
  }
  float length() const { return std::sqrt(dot(*this)); }
  Vector3 unit() const { return *this * (1 / larger(length(), 1e-30f)); }
  float mean() const { return (x + y + z) * (1.0f / 3); }
};

// The texels of one side of a triangle, in an array that starts at texel `base`.
struct ChartTexels {
  uint32_t first, columns, rows;  // of texels, which is one more of each than of cells

  ChartTexels(const Chart& chart, uint32_t base)
      : first(chart.first_quad - base),
        columns((chart.shape & 1023) + 1),
        rows((chart.shape >> 10 & 1023) + 1) {}

  uint32_t size() const { return columns * rows; }

  // Calls visit(texel, weight) for the four texels around a point, which is in units of cells.
  template <class Visit>
  void interpolate(float x, float y, Visit visit) const {
    x = smaller(larger(x, 0), columns - 1.001f), y = smaller(larger(y, 0), rows - 1.001f);
    uint32_t texel = first + uint32_t(y) * columns + uint32_t(x);
    x -= uint32_t(x), y -= uint32_t(y);
    visit(texel, (1 - x) * (1 - y)), visit(texel + 1, x * (1 - y));
    visit(texel + columns, (1 - x) * y), visit(texel + columns + 1, x * y);
  }

  // Calls visit(texel) for those within one step, and for this one.
  template <class Visit>
  void for_each_around(uint32_t column, uint32_t row, Visit visit) const {
    for (uint32_t j = row - (row > 0); j <= row + 1 && j < rows; ++j) {
      for (uint32_t i = column - (column > 0); i <= column + 1 && i < columns; ++i)
        visit(first + j * columns + i);
    }
  }

  // Calls visit(texel, column, row).
  template <class Visit>
  void for_each(Visit visit) const {
    for (uint32_t row = 0, texel = first; row < rows; ++row) {
      for (uint32_t column = 0; column < columns; ++column) visit(texel++, column, row);
    }
  }
};

// A Lightmap's header and charts. Side 2n is the front of triangle n, and side 2n + 1 its back.
struct Charts {
  const uint32_t* table;

  const Lightmap& header() const { return RECORD(Lightmap, table); }
  const Chart& operator[](size_t side) const {
    return reinterpret_cast<const Chart*>(table + 4 * size_t(header().chart_quad))[side];
  }
};

// No lookup reads a texel that is far outside its triangle, and such a one has no normal.
inline bool is_placed(const Receiver& texel) {
  return texel.normal[0] != 0 || texel.normal[1] != 0 || texel.normal[2] != 0;
}

// Fills the texels of the sides [begin, end) that have any. `texels` starts at texel `base`.
void place_texels(const LightKernels& kernels, const SceneView& scene, Charts charts, size_t begin,
                  size_t end, uint32_t base, Receiver* texels);

}  // namespace hyperray
