// The CPU back end as Python sees it: scenes, and a pool of them to render and probe.
#include <algorithm>

#include "cpu/parallel.h"
#include "cpu_worlds.h"
#include "isa.h"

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
  return {find("rgb", uint8_t{}, 3),        find("radiance", float{}, 3),
          find("depth", float{}, 1),        find("range", float{}, 1),
          find("instance", uint32_t{}, 1),  find("semantic", uint32_t{}, 1),
          find("normal", float{}, 3),       find("flow", float{}, 2),
          find("flow_status", uint8_t{}, 1)};
}

// The frame's end, the exposure, the readout and the number of samples.
using TimingValues = std::tuple<double, double, double, int>;

class CpuPool {
 public:
  CpuPool(std::vector<std::shared_ptr<CpuScene>> scenes, const std::string& isa, int threads)
      : pool_{std::move(scenes), {}}, kernels_(render_kernels(isa)), threads_(threads) {
    for (const auto& scene : pool_.scenes) {
      require(!scene || scene->geometries[0]->lanes == kernels_.lanes,
              "built for another instruction set");
      pool_.views.push_back(scene ? &scene->view : nullptr);
    }
  }

  void render(const WorldArrays& world_arrays, Array<uint32_t> world, Array<double> poses,
              OptionalArray<double> previous, Array<float> focals, Array<Lens> lens,
              OptionalArray<LensRay> lens_rays, TimingValues timing, int width, int height,
              uint32_t quality, int antialias, Array<PathSettings> paths,
              OptionalArray<uint32_t> seeds, Array<Response> response, const py::dict& outputs,
              float horizon, const Cancellation& cancellation) const {
    auto [frame_end, exposure, readout, samples] = timing;
    require(width > 0 && height > 0 && antialias > 0 && samples > 0 && horizon > 0,
            "a setting is out of range");
    CpuWorlds worlds(pool_, world_arrays, kernels_.lanes, threads_);
    size_t cameras = world.size(), pixels = size_t(width) * height;
    int tile_height = readout > 0 && height > 1 ? 1 : kernels_.tile_height,
        tile_width = kernels_.tile_width * kernels_.tile_height / tile_height;
    RenderJob job{worlds.view(),
                  worlds.checked(world),
                  sized(poses, 7 * cameras),
                  previous ? sized(*previous, 7 * cameras) : nullptr,
                  sized(focals, cameras),
                  *sized(lens, 1),
                  lens_rays ? sized(*lens_rays, pixels) : nullptr,
                  {frame_end, exposure, readout, samples},
                  width,
                  height,
                  antialias,
                  quality,
                  *sized(paths, 1),
                  seeds ? sized(*seeds, cameras) : nullptr,
                  *sized(response, 1),
                  output_pointers(outputs, cameras * pixels),
                  tile_width,
                  tile_height,
                  horizon};
    require(outputs.size(), "no output is wanted");
    if (quality & (kQualityBaked | kQualityPaths)) {
      for (size_t camera = 0; camera < cameras; ++camera) {
        const SceneView& scene = lit_scene(job.worlds.scene[job.world[camera]]);
        require(scene.lightmap || quality & kQualityPaths, "the scene has not been baked");
      }
    }
    if (worlds.band_rows()) return render_bands(job, cameras, worlds, cancellation);
    size_t tiles = cameras * ((width + tile_width - 1) / tile_width) *
                   ((height + tile_height - 1) / tile_height);
    // Long runs keep a camera's part of the scene in one core's cache; short ones share evenly.
    // A run of many samples is short too, since only between runs can a call be interrupted.
    int rays = quality & kQualityPaths ? 8 * job.paths.samples : antialias * antialias * samples;
    size_t longest = std::clamp(32 / std::max(rays, 1), 1, 8);
    run(kernels_.render, job, tiles, std::clamp<size_t>(tiles / (16 * threads_), 1, longest),
        &cancellation);
  }

  void raycast(const WorldArrays& world_arrays, Array<uint32_t> world, Array<float> origins,
               Array<float> directions, Array<float> limits, const py::dict& outputs,
               Array<bool> front) const {
    CpuWorlds worlds(pool_, world_arrays, kernels_.lanes, threads_);
    size_t count = world.size();
    sized(front, count);
    ProbeJob job{worlds.view(),
                 worlds.checked(world),
                 sized(origins, 3 * count),
                 sized(directions, 3 * count),
                 sized(limits, count),
                 output_pointers(outputs, count),
                 front.mutable_data()};
    require(job.outputs.range && job.outputs.instance && job.outputs.semantic && job.outputs.normal,
            "an output is missing");
    run(kernels_.raycast, job, count, 256);
  }

  Array<float> clearance(const WorldArrays& world_arrays, Array<uint32_t> world,
                         Array<float> points, Array<float> limits) const {
    CpuWorlds worlds(pool_, world_arrays, kernels_.lanes, threads_);
    size_t count = world.size();
    Array<float> distances(count);
    ProbeJob job{worlds.view(), worlds.checked(world), sized(points, 3 * count),
                 nullptr,       sized(limits, count),  {},
                 nullptr};
    job.outputs.range = distances.mutable_data();
    run(kernels_.clearance, job, count, 64);
    return distances;
  }

  py::tuple nearest(const WorldArrays& world_arrays, Array<uint32_t> world, Array<float> points,
                    Array<float> limits) const {
    CpuWorlds worlds(pool_, world_arrays, kernels_.lanes, threads_);
    size_t count = world.size();
    Array<float> distances(count), normals(3 * count);
    ProbeJob job{worlds.view(), worlds.checked(world), sized(points, 3 * count),
                 nullptr,       sized(limits, count),  {},
                 nullptr};
    job.outputs.range = distances.mutable_data(), job.outputs.normal = normals.mutable_data();
    run(kernels_.nearest, job, count, 256);
    return py::make_tuple(distances, normals);
  }

  Array<float> sweep(const WorldArrays& world_arrays, Array<uint32_t> world, Array<float> points,
                     Array<float> ways, Array<float> radii) const {
    CpuWorlds worlds(pool_, world_arrays, kernels_.lanes, threads_);
    size_t count = world.size();
    Array<float> shares(count);
    ProbeJob job{worlds.view(),
                 worlds.checked(world),
                 sized(points, 3 * count),
                 sized(ways, 3 * count),
                 sized(radii, count),
                 {},
                 nullptr};
    job.outputs.range = shares.mutable_data();
    run(kernels_.sweep, job, count, 256);
    return shares;
  }

 private:
  const SceneView& lit_scene(uint32_t index) const {
    require(index < pool_.views.size() && pool_.views[index] && pool_.views[index]->light_table,
            "the scene has no table of lights");
    return *pool_.views[index];
  }

  void render_bands(const RenderJob& job, size_t cameras, CpuWorlds& worlds,
                    const Cancellation& cancellation) const {
    size_t height = job.height, across = (job.width + job.tile_width - 1) / job.tile_width;
    require(job.worlds.rows == height && job.tile_height == 1, "the transforms have wrong rows");
    LongCall call(&cancellation);
    if (job.outputs.flow || job.outputs.flow_status) worlds.place_flow();
    for (size_t top = 0; top < height; top += worlds.band_rows()) {
      size_t rows = std::min(worlds.band_rows(), height - top), per_camera = rows * across;
      worlds.place_band(top, top + rows);
      parallel_for(cameras * per_camera, 2, threads_, [&](size_t begin, size_t end) {
        for (size_t at = begin; at < end; ++at) {
          size_t tile = (at / per_camera * height + top) * across + at % per_camera;
          kernels_.render(job, tile, tile + 1);
        }
      });
    }
  }

  template <class Job>
  void run(void (*kernel)(const Job&, size_t, size_t), const Job& job, size_t count, size_t grain,
           const Cancellation* cancellation = nullptr) const {
    LongCall call(cancellation);
    parallel_for(count, grain, threads_,
                 [&](size_t begin, size_t end) { kernel(job, begin, end); });
  }

  ScenePool pool_;
  const RenderKernels& kernels_;
  int threads_;
};

Array<uint8_t> develop(Array<uint32_t> light_table, Array<float> positions,
                       Array<Response> response, Array<float> radiance, const std::string& isa,
                       int threads) {
  size_t cameras = positions.size() / 3, pixels = cameras ? radiance.size() / (3 * cameras) : 0;
  Array<uint8_t> rgb(std::vector(radiance.shape(), radiance.shape() + radiance.ndim()));
  DevelopJob job{light_table.data(),
                 positions.data(),
                 *sized(response, 1),
                 pixels,
                 sized(radiance, 3 * cameras * pixels),
                 rgb.mutable_data()};
  auto kernel = render_kernels(isa).develop;
  LongCall call;
  parallel_for(cameras * pixels, 1 << 14, threads,
               [&](size_t begin, size_t end) { kernel(job, begin, end); });
  return rgb;
}

}  // namespace

void bind_tracing(py::module_& module) {
  module.def("instruction_sets", instruction_sets);
  module.def("develop", develop);
  py::class_<CpuGeometry, std::shared_ptr<CpuGeometry>>(module, "CpuGeometry")
      .def(py::init([](Array<Triangle> triangles, Array<TriangleDetail> details,
                       Array<CornerRow> rows, const std::string& isa, int threads) {
        return std::make_shared<CpuGeometry>(triangles, details, rows, render_kernels(isa).lanes,
                                             threads);
      }));
  py::class_<CpuScene, std::shared_ptr<CpuScene>>(module, "CpuScene")
      .def(py::init<std::vector<std::shared_ptr<CpuGeometry>>, Array<Placement>, Array<Part>,
                    Array<Material>, std::vector<Array<uint32_t>>, Array<Light>, Array<Environment>,
                    Array<Outline>, OptionalArray<uint32_t>, OptionalArray<uint32_t>,
                    OptionalArray<uint32_t>, int>());
  py::class_<Cancellation>(module, "Cancellation")
      .def(py::init())
      .def_property(
          "requested", [](const Cancellation& self) { return self.requested.load(); },
          [](Cancellation& self, bool value) { self.requested = value; });
  py::class_<CpuPool>(module, "CpuPool")
      .def(py::init<std::vector<std::shared_ptr<CpuScene>>, const std::string&, int>())
      .def("render", &CpuPool::render)
      .def("raycast", &CpuPool::raycast)
      .def("clearance", &CpuPool::clearance)
      .def("nearest", &CpuPool::nearest)
      .def("sweep", &CpuPool::sweep);
}

}  // namespace hyperray
