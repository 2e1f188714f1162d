// What the host puts in device memory. tests/gpu/test_layouts.py holds each record to its dtype.
__exported import memory;

static const uint kNoHit = 0xFFFFFFFF;
static const int kNone = -1;

static const uint kLow = 0, kMedium = 1, kHigh = 2, kVeryHigh = 3;
static const uint kOpaque = 0, kMask = 1, kBlend = 2;
static const uint kRepeat = 0, kClamp = 1, kMirror = 2;
static const uint kDirectional = 0, kPoint = 1, kSpot = 2;
static const uint kPinhole = 0, kRadialTangential = 1, kFisheye = 2, kEquirectangular = 3;
static const uint kFlowValid = 0, kFlowMiss = 1, kFlowBehind = 2, kFlowOutside = 3;
static const uint kFlowOccluded = 4;

// A Material's textures, in the order of its fields.
static const uint kColorTexture = 0, kAlphaTexture = 1, kMetallicRoughnessTexture = 2;
static const uint kNormalTexture = 3, kOcclusionTexture = 4, kEmissiveTexture = 5;
static const uint kTextureSlots = 6;

static const uint kAlphaModeShift = 30;
static const uint kPartBits = (1u << kAlphaModeShift) - 1;

// The packed scene: native/cpu/layout.h explains these.

struct Triangle {
  float3 vertices[3];
  float2 uvs[3];
  uint part;
}

struct TriangleDetail {
  uint3 normals;
  uint first_row;
}

struct Part {
  uint instance, class_id, material, unused;
}

struct Placement {
  float3 linear[3], inverse[3], offset;
  uint geometry, first_part, is_identity;
}

struct ImageHeader {
  uint width, height, levels, unused;
  float4 mean;
  uint level_start[16];
}

struct TextureUse {
  int image, uv_row;
  uint wrap, nearest;
}

struct Material {
  float3 color;
  float opacity;
  float3 flat_color;
  float alpha_cutoff;
  float3 emissive;
  float normal_scale, metallic, roughness, occlusion_strength;
  uint alpha_mode, unlit;
  int color_row;
  uint2 unused;
  TextureUse color_texture, alpha_texture, metallic_roughness_texture;
  TextureUse normal_texture, occlusion_texture, emissive_texture;
}

struct Light {
  float3 position;
  uint kind;
  float3 direction;
  uint casts_shadows;
  float3 radiance;
  float cone_scale, cos_outer;
  uint3 unused;
}

struct Environment {
  float4 ambient, background;
  TextureUse background_texture;
}

struct Lens {
  uint model;
  float aspect, cx, cy, limit;
  uint3 unused;
  float distortion[8];
}

struct LensRay {
  float3 direction;
  float spread;
  float4 across, down;
}

struct MoverTransform {
  float4 matrix[3];
}

struct Appearance {
  float3 lights;
  float light_jitter;
  float3 ambient;
  float color_jitter;
  float3 tint;
  uint seed;
}

// The compressed wide BVH: native/gpu/compressed_bvh.h explains these.

struct CompressedNode {
  float3 origin;
  uint filled;
  uint first_child, first_leaf;
  uint2 steps;
  uint2 low[3], high[3];
}

struct LeafTriangle {
  float3 normal;
  uint triangle;
  float3 corner;
  uint alpha_mode;
  float3 side1;
  float size1;
  float3 side2;
  float size2;
}

// Tables and launches: hyperray/render/backends/gpu/records.py explains these.

struct Tree {
  Address root, leaves;
}

struct GeometryRecord {
  Tree tree;
  Address triangles, details, rows;
  uint opaque_count, unused;
}

struct ImageRecord {
  Address words;
  uint2 unused;
}

struct SceneRecord {
  Tree tree;
  Address geometries, placements, parts, materials, images, lights;
  uint light_count, instanced;
  uint2 unused;
  Environment environment;
  float4 centre, reach;
}

struct CameraRecord {
  Address scene;
  float focal;
  uint world;
}

struct MoverRecord {
  Address scene;
  uint instance, class_id;
  float4 color;
}

struct PoseTable {
  Address words;
  uint pose_words, value_words, doubles;
  uint3 unused;
}

struct LaunchRecord {
  Address address, cameras;
  PoseTable poses;
  uint width, height, first_row, rows;
  uint quality, antialias;
  Address general;
  Address rgb, depth, range, instance, semantic, normal, flow, flow_status;
}

struct GeneralRecord {
  Lens lens;
  PoseTable previous;
  float exposure, readout;
  uint samples, frame_end;
  Address lens_rays, appearances, mover_starts, movers, transforms;
  uint moments, rows, mover_count;
  uint3 unused;
}

// A scene is carried as its address alone, which spares registers.
struct Scene {
  Address address;

  property SceneRecord record { get { return address.load<SceneRecord>(); } }
  Placement placement(uint index) { return record.placements.load<Placement>(index); }
  Material material(uint index) { return record.materials.load<Material>(index); }
  TextureUse texture(uint material, uint slot) {
    uint quads = sizeof(Material) / sizeof(TextureUse);
    return record.materials.load<TextureUse>((material + 1) * quads - kTextureSlots + slot);
  }

  // Where nothing is instanced, the only placement is the identity of geometry 0.
  GeometryRecord geometry_of(uint placement_index) {
    uint index = placement_index == 0 ? 0 : placement(placement_index).geometry;
    return record.geometries.load<GeometryRecord>(index);
  }
  Triangle triangle(uint placement_index, uint id) {
    return geometry_of(placement_index).triangles.load<Triangle>(id);
  }
  uint part_number(uint placement_index, Triangle triangle) {
    uint first = placement_index == 0 ? 0 : placement(placement_index).first_part;
    return first + (triangle.part & kPartBits);
  }
  Part part(uint placement_index, Triangle triangle) {
    return record.parts.load<Part>(part_number(placement_index, triangle));
  }
}

// One corner's two words of a CornerRow, whose 24 bytes do not fill whole quads.
uint2 row_corner(GeometryRecord geometry, uint triangle, int row, uint corner) {
  uint index = geometry.details.load<TriangleDetail>(triangle).first_row + row;
  return uint2(geometry.rows.word_in_row(index, 6, 2 * corner),
               geometry.rows.word_in_row(index, 6, 2 * corner + 1));
}
