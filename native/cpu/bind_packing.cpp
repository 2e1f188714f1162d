// The record dtypes of layout.h, and the functions that fill them.
#include "arrays.h"
#include "packing.h"

namespace hyperray {
namespace {

void add_dtypes(py::module_& module) {
  PYBIND11_NUMPY_DTYPE(Triangle, vertices, uvs, part);
  PYBIND11_NUMPY_DTYPE(TriangleDetail, normals, first_row);
  PYBIND11_NUMPY_DTYPE(CornerRow, corners);
  PYBIND11_NUMPY_DTYPE(Part, instance, class_id, material, unused);
  PYBIND11_NUMPY_DTYPE(Placement, linear, inverse, offset, geometry, first_part, is_identity);
  PYBIND11_NUMPY_DTYPE(ImageHeader, width, height, levels, unused, mean, level_start);
  PYBIND11_NUMPY_DTYPE(TextureUse, image, uv_row, wrap, nearest);
  PYBIND11_NUMPY_DTYPE(Material, color, opacity, flat_color, alpha_cutoff, emissive, normal_scale,
                       metallic, roughness, occlusion_strength, alpha_mode, unlit, color_row,
                       unused, color_texture, alpha_texture, metallic_roughness_texture,
                       normal_texture, occlusion_texture, emissive_texture);
  PYBIND11_NUMPY_DTYPE(Light, position, kind, direction, casts_shadows, radiance, cone_scale,
                       cos_outer, unused);
  PYBIND11_NUMPY_DTYPE(Environment, ambient, background, background_texture);
  PYBIND11_NUMPY_DTYPE(Lens, model, aspect, cx, cy, limit, unused, distortion);
  PYBIND11_NUMPY_DTYPE(LensRay, direction, spread, across, down);
  PYBIND11_NUMPY_DTYPE(Mover, scene, instance, class_id, unused, color);
  PYBIND11_NUMPY_DTYPE(MoverTransform, matrix);
  PYBIND11_NUMPY_DTYPE(Appearance, lights, light_jitter, ambient, color_jitter, tint, seed);
  module.attr("TRIANGLE") = py::dtype::of<Triangle>();
  module.attr("TRIANGLE_DETAIL") = py::dtype::of<TriangleDetail>();
  module.attr("CORNER_ROW") = py::dtype::of<CornerRow>();
  module.attr("PART") = py::dtype::of<Part>();
  module.attr("PLACEMENT") = py::dtype::of<Placement>();
  module.attr("IMAGE_HEADER") = py::dtype::of<ImageHeader>();
  module.attr("MATERIAL") = py::dtype::of<Material>();
  module.attr("LIGHT") = py::dtype::of<Light>();
  module.attr("ENVIRONMENT") = py::dtype::of<Environment>();
  module.attr("LENS") = py::dtype::of<Lens>();
  module.attr("LENS_RAY") = py::dtype::of<LensRay>();
  module.attr("MOVER") = py::dtype::of<Mover>();
  module.attr("MOVER_TRANSFORM") = py::dtype::of<MoverTransform>();
  module.attr("APPEARANCE") = py::dtype::of<Appearance>();
  module.attr("ALPHA_MODE_SHIFT") = kAlphaModeShift;
}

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

}  // namespace

void bind_packing(py::module_& module) {
  add_dtypes(module);
  module.def("pack_mesh", pack_mesh);
  module.def("pack_image", pack_pixels);
}

}  // namespace hyperray
