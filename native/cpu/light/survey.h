// Finds which sources light which places, so that paths can choose well among them.
#pragma once

#include "ray_queue.h"

namespace hyperray::HYPERRAY_ISA {

struct ReceiverLanes {
  Vec3s position, normal;

  HYPERRAY_INLINE ReceiverLanes(const Receiver* receivers, Words numbers) {
    Table words = reinterpret_cast<Table>(receivers);
    Quad first = four_words_at(words, 6u * numbers), last = four_words_at(words, 6u * numbers + 2u);
    position = vector_in(first), normal = vector_in({last.y, last.z, last.w, last.w});
  }

  // Its light is irradiance ÷ π.
  HYPERRAY_INLINE ShadowRay toward(const LightSample& light) const {
    Floats cosine = max(dot(normal, light.to_light), Floats{}) * (1 / kPi);
    return {position, light.to_light, Floats{}, light.reach, light.weight * cosine, Words{}};
  }
};

// Calls visit(numbers, lanes) for [0, count), a vector at a time. Idle lanes repeat the last.
template <class Visit>
HYPERRAY_INLINE void for_each_vector(size_t count, Visit visit) {
  for (size_t first = 0; first < count; first += kLanes) {
    Words numbers = (Words)lane_numbers() + uint32_t(first);
    visit(min(numbers, words_of(count - 1)), numbers < uint32_t(count));
  }
}

inline World still_world(const SceneView* scene) { return {scene, nullptr, {}}; }

inline void survey(const SurveyJob& job, size_t begin, size_t end) {
  World world = still_world(job.scene);
  Table lights = job.scene->light_table;
  uint32_t sources = RECORD(LightTable, lights).source_count;
  float* results = job.brightness + 2 * sources * begin;
  auto record = [&](Floats values, Words places, Mask lanes) {
    for (uint32_t rest = bits(lanes); rest;) {
      int lane = pop_bit(rest);
      results[places[lane]] = values[lane];
    }
  };
  ShadowQueue shadows(world, [&](const ShadowRay& ray, Words owner, Mask lanes) {
    record(brightness(ray.light), owner + 1u, lanes);
  });
  for (uint32_t source = 0; source < sources; ++source) {
    for_each_vector(end - begin, [&](Words numbers, Mask lanes) {
      ReceiverLanes at(job.receivers + begin, numbers);
      Pair draws = sobol_pair(numbers + uint32_t(begin), words_of(source));
      LightSample light =
          sample_source(lights, words_of(source), splat(1.0f), at.position, draws, splat(0.5f));
      ShadowRay ray = at.toward(light);
      Words owner = 2u * (numbers * sources + source);
      record(brightness(ray.light), owner, lanes), record(Floats{}, owner + 1u, lanes);
      shadows.push(ray, owner, lanes);
    });
  }
  shadows.finish();
}

}  // namespace hyperray::HYPERRAY_ISA
