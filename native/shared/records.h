// A packed scene, as every back end reads it. All fields are made of 4-byte scalars, and all sizes
// are multiples of 16, so a GPU reads a record as it is.
#pragma once

static const uint kNoHit = 0xFFFFFFFF;
static const int kNone = -1;

// A quality is a set of these.
static const uint kQualityTextures = 1;  // and shading by the angle of view, and mirrors
static const uint kQualityLights = 2;    // in place of that shading
static const uint kQualityShadows = 4;
static const uint kQualityBaked = 8, kQualityPaths = 16;  // in place of the direct lights
// With kQualityPaths, `radiance` gets one of a denoiser's guides instead.
static const uint kQualityAlbedoGuide = 32, kQualityNormalGuide = 64;

static const uint kOpaque = 0, kMask = 1, kBlend = 2;
static const uint kRepeat = 0, kClamp = 1, kMirror = 2;
static const uint kFlowValid = 0, kFlowMiss = 1, kFlowBehind = 2, kFlowOutside = 3;
static const uint kFlowOccluded = 4;

// When moving bodies are wanted: for the labels, in the frame that flow points to, and then for
// each colour sample.
static const uint kLabelMoment = 0, kFlowMoment = 1, kFirstSampleMoment = 2;

static const uint kAlphaModeShift = 30;
static const uint kPartBits = (1u << kAlphaModeShift) - 1;

// All that tracing and `medium` shading need, in one cache line. Counter-clockwise is the front.
struct Triangle {
  float3 vertices[3];
  float2 uvs[3];
  uint part;  // counted from the placement's first part; the top two bits are the alpha mode
};

struct TriangleDetail {
  uint3 normals;   // octahedral: x in the low half and y in the high, as signed 16-bit
  uint first_row;  // the first of this triangle's CornerRows, if its material uses any
};

// A further attribute of three corners: (u, v) as floats, or RGBA as unsigned 16-bit. It does not
// fill 16 bytes, so a GPU reads it by the word.
struct CornerRow {
  uint2 corners[3];
};

// One mesh of one instance. Parts are numbered in instance order.
struct Part {
  uint instance, class_id, material, unused;
};

// A geometry (an array of triangles) in the world: world = linear · object + offset.
struct Placement {
  float3 linear[3], inverse[3], offset;
  uint geometry, first_part, is_identity;
};

// An image is an array of words: this header, then each mip level row by row. A level's sides are
// max(1, side >> level). A texel is three 10-bit channels, red lowest, each 1023·√(linear value):
// finer than 8-bit sRGB, and decoded by one multiplication.
struct ImageHeader {
  uint width, height, levels, unused;
  float4 mean;           // linear colour weighted by alpha, then alpha
  uint level_start[16];  // in words, from the start of the header
};

struct TextureUse {
  int image;   // or kNone
  int uv_row;  // counted from the triangle's first row, or kNone for Triangle::uvs
  uint wrap;   // the mode along u, plus 4 × that along v
  uint nearest;
};

struct Material {
  float3 color;
  float opacity;
  float3 flat_color;  // what `low` shows
  float alpha_cutoff;
  float3 emissive;
  float normal_scale, metallic, roughness, occlusion_strength;
  uint alpha_mode, unlit;
  int color_row;               // vertex colours, counted from the triangle's first row, or kNone
  float specular, refraction;  // these three are a Finish
  float3 reflectance;
  uint has_finish;  // whether that differs from glTF's default
  TextureUse color_texture;
  TextureUse alpha_texture;  // the colour texture's alpha, in the red channel
  TextureUse metallic_roughness_texture, normal_texture, occlusion_texture, emissive_texture;
};

// lights.h has the kinds, and what `shape` means for each.
struct Light {
  float3 position;
  uint kind;
  float3 direction;  // unit, the way the light travels
  uint casts_shadows;
  float3 radiance;
  float shape[5];
};

// The air's own light, along a direction (x, y, z), is mean + x·east + y·north.
struct Haze {
  float3 mean;
  float halvings;  // of a surface's light, for each metre
  float3 east;
  uint unused;
  float3 north;
  uint padding;
};

struct Environment {
  float4 ambient, background;
  Haze haze;
  TextureUse background_texture;  // equirectangular: +X in the middle, +Z on top
};

// Pixel = (fx, fx × aspect) × the model's plane coordinates + (cx, cy). Each camera has its own fx.
// lens.h has the models, and what `limit` and `distortion` mean for each.
struct Lens {
  uint model;
  float aspect, cx, cy, limit;
  uint3 unused;
  float distortion[8];
};

// Every lens but a plain pinhole has one per pixel, in the camera's frame. A sample at an offset
// from the pixel's centre looks along direction + x·across + y·down.
struct LensRay {
  float3 direction;
  float spread;  // the pixel's size in radians; 0 where the lens images nothing
  float4 across, down;
};

// One link of a moving object: a flattened scene of the pool, under a MoverTransform.
struct Mover {
  uint scene, instance, class_id, unused;
  float4 color;  // multiplies its base colours
};

struct MoverTransform {
  float4 matrix[3];
};

// Changes to a world's lights, and to the base colours of its static scene; see appearance.h.
struct Appearance {
  float3 lights;
  float light_jitter;
  float3 ambient;
  float color_jitter;
  float3 tint;
  uint seed;
};
