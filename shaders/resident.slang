// For CUDA: what the host would do for a call, when its arguments are already on the device.
//
// Each kernel's job is its argument, passed by value, so that nothing has to be uploaded. The jobs
// are defined in native/shared/job_records.h.
import fields;
import links;
import memory;
import pixel;
import pose;
import records;
import surface;
import tracing;
import vectors;
import world;
// Last, or Slang forgets their pragmas.
import bvh_tracer;
import clearance;

// As in hyperray/camera/camera.py and hyperray/render/appearance.py.
static const float kLeastFov = 0.01, kMostFov = 179, kMaxFactor = 1e6;

float3 factors(float3 values, float most) {
  return float3(within(values.x, 0, most), within(values.y, 0, most), within(values.z, 0, most));
}

void stage_camera(StagingJob job, uint camera) {
  uint3 index = uint3(camera, 0, 0);
  uint world = job.world.given() ? job.world.whole(index) : camera;
  float focal = job.focal;
  if (job.fov.given()) {
    let half = Arc(within(job.fov.real(index), kLeastFov, kMostFov) * (kPi / 360));
    focal = job.half_width * half.cosine / half.sine;
  }
  CameraRecord record = {job.scenes.of(world).scene, focal, world};
  job.cameras.save(camera, record);
}

void stage_appearance(StagingJob job, uint world) {
  uint3 index = uint3(world, 0, 0);
  let given = job.appearance;
  Appearance record = {factors(given.lights.triple(index), kMaxFactor),
                       within(given.light_jitter.real(index), 0, 1),
                       factors(given.ambient.triple(index), kMaxFactor),
                       within(given.color_jitter.real(index), 0, 1),
                       factors(given.tint.triple(index), kMaxFactor),
                       given.seed.whole(index)};
  job.appearances.save(world, record);
}

// How long before the current poses, as `_times` in hyperray/render/launches.py has them.
float time_back(StagingJob job, uint moment, uint row) {
  float end = moment == kFlowMoment ? job.frame_end : 1 - job.frame_end;
  if (moment >= kFirstSampleMoment)
    end += job.exposure * (1 - (moment - kFirstSampleMoment + 0.5) / job.samples);
  return end + job.readout * float(job.rows - 1 - row) / max(job.rows - 1, 1);
}

// Every object has room for as many links as the largest; those left over are hidden.
void stage_link(StagingJob job, uint index, uint mover_count) {
  uint state = index / mover_count, mover = index % mover_count;
  uint number = mover % job.links_per_object, counted = mover / job.links_per_object;
  uint3 object = uint3(counted / job.objects_per_world, counted % job.objects_per_world, 0);
  let asset = job.assets.load<AssetEntry>(min(job.objects.asset.whole(object), job.asset_count));
  MoverTransform matrix = {{float4(0), float4(0), float4(0)}};
  Address scene = job.scenes.entries.load<SceneEntry>(job.scenes.count).scene;
  if (number < asset.visible) {
    float back = time_back(job, state / job.rows, state % job.rows);
    matrix = link_transform(job.objects, object, job.links, asset, number, back);
    scene = job.links.load<LinkEntry>(asset.first_link + number).scene;
  }
  job.transforms.save(index, matrix);
  if (state != 0) return;
  MoverRecord record = {scene, job.scenes.of(object.x).instances + object.y,
                        min(job.objects.class_id.whole(object), kNoHit - 1),
                        float4(factors(job.objects.color.triple(object), kMaxCoordinate), 0)};
  job.movers.save(mover, record);
}

// One point or ray of a QueryJob.
struct Probe {
  uint3 index;
  float3 point;
  float limit;
  bool sound;
  World<BvhTracer, true> world;

  __init(QueryJob job, uint number) {
    index = uint3(number / job.shape.z / job.shape.y, number / job.shape.z % job.shape.y,
                  number % job.shape.z);
    point = job.points.triple(index);
    limit = job.limits.real(index);
    if (!(limit >= 0)) limit = 0;
    sound = all(abs(point) <= kMaxCoordinate);
    LaunchRecord launch = {};
    launch.general = job.general;
    uint own = job.world.given() ? job.world.whole(index) : index.x;
    CameraRecord camera = {job.scenes.of(own).scene, 0, own};
    world = World<BvhTracer, true>(launch, camera, kLabelMoment, 0);
  }
}

#define KERNEL [shader("compute")] [numthreads(64, 1, 1)] void

KERNEL resident_records(uint3 thread : SV_DispatchThreadID, uniform RecordsJob job) {
  if (thread.x != 0) return;
  job.launch.save(0, job.launch_record);
  job.general.save(0, job.general_record);
  job.photo.save(0, job.photo_record);
}

KERNEL resident_stage(uint3 thread : SV_DispatchThreadID, uniform StagingJob job) {
  uint index = thread.x, per_world = job.objects_per_world * job.links_per_object;
  uint mover_count = job.world_count * per_world;
  if (index < job.camera_count) stage_camera(job, index);
  if (index < job.world_count && !job.appearances.is_null()) stage_appearance(job, index);
  if (index <= job.world_count && per_world != 0) job.mover_starts.store(index, index * per_world);
  if (index < job.moments * job.rows * mover_count) stage_link(job, index, mover_count);
}

KERNEL resident_raycast(uint3 thread : SV_DispatchThreadID, uniform QueryJob job) {
  if (thread.x >= job.shape.x * job.shape.y * job.shape.z) return;
  let probe = Probe(job, thread.x);
  float3 given = job.directions.triple(probe.index), direction = direction_or(given, 0);
  Query query = {probe.point, direction, 0, 0, min(probe.limit, kFar)};
  let hit = first_hit(probe.world, query, probe.sound && dot(direction, direction) > 0.5);
  LaunchRecord outputs = {};
  outputs.range = job.range;
  outputs.instance = job.instance;
  outputs.semantic = job.semantic;
  outputs.normal = job.normal;
  write_geometry(outputs, thread.x, probe.world, {probe.point, direction, 0, 0}, hit, 1);
  bool front = false;
  if (hit.found()) {
    let body = probe.world.body(hit);
    let corners = body.scene.triangle(body.placement_index, hit.triangle).vertices;
    float3 local = transform(body.placement().inverse, direction);
    front = dot(cross(corners[1] - corners[0], corners[2] - corners[0]), local) < 0;
  }
  job.front.store_bytes<1>(thread.x, front ? 1 : 0);
}

[ForceInline] void approach_world<T : INearTest>(Probe probe, float3 point, inout T test,
                                                 inout float best2) {
  if (!probe.sound || !(best2 > 0)) return;
  approach_scene(probe.world.scene(), point, test, best2);
  let tables = probe.world.general;
  uint2 own = 0;
  if (!tables.movers.is_null()) {
    own = uint2(tables.mover_starts.word(probe.world.index),
                tables.mover_starts.word(probe.world.index + 1));
  }
  [loop] for (uint link = own.x; link < own.y; ++link) {
    Placement where;
    if (!invert(tables.transforms.load<MoverTransform>(link), where)) continue;
    Scene scene = {tables.movers.load<MoverRecord>(link).scene};
    approach_tree(scene.record.tree, Space(where.linear, where.offset - point), test, best2);
  }
}

[ForceInline] float distance_by<T : INearTest>(Probe probe, inout T test) {
  float limit = probe.sound ? probe.limit : 0, limit2 = min(limit * limit, kFar), best2 = limit2;
  approach_world(probe, probe.point, test, best2);
  return best2 < limit2 ? sqrt(best2) : limit;
}

KERNEL resident_clearance(uint3 thread : SV_DispatchThreadID, uniform QueryJob job) {
  if (thread.x >= job.shape.x * job.shape.y * job.shape.z) return;
  Clearance test = {};
  job.range.store(thread.x, asuint(distance_by(Probe(job, thread.x), test)));
}

KERNEL resident_nearest(uint3 thread : SV_DispatchThreadID, uniform QueryJob job) {
  if (thread.x >= job.shape.x * job.shape.y * job.shape.z) return;
  Nearest test = {float3(0)};
  job.range.store(thread.x, asuint(distance_by(Probe(job, thread.x), test)));
  float3 normal = direction_or(-test.offset, 0);
  [ForceUnroll] for (int i = 0; i < 3; ++i) job.normal.store(3 * thread.x + i, asuint(normal[i]));
}

KERNEL resident_sweep(uint3 thread : SV_DispatchThreadID, uniform QueryJob job) {
  if (thread.x >= job.shape.x * job.shape.y * job.shape.z) return;
  let probe = Probe(job, thread.x);
  Sweep test = {job.directions.triple(probe.index), probe.limit, 1};
  float reach = 0.5 * length(test.way) + probe.limit, reach2 = min(reach * reach, kFar);
  approach_world(probe, probe.point + 0.5 * test.way, test, reach2);
  job.range.store(thread.x, asuint(test.share));
}
