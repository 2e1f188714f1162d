#include "cpu_scene.h"

#include <cmath>

namespace hyperray {
namespace {

Box world_box(const Placement& placement, const Box& box) {
  Float4 centre = (box.low + box.high) / 2, half = (box.high - box.low) / 2;
  Float4 world_centre{}, world_half{};
  for (int i = 0; i < 3; ++i) {
    world_centre[i] = placement.offset[i];
    for (int j = 0; j < 3; ++j) {
      world_centre[i] += placement.linear[i][j] * centre[j];
      world_half[i] +=
          std::abs(placement.linear[i][j]) * (half[j] + kBoxSlack * std::abs(centre[j]));
    }
  }
  return {world_centre - world_half, world_centre + world_half};
}

}  // namespace

CpuGeometry::CpuGeometry(Array<Triangle> triangles, Array<TriangleDetail> details,
                         Array<CornerRow> rows, int lanes, int threads)
    : triangles(triangles), details(details), rows(rows), lanes(lanes) {
  size_t count = triangles.size();
  sized(details, count);
  require(count < INT32_MAX, "too many triangles");
  py::gil_scoped_release unlocked;
  bvh = build_triangle_bvh(triangles.data(), count, lanes, threads);
}

CpuScene::CpuScene(std::vector<std::shared_ptr<CpuGeometry>> geometries,
                   Array<Placement> placements, Array<Part> parts, Array<Material> materials,
                   std::vector<Array<uint32_t>> images, Array<Light> lights,
                   Array<Environment> environment, int threads)
    : geometries(geometries), arrays{placements, parts, materials, lights} {
  require(!geometries.empty() && placements.size(), "a scene needs a placement");
  for (const auto& geometry : geometries) {
    require(geometry && geometry->lanes == geometries[0]->lanes, "the geometries' lanes differ");
    geometry_views.push_back({geometry->bvh.nodes.get(), geometry->bvh.leaves.get(),
                              geometry->triangles.data(), geometry->details.data(),
                              geometry->rows.data()});
  }
  for (const auto& image : images) {
    arrays.push_back(image);
    image_views.push_back(image.data());
  }

  std::vector<BoxedItem> items;
  for (uint32_t index = 0; index < placements.size(); ++index) {
    const Placement& placement = placements.data()[index];
    const Box& box = geometries.at(placement.geometry)->bvh.box;
    if (box.low[0] <= box.high[0]) items.push_back({world_box(placement, box), index});
  }
  const Placement& first = *placements.data();
  if (placements.size() > 1 || !first.is_identity || first.geometry || first.first_part) {
    top = build_item_bvh(std::move(items), geometries[0]->lanes, threads);
  }
  view = {top.nodes.get(), geometry_views.data(), placements.data(),
          parts.data(),    materials.data(),      image_views.data(),
          lights.data(),   size_t(lights.size()), *sized(environment, 1)};
}

}  // namespace hyperray
