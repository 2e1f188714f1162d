// The tree over a scene's splats, which every back end walks.
#pragma once

#include "binary_bvh.h"

namespace hyperray {

struct SplatTree {
  uint32_t root;  // a run
  std::vector<SplatNode> nodes;
  std::vector<uint32_t> order;  // in which the splats must be stored
};

// `balls` has a centre and a reach for each of at least one splat.
SplatTree build_splat_tree(const float* balls, size_t count, int threads);

}  // namespace hyperray
