// What the module hands to the kernels, which are compiled once per instruction set.
#pragma once

#include <cstddef>

#include "records.h"

namespace hyperray {

// Boxes grow by this share of the coordinates involved, so that rounding never loses a hit.
constexpr float kBoxSlack = 1e-6f;

// A BVH with one child, or one triangle, per SIMD lane; wide_layout.h gives the layout.
struct GeometryView {
  const void* nodes;
  const void* leaves;
  const Triangle* triangles;
  const TriangleDetail* details;
  const CornerRow* rows;
};

// A geometry where it stands in a world, with all that its hits need.
struct Body {
  Placement placement;
  float handedness;  // −1 where the placement mirrors
  GeometryView geometry;
  const Part* parts;  // from the placement's first
  const Material* materials;
  const uint32_t* const* images;
  const Mover* mover;  // null in the static scene
  const Outline* outline;
};

struct SceneView {
  const Body* bodies;  // the first is the flattened geometry
  uint32_t body_count;
  const void* instanced_nodes;  // a BVH over the other bodies, or null
  const Light* lights;
  size_t light_count;
  Environment environment;
  const uint32_t *light_table, *lightmap;  // null until a quality needs them
  const uint32_t* splats;                  // null if it has none
};

// One world's moving bodies at one time. Their numbers follow the scene's.
struct MoverView {
  const Body* bodies;
  const void* nodes;  // null if there are none
  uint32_t count;     // with those that are hidden
};

struct Worlds {
  const SceneView* const* pool;
  const uint32_t* scene;          // per world
  const Appearance* appearances;  // per world, or null
  const MoverView* movers;        // (moments, rows, worlds), or null; an axis of 1 serves all
  size_t moments, rows, count;
};

// Each is null unless wanted.
struct Outputs {
  uint8_t* rgb;
  float* radiance;
  float* depth;
  float* range;
  uint32_t* instance;
  uint32_t* semantic;
  float* normal;
  float* flow;
  uint8_t* flow_status;
};

// Times are shares of the interval from `previous` to `poses`.
struct Timing {
  double frame_end;  // 1, or 0 for the previous frame; flow points to the other
  double exposure, readout;
  int samples;
};

struct RenderJob {
  Worlds worlds;
  const uint32_t* world;   // per camera
  const double* poses;     // (cameras, 7), with unit quaternions
  const double* previous;  // likewise, or null
  const float* focals;     // in pixels
  Lens lens;
  const LensRay* lens_rays;  // null for kPinhole
  Timing timing;
  int width, height, antialias;
  uint32_t quality;
  PathSettings paths;
  const uint32_t* seeds;  // per camera, in place of that of `paths`; or null
  Response response;
  Outputs outputs;
  // A rolling shutter gives each row its own origin, so its tiles are strips of one row.
  int tile_width, tile_height;
  float horizon;  // a pinhole's rays end at this depth
};

struct ProbeJob {
  Worlds worlds;
  const uint32_t* world;    // per ray or point
  const float* points;      // (N, 3)
  const float* directions;  // (N, 3), a sweep's ways, or a ray cast's, 1e-15 to 1e15 long
  const float* limits;      // the greatest distance wanted
  Outputs outputs;
  bool* front;  // for ray casts: whether the hit side is the counter-clockwise one
};

// From (cameras, pixels, 3) radiance to `rgb`.
struct DevelopJob {
  const uint32_t* light_table;
  const float* positions;  // (cameras, 3)
  Response response;
  size_t pixels;
  const float* radiance;
  uint8_t* rgb;
};

// Each function does the items [begin, end): tiles in row order camera by camera, rays, points, or
// the pixels of all cameras.
struct RenderKernels {
  int lanes, tile_width, tile_height;
  void (*render)(const RenderJob&, size_t begin, size_t end);
  void (*raycast)(const ProbeJob&, size_t begin, size_t end);
  void (*clearance)(const ProbeJob&, size_t begin, size_t end);
  // Also the unit normal from the nearest triangle to the point, or 0 if there is none in reach.
  void (*nearest)(const ProbeJob&, size_t begin, size_t end);
  // The share of its way that a sphere, whose radius is its limit, goes before it touches; up to 1.
  void (*sweep)(const ProbeJob&, size_t begin, size_t end);
  void (*develop)(const DevelopJob&, size_t begin, size_t end);
};

}  // namespace hyperray
