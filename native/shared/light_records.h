// What `photo` and `baked` know of a scene's light. A table is an array of words that begins with
// its header. The header's `first…` fields count words from there, and its `…_quad` fields fours.
#pragma once

#include "records.h"

// Appearance varies each group of light by a factor of its own.
static const uint kSunGroup = 0, kSkyGroup = 1, kLampGroup = 2;

static const uint kEmitterDistant = 0, kEmitterBall = 1, kEmitterRectangle = 2;
static const uint kEmitterTriangle = 3;

// A light, or an emissive triangle in world space. Flat ones span position + s·side1 + t·side2.
struct Emitter {
  float3 position;
  uint kind;
  float3 axis;  // unit: the way the light travels, or the triangle's normal
  float size;   // a radius (for a distant light, at a distance of 1), or the triangle's area
  float3 side1;
  float outer_cone;  // as in spot_falloff
  float3 side2;
  float cone_scale;
  float3 radiance;  // of a light, its intensity
  uint group;
  float2 uvs[3];
  uint material;  // whose emissive texture applies, or kNoHit
  uint casts_shadows;
};

// Points at origin + (x, y, z) / density, with x counting fastest. It has two or more a side.
struct Grid {
  float3 origin;
  float density;
  uint3 sides;
  uint first;
};

// The sphere of directions is cut into tiles of equal area, each of which is a source of light.
static const uint kSkyTilesAround = 16, kSkyTilesDown = 8;
// The side of the table of the GGX lobe's albedo, by the cosine of the view and by roughness.
static const uint kAlbedoSide = 48;

// A source is a light, an emissive mesh or a tile of the sky. Its members are the Emitters of the
// first two, or the cells of the tile. A choice among things is stored as the running sum of their
// probabilities, from 0, in whole multiples of 2⁻²⁴.
struct LightTable {
  // For each point and each of six facings, the word where a choice among the sources begins.
  Grid choices;
  // Two quads a point: how far it sees toward −x, −y and −z, in spacings, and its exposure; then
  // the same toward +, and its warmth. Those two are logarithms to base 2. `first` counts quads.
  Grid meter;
  float3 sky_color;  // multiplies the sky's texels, if it has any
  uint sky_levels;   // 0 for a plain colour
  uint sky_width, sky_height, sky_nearest;
  uint first_sky_level;  // the word where each mip level begins
  uint source_count;
  uint first_member;  // of each source, and then their number
  uint first_share;   // by member: the choice among those of its source
  uint emitter_quad;
  uint emitter_count;
  uint sky_source;    // the first tile, or kNoHit where the sky is black
  uint tile_side;     // in cells
  uint first_part;    // two words a part: its source or kNoHit, and its members less its triangles
  uint first_albedo;  // two floats an entry; see Lobes
  uint3 unused;
};

// Where one side of a triangle has its grid of texels. From the triangle's `corner`, with
// barycentrics s and t for the next two, the grid's coordinates are s + shear·t, and t.
struct Chart {
  uint first_quad;  // of rows of (columns + 1) texels; 0 if the side is wholly dark
  uint shape;       // from the lowest bit: columns (10), rows (10), shear × 1023 (10), corner (2)
};

// A slope is three numbers of ten bits, each from −kMaxSlope to kMaxSlope.
static const float kMaxSlope = 4.0f;

// A texel is a quad: irradiance ÷ π from each group as a packed colour, and then its slope, which
// says how that changes as the normal tilts.
struct Lightmap {
  float scale;           // of its packed colours
  uint first_placement;  // by placement, the number of its first triangle among all
  uint chart_quad;       // by triangle: the front's Chart, and the back's
  uint probe_quad;       // by point of the meter's grid: a texel for each of six facings
  uint first_total;      // by a texel's quad, the sum of its groups, which is quicker to read
  float thin_cover;      // the bake lifts texels through this much of what covers them
  uint2 unused;
  float3 to_sun;    // the brightest directional light, which gives highlights
  float sun_level;  // the mean of `sunlight`; 0 if there is none
  float3 sunlight;  // its irradiance ÷ π on a surface that faces it
  uint padding;
  // Unless its sides are 0, this takes the place of charts and probes, and the sun is traced. A
  // point has a quad for each axis: the sun's bounced light and the sky's, facing + and then −.
  Grid open_air;
};

static const uint kAutoExposure = 1, kAutoBalance = 2, kFilmic = 4;

// From radiance to the linear colour that `rgb` encodes.
struct Response {
  float3 gains;
  uint flags;
};

struct PathSettings {
  uint samples, bounces, seed, unused;
};

// A link's box, and the share of the box's shadow that the link itself would cast.
struct Outline {
  float3 centre;
  float fill;
  float3 reach;
  uint unused;
};
