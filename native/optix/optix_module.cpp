// OptiX's host calls. Python owns all device memory and passes addresses, so building this needs
// the OptiX headers but no CUDA toolkit. Contexts, modules and pipelines are never freed.
#define OPTIX_DONT_INCLUDE_CUDA
typedef struct CUctx_st* CUcontext;
typedef struct CUstream_st* CUstream;

#include <optix.h>
#include <optix_function_table_definition.h>
#include <optix_stubs.h>

#include <array>
#include <cstring>
#include <string>

#include "cpu/bindings/arrays.h"

static_assert(OPTIX_VERSION >= 80100, "hyperray needs the headers of OptiX 8.1 or later");

namespace hyperray {
namespace {

// Of shaders/pipeline.slang: the words of its Payload, and its one parameter, an address.
constexpr int kPayloadWords = 8;
constexpr size_t kParameterBytes = 8;
constexpr const char* kParameterName = "SLANG_globalParams";

struct OptixError : std::runtime_error {
  using runtime_error::runtime_error;
};

void check(OptixResult result, const char* step, const char* log = "") {
  if (result == OPTIX_SUCCESS) return;
  if (result == OPTIX_ERROR_HOST_OUT_OF_MEMORY || result == OPTIX_ERROR_DEVICE_OUT_OF_MEMORY)
    throw std::bad_alloc();
  throw OptixError(std::string(step) + " gave " + optixGetErrorName(result) + (*log ? ": " : "") +
                   log);
}

// For calls that take a log and its size.
template <class Call>
void check_logged(const char* step, Call call) {
  char log[4096] = "";
  size_t size = sizeof(log) - 1;
  check(call(log, &size), step, log);
}

// Up to two groups of triangles, the opaque ones and those that run any-hit; or instances.
struct BuildInput {
  struct Group {
    CUdeviceptr address;
    unsigned count, flags;
  };
  std::vector<Group> groups;
  bool of_instances;

  static BuildInput triangles(CUdeviceptr vertices, unsigned opaque_count, unsigned count) {
    BuildInput input{{}, false};
    if (opaque_count)
      input.groups.push_back({vertices, opaque_count, OPTIX_GEOMETRY_FLAG_DISABLE_ANYHIT});
    if (count > opaque_count) {
      input.groups.push_back({vertices + sizeof(float[3][3]) * opaque_count, count - opaque_count,
                              OPTIX_GEOMETRY_FLAG_NONE});
    }
    return input;
  }

  static BuildInput instances(CUdeviceptr records, unsigned count) {
    return {{{records, count, 0}}, true};
  }

  // The result points into `groups`.
  std::vector<OptixBuildInput> describe() const {
    std::vector<OptixBuildInput> inputs(groups.size());
    for (size_t i = 0; i < groups.size(); ++i) {
      std::memset(&inputs[i], 0, sizeof(OptixBuildInput));
      if (of_instances) {
        inputs[i].type = OPTIX_BUILD_INPUT_TYPE_INSTANCES;
        inputs[i].instanceArray.instances = groups[i].address;
        inputs[i].instanceArray.numInstances = groups[i].count;
        continue;
      }
      inputs[i].type = OPTIX_BUILD_INPUT_TYPE_TRIANGLES;
      OptixBuildInputTriangleArray& triangles = inputs[i].triangleArray;
      triangles.vertexBuffers = &groups[i].address;
      triangles.numVertices = 3 * groups[i].count;
      triangles.vertexFormat = OPTIX_VERTEX_FORMAT_FLOAT3;
      triangles.vertexStrideInBytes = sizeof(float[3]);
      triangles.flags = &groups[i].flags;
      triangles.numSbtRecords = 1;
    }
    return inputs;
  }
};

Array<uint8_t> instance_records(Array<float> transforms, Array<uint32_t> ids,
                                Array<uint64_t> handles) {
  size_t count = ids.size();
  const float* matrices = sized(transforms, 12 * count);
  Array<uint8_t> bytes(count * sizeof(OptixInstance));
  for (size_t i = 0; i < count; ++i) {
    OptixInstance instance{};
    std::memcpy(instance.transform, matrices + 12 * i, sizeof(instance.transform));
    instance.instanceId = ids.data()[i];
    instance.visibilityMask = 0xFF;
    instance.traversableHandle = sized(handles, count)[i];
    std::memcpy(bytes.mutable_data() + i * sizeof(instance), &instance, sizeof(instance));
  }
  return bytes;
}

// Its shader table has one bare record each for ray generation, misses and hits. Rays use a stride
// of 0, so both groups of triangles share the hit record.
struct Pipeline {
  static constexpr size_t kRecordBytes = OPTIX_SBT_RECORD_HEADER_SIZE;

  OptixPipeline handle;
  std::array<OptixProgramGroup, 3> groups;

  py::bytes shader_table() const {
    alignas(OPTIX_SBT_RECORD_ALIGNMENT) char table[3][kRecordBytes];
    for (int i = 0; i < 3; ++i)
      check(optixSbtRecordPackHeader(groups[i], table[i]), "optixSbtRecordPackHeader");
    return py::bytes(reinterpret_cast<const char*>(table), sizeof(table));
  }

  // A LaunchRecord begins with its own address, which is the parameter.
  void launch(uintptr_t queue, CUdeviceptr table, CUdeviceptr record, unsigned columns,
              unsigned rows, unsigned cameras) const {
    OptixShaderBindingTable bindings{};
    bindings.raygenRecord = table;
    bindings.missRecordBase = table + kRecordBytes;
    bindings.hitgroupRecordBase = table + 2 * kRecordBytes;
    bindings.missRecordStrideInBytes = bindings.hitgroupRecordStrideInBytes = kRecordBytes;
    bindings.missRecordCount = bindings.hitgroupRecordCount = 1;
    auto stream = reinterpret_cast<CUstream>(queue);
    check(optixLaunch(handle, stream, record, kParameterBytes, &bindings, columns, rows, cameras),
          "optixLaunch");
  }
};

struct Module {
  OptixModule handle;
};

class Context {
 public:
  Context(uintptr_t cuda_context, uintptr_t stream) : stream_(reinterpret_cast<CUstream>(stream)) {
    check(optixInit(), "optixInit");
    OptixDeviceContextOptions options{};
    check(optixDeviceContextCreate(reinterpret_cast<CUcontext>(cuda_context), &options, &handle_),
          "optixDeviceContextCreate");

    compile_.traversableGraphFlags = OPTIX_TRAVERSABLE_GRAPH_FLAG_ALLOW_SINGLE_LEVEL_INSTANCING;
    compile_.numPayloadValues = kPayloadWords;
    compile_.numAttributeValues = 2;
    compile_.pipelineLaunchParamsVariableName = kParameterName;
#if OPTIX_VERSION >= 90100
    compile_.pipelineLaunchParamsSizeInBytes = kParameterBytes;
#endif
    compile_.usesPrimitiveTypeFlags = unsigned(OPTIX_PRIMITIVE_TYPE_FLAGS_TRIANGLE);
    building_.buildFlags = OPTIX_BUILD_FLAG_PREFER_FAST_TRACE | OPTIX_BUILD_FLAG_ALLOW_COMPACTION;
    building_.operation = OPTIX_BUILD_OPERATION_BUILD;
  }

  Module module(const std::string& ptx) const {
    Module made{};
    OptixModuleCompileOptions defaults{};
    check_logged("optixModuleCreate", [&](char* log, size_t* size) {
      return optixModuleCreate(handle_, &defaults, &compile_, ptx.data(), ptx.size(), log, size,
                               &made.handle);
    });
    return made;
  }

  Pipeline pipeline(Module module, const std::string& kernel) const {
    std::string entry = "__raygen__" + kernel;
    OptixProgramGroupDesc programs[3];
    std::memset(programs, 0, sizeof(programs));
    programs[0].kind = OPTIX_PROGRAM_GROUP_KIND_RAYGEN;
    programs[0].raygen = {module.handle, entry.c_str()};
    programs[1].kind = OPTIX_PROGRAM_GROUP_KIND_MISS;
    programs[1].miss = {module.handle, "__miss__miss"};
    programs[2].kind = OPTIX_PROGRAM_GROUP_KIND_HITGROUP;
    programs[2].hitgroup.moduleCH = programs[2].hitgroup.moduleAH = module.handle;
    programs[2].hitgroup.entryFunctionNameCH = "__closesthit__closest_hit";
    programs[2].hitgroup.entryFunctionNameAH = "__anyhit__any_hit";

    Pipeline pipeline{nullptr, {}};
    OptixProgramGroupOptions defaults{};
    check_logged("optixProgramGroupCreate", [&](char* log, size_t* size) {
      return optixProgramGroupCreate(handle_, programs, 3, &defaults, log, size,
                                     pipeline.groups.data());
    });
    // OptiX's default stack sizes hold for one level of rays and one of instances.
    OptixPipelineLinkOptions link{};
    link.maxTraceDepth = 1;
    check_logged("optixPipelineCreate", [&](char* log, size_t* size) {
      return optixPipelineCreate(handle_, &compile_, &link, pipeline.groups.data(), 3, log, size,
                                 &pipeline.handle);
    });
    return pipeline;
  }

  std::pair<size_t, size_t> build_sizes(const BuildInput& source) const {
    std::vector<OptixBuildInput> inputs = source.describe();
    OptixAccelBufferSizes sizes{};
    check(optixAccelComputeMemoryUsage(handle_, &building_, inputs.data(), inputs.size(), &sizes),
          "optixAccelComputeMemoryUsage");
    return {sizes.tempSizeInBytes, sizes.outputSizeInBytes};
  }

  OptixTraversableHandle build(const BuildInput& source, CUdeviceptr work, size_t work_bytes,
                               CUdeviceptr output, size_t output_bytes,
                               CUdeviceptr compact_size_at) const {
    std::vector<OptixBuildInput> inputs = source.describe();
    OptixAccelEmitDesc emitted{compact_size_at, OPTIX_PROPERTY_TYPE_COMPACTED_SIZE};
    OptixTraversableHandle built = 0;
    check(optixAccelBuild(handle_, stream_, &building_, inputs.data(), inputs.size(), work,
                          work_bytes, output, output_bytes, &built, &emitted, 1),
          "optixAccelBuild");
    return built;
  }

  OptixTraversableHandle compact(OptixTraversableHandle loose, CUdeviceptr output,
                                 size_t output_bytes) const {
    OptixTraversableHandle compacted = 0;
    check(optixAccelCompact(handle_, stream_, loose, output, output_bytes, &compacted),
          "optixAccelCompact");
    return compacted;
  }

 private:
  CUstream stream_;
  OptixDeviceContext handle_ = nullptr;
  OptixPipelineCompileOptions compile_{};
  OptixAccelBuildOptions building_{};
};

}  // namespace
}  // namespace hyperray

PYBIND11_MODULE(_optix, module) {
  using namespace hyperray;
  module.attr("VERSION") =
      std::to_string(OPTIX_VERSION / 10000) + "." + std::to_string(OPTIX_VERSION / 100 % 100);
  py::register_local_exception<OptixError>(module, "OptixError");
  module.def("instance_records", instance_records);
  py::class_<BuildInput>(module, "BuildInput")
      .def_static("triangles", BuildInput::triangles)
      .def_static("instances", BuildInput::instances);
  py::class_<Module>(module, "Module");
  py::class_<Pipeline>(module, "Pipeline")
      .def_property_readonly("shader_table", &Pipeline::shader_table)
      .def("launch", &Pipeline::launch);
  py::class_<Context>(module, "Context")
      .def(py::init<uintptr_t, uintptr_t>())
      .def("module", &Context::module)
      .def("pipeline", &Context::pipeline)
      .def("build_sizes", &Context::build_sizes)
      .def("build", &Context::build)
      .def("compact", &Context::compact);
}
