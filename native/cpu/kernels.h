// What the module hands to the kernels, which are compiled once per instruction set.
#pragma once

#include <cstddef>

#include "layout.h"

namespace hyperray {

constexpr int kTileSide = 8;

// Boxes grow by this share of the coordinates involved, so that rounding never loses a hit.
constexpr float kBoxSlack = 1e-6f;

// A BVH with one child, or one triangle, per SIMD lane; wide_bvh.h gives the layout.
struct GeometryView {
  const void* nodes;
  const void* leaves;
  const Triangle* triangles;
  const TriangleDetail* details;
  const CornerRow* rows;
};

struct SceneView {
  const void* top_nodes;  // a BVH over the placements; null where there is just an identity one
  const GeometryView* geometries;
  const Placement* placements;
  const Part* parts;
  const Material* materials;
  const uint32_t* const* images;
  const Light* lights;
  size_t light_count;
  Environment environment;
};

// Each is null unless wanted.
struct Outputs {
  uint8_t* rgb;
  float* depth;
  float* range;
  uint32_t* instance;
  uint32_t* semantic;
  float* normal;
};

// Per camera, ray or point: the scene that it sees.
struct SceneChoice {
  const SceneView* const* pool;
  const uint32_t* index;
};

struct RenderJob {
  SceneChoice scenes;
  const double* poses;  // (cameras, 7), with unit quaternions
  const float* focals;  // in pixels
  int width, height, antialias;
  Quality quality;
  Outputs outputs;
};

struct ProbeJob {
  SceneChoice scenes;
  const float* points;      // (N, 3)
  const float* directions;  // (N, 3) and unit, for ray casts
  const float* limits;      // the greatest distance wanted
  Outputs outputs;
  bool* front;  // for ray casts: whether the hit side is the counter-clockwise one
};

// Each function does the items [begin, end): tiles in row order camera by camera, rays, or points.
struct RenderKernels {
  int lanes;
  void (*render)(const RenderJob&, size_t begin, size_t end);
  void (*raycast)(const ProbeJob&, size_t begin, size_t end);
  void (*clearance)(const ProbeJob&, size_t begin, size_t end);
};

}  // namespace hyperray
