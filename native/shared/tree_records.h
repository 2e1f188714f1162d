// The GPU's BVH: eight children to a node of 80 bytes, with boxes quantised to 8 bits, after
// Ylitie, Karras and Laine (2017).
#pragma once

// Bit k of a slot's number says that its child lies toward +k, which orders the slots for any ray.
struct CompressedNode {
  float3 origin;
  // Three bits a slot, one for each item of a leaf; then a bit for each slot that holds a node.
  // Items follow first_leaf, and nodes first_child, in the order of their bits.
  uint filled;
  uint first_child, first_leaf;
  uint2 steps;            // of the grid: the upper halves of x's and y's floats, and then z's
  uint2 low[3], high[3];  // per axis, a byte for each slot
};

// In the order that the test needs them, so that a triangle out of range costs half the loads.
struct LeafTriangle {
  float3 normal;  // see plane_normal
  uint triangle;
  float3 corner;
  uint alpha_mode;
  float3 side1;
  float size1;  // the sum of the side's magnitudes
  float3 side2;
  float size2;
};
