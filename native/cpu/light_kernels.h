// The kernels that measure a still scene's light, for its tables. They are compiled once per
// instruction set. Each does its items [begin, end).
#pragma once

#include "kernels.h"

namespace hyperray {

// A point just off a surface, or in free space, at which light is measured.
struct Receiver {
  float position[3], normal[3];
};

struct Segment {
  float origin[3], direction[3];  // the direction is unit
  float length;
  uint32_t ends_behind;  // whether it was cut short by the back of a face
};

// The brightness that each source gives each receiver: (receivers, sources, 2), first as if nothing
// were in the way.
struct SurveyJob {
  const SceneView* scene;
  const Receiver* receivers;
  float* brightness;
};

// One light, of a table of its own, on some receivers.
struct ShineJob {
  const SceneView* scene;
  const uint32_t* emitters;
  uint32_t number;
  const Receiver* receivers;
  const float2* draws;  // by receiver: the place on the light that its shadow ray aims at
};

// Irradiance ÷ π, and the slope of its brightness as in a Lightmap.
struct Shine {
  float light[3], slope[3];
};

// Sums over a receiver's rays. The first three are by group.
struct Gathered {
  float near[3][3], far[3][3];  // reflected by surfaces, which fade from the one to the other
  float direct[3][3];           // from the sources of the scene's table
  float slope[3];               // weighted by brightness
  float openness;               // how many count as far
  float squares;                // of the brightness
};

// One bounce more than `site_texels` holds.
struct GatherJob {
  const SceneView* scene;
  const Receiver* receivers;
  const uint32_t* rays;  // by receiver
  uint32_t seed;
  float far;                    // the distance from which a surface is wholly far
  const uint32_t* charts;       // a Lightmap without its texels
  const uint32_t* texel_sites;  // in their place
  const uint32_t* site_texels;  // a quad for each site, on the scale of `charts`
  Gathered* results;
};

struct LightKernels {
  int lanes;
  // Cuts each segment short at the first surface, glass included.
  void (*shorten)(const SceneView&, Segment*, size_t count);
  void (*survey)(const SurveyJob&, size_t begin, size_t end);
  void (*unshadowed)(const ShineJob&, Shine*, size_t count);
  void (*transmittance)(const ShineJob&, float3*, size_t count);
  void (*gather)(const GatherJob&, size_t begin, size_t end);
};

}  // namespace hyperray
