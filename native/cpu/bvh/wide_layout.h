// The CPU's BVH: one child, or one triangle, per SIMD lane.
#pragma once

#include <cstdint>

namespace hyperray {

// Centres and half sides make box tests branch-free in the ray's signs. They include kBoxSlack.
// An empty lane's half sides are negative, so that nothing enters it.
template <int Lanes>
struct alignas(64) WideNode {
  float centre[3][Lanes], half[3][Lanes];
  int32_t child[Lanes];  // a node if positive, ~leaf (or ~placement) if negative, empty if 0
};

// Unused lanes repeat the first triangle.
template <int Lanes>
struct alignas(64) WideLeaf {
  float vertices[3][3][Lanes];
  float normal[3][Lanes];  // see plane_normal
  float area[Lanes];       // the cross product of two sides is so many times the normal
  float size[Lanes];       // the sum of those sides' magnitudes along all axes
  uint32_t triangle[Lanes];
  uint32_t used, masked, blended;  // sets of lanes
};

}  // namespace hyperray
