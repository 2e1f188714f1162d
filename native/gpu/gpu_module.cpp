// What the GPU back ends do on the host: building trees.
#include "compressed_bvh.h"
#include "cpu/bindings/arrays.h"
#include "dlpack.h"

namespace hyperray {
namespace {

constexpr float kTriangleCost = 0.3f;
constexpr float kPlacementCost = 10;

template <class Element>
Array<Element> to_array(const std::vector<Element>& elements) {
  return Array<Element>(elements.size(), elements.data());
}

// Triangles come as bytes, because their dtype belongs to the _render module.
std::pair<const Triangle*, size_t> as_triangles(const Array<uint8_t>& bytes) {
  require(bytes.size() % sizeof(Triangle) == 0, "not an array of triangles");
  return {reinterpret_cast<const Triangle*>(bytes.data()), bytes.size() / sizeof(Triangle)};
}

py::tuple triangle_tree(Array<uint8_t> bytes, int threads) {
  auto [triangles, count] = as_triangles(bytes);
  CompressedBvh bvh;
  {
    LongCall call;
    bvh = build_compressed_bvh(box_triangles(triangles, count), kTriangleCost, threads);
  }
  Array<LeafTriangle> leaves(bvh.ids.size());
  LeafTriangle* next = leaves.mutable_data();
  for (uint32_t id : bvh.ids) *next++ = leaf_triangle(triangles, id);
  Array<float> box({2, 3});
  for (int axis = 0; axis < 3; ++axis)
    box.mutable_at(0, axis) = bvh.box.low[axis], box.mutable_at(1, axis) = bvh.box.high[axis];
  return py::make_tuple(to_array(bvh.nodes), leaves, box);
}

py::tuple box_tree(Array<float> boxes, int threads) {
  std::vector<BoxedItem> items;
  for (uint32_t id = 0; id < boxes.size() / 6; ++id) {
    const float* box = boxes.data() + 6 * size_t(id);
    items.push_back({{Float4{box[0], box[1], box[2]}, Float4{box[3], box[4], box[5]}}, id});
  }
  CompressedBvh bvh;
  {
    LongCall call;
    bvh = build_compressed_bvh(std::move(items), kPlacementCost, threads);
  }
  return py::make_tuple(to_array(bvh.nodes), to_array(bvh.ids));
}

Array<uint32_t> triangles_with_area(Array<uint8_t> bytes) {
  auto [triangles, count] = as_triangles(bytes);
  std::vector<uint32_t> ids;
  for (const BoxedItem& item : box_triangles(triangles, count)) ids.push_back(item.id);
  return to_array(ids);
}

#include "_gpu_records.h"

}  // namespace
}  // namespace hyperray

PYBIND11_MODULE(_gpu, module) {
  using namespace hyperray;
  add_records(module);
  module.attr("MAX_WIDE_DEPTH") = kMaxWideDepth;
  module.def("triangle_tree", triangle_tree);
  module.def("box_tree", box_tree);
  module.def("triangles_with_area", triangles_with_area);
  bind_dlpack(module);
}
