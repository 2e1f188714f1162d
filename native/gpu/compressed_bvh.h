// Builds the GPU's BVH, of shared/tree_records.h. shaders/bvh_tracer.slang walks it.
#pragma once

#include "cpu/bvh/binary_bvh.h"

namespace hyperray {

// The shader's stack is sized for this. Three binary levels always fit in one wide level.
constexpr int kMaxWideDepth = (kMaxBinaryDepth + 2) / 3;

struct CompressedBvh {
  std::vector<CompressedNode> nodes;  // the root is first, and exists even with no items
  std::vector<uint32_t> ids;          // in the order that leaves refer to them
  Box box;
  int depth = 0;
};

// `item_cost` is that of testing one item, as a share of testing a node.
CompressedBvh build_compressed_bvh(std::vector<BoxedItem> items, float item_cost, int threads);

LeafTriangle leaf_triangle(const Triangle* triangles, uint32_t id);

}  // namespace hyperray
