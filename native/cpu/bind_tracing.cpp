// The CPU back end as Python sees it: scenes, and a pool of them to render and probe.
#include <algorithm>

#include "cpu_scene.h"
#include "isa.h"
#include "parallel.h"

HYPERRAY_DISPATCH(render_kernels, hyperray::RenderKernels, kRenderKernels)

namespace hyperray {
namespace {

Outputs output_pointers(const py::dict& arrays, size_t pixels) {
  auto find = [&](const char* name, auto element, size_t channels) -> decltype(element)* {
    using Output = Array<decltype(element)>;
    if (!arrays.contains(name)) return nullptr;
    require(py::isinstance<Output>(arrays[name]), "an output has the wrong type");
    auto array = py::reinterpret_borrow<Output>(arrays[name]);
    sized(array, pixels * channels);
    return array.mutable_data();
  };
  return {find("rgb", uint8_t{}, 3),       find("depth", float{}, 1),
          find("range", float{}, 1),       find("instance", uint32_t{}, 1),
          find("semantic", uint32_t{}, 1), find("normal", float{}, 3)};
}

class CpuPool {
 public:
  // A scene is null where its index is vacant.
  CpuPool(std::vector<std::shared_ptr<CpuScene>> scenes, const std::string& isa, int threads)
      : scenes_(std::move(scenes)), kernels_(render_kernels(isa)), threads_(threads) {
    for (const auto& scene : scenes_) {
      require(!scene || scene->geometries[0]->lanes == kernels_.lanes,
              "built for another instruction set");
      views_.push_back(scene ? &scene->view : nullptr);
    }
  }

  void render(Array<double> poses, Array<float> focals, Array<uint32_t> scene_index, int width,
              int height, uint32_t quality, int antialias, const py::dict& outputs) const {
    require(width > 0 && height > 0 && quality <= kVeryHigh && antialias > 0,
            "a setting is out of range");
    size_t cameras = scene_index.size();
    RenderJob job{choose(scene_index),
                  sized(poses, 7 * cameras),
                  sized(focals, cameras),
                  width,
                  height,
                  antialias,
                  Quality(quality),
                  output_pointers(outputs, cameras * width * height)};
    size_t tiles =
        cameras * ((width + kTileSide - 1) / kTileSide) * ((height + kTileSide - 1) / kTileSide);
    // Long runs keep a camera's part of the scene in one core's cache; short ones share evenly.
    run(kernels_.render, job, tiles, std::clamp<size_t>(tiles / (16 * threads_), 4, 64));
  }

  void raycast(Array<float> origins, Array<float> directions, Array<float> limits,
               Array<uint32_t> scene_index, const py::dict& outputs, Array<bool> front) const {
    size_t count = scene_index.size();
    sized(front, count);
    ProbeJob job{
        choose(scene_index),  sized(origins, 3 * count),       sized(directions, 3 * count),
        sized(limits, count), output_pointers(outputs, count), front.mutable_data()};
    require(job.outputs.range && job.outputs.instance && job.outputs.semantic && job.outputs.normal,
            "an output is missing");
    run(kernels_.raycast, job, count, 256);
  }

  Array<float> clearance(Array<float> points, Array<float> limits,
                         Array<uint32_t> scene_index) const {
    size_t count = scene_index.size();
    Array<float> distances(count);
    ProbeJob job{
        choose(scene_index), sized(points, 3 * count), nullptr, sized(limits, count), {}, nullptr};
    job.outputs.range = distances.mutable_data();
    run(kernels_.clearance, job, count, 64);
    return distances;
  }

 private:
  SceneChoice choose(const Array<uint32_t>& scene_index) const {
    const uint32_t* index = scene_index.data();
    auto exists = [&](uint32_t scene) { return scene < views_.size() && views_[scene]; };
    require(std::all_of(index, index + scene_index.size(), exists), "no such scene");
    return {views_.data(), index};
  }

  template <class Job>
  void run(void (*kernel)(const Job&, size_t, size_t), const Job& job, size_t count,
           size_t grain) const {
    py::gil_scoped_release unlocked;
    parallel_for(count, grain, threads_,
                 [&](size_t begin, size_t end) { kernel(job, begin, end); });
  }

  std::vector<std::shared_ptr<CpuScene>> scenes_;
  std::vector<const SceneView*> views_;
  const RenderKernels& kernels_;
  int threads_;
};

}  // namespace

void bind_tracing(py::module_& module) {
  module.def("instruction_sets", instruction_sets);
  py::class_<CpuGeometry, std::shared_ptr<CpuGeometry>>(module, "CpuGeometry")
      .def(py::init([](Array<Triangle> triangles, Array<TriangleDetail> details,
                       Array<CornerRow> rows, const std::string& isa, int threads) {
        return std::make_shared<CpuGeometry>(triangles, details, rows, render_kernels(isa).lanes,
                                             threads);
      }));
  py::class_<CpuScene, std::shared_ptr<CpuScene>>(module, "CpuScene")
      .def(py::init<std::vector<std::shared_ptr<CpuGeometry>>, Array<Placement>, Array<Part>,
                    Array<Material>, std::vector<Array<uint32_t>>, Array<Light>, Array<Environment>,
                    int>());
  py::class_<CpuPool>(module, "CpuPool")
      .def(py::init<std::vector<std::shared_ptr<CpuScene>>, const std::string&, int>())
      .def("render", &CpuPool::render)
      .def("raycast", &CpuPool::raycast)
      .def("clearance", &CpuPool::clearance);
}

}  // namespace hyperray
