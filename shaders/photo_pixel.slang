// The paths of one pixel in `photo`, with the samples of native/cpu/render/photo.h.
//
// It is a state machine, so that a kernel holds the traversal and the material's lookup once. A
// thread starts its next path as soon as one ends, without waiting for its neighbours' paths.
import camera;
import pixel;
import records;
import response;
import shading;
import splats;
import surface;
import texture;
import tracing;
import vectors;
import world;

// By the bits, since fast math may assume it.
bool is_finite(float value) { return (asuint(value) & kInfinityBits) != kInfinityBits; }

struct PathTracer {
  Path path;
  ShadowRay shadow;
  bool lives;  // the path
  bool waits;  // the shadow ray, which goes first
  float3 sum;
  // In a scan, the paths that go straight out are counted, and their light is left out.
  bool is_scan;
  float escapes, nearest;

  // One NaN would spoil a pixel, and a denoiser would spread it.
  [mutating] void add(float3 light) { sum += select(is_finite(sum_abs(light)), light, float3(0)); }

  Ray cone() {
    return {select(waits, shadow.origin, path.origin),
            select(waits, shadow.direction, path.direction), select(waits, 0.0, path.width),
            select(waits, 0.0, path.spread)};
  }

  Query query() {
    let ray = cone();
    float passed = select(waits, shadow.passed, path.passed);
    return {ray.origin, ray.direction, passed * (1 - kBlendGap), passed * (1 + kBlendGap),
            select(waits, shadow.reach, kFar)};
  }

  [mutating] void advance<W : IWorld>(W world, Hit hit, uint quality, uint bounces) {
    let lights = world.scene().record.light_table;
    uint guide = quality & (kQualityAlbedoGuide | kQualityNormalGuide);
    if (!hit.found()) {
      if (waits) {
        add(shadow.light);
      } else if (kHasSplats && is_scan && path.bounces == 0) {
        escapes += 1;
      } else if (guide == 0) {
        add(path.throughput * escaped_light(lights, path) * world.gains().sky);
      }
      lives = and(lives, waits);
      waits = false;
      return;
    }
    let body = world.body(hit);
    if (waits) {
      let triangle = body.scene.triangle(body.placement_index, hit.triangle);
      waits = triangle.part >> kAlphaModeShift == kBlend;
      if (!waits) return;
    }

    let ray = cone();
    let point = SurfacePoint(body, ray, hit);
    let surface = sample_material<W, true, true>(world, point, ray.direction, quality);
    uint part = kNoHit;
    if (!body.is_link) part = body.scene.part_number(body.placement_index, point.facet.triangle);
    Vertex vertex = {point.position(), point.normal, point.lift(world.rounding()), hit.distance,
                     point.frontness() < 0, part, hit.triangle};
    let lobes = lobes_of(lights, surface, vertex.from_behind);
    if (waits) {
      waits = pass_through(shadow, lobes, hit.distance);
      return;
    }

    if (kHasSplats && path.bounces == 0) nearest = min(nearest, hit.distance);
    let draws = draws_of(path);
    uint choice = choice_at(lights, vertex.position, vertex.face);
    if (guide != 0) {
      add(guide_of(path, surface, lobes, guide));
    } else {
      let haze = world.scene().record.environment.haze;
      if (haze.halvings > 0) add(cross_haze(path, haze, hit.distance) * world.gains().sky);
      add(path.throughput * emitted_light(lights, path, vertex, surface) * world.gains().lamps);
      if (path.bounces <= bounces) aim_shadow(world, vertex, lobes, draws, choice);
    }
    lives = scatter(path, vertex, lobes, draws, choice, bounces);
    lives = and(lives, or(guide == 0, or(is_guide_beyond(lobes), path.passed > 0)));
  }

  [mutating] void aim_shadow<W : IWorld>(W world, Vertex vertex, Lobes lobes, Draws draws,
                                         uint choice) {
    let scene = world.scene();
    var light = sample_light(scene.record.light_table, choice, vertex.position, draws.light,
                             draws.dithers);
    if (light.material != kNoHit) {
      let image = Image(scene, scene.texture(light.material, kEmissiveTexture));
      light.weight *= image.at_level(float2(light.uv.a, light.uv.b), 0);
    }
    light.weight *= gain_of(world.gains(), light.group);
    shadow = shadow_ray(path, vertex, lobes, light);
    bool shines = brightness(shadow.light) > 0;
    waits = and(shines, shadow.reach > 0);
    add(select(and(shines, shadow.reach <= 0), shadow.light, float3(0)));
  }
}

// The splats over a pixel's one picture of the meshes, at the samples that other qualities have.
ScanColors with_splats<W : IWorld>(LaunchRecord launch, uint3 thread, W world, Layers layers) {
  let camera = Camera<true>(launch, thread.z);
  let scene = world.scene().record;
  uint2 position = uint2(thread.x, launch.first_row + thread.y);
  ScanColors scan = {};
  [loop] for (uint index = 0; camera.pose.sound && !scene.light_table.is_null(); ++index) {
    let sample = PixelSample(launch, camera.general.exposure, camera.general.samples, index);
    let frame = camera.frame(1, position.y, sample.delay);
    let aimed = camera.ray(frame, position, sample.shift, sample.size);
    if (!aimed.imaged) break;
    let ray = SplatRay(scene.splats, launch, camera.record.focal, frame, aimed.ray.origin,
                       aimed.ray.direction, 1, sample.size, aimed.ray.spread);
    float3 sky = sky_radiance(scene.light_table, aimed.ray.direction, aimed.ray.spread / sample.size);
    scan.add(ray, layers.near_light + sky * world.gains().sky * layers.far_share, layers,
             sample.share, gains_of(launch, thread.z), launch.response.flags);
    if (sample.is_last) break;
  }
  return scan;
}

// It takes a run of the pixel's samples, and writes no labels. Each run goes on with the sum of the
// one before, so the result is the same to the bit wherever they are cut. The records are read
// again wherever they are needed, which spares registers during the traversal.
[ForceInline] void render_photo<Tracer : ITracer>(Address root, uint3 thread) {
  let bounds = root.load<LaunchRecord>();
  if (thread.x >= bounds.width || thread.y >= bounds.rows) return;
  let run = bounds.photo.load<PhotoRecord>();
  PathTracer tracer = {};
  tracer.nearest = kFar;
  if (run.first_sample != 0) {
    uint first = kSumWords * pixel_number(bounds, thread);
    [ForceUnroll] for (int i = 0; i < 3; ++i) tracer.sum[i] = run.sums.sum(first + i);
    if (kHasSplats) {
      tracer.escapes = run.sums.sum(first + 3);
      tracer.nearest = run.sums.sum(first + 4);
    }
  }
  var world = World<Tracer, true>(bounds, bounds.cameras.load<CameraRecord>(thread.z), 0, 0);
  tracer.is_scan = kHasSplats && !world.scene().record.splats.is_null() &&
                   (bounds.quality & (kQualityAlbedoGuide | kQualityNormalGuide)) == 0;
  // The scene that stands in for a missing one has no light.
  uint next = select(world.scene().record.light_table.is_null(), run.end_sample, run.first_sample);
  bool sees = false;

  // Paths go on only at every other turn, and the shadow rays that they cast take the turns
  // between. So neighbouring threads shade at the same time.
  [loop] for (bool goes_on = true;; goes_on = !goes_on) {
    if (and(goes_on, !or(tracer.lives, tracer.waits))) {
      let launch = root.load<LaunchRecord>();
      let photo = launch.photo.load<PhotoRecord>();
      if (next == photo.end_sample) break;
      let camera = Camera<true>(launch, thread.z);
      uint seed = photo.paths.seed;
      if (!photo.seeds.is_null()) seed = photo.seeds.word_in_row(thread.z, photo.seed_words, 0);
      uint key = camera_key(seed, exact_position(camera.pose));
      uint times = camera.general.samples;
      uint time = sample_time(key, next, photo.paths.samples, times);
      float exposure = camera.general.exposure;
      uint2 position = uint2(thread.x, launch.first_row + thread.y);
      let shift = sample_shift(key, next);
      let frame = camera.frame(1, position.y, exposure * ((time + 0.5) / times - 1));
      let aimed = camera.ray(frame, position, float2(shift.a, shift.b),
                             sample_width(photo.paths.samples));
      uint moment = select(exposure > 0, kFirstSampleMoment + time, kLabelMoment);
      world = World<Tracer, true>(launch, camera.record, moment, position.y);
      tracer.path = path_from(aimed.ray.origin, aimed.ray.direction, aimed.ray.spread, key,
                              position.y * launch.width + position.x, next++);
      tracer.lives = aimed.imaged;
      sees = camera.pose.sound;
    }
    if (or(tracer.waits, and(goes_on, tracer.lives))) {
      let query = tracer.query();
      // A driver may do anything with a ray that is not finite.
      bool sound = and(sees, is_finite(sum_abs(query.origin) + sum_abs(query.direction)));
      bool has_glass = root.load<LaunchRecord>().photo.load<PhotoRecord>().has_glass != 0;
      let hit = first_hit(world, query, sound, and(tracer.waits, !has_glass));
      let launch = root.load<LaunchRecord>();
      tracer.advance(world, hit, launch.quality, launch.photo.load<PhotoRecord>().paths.bounces);
    }
  }

  let outputs = root.load<LaunchRecord>();
  let photo = outputs.photo.load<PhotoRecord>();
  uint pixel = pixel_number(outputs, thread);
  if (photo.end_sample < photo.paths.samples) {
    [ForceUnroll] for (int i = 0; i < 3; ++i)
      photo.sums.store_sum(kSumWords * pixel + i, tracer.sum[i]);
    if (kHasSplats) {
      photo.sums.store_sum(kSumWords * pixel + 3, tracer.escapes);
      photo.sums.store_sum(kSumWords * pixel + 4, tracer.nearest);
    }
    return;
  }
  float3 radiance = tracer.sum * (1.0 / photo.paths.samples);
  if (kHasSplats && tracer.is_scan) {
    Layers layers = {radiance, tracer.nearest, tracer.escapes / photo.paths.samples, kFar};
    let scan = with_splats(outputs, thread, world, layers);
    write_color(outputs, pixel, scan.radiance, scan.shown);
    return;
  }
  write_color(outputs, pixel, radiance, respond(outputs, thread.z, radiance));
}
