// All the outputs of one pixel. A thread is (column, row of this pass, camera of this pass).
//
// Each kernel comes twice. The `General` one has lenses, flow, shutters, moving objects and
// appearance, so that the plain one pays for none of them.
import camera;
import flow;
import memory;
import path;
import records;
import surface;
import tracing;
import vectors;
import world;

static const uint kInfinityBits = 0x7F800000;

bool wants_labels(LaunchRecord launch) {
  return !(launch.instance.is_null() && launch.semantic.is_null() && launch.normal.is_null());
}

bool wants_geometry(LaunchRecord launch) {
  return wants_labels(launch) || !(launch.depth.is_null() && launch.range.is_null());
}

uint pixel_number(LaunchRecord launch, uint3 thread) {
  return (thread.z * launch.rows + thread.y) * launch.width + thread.x;
}

Hit first_hit<W : IWorld>(W world, Query query, bool sees) {
  Hit hit = {kFar, 0, kNoHit};
  if (sees) hit = world.trace(query, false);
  return hit;
}

void write_geometry<W : IWorld>(LaunchRecord launch, uint pixel, W world, Ray ray, Hit hit,
                                float depth_share) {
  if (!launch.depth.is_null())
    launch.depth.store(pixel, hit.found() ? asuint(hit.distance * depth_share) : kInfinityBits);
  if (!launch.range.is_null())
    launch.range.store(pixel, hit.found() ? asuint(hit.distance) : kInfinityBits);
  if (!wants_labels(launch)) return;

  Part part = {kNoHit, kNoHit, 0, 0};
  uint3 normal = 0;
  if (hit.found()) {
    let body = world.body(hit);
    let facet = Facet(body, hit);
    part = body.part(facet.triangle);
    normal = asuint(facet.normal_against(ray.direction));
  }
  if (!launch.instance.is_null()) launch.instance.store(pixel, part.instance);
  if (!launch.semantic.is_null()) launch.semantic.store(pixel, part.class_id);
  if (launch.normal.is_null()) return;
  [ForceUnroll] for (int i = 0; i < 3; ++i)
    launch.normal.store(3 * pixel + i, normal[i] == 0x80000000 ? 0 : normal[i]);  // never −0
}

uint3 encode_srgb(float3 linear) {
  linear = saturate(linear);
  float3 curve = 1.055 * pow(max(linear, 1e-3), 1 / 2.4) - 0.055;
  return uint3(select(linear < 0.0031308, linear * 12.92, curve) * 255 + 0.5);
}

// For launches without `rgb`. A second turn of the loop looks for what hid the point in the other
// frame, so that the kernel holds one traversal.
void render_geometry<Tracer : ITracer, let General : bool>(Address root, uint3 thread) {
  let launch = root.load<LaunchRecord>();
  if (thread.x >= launch.width || thread.y >= launch.rows) return;
  uint2 position = uint2(thread.x, launch.first_row + thread.y);
  let camera = Camera<General>(launch, thread.z);
  let frame = camera.frame(General ? camera.general.frame_end : 1, position.y, 0);
  let aimed = camera.ray(frame, position, 0, 1);
  var world = World<Tracer, General>(launch, camera.record, kLabelMoment, position.y);
  var query = Path(aimed.ray).query();
  if (!General) {
    let hit = first_hit(world, query, camera.pose.sound);
    write_geometry(root.load<LaunchRecord>(), pixel_number(launch, thread), world, aimed.ray, hit,
                   aimed.depth_share);
    return;
  }

  uint pixel = pixel_number(launch, thread), status = kFlowMiss;
  float2 pixels = 0;
  [loop] for (;;) {
    let hit = first_hit(world, query, camera.pose.sound && aimed.imaged);
    if (status == kFlowValid) {
      if (hit.found()) status = kFlowOccluded;
      break;
    }
    let outputs = root.load<LaunchRecord>();
    write_geometry(outputs, pixel, world, aimed.ray, hit, aimed.depth_share);
    if (!hit.found() || (outputs.flow.is_null() && outputs.flow_status.is_null())) break;
    // The camera is read again, which spares registers during the traversal.
    let point = FlowPoint<Tracer>(Camera<true>(outputs, thread.z), world.body(hit), hit,
                                  frame.offset + aimed.ray.direction * hit.distance);
    let followed = point.flow(position);
    pixels = followed.pixels;
    status = followed.status;
    query = followed.line_of_sight;
    if (status != kFlowValid || outputs.flow_status.is_null() || !(query.end > 0)) break;
    world = World<Tracer, General>(outputs, point.camera.record, kFlowMoment, followed.row);
  }
  if (!launch.flow_status.is_null()) launch.flow_status.store_byte(pixel, status);
  if (launch.flow.is_null()) return;
  [ForceUnroll] for (int i = 0; i < 2; ++i) launch.flow.store(2 * pixel + i, asuint(pixels[i]));
}

// For launches without flow.
void render_color<Tracer : ITracer, let General : bool, let Lit : bool>(Address root,
                                                                        uint3 thread) {
  let launch = root.load<LaunchRecord>();
  if (thread.x >= launch.width || thread.y >= launch.rows) return;
  uint pixel = pixel_number(launch, thread);
  uint2 position = uint2(thread.x, launch.first_row + thread.y);
  float exposure = General ? launch.general.load<GeneralRecord>().exposure : 0;
  uint times = General ? launch.general.load<GeneralRecord>().samples : 1;
  uint side = launch.antialias, cells = side * side, samples = cells * times;
  // The other outputs use the pixel's centre: the middle of a sharp odd grid, or else one more ray.
  bool has_middle = side % 2 == 1 && exposure == 0;
  uint centre = !wants_geometry(launch) ? kNoHit : has_middle ? samples / 2 : samples;
  uint rays = centre == samples ? samples + 1 : samples;

  float3 light = 0;
  [loop] for (uint sample = 0; sample < rays; ++sample) {
    uint time = General ? sample / cells : 0, cell = sample - time * cells, moment = kLabelMoment;
    float2 shift = 0;
    float delay = 0;
    if (sample < samples) {
      shift = (float2(cell % side, cell / side) + 0.5) / side - 0.5;
      delay = exposure * ((time + 0.5) / times - 1);
      if (exposure > 0) moment = kFirstSampleMoment + time;
    }
    let camera = Camera<General>(root.load<LaunchRecord>(), thread.z);
    let aimed = camera.ray(camera.frame(1, position.y, delay), position, shift, 1.0 / side);
    let world = World<Tracer, General>(camera.launch, camera.record, moment, position.y);
    var path = Path(aimed.ray);
    bool labelling = sample == centre;
    [loop] do {
      let hit = first_hit(world, path.query(), camera.pose.sound && aimed.imaged);
      if (labelling)
        write_geometry(root.load<LaunchRecord>(), pixel, world, path.ray, hit, aimed.depth_share);
      labelling = false;
      if (sample == samples || !aimed.imaged) break;
      path.advance<World<Tracer, General>, Lit>(world, hit, launch.quality);
    } while (!path.done());
    light += path.light;
  }
  launch.rgb.store_rgb(pixel, encode_srgb(light / samples));
}
