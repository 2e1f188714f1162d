#include "cpu_scene.h"

#include <cmath>

namespace hyperray {

void add_placed_box(std::vector<BoxedItem>& items, const Placement& placement, const Box& box,
                    uint32_t id) {
  if (box.low[0] > box.high[0]) return;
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
  items.push_back({{world_centre - world_half, world_centre + world_half}, id});
}

CpuGeometry::CpuGeometry(Array<Triangle> triangles, Array<TriangleDetail> details,
                         Array<CornerRow> rows, int lanes, int threads)
    : triangles(triangles), details(details), rows(rows), lanes(lanes) {
  size_t count = triangles.size();
  sized(details, count);
  require(count < INT32_MAX, "too many triangles");
  LongCall call;
  bvh = build_triangle_bvh(triangles.data(), count, lanes, threads);
}

CpuScene::CpuScene(std::vector<std::shared_ptr<CpuGeometry>> geometries,
                   Array<Placement> placements, Array<Part> parts, Array<Material> materials,
                   std::vector<Array<uint32_t>> images, Array<Light> lights,
                   Array<Environment> environment, Array<Outline> outline,
                   OptionalArray<uint32_t> light_table, OptionalArray<uint32_t> lightmap,
                   OptionalArray<uint32_t> splats, int threads)
    : geometries(geometries), arrays{placements, parts, materials, lights, outline} {
  require(placements.size() && placements.data()->is_identity && !placements.data()->geometry,
          "the first placement must be the flattened geometry");
  for (const auto& geometry : geometries) {
    require(geometry && geometry->lanes == geometries[0]->lanes, "the geometries' lanes differ");
  }
  for (const auto& image : images) {
    arrays.push_back(image);
    image_views.push_back(image.data());
  }

  std::vector<BoxedItem> items, pieces;
  for (uint32_t number = 0; number < placements.size(); ++number) {
    const Placement& placement = placements.data()[number];
    const CpuGeometry& geometry = *geometries.at(placement.geometry);
    const auto& m = placement.linear;
    double determinant = 0;
    for (int i = 0; i < 3; ++i) {
      int next = (i + 1) % 3, last = (i + 2) % 3;
      determinant += m[0][i] * (double(m[1][next]) * m[2][last] - double(m[1][last]) * m[2][next]);
    }
    GeometryView arrays{geometry.bvh.nodes.get(), geometry.bvh.leaves.get(),
                        geometry.triangles.data(), geometry.details.data(), geometry.rows.data()};
    bodies.push_back({placement, determinant < 0 ? -1.0f : 1.0f, arrays,
                      parts.data() + placement.first_part, materials.data(), image_views.data(),
                      nullptr, sized(outline, 1)});
    if (!number || geometry.bvh.pieces.empty()) continue;
    pieces.clear();
    for (const Box& piece : geometry.bvh.pieces) add_placed_box(pieces, placement, piece, number);
    items.push_back(pieces[0]);
    for (const BoxedItem& piece : pieces) items.back().box.grow(piece.box);
  }
  if (!items.empty()) {
    LongCall call;
    instanced = build_item_bvh(std::move(items), geometries[0]->lanes, threads);
  }
  auto kept = [&](const OptionalArray<uint32_t>& table) {
    if (table) arrays.push_back(*table);
    return table ? table->data() : nullptr;
  };
  view = {bodies.data(),     uint32_t(bodies.size()), instanced.nodes.get(),
          lights.data(),     size_t(lights.size()),   *sized(environment, 1),
          kept(light_table), kept(lightmap),          kept(splats)};
}

}  // namespace hyperray
