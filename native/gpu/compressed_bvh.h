// The GPU's BVH: eight children to a node of 80 bytes, with boxes quantised to 8 bits, after
// Ylitie, Karras and Laine (2017). shaders/bvh_tracer.slang walks it.
#pragma once

#include "binary_bvh.h"

namespace hyperray {

// The shader's stack is sized for this. Three binary levels always fit in one wide level.
constexpr int kMaxWideDepth = (kMaxBinaryDepth + 2) / 3;

// Bit k of a slot's number says that its child lies toward +k, which orders the slots for any ray.
struct CompressedNode {
  float origin[3];
  // Three bits a slot, one for each item of a leaf; then a bit for each slot that holds a node.
  // Items follow first_leaf, and nodes first_child, in the order of their bits.
  uint32_t filled;
  uint32_t first_child, first_leaf;
  uint32_t steps[2];  // of the grid: the upper halves of x's and y's floats, and then z's
  uint8_t low[3][8], high[3][8];
};

// In the order that the test needs them, so that a triangle out of range costs half the loads.
struct LeafTriangle {
  float normal[3];  // see plane_normal
  uint32_t triangle;
  float corner[3];
  uint32_t alpha_mode;
  float side1[3], size1;  // a size is the sum of the side's magnitudes
  float side2[3], size2;
};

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
