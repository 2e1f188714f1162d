// A binary BVH built by the binned surface-area heuristic. Back ends collapse it to their own
// width.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "cpu/records.h"

namespace hyperray {

typedef float Float4 __attribute__((vector_size(16)));

// The fourth lane of a corner is unused.
struct Box {
  Float4 low = Float4{} + __builtin_inff(), high = Float4{} - __builtin_inff();

  void grow(const Box& other) {
    low = low < other.low ? low : other.low;
    high = high > other.high ? high : other.high;
  }
  void grow(Float4 point) { grow(Box{point, point}); }
  float half_area() const {
    Float4 side = high - low;
    return side[0] * side[1] + side[1] * side[2] + side[2] * side[0];
  }
};

struct BoxedItem {
  Box box;
  uint32_t id;
};

struct BinaryNode {
  Box box;
  uint32_t first;  // a leaf's first item, or an inner node's left child; the right one follows it
  uint32_t count;  // of a leaf's items; 0 in an inner node
};

constexpr int kMaxBinaryDepth = 80;

struct BinaryBvh {
  std::vector<BinaryNode> nodes;  // the root is first; empty where there are no items
  std::vector<uint32_t> ids;
};

// Leaves hold up to `leaf_size` items, and cost the same however full they are. The tree does not
// depend on `threads`.
BinaryBvh build_binary_bvh(std::vector<BoxedItem> items, uint32_t leaf_size, int threads);

// The plane's normal, scaled so that its largest component is ±1, which gives coplanar axis-aligned
// triangles exactly equal distances. Returns the factor that was divided out, or 0 for a triangle
// of no area.
double plane_normal(const Triangle& triangle, float normal[3]);

// The triangles that have an area.
std::vector<BoxedItem> box_triangles(const Triangle* triangles, size_t count);

}  // namespace hyperray
