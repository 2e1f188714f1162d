#include <cmath>

#include "cpu/bvh/binary_bvh.h"
#include "packing.h"

namespace hyperray {
namespace {

// False where the vector has no direction.
bool encode_octahedral(const double n[3], uint32_t& word) {
  double norm = std::abs(n[0]) + std::abs(n[1]) + std::abs(n[2]);
  if (!(norm > 0 && norm < INFINITY)) return false;
  double x = n[0] / norm, y = n[1] / norm;
  if (n[2] < 0) {
    double folded_x = std::copysign(1 - std::abs(y), x);
    y = std::copysign(1 - std::abs(x), y);
    x = folded_x;
  }
  word = uint16_t(std::lrint(x * 32767)) | uint32_t(uint16_t(std::lrint(y * 32767))) << 16;
  return true;
}

uint32_t encode_face_normal(const Triangle& triangle) {
  float normal[3] = {0, 0, 1};
  plane_normal(triangle, normal);
  double wide[3] = {normal[0], normal[1], normal[2]};
  uint32_t word = 0;
  encode_octahedral(wide, word);
  return word;
}

}  // namespace

void pack_triangles(const MeshView& mesh, const double* transform, uint32_t part,
                    uint32_t first_row, uint32_t rows_per_triangle, Triangle* triangles,
                    TriangleDetail* details) {
  auto m = [&](int row, int column) { return transform[4 * (row % 3) + column % 3]; };
  // Cofactors carry normals even through a transform that flattens the mesh.
  double cofactor[3][3], determinant = 0;
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) {
      cofactor[i][j] = m(i + 1, j + 1) * m(i + 2, j + 2) - m(i + 1, j + 2) * m(i + 2, j + 1);
    }
    determinant += m(i, 0) * cofactor[i][0];
  }
  double outward = determinant < 0 ? -1 : 1;

  for (size_t face = 0; face < mesh.face_count; ++face) {
    Triangle& triangle = triangles[face];
    TriangleDetail& detail = details[face];
    bool smooth = mesh.normals;
    for (int corner = 0; corner < 3; ++corner) {
      size_t vertex = mesh.faces[3 * face + corner];
      const float* p = mesh.vertices + 3 * vertex;
      for (int i = 0; i < 3; ++i) {
        const double* row = transform + 4 * i;
        triangle.vertices[corner][i] = row[0] * p[0] + row[1] * p[1] + row[2] * p[2] + row[3];
      }
      for (int i = 0; i < 2; ++i) triangle.uvs[corner][i] = mesh.uvs ? mesh.uvs[2 * vertex + i] : 0;
      if (!smooth) continue;
      const float* n = mesh.normals + 3 * vertex;
      double turned[3];
      for (int i = 0; i < 3; ++i) {
        turned[i] =
            outward * (cofactor[i][0] * n[0] + cofactor[i][1] * n[1] + cofactor[i][2] * n[2]);
      }
      smooth = encode_octahedral(turned, detail.normals[corner]);
    }
    if (!smooth) {
      detail.normals[0] = detail.normals[1] = detail.normals[2] = encode_face_normal(triangle);
    }
    triangle.part = part;
    detail.first_row = first_row + face * rows_per_triangle;
  }
}

}  // namespace hyperray
