// A bake's last step: spreads the light of its sites over the texels, and adds the sharp lights.
#pragma once

#include "texels.h"

namespace hyperray {

// Irradiance ÷ π by group, and the slope of its brightness times that brightness.
struct Irradiances {
  Vector3 groups[3], slope;

  void add(const Irradiances& other, float weight) {
    for (int i = 0; i < 3; ++i) groups[i] += other.groups[i] * weight;
    slope += other.slope * weight;
  }
  float brightness() const { return (groups[0] + groups[1] + groups[2]).mean(); }
};

// Site 0 is dark, and stands for all that are.
struct Sites {
  const Receiver* receivers;
  const Irradiances* light;
  const int32_t *first_link, *links;  // the sites that each one sees nearby
  const float* spacings;
  const bool* is_enclosed;  // it seems to be inside a solid
};

struct ResolveJob {
  const SceneView* scene;
  Sites sites;
  Charts coarse;  // where the sites were picked from
  const Receiver* coarse_texels;
  const uint32_t* texel_sites;
  const uint32_t* emitters;     // a table of the sharp lights
  const uint64_t* side_lights;  // by side, a bit for each of those that may reach it
  uint32_t* lightmap;           // with its header and charts
};

// Writes the texels of the sides [begin, end).
void resolve_texels(const LightKernels& kernels, const ResolveJob& job, size_t begin, size_t end);

}  // namespace hyperray
