// The arguments of the kernels in shaders/resident.slang, and the tables that they look up.
// Only CUDA reads them, so they may hold 64-bit integers. Include it after device_records.h.
#pragma once

static const uint kFieldFloat32 = 0, kFieldFloat64 = 1;
static const uint kFieldInt32 = 2, kFieldUint32 = 3, kFieldInt64 = 4;

static const uint kJointFixed = 0, kJointRevolute = 1, kJointPrismatic = 2, kJointSpherical = 3;

// Another library's array: up to three leading axes, and one of channels. Null if not given.
struct Field {
  Address address;
  int64_t strides[4];  // in bytes
  uint kind, unused;
};

struct SceneEntry {
  Address scene;
  uint instances, unused;
};

// By scene index. Entry `count` is an empty scene, which stands in for any that is not there.
struct SceneTable {
  Address entries;
  Field index;  // by world
  uint count, unused;
};

// An asset's visible links come first among its entries.
struct AssetEntry {
  uint first_link, visible;
  float reach;
  uint unused;
};

struct LinkEntry {
  MoverTransform origin;
  float3 axis;
  uint joint;
  Address scene;
  uint parent;  // among its asset's entries, or kNoHit
  uint first_coordinate;
};

// By world.
struct AppearanceFields {
  Field lights, ambient, tint, light_jitter, color_jitter, seed;
};

// By world and object.
struct ObjectFields {
  Field asset, class_id, scale, color, poses, joints, previous_poses, previous_joints;
};

struct RecordsJob {
  Address launch, general, photo, unused;
  LaunchRecord launch_record;
  GeneralRecord general_record;
  PhotoRecord photo_record;
};

struct StagingJob {
  SceneTable scenes;
  Field world, fov;  // by camera
  AppearanceFields appearance;
  ObjectFields objects;
  Address assets, links;
  Address cameras, appearances, mover_starts, movers, transforms;  // the results
  uint camera_count, world_count, asset_count;
  uint objects_per_world, links_per_object, moments, rows;
  uint samples, frame_end;
  float exposure, readout, focal, half_width;
  uint unused;
};

struct QueryJob {
  SceneTable scenes;
  Field world, points, directions, limits;
  Address general, range, instance, semantic, normal, front;
  uint3 shape;
  uint unused;
};
