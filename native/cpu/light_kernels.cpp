// Compiled once per instruction set.
#include "cpu/light/gather.h"

namespace hyperray::HYPERRAY_ISA {
namespace {

void shorten(const SceneView& scene, Segment* segments, size_t count) {
  for (size_t first = 0; first < count; first += kBatchRays) {
    Segment* own = segments + first;
    size_t rays = count - first < kBatchRays ? count - first : kBatchRays;
    RayBatch batch;
    for_each_vector(rays, [&](Words numbers, Mask lanes) {
      batch.add(numbers[0] / kLanes, lanes, vectors_of(own, numbers, 0),
                vectors_of(own, numbers, 3),
                make_lanes([&](int lane) { return own[numbers[lane]].length; }));
    });
    RayTracer::trace(still_world(&scene), batch);
    for (size_t ray = 0; ray < rays; ++ray) {
      own[ray].length = batch.hits.distance[ray];
      own[ray].ends_behind = batch.hits.key[ray] < kMissed;
    }
  }
}

void survey(const SurveyJob& job, size_t begin, size_t end) {
  World world = still_world(job.scene);
  Table lights = job.scene->light_table;
  uint32_t sources = RECORD(LightTable, lights).source_count;
  float* results = job.brightness + 2 * sources * begin;
  auto record = [&](Floats values, Words places, Mask lanes) {
    for_each_lane_in(lanes, [&](int lane) { results[places[lane]] = values[lane]; });
  };
  ShadowQueue shadows(world, [&](const ShadowRay& ray, Words owner, Mask lanes) {
    record(brightness(ray.light), owner + 1u, lanes);
  });
  for (uint32_t source = 0; source < sources; ++source) {
    for_each_vector(end - begin, [&](Words numbers, Mask lanes) {
      Receivers at(job.receivers + begin, numbers);
      Pair draws = sobol_pair(numbers + uint32_t(begin), words_of(source));
      ShadowRay ray = at.toward(
          sample_source(lights, words_of(source), splat(1.0f), at.position, draws, splat(0.5f)));
      Words owner = 2u * (numbers * sources + source);
      record(brightness(ray.light), owner, lanes), record(Floats{}, owner + 1u, lanes);
      shadows.push(ray, owner, lanes);
    });
  }
  shadows.finish();
}

void unshadowed(const ShineJob& job, Shine* results, size_t count) {
  Table record = job.emitters + 4 * RECORD(LightTable, job.emitters).emitter_quad;
  bool is_flat = reinterpret_cast<const Emitter*>(record)[job.number].kind == kEmitterRectangle;
  int side = is_flat ? 3 : 1;
  for_each_vector(count, [&](Words numbers, Mask lanes) {
    Receivers at(job.receivers, numbers);
    Vec3s light = empty_sum(), slope = empty_sum();
    for (int i = 0; i < side * side; ++i) {
      Pair draws{splat(is_flat ? (i % 3 + 0.5f) / 3 : 0.0f), splat((i / 3 + 0.5f) / 3)};
      ShadowRay ray =
          at.toward(sample_emitter(job.emitters, words_of(job.number), at.position, draws));
      ray.light = ray.light * (1.0f / (side * side));
      light = light + ray.light, slope = slope + at.slope(ray.direction, ray.light);
    }
    for_each_lane_in(lanes, [&](int lane) {
      store_lane(results[numbers[lane]].light, light, lane);
      store_lane(results[numbers[lane]].slope, slope, lane);
    });
  });
}

void transmittance(const ShineJob& job, float3* results, size_t count) {
  World world = still_world(job.scene);
  __builtin_memset(results, 0, count * sizeof(float3));
  ShadowQueue shadows(world, [&](const ShadowRay& ray, Words owner, Mask lanes) {
    for_each_lane_in(lanes, [&](int lane) { store_lane(results[owner[lane]], ray.light, lane); });
  });
  for_each_vector(count, [&](Words numbers, Mask lanes) {
    Receivers at(job.receivers, numbers);
    auto draw = [&](int i) {
      return make_lanes([&](int lane) { return job.draws[numbers[lane]][i]; });
    };
    ShadowRay ray = at.toward(
        sample_emitter(job.emitters, words_of(job.number), at.position, {draw(0), draw(1)}));
    ray.light = each(splat(1.0f));
    shadows.push(ray, numbers, lanes);
  });
  shadows.finish();
}

void gather(const GatherJob& job, size_t begin, size_t end) {
  for (size_t first = begin; first < end; first += Gatherer::kRun)
    Gatherer(job, first, end - first < Gatherer::kRun ? end - first : Gatherer::kRun);
}

}  // namespace

extern const LightKernels kLightKernels{kLanes, shorten, survey, unshadowed, transmittance, gather};

}  // namespace hyperray::HYPERRAY_ISA
