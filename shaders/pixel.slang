// All the outputs of one pixel. A thread is (column, row of this pass, camera of this pass).
//
// Each kernel comes twice. The `General` one has lenses, flow, shutters, moving objects and
// appearance, so that the plain one pays for none of them.
import camera;
import flow;
import memory;
import ray_tree;
import records;
import response;
import shading;
import splats;
import surface;
import tracing;
import vectors;
import world;

static const uint kInfinityBits = 0x7F800000;

bool wants_labels(LaunchRecord launch) {
  return any((launch.instance.bytes | launch.semantic.bytes | launch.normal.bytes) != 0);
}

bool wants_geometry(LaunchRecord launch) {
  return or(wants_labels(launch), any((launch.depth.bytes | launch.range.bytes) != 0));
}

uint pixel_number(LaunchRecord launch, uint3 thread) {
  return (thread.z * launch.rows + thread.y) * launch.width + thread.x;
}

Hit first_hit<W : IWorld>(W world, Query query, bool sees, bool shadow = false) {
  Hit hit = {kFar, 0, kNoHit};
  if (sees) hit = world.trace(query, shadow);
  return hit;
}

uint distance_bits(Hit hit, float scale) {
  return select(hit.found(), asuint(hit.distance * scale), kInfinityBits);
}

// The bits of three floats, but never −0.
void store_vector(Address image, uint pixel, uint3 bits) {
  [ForceUnroll] for (int i = 0; i < 3; ++i)
    image.store(3 * pixel + i, select(bits[i] == 0x80000000, 0, bits[i]));
}

void write_geometry<W : IWorld>(LaunchRecord launch, uint pixel, W world, Ray ray, Hit hit,
                                float depth_share, Part splat_part = {}, float3 splat_normal = 0) {
  if (!launch.depth.is_null()) launch.depth.store(pixel, distance_bits(hit, depth_share));
  if (!launch.range.is_null()) launch.range.store(pixel, distance_bits(hit, 1));
  if (!wants_labels(launch)) return;

  Part part = {kNoHit, kNoHit, 0, 0};
  uint3 normal = 0;
  if (is_on_splat(hit)) {
    part = splat_part;
    normal = asuint(splat_normal);
  } else if (hit.found()) {
    let body = world.body(hit);
    let facet = Facet(body, hit);
    part = body.part(facet.triangle);
    normal = asuint(facet.normal_against(ray.direction));
  }
  if (!launch.instance.is_null()) launch.instance.store(pixel, part.instance);
  if (!launch.semantic.is_null()) launch.semantic.store(pixel, part.class_id);
  if (!launch.normal.is_null()) store_vector(launch.normal, pixel, normal);
}

uint3 encode_srgb(float3 linear) {
  linear = saturate(linear);
  float3 curve = 1.055 * pow(max(linear, 1e-3), 1 / 2.4) - 0.055;
  return uint3(select(linear < 0.0031308, linear * 12.92, curve) * 255 + 0.5);
}

void write_color(LaunchRecord launch, uint pixel, float3 radiance, float3 shown) {
  if (!launch.rgb.is_null()) {
    uint3 color = encode_srgb(shown);
    launch.rgb.store_bytes<3>(pixel, color.r | color.g << 8 | color.b << 16);
  }
  if (!launch.radiance.is_null()) store_vector(launch.radiance, pixel, asuint(radiance));
}

// For launches without colour. A second turn of the loop looks for what hid the point in the other
// frame, so that the kernel holds one traversal.
void render_geometry<Tracer : ITracer, let General : bool>(Address root, uint3 thread) {
  let launch = root.load<LaunchRecord>();
  if (thread.x >= launch.width || thread.y >= launch.rows) return;
  uint2 position = uint2(thread.x, launch.first_row + thread.y);
  let camera = Camera<General>(launch, thread.z);
  let frame = camera.frame(General ? camera.general.frame_end : 1, position.y, 0);
  let aimed = camera.ray(frame, position, 0, 1);
  var world = World<Tracer, General>(launch, camera.record, kLabelMoment, position.y);
  var query = first_query(aimed.ray);
  if (!General) {
    let hit = first_hit(world, query, camera.pose.sound);
    write_geometry(root.load<LaunchRecord>(), pixel_number(launch, thread), world, aimed.ray, hit,
                   aimed.depth_share);
    return;
  }

  uint pixel = pixel_number(launch, thread), status = kFlowMiss;
  float2 pixels = 0;
  var seen_from = frame;
  [loop] for (;;) {
    var hit = first_hit(world, query, camera.pose.sound && aimed.imaged);
    Part part = {};
    float3 normal = 0;
    let splats = world.scene().record.splats;
    if (kHasSplats && !splats.is_null() && camera.pose.sound && aimed.imaged) {
      float end = status == kFlowValid ? kSplatClearShare : hit.distance;
      hit = SplatRay(splats, launch, camera.record.focal, seen_from, query.origin, query.direction,
                     end, 1, aimed.ray.spread).in_front_of(hit, part, normal);
    }
    if (status == kFlowValid) {
      if (hit.found()) status = kFlowOccluded;
      break;
    }
    let outputs = root.load<LaunchRecord>();
    write_geometry(outputs, pixel, world, aimed.ray, hit, aimed.depth_share, part, normal);
    if (!hit.found() || (outputs.flow.is_null() && outputs.flow_status.is_null())) break;
    // The camera is read again, which spares registers during the traversal.
    let point = FlowPoint<Tracer>(Camera<true>(outputs, thread.z), world.body(hit), hit,
                                  frame.offset + aimed.ray.direction * hit.distance);
    let followed = point.flow(position);
    pixels = followed.pixels;
    status = followed.status;
    query = followed.line_of_sight;
    seen_from = followed.frame;
    if (status != kFlowValid || outputs.flow_status.is_null() || !(query.end > 0)) break;
    world = World<Tracer, General>(outputs, point.camera.record, kFlowMoment, followed.row);
  }
  if (!launch.flow_status.is_null()) launch.flow_status.store_bytes<1>(pixel, status);
  if (launch.flow.is_null()) return;
  [ForceUnroll] for (int i = 0; i < 2; ++i) launch.flow.store(2 * pixel + i, asuint(pixels[i]));
}

// One of the camera rays that a pixel with colour takes.
struct PixelSample {
  float2 shift;  // from the pixel's centre
  float size, delay;
  uint moment;
  float share;  // of the pixel's colour
  bool labels, is_last;

  __init(LaunchRecord launch, float exposure, uint times, uint index) {
    uint side = launch.antialias, cells = side * side, samples = cells * times;
    // The other outputs use the pixel's centre: the middle of a sharp odd grid, or one more ray.
    uint centre = select(and(side % 2 == 1, exposure == 0), samples / 2, samples);
    centre = select(wants_geometry(launch), centre, kNoHit);
    labels = index == centre;
    is_last = index + 1 == select(centre == samples, samples + 1, samples);

    bool colors = index < samples;
    uint time = index / cells, cell = index - time * cells;
    size = 1.0 / side;
    shift = select(colors, (float2(cell % side, cell / side) + 0.5) / side - 0.5, float2(0));
    delay = select(colors, exposure * ((time + 0.5) / times - 1), 0.0);
    moment = select(and(colors, exposure > 0), kFirstSampleMoment + time, kLabelMoment);
    share = select(colors, 1.0 / samples, 0.0);
  }
}

// For launches without flow, and in scans without any labels. The launch is read again wherever it
// is needed, which spares registers during the traversal.
void render_color<Tracer : ITracer, let General : bool, Shader : IShader>(Address root,
                                                                          uint3 thread) {
  let bounds = root.load<LaunchRecord>();
  if (thread.x >= bounds.width || thread.y >= bounds.rows) return;

  float3 light = 0;
  ScanColors scan = {};
  bool is_scan = false;
  [loop] for (uint index = 0;; ++index) {
    let launch = root.load<LaunchRecord>();
    let camera = Camera<General>(launch, thread.z);
    let sample = PixelSample(launch, General ? camera.general.exposure : 0,
                             General ? camera.general.samples : 1, index);
    uint2 position = uint2(thread.x, launch.first_row + thread.y);
    let frame = camera.frame(1, position.y, sample.delay);
    let aimed = camera.ray(frame, position, sample.shift, sample.size);
    let world = World<Tracer, General>(launch, camera.record, sample.moment, position.y);
    // In a scan, each sample's light is taken alone.
    is_scan = kHasSplats && !world.scene().record.splats.is_null();
    var tree = RayTree<Shader>(aimed.ray, is_scan ? 1 : sample.share);
    Layers layers = {float3(0), kFar, 1, kFar};
    bool sees = and(camera.pose.sound, aimed.imaged), labelling = !kHasSplats && sample.labels;
    bool colors = and(sample.share > 0, aimed.imaged) && Shader.can_show(world.scene());
    [loop] do {
      let hit = first_hit(world, tree.query(), sees, tree.tests_shadow());
      let again = root.load<LaunchRecord>();
      if (labelling)
        write_geometry(again, pixel_number(again, thread), world, tree.ray, hit, aimed.depth_share);
      labelling = false;
      if (!colors) break;
      if (is_scan && !tree.mirrored && !tree.tests_shadow())
        layers = {light, min(layers.near_distance, hit.distance), tree.progress.weight.x, hit.distance};
      tree.advance(world, hit, again.quality, light);
    } while (!tree.done());
    if (is_scan && colors) {
      let ray = SplatRay(world.scene().record.splats, launch, camera.record.focal, frame,
                         aimed.ray.origin, aimed.ray.direction, 1, sample.size, aimed.ray.spread);
      bool develops = (launch.quality & kQualityBaked) != 0;
      if (sees)
        scan.add(ray, light, layers, sample.share, develops ? gains_of(launch, thread.z) : 1,
                 develops ? launch.response.flags : 0);
      light = 0;
    }
    if (sample.is_last) break;
  }
  let outputs = root.load<LaunchRecord>();
  write_color(outputs, pixel_number(outputs, thread), is_scan ? scan.radiance : light,
              is_scan ? scan.shown : Shader.develop(outputs, thread.z, light));
}
