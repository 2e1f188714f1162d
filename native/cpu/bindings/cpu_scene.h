// Packed scenes with their BVHs. Each object keeps alive all that its view points to, and never
// changes, so a render in one thread is safe from whatever another removes.
#pragma once

#include "arrays.h"
#include "cpu/bvh/wide_bvh.h"
#include "cpu/kernels.h"

namespace hyperray {

struct CpuGeometry {
  CpuGeometry(Array<Triangle> triangles, Array<TriangleDetail> details, Array<CornerRow> rows,
              int lanes, int threads);

  Array<Triangle> triangles;
  Array<TriangleDetail> details;
  Array<CornerRow> rows;
  int lanes;
  WideBvh bvh;
};

struct CpuScene {
  CpuScene(std::vector<std::shared_ptr<CpuGeometry>> geometries, Array<Placement> placements,
           Array<Part> parts, Array<Material> materials, std::vector<Array<uint32_t>> images,
           Array<Light> lights, Array<Environment> environment, Array<Outline> outline,
           OptionalArray<uint32_t> light_table, OptionalArray<uint32_t> lightmap,
           OptionalArray<uint32_t> splats, int threads);

  std::vector<std::shared_ptr<CpuGeometry>> geometries;
  std::vector<py::array> arrays;
  std::vector<Body> bodies;
  std::vector<const uint32_t*> image_views;
  WideBvh instanced;
  SceneView view;
};

// Adds the world box of a placed geometry, unless that has no triangles.
void add_placed_box(std::vector<BoxedItem>& items, const Placement& placement, const Box& box,
                    uint32_t id);

}  // namespace hyperray
