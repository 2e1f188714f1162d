// Turns meshes and pixels into the shared records.
#pragma once

#include <cstddef>

#include "cpu/records.h"

namespace hyperray {

struct MeshView {
  const float* vertices;
  const float* normals;  // may be null
  const float* uvs;      // may be null
  const uint32_t* faces;
  size_t face_count;
};

// `transform` is a row-major 4×4 matrix. A mirroring one must come with the faces' winding
// reversed.
void pack_triangles(const MeshView& mesh, const double* transform, uint32_t part,
                    uint32_t first_row, uint32_t rows_per_triangle, Triangle* triangles,
                    TriangleDetail* details);

enum ImageKind : uint32_t { kSrgbImage, kDataImage, kAlphaImage };

size_t packed_image_words(uint32_t width, uint32_t height);

// `weights`, if given, is the same image packed as kAlphaImage: transparent texels then do not
// tint the smaller levels.
void pack_image(const uint8_t* pixels, uint32_t width, uint32_t height, int channels,
                ImageKind kind, const uint32_t* weights, int threads, uint32_t* words);

}  // namespace hyperray
