#pragma once

#include <memory>
#include <vector>

#include "binary_bvh.h"

namespace hyperray {

// Arrays of WideNode and WideLeaf for one lane count. The root is node 0, and may be empty.
struct WideBvh {
  std::shared_ptr<const void> nodes, leaves;
  Box box;
  std::vector<Box> pieces;  // they hold all of it, and more tightly once it is turned
};

WideBvh build_triangle_bvh(const Triangle* triangles, size_t count, int lanes, int threads);

// Each leaf is one item's id, so there is no array of leaves.
WideBvh build_item_bvh(std::vector<BoxedItem> items, int lanes, int threads);

}  // namespace hyperray
