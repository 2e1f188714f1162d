// The kernel core's samplers, for test_samplers.py. Each function maps columns to columns.
#include "cpu/render/core.h"

namespace hyperray::HYPERRAY_ISA {

// One vector of rows. Each read or write moves on to the next column.
struct Rows {
  const float* in;
  float* out;
  int count;

  Floats number() { return load((in += count) - count); }
  Words word() { return whole_of(number()); }
  Pair pair() { return {number(), number()}; }
  Vec3s vector() { return {number(), number(), number()}; }

  void put(Floats value) { store((out += count) - count, value); }
  void put(Words value) { put(number_of(value)); }
  void put(Vec3s value) { put(value.x), put(value.y), put(value.z); }

  Lobes lobes(Table table) {
    MaterialSample surface{};
    surface.bsdf = {vector(), -vector(), vector(), number(), number()};
    surface.alpha = number();
    Floats specular = number();
    surface.finish = {each(kDielectricReflectance * specular), specular, number()};
    return lobes_of(table, surface, number() > 0.0f);
  }
};

#define SAMPLER(name)                                                                   \
  static void name##_of(Table table, Rows rows);                                        \
  extern "C" void test_##name(Table table, float* in, float* out, int count) {          \
    for (int i = 0; i < count; i += kLanes) name##_of(table, {in + i, out + i, count}); \
  }                                                                                     \
  static void name##_of(Table table, Rows rows)

SAMPLER(sobol) {
  Words index = rows.word();
  Pair draws = sobol_pair(index, rows.word());
  rows.put(draws.a), rows.put(draws.b);
}

SAMPLER(pick) {
  Words count = rows.word();
  Pair draws = rows.pair();
  Choice choice = choose(table, words_of(0), count, draws.a, draws.b);
  rows.put(choice.index), rows.put(choice.probability), rows.put(choice.rest);
}

SAMPLER(scatter) {
  Lobes lobes = rows.lobes(table);
  Pair draws = rows.pair();
  Scattering next = sample_lobes(lobes, draws, rows.number());
  rows.put(next.direction), rows.put(next.weight), rows.put(next.density);
}

SAMPLER(evaluate) {
  Lobes lobes = rows.lobes(table);
  Evaluation found = evaluate_lobes(lobes, rows.vector());
  rows.put(found.value), rows.put(found.density);
}

SAMPLER(light) {
  Vec3s position = rows.vector();
  Words choice = choice_at(table, position, rows.vector());
  Pair draws = rows.pair();
  LightSample light = sample_light(table, choice, position, draws, rows.pair());
  rows.put(light.to_light), rows.put(light.weight), rows.put(light.density), rows.put(light.group);
}

SAMPLER(sky) {
  Vec3s position = rows.vector();
  Words choice = choice_at(table, position, rows.vector());
  rows.put(sky_density(table, choice, rows.vector()));
}

SAMPLER(triangle) {
  Vec3s position = rows.vector();
  Words choice = choice_at(table, position, rows.vector());
  Words part = rows.word(), triangle = rows.word();
  Pair seen = rows.pair();
  rows.put(triangle_density(table, choice, part, triangle, seen.a, seen.b));
}

}  // namespace hyperray::HYPERRAY_ISA
