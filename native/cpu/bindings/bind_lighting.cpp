// The native steps of hyperray/render/lighting. All their arrays are made there, never by a user.
#include "cpu/bake/resolve.h"
#include "cpu_scene.h"
#include "isa.h"

HYPERRAY_DISPATCH(light_kernels, hyperray::LightKernels, kLightKernels)

namespace hyperray {
namespace {

template <class Record, class Element>
size_t count_of(const Array<Element>& array) {
  require(array.nbytes() % sizeof(Record) == 0, "an array has the wrong size");
  return array.nbytes() / sizeof(Record);
}

template <class Record, class Element>
const Record* records_in(const Array<Element>& array, size_t count) {
  require(count_of<Record>(array) == count, "an array has the wrong size");
  return reinterpret_cast<const Record*>(array.data());
}

// Zeros, with a row of floats for each record.
template <class Record>
std::pair<Array<float>, Record*> new_records(size_t count) {
  auto zeros = py::module_::import("numpy").attr("zeros");
  auto array = zeros(py::make_tuple(count, sizeof(Record) / 4), "f4").template cast<Array<float>>();
  return {array, reinterpret_cast<Record*>(array.mutable_data())};
}

class LightMeasurer {
 public:
  LightMeasurer(std::shared_ptr<CpuScene> scene, const std::string& isa, int threads)
      : scene_(scene), view_(scene->view), kernels_(light_kernels(isa)), threads_(threads) {
    require(scene->geometries[0]->lanes == kernels_.lanes, "built for another instruction set");
  }

  void shorten(Array<float> segments) const {
    auto* records = reinterpret_cast<Segment*>(segments.mutable_data());
    run(count_of<Segment>(segments), 1024,
        [&](size_t begin, size_t end) { kernels_.shorten(view_, records + begin, end - begin); });
  }

  Array<float> survey(Array<float> receivers) const {
    size_t count = count_of<Receiver>(receivers), sources = lights().source_count;
    Array<float> brightness({count, sources, size_t{2}});
    SurveyJob job{&view_, records_in<Receiver>(receivers, count), brightness.mutable_data()};
    run(count, 64, [&](size_t begin, size_t end) { kernels_.survey(job, begin, end); });
    return brightness;
  }

  // `runs` cuts the sides into tasks.
  Array<float> place_texels(Array<uint32_t> charts, Array<uint64_t> runs, size_t count) const {
    auto placed = new_records<Receiver>(count);
    for_each_run(runs, [&](size_t begin, size_t end) {
      hyperray::place_texels(kernels_, view_, {charts.data()}, begin, end, 0, placed.second);
    });
    return placed.first;
  }

  // (receivers, 3) irradiance ÷ π from one light, by a ray to its middle.
  Array<float> shine(Array<uint32_t> emitters, uint32_t number, Array<float> receivers,
                     float draw) const {
    size_t count = count_of<Receiver>(receivers);
    const Receiver* records = records_in<Receiver>(receivers, count);
    auto result = new_records<Vector3>(count);
    run(count, 1024, [&](size_t begin, size_t end) {
      std::vector<Shine> shines(end - begin);
      std::vector<Receiver> reached;
      kernels_.unshadowed({&view_, emitters.data(), number, records + begin, nullptr},
                          shines.data(), shines.size());
      auto is_reached = [&](size_t i) { return Vector3::at(shines[i - begin].light).mean() > 0; };
      for (size_t i = begin; i < end; ++i) {
        if (is_reached(i)) reached.push_back(records[i]);
      }
      std::vector<float> draws(2 * reached.size(), draw);
      std::vector<Vector3> passed(reached.size());
      ShineJob job{&view_, emitters.data(), number, reached.data(),
                   reinterpret_cast<const float2*>(draws.data())};
      kernels_.transmittance(job, reinterpret_cast<float3*>(passed.data()), passed.size());
      for (size_t i = begin, next = 0; i < end; ++i) {
        if (is_reached(i)) result.second[i] = Vector3::at(shines[i - begin].light) * passed[next++];
      }
    });
    return result.first;
  }

  Array<float> gather(Array<float> receivers, Array<uint32_t> rays, uint32_t seed, float far,
                      Array<uint32_t> charts, Array<uint32_t> texel_sites,
                      Array<uint32_t> site_texels) const {
    lights();
    size_t count = rays.size();
    auto results = new_records<Gathered>(count);
    GatherJob job{&view_,
                  records_in<Receiver>(receivers, count),
                  rays.data(),
                  seed,
                  far,
                  charts.data(),
                  texel_sites.data(),
                  site_texels.data(),
                  results.second};
    run(count, 64, [&](size_t begin, size_t end) { kernels_.gather(job, begin, end); });
    return results.first;
  }

  using SiteArrays = std::tuple<Array<float>, Array<float>, Array<int32_t>, Array<int32_t>,
                                Array<float>, Array<bool>>;
  using CoarseArrays = std::tuple<Array<uint32_t>, Array<float>, Array<uint32_t>>;

  void resolve(SiteArrays site_arrays, CoarseArrays coarse_arrays, Array<uint32_t> emitters,
               Array<uint64_t> side_lights, Array<uint64_t> runs, Array<uint32_t> lightmap) const {
    const auto& [receivers, light, first_link, links, spacings, is_enclosed] = site_arrays;
    const auto& [charts, texels, texel_sites] = coarse_arrays;
    size_t count = count_of<Receiver>(receivers);
    Sites sites{records_in<Receiver>(receivers, count),
                records_in<Irradiances>(light, count),
                sized(first_link, count + 1),
                links.data(),
                sized(spacings, count),
                sized(is_enclosed, count)};
    ResolveJob job{&view_,
                   sites,
                   {charts.data()},
                   records_in<Receiver>(texels, texel_sites.size()),
                   texel_sites.data(),
                   emitters.data(),
                   side_lights.data(),
                   lightmap.mutable_data()};
    for_each_run(runs,
                 [&](size_t begin, size_t end) { resolve_texels(kernels_, job, begin, end); });
  }

 private:
  const LightTable& lights() const {
    require(view_.light_table, "the scene has no table of lights");
    return RECORD(LightTable, view_.light_table);
  }

  void run(size_t count, size_t grain, const std::function<void(size_t, size_t)>& work) const {
    LongCall call;
    parallel_for(count, grain, threads_, work);
  }

  template <class Work>
  void for_each_run(const Array<uint64_t>& runs, Work work) const {
    require(runs.size(), "the runs have no start");
    const uint64_t* starts = runs.data();
    run(runs.size() - 1, 1, [&](size_t begin, size_t end) {
      for (size_t task = begin; task < end; ++task) work(starts[task], starts[task + 1]);
    });
  }

  std::shared_ptr<CpuScene> scene_;
  const SceneView& view_;
  const LightKernels& kernels_;
  int threads_;
};

}  // namespace

void bind_lighting(py::module_& module) {
  py::class_<LightMeasurer>(module, "LightMeasurer")
      .def(py::init<std::shared_ptr<CpuScene>, const std::string&, int>())
      .def("shorten", &LightMeasurer::shorten)
      .def("survey", &LightMeasurer::survey)
      .def("place_texels", &LightMeasurer::place_texels)
      .def("shine", &LightMeasurer::shine)
      .def("gather", &LightMeasurer::gather)
      .def("resolve", &LightMeasurer::resolve);
}

}  // namespace hyperray
