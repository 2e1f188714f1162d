// All the outputs of one pixel. A thread is (column, row of this pass, camera of this pass).
import camera;
import memory;
import path;
import records;
import surface;
import tracing;
import vectors;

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

Hit first_hit<Tracer : ITracer>(Camera camera, Query query) {
  Hit hit = {kFar, 0, kNoHit};
  if (camera.sound) hit = Tracer.trace(camera.scene, query, false);
  return hit;
}

void write_geometry(LaunchRecord launch, uint pixel, Scene scene, Ray ray, Hit hit,
                    float depth_share) {
  if (!launch.depth.is_null())
    launch.depth.store(pixel, hit.found() ? asuint(hit.distance * depth_share) : kInfinityBits);
  if (!launch.range.is_null())
    launch.range.store(pixel, hit.found() ? asuint(hit.distance) : kInfinityBits);
  if (!wants_labels(launch)) return;

  Part part = {kNoHit, kNoHit, 0, 0};
  uint3 normal = 0;
  if (hit.found()) {
    let facet = Facet(scene, hit);
    part = scene.part(hit.placement, facet.triangle);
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

// For launches without `rgb`.
void render_geometry<Tracer : ITracer>(Address root, uint3 thread) {
  let launch = root.load<LaunchRecord>();
  if (thread.x >= launch.width || thread.y >= launch.rows) return;
  let camera = Camera(launch, thread.z);
  float depth_share;
  let ray = camera.ray(float2(thread.x, launch.first_row + thread.y), 1, depth_share);
  let hit = first_hit<Tracer>(camera, Path(ray).query());
  write_geometry(root.load<LaunchRecord>(), pixel_number(launch, thread), camera.scene, ray, hit,
                 depth_share);
}

void render_color<Tracer : ITracer, let Lit : bool>(Address root, uint3 thread) {
  let launch = root.load<LaunchRecord>();
  if (thread.x >= launch.width || thread.y >= launch.rows) return;
  uint pixel = pixel_number(launch, thread);
  uint side = launch.antialias, samples = side * side;
  // The other outputs use the pixel's centre: the middle of an odd grid, or else one more ray.
  uint centre = !wants_geometry(launch) ? kNoHit : side % 2 == 1 ? samples / 2 : samples;
  uint rays = centre == samples ? samples + 1 : samples;

  float3 light = 0;
  [loop] for (uint sample = 0; sample < rays; ++sample) {
    let camera = Camera(root.load<LaunchRecord>(), thread.z);
    float2 position = float2(thread.x, launch.first_row + thread.y);
    if (sample < samples) position += (float2(sample % side, sample / side) + 0.5) / side - 0.5;
    float depth_share;
    var path = Path(camera.ray(position, 1.0 / side, depth_share));
    bool labelling = sample == centre;
    [loop] do {
      let hit = first_hit<Tracer>(camera, path.query());
      if (labelling)
        write_geometry(root.load<LaunchRecord>(), pixel, camera.scene, path.ray, hit, depth_share);
      labelling = false;
      if (sample == samples) break;
      path.advance<Tracer, Lit>(camera.scene, hit, launch.quality);
    } while (!path.done());
    light += path.light;
  }
  launch.rgb.store_rgb(pixel, encode_srgb(light / samples));
}
