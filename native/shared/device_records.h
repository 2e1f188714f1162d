// The records that tie a packed scene together in a GPU's memory, and that describe a launch.
#pragma once

#include "light_records.h"
#include "splat_records.h"

// Ours: nodes, and leaf triangles or placement numbers. The driver's: a handle, and triangle ids.
struct Tree {
  Address root, leaves;
};

struct GeometryRecord {
  Tree tree;
  Address triangles, details, rows;
  uint opaque_count, unused;
};

struct ImageRecord {
  Address words, unused;
};

struct SceneRecord {
  Tree tree;  // over the placements if `instanced`, or else that of geometry 0
  Address geometries, placements, parts, materials, images, lights;
  uint light_count, instanced;
  Address light_table, lightmap;  // null until a quality needs them
  Address splats;                 // null if it has none
  Environment environment;
  float4 centre;  // of a box round geometry 0, which is all that a link has
  float4 reach;   // half its size
  Outline outline;
};

// One per camera. Its world is numbered among those of its pass.
struct CameraRecord {
  Address scene;
  float focal;
  uint world;
};

// A Mover, with the address of its scene.
struct MoverRecord {
  Address scene;
  uint instance, class_id;
  float4 color;
};

// (cameras, 7) floats or doubles, and their strides.
struct PoseTable {
  Address words;
  uint pose_words, value_words, doubles;
  uint3 unused;
};

// One per pass. It begins with its own address, so that its start serves as a kernel's argument.
struct LaunchRecord {
  Address address, cameras;
  PoseTable poses;
  uint width, height, first_row, rows;
  uint quality, antialias;
  Address general;
  Address rgb, depth, range, instance, semantic, normal, flow, flow_status;  // null unless wanted
  Address radiance, photo;
  Response response;
};

// Red, green and blue; then, in a scan, the paths that met nothing and the nearest hit.
static const uint kSumWords = 5;

// What only the kernel of `photo` reads.
struct PhotoRecord {
  PathSettings paths;
  Address seeds;    // by camera, in place of that in `paths`; or null
  Address sums;     // kSumWords a pixel, which carry its light from one pass to the next
  uint seed_words;  // from one seed to the next
  uint first_sample, end_sample;  // of this pass
  uint has_glass;                 // whether any surface is blended
};

// What only the general kernels read. An address is null where the launch has no such thing.
struct GeneralRecord {
  Lens lens;
  PoseTable previous;
  float exposure, readout;
  uint samples, frame_end;
  Address lens_rays, appearances, mover_starts, movers, transforms;
  uint moments, rows, mover_count;  // the shape of `transforms`
  uint3 unused;
};
