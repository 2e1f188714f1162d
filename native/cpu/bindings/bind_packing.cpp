// The records' dtypes, and the functions that fill them.
#include "arrays.h"
#include "cpu/bvh/splat_tree.h"
#include "cpu/packing/packing.h"

namespace hyperray {
namespace {

#include "shared/job_records.h"
// After the records that it describes.
#include "_render_records.h"

void pack_mesh(Array<float> vertices, Array<uint32_t> faces, OptionalArray<float> normals,
               OptionalArray<float> uvs, Array<double> transform, uint32_t part, uint32_t first_row,
               uint32_t rows_per_triangle, Array<Triangle> triangles,
               Array<TriangleDetail> details) {
  size_t vertex_count = vertices.size() / 3, face_count = triangles.size();
  MeshView mesh{vertices.data(), normals ? sized(*normals, 3 * vertex_count) : nullptr,
                uvs ? sized(*uvs, 2 * vertex_count) : nullptr, sized(faces, 3 * face_count),
                face_count};
  for (size_t i = 0; i < 3 * face_count; ++i)
    require(mesh.faces[i] < vertex_count, "no such vertex");
  sized(details, face_count);
  pack_triangles(mesh, sized(transform, 16), part, first_row, rows_per_triangle,
                 triangles.mutable_data(), details.mutable_data());
}

Array<uint32_t> pack_pixels(Array<uint8_t> pixels, uint32_t kind, OptionalArray<uint32_t> weights,
                            int threads) {
  require(pixels.ndim() == 3 && pixels.size() && pixels.shape(2) >= 3, "not an image");
  require(pixels.shape(0) < 32768 && pixels.shape(1) < 32768, "the image is too large");
  uint32_t height = pixels.shape(0), width = pixels.shape(1), channels = pixels.shape(2);
  Array<uint32_t> words(packed_image_words(width, height));
  const uint32_t* weight_words = weights ? sized(*weights, words.size()) : nullptr;
  uint32_t* destination = words.mutable_data();
  {
    LongCall call;
    pack_image(pixels.data(), width, height, channels, ImageKind(kind), weight_words, threads,
               destination);
  }
  return words;
}

py::tuple splat_tree(Array<float> balls, int threads) {
  size_t count = balls.size() / 4;
  require(count && count < 1u << kRunBits, "too few or too many splats");
  SplatTree tree;
  {
    LongCall call;
    tree = build_splat_tree(balls.data(), count, threads);
  }
  return py::make_tuple(tree.root, Array<SplatNode>(tree.nodes.size(), tree.nodes.data()),
                        Array<uint32_t>(count, tree.order.data()));
}

}  // namespace

void bind_packing(py::module_& module) {
  add_records(module);
  module.def("pack_mesh", pack_mesh);
  module.def("pack_image", pack_pixels);
  module.def("splat_tree", splat_tree);
}

}  // namespace hyperray
