// A packed scene, as every back end reads it. Python fills these records through NumPy dtypes made
// from them. All fields are 4-byte scalars and all sizes multiples of 16, so a GPU reads them as
// is.
#pragma once

#include <cstdint>

namespace hyperray {

constexpr uint32_t kNoHit = 0xFFFFFFFF;
constexpr int32_t kNone = -1;

enum Quality : uint32_t { kLow, kMedium, kHigh, kVeryHigh };
enum AlphaMode : uint32_t { kOpaque, kMask, kBlend };
enum Wrap : uint32_t { kRepeat, kClamp, kMirror };
enum LightKind : uint32_t { kDirectional, kPoint, kSpot };

constexpr int kAlphaModeShift = 30;
constexpr uint32_t kPartBits = (1u << kAlphaModeShift) - 1;

// All that tracing and `medium` shading need, in one cache line. Counter-clockwise is the front.
struct Triangle {
  float vertices[3][3];
  float uvs[3][2];
  uint32_t part;  // counted from the placement's first part; the top two bits are the AlphaMode
};

struct TriangleDetail {
  uint32_t normals[3];  // octahedral: x in the low half and y in the high, as signed 16-bit
  uint32_t first_row;   // the first of this triangle's CornerRows, if its material uses any
};

// A further attribute of three corners: (u, v) as floats, or RGBA as unsigned 16-bit.
struct CornerRow {
  uint32_t corners[3][2];
};

// One mesh of one instance. Parts are numbered in instance order.
struct Part {
  uint32_t instance, class_id, material, unused;
};

// A geometry (an array of triangles) in the world: world = linear · object + offset.
struct Placement {
  float linear[3][3], inverse[3][3], offset[3];
  uint32_t geometry, first_part;
  uint32_t is_identity;
};

// An image is an array of words: this header, then each mip level row by row. A level's sides are
// max(1, side >> level). A texel is three 10-bit channels, red lowest, each 1023·√(linear value):
// finer than 8-bit sRGB, and decoded by one multiplication.
struct ImageHeader {
  uint32_t width, height, levels, unused;
  float mean[4];             // linear colour weighted by alpha, then alpha
  uint32_t level_start[16];  // in words, from the start of the header
};

struct TextureUse {
  int32_t image;   // or kNone
  int32_t uv_row;  // counted from the triangle's first row, or kNone for Triangle::uvs
  uint32_t wrap;   // Wrap along u, plus 4 × Wrap along v
  uint32_t nearest;
};

struct Material {
  float color[3], opacity;
  float flat_color[3], alpha_cutoff;  // flat_color is what `low` shows
  float emissive[3], normal_scale;
  float metallic, roughness, occlusion_strength;
  uint32_t alpha_mode;
  uint32_t unlit;
  int32_t color_row;  // vertex colours, counted from the triangle's first row, or kNone
  uint32_t unused[2];
  TextureUse color_texture;
  TextureUse alpha_texture;  // the colour texture's alpha, in the red channel
  TextureUse metallic_roughness_texture, normal_texture, occlusion_texture, emissive_texture;
};

struct Light {
  float position[3];
  uint32_t kind;
  float direction[3];  // unit, the way the light travels
  uint32_t casts_shadows;
  float radiance[3];
  float cone_scale;  // a spot's falloff is clip((cos θ − cos_outer) × cone_scale, 0, 1)
  float cos_outer;
  uint32_t unused[3];
};

struct Environment {
  float ambient[4];
  float background[4];
  TextureUse background_texture;  // equirectangular: +X in the middle, +Z on top
};

enum LensModel : uint32_t { kPinhole, kRadialTangential, kFisheye, kEquirectangular, kScanPattern };
enum FlowStatus : uint32_t { kFlowValid, kFlowMiss, kFlowBehind, kFlowOutside, kFlowOccluded };

// Pixel = (fx, fx × aspect) × the model's plane coordinates + (cx, cy). Each camera has its own fx.
struct Lens {
  uint32_t model;
  float aspect, cx, cy;
  float
      limit;  // the greatest angle from the axis that is imaged; its tangent for kRadialTangential
  uint32_t unused[3];
  float distortion[8];  // in OpenCV's order
};

// Every model but kPinhole has one per pixel, in the camera's frame. A sample at an offset from the
// pixel's centre looks along direction + x·across + y·down.
struct LensRay {
  float direction[3];
  float spread;  // the pixel's size in radians; 0 where the lens images nothing
  float across[4], down[4];
};

// One link of a moving object: a flattened scene of the pool, under a MoverTransform.
struct Mover {
  uint32_t scene, instance, class_id, unused;
  float color[4];  // multiplies its base colours
};

struct MoverTransform {
  float matrix[3][4];
};

// Changes to a world's lights, and to the base colours of its static scene. A jitter of j scales
// by 1 + j × jitter_draw(seed, index), with index 4·material + channel or 4·light + 3.
struct Appearance {
  float lights[3], light_jitter;
  float ambient[3], color_jitter;
  float tint[3];
  uint32_t seed;
};

// In [−1, 1).
static inline float jitter_draw(uint32_t seed, uint32_t index) {
  auto scramble = [](uint32_t x) {
    x = (x ^ x >> 16) * 0x7FEB352Du;
    x = (x ^ x >> 15) * 0x846CA68Bu;
    return x ^ x >> 16;
  };
  return float(scramble(scramble(seed) + index) >> 8) * (1.0f / (1 << 23)) - 1;
}

}  // namespace hyperray
