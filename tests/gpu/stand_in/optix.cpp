// A stand-in for libnvoptix. It tests a ray against every triangle, and runs the real programs.
#define OPTIX_DONT_INCLUDE_CUDA
typedef struct CUctx_st* CUcontext;
typedef struct CUstream_st* CUstream;

#include <dlfcn.h>
#include <optix_function_table.h>

#include <array>
#include <string>
#include <vector>

#include "machine.h"

namespace {

using Point = std::array<double, 3>;

Point operator-(Point a, Point b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
double dot(Point a, Point b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
Point cross(Point a, Point b) {
  return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

struct Facet {
  Point corners[3];
  uint32_t instance, group, primitive;
  bool runs_any_hit;
};

// A handle is the address of the structure's buffer, which holds a pointer to one of these.
struct Structure {
  std::vector<Facet> facets;
  std::vector<OptixTraversableHandle> children;
};

const Structure& structure_of(OptixTraversableHandle handle) {
  return **checked((Structure**)handle, 1);
}

struct Programs {
  Kernel first, any_hit;
};

struct Candidate {
  const Facet* facet;
  float distance, barycentrics[2];
};

// Launches run one ray at a time.
Programs on_miss, on_hit;
Index launch_index;
Candidate current;
uint32_t payload[32], payload_words;

void require(bool holds) {
  if (!holds) throw Fault{719};
}

Kernel program(const char* name) {
  void* library = dlopen("libnvoptix.so.1", RTLD_NOW | RTLD_NOLOAD);
  return name ? (Kernel)dlsym(library, ("kernel_" + std::string(name)).c_str()) : nullptr;
}

void add_triangles(const OptixBuildInputTriangleArray& input, uint32_t group, Structure& built) {
  require(input.vertexFormat == OPTIX_VERTEX_FORMAT_FLOAT3 && input.numSbtRecords == 1);
  for (uint32_t vertex = 0; vertex < input.numVertices; ++vertex) {
    bool any_hit = !(*input.flags & OPTIX_GEOMETRY_FLAG_DISABLE_ANYHIT);
    if (vertex % 3 == 0) built.facets.push_back({{}, 0, group, vertex / 3, any_hit});
    auto* at = (float*)(*input.vertexBuffers + size_t(vertex) * input.vertexStrideInBytes);
    require_device_memory(at, 12, 4);
    built.facets.back().corners[vertex % 3] = {at[0], at[1], at[2]};
  }
}

void add_instances(const OptixBuildInputInstanceArray& input, Structure& built) {
  auto* instances = (OptixInstance*)input.instances;
  require_device_memory(instances, input.numInstances * sizeof(OptixInstance), 16);
  for (uint32_t index = 0; index < input.numInstances; ++index) {
    const OptixInstance& instance = instances[index];
    require(instance.visibilityMask && !instance.sbtOffset);
    built.children.push_back(instance.traversableHandle);
    for (Facet facet : structure_of(instance.traversableHandle).facets) {
      for (Point& corner : facet.corners) {
        Point local = corner;
        for (int i = 0; i < 3; ++i) {
          const float* row = instance.transform + 4 * i;
          corner[i] = dot({row[0], row[1], row[2]}, local) + row[3];
        }
      }
      facet.instance = instance.instanceId;
      built.facets.push_back(facet);
    }
  }
}

OptixResult build(OptixDeviceContext, CUstream stream, const OptixAccelBuildOptions*,
                  const OptixBuildInput* inputs, unsigned count, CUdeviceptr, size_t,
                  CUdeviceptr output, size_t, OptixTraversableHandle* handle,
                  const OptixAccelEmitDesc* emitted, unsigned) try {
  auto* built = new Structure;
  for (unsigned i = 0; i < count; ++i) {
    if (inputs[i].type == OPTIX_BUILD_INPUT_TYPE_INSTANCES)
      add_instances(inputs[i].instanceArray, *built);
    else
      add_triangles(inputs[i].triangleArray, i, *built);
  }
  enqueue(uintptr_t(stream), [=, size_at = emitted->result] {
    *checked((Structure**)output, 1) = built;
    *checked((size_t*)size_at, 1) = sizeof(built);
  });
  *handle = output;
  return OPTIX_SUCCESS;
} catch (Fault) {
  return OPTIX_ERROR_INVALID_VALUE;
}

OptixResult launch(OptixPipeline, CUstream stream, CUdeviceptr parameters, size_t size,
                   const OptixShaderBindingTable* table, unsigned x, unsigned y, unsigned z) {
  if (!context_is_current() || size_t(x) * y * z > 1 << 30) return OPTIX_ERROR_INVALID_VALUE;
  enqueue(uintptr_t(stream), [=, bindings = *table] {
    require_device_memory((void*)parameters, size, 8);
    Kernel generate = checked((Programs*)bindings.raygenRecord, 1)->first;
    on_miss = *checked((Programs*)bindings.missRecordBase, 1);
    on_hit = *checked((Programs*)bindings.hitgroupRecordBase, 1);
    Thread thread{(void*)parameters};
    for (uint32_t i = 0; i < x * y * z; ++i) {
      launch_index = {i % x, i / x % y, i / x / y};
      generate(thread);
    }
  });
  return OPTIX_SUCCESS;
}

bool intersect(const Facet& facet, Point origin, Point direction) {
  Point side1 = facet.corners[1] - facet.corners[0], side2 = facet.corners[2] - facet.corners[0];
  Point offset = origin - facet.corners[0], across = cross(direction, side2);
  double scale = 1 / dot(side1, across), u = dot(offset, across) * scale;
  if (!(u > -1e-9 && u < 1 + 1e-9)) return false;
  Point sweep = cross(offset, side1);
  double v = dot(direction, sweep) * scale;
  current = {&facet, float(dot(side2, sweep) * scale), {float(u), float(v)}};
  return v > -1e-9 && u + v < 1 + 1e-9;
}

}  // namespace

// In: payload type, handle, origin, direction, start, end, time, mask, flags, the table's offset,
// stride and miss index, the payload's size, and the payload.
void _optix_trace_typed_32(Thread& thread, const uint64_t* in, uint32_t* out) {
  auto point = [&](int at) -> Point {
    return {float_of(in[at]), float_of(in[at + 1]), float_of(in[at + 2])};
  };
  require(in[11] && !in[13] && !in[14] && !in[15] && in[16] <= payload_words);
  std::copy_n(in + 17, 32, payload);
  const Structure& top = structure_of(in[1]);
  for (OptixTraversableHandle child : top.children) structure_of(child);
  Point origin = point(2), direction = point(5);
  Candidate best{nullptr, float_of(in[9])};
  for (const Facet& facet : top.facets) {
    if (!intersect(facet, origin, direction)) continue;
    if (!(current.distance > float_of(in[8]) && current.distance < best.distance)) continue;
    thread.ignored = false;
    if (facet.runs_any_hit) on_hit.any_hit(thread);
    if (thread.ignored) continue;
    best = current;
    if (in[12] & OPTIX_RAY_FLAG_TERMINATE_ON_FIRST_HIT) break;
  }
  current = best;
  (best.facet ? on_hit : on_miss).first(thread);
  std::copy_n(payload, 32, out);
}

void _optix_set_payload(Thread&, const uint64_t* in, uint32_t*) {
  require(in[0] < payload_words);
  payload[in[0]] = in[1];
}

#define READS(name, value) \
  void name(Thread&, const uint64_t* in, uint32_t* out) { *out = value; }
READS(_optix_get_payload, (require(in[0] < payload_words), payload[in[0]]))
READS(_optix_get_attribute_0, bits_of(current.barycentrics[0]))
READS(_optix_get_attribute_1, bits_of(current.barycentrics[1]))
READS(_optix_get_launch_index_x, launch_index.x)
READS(_optix_get_launch_index_y, launch_index.y)
READS(_optix_get_launch_index_z, launch_index.z)
READS(_optix_get_ray_tmax, bits_of(current.distance))
READS(_optix_read_instance_id, current.facet->instance)
READS(_optix_read_primitive_idx, current.facet->primitive)
READS(_optix_read_sbt_gas_idx, current.facet->group)

extern "C" OptixResult optixQueryFunctionTable(int version, unsigned, void*, const void**,
                                               OptixFunctionTable* table, size_t size) {
  if (version != OPTIX_ABI_VERSION || size != sizeof(*table))
    return OPTIX_ERROR_UNSUPPORTED_ABI_VERSION;
  table->optixGetErrorName = [](OptixResult) { return "an error of the stand-in"; };
  table->optixDeviceContextCreate = [](CUcontext context, auto, auto) {
    return context ? OPTIX_SUCCESS : OPTIX_ERROR_INVALID_VALUE;
  };
  table->optixModuleCreate = [](auto, auto, const OptixPipelineCompileOptions* options,
                                const char* ptx, size_t length, auto, auto, auto) {
    payload_words = options->numPayloadValues;
    std::string declared = options->pipelineLaunchParamsVariableName + std::string("[8];");
#if OPTIX_VERSION >= 90100
    if (options->pipelineLaunchParamsSizeInBytes != 8) return OPTIX_ERROR_INVALID_INPUT;
#endif
    bool found = std::string(ptx, length).find(declared) != std::string::npos;
    return found ? OPTIX_SUCCESS : OPTIX_ERROR_INVALID_INPUT;
  };
  table->optixProgramGroupCreate = [](auto, const OptixProgramGroupDesc* wanted, unsigned count,
                                      auto, auto, auto, OptixProgramGroup* groups) {
    for (unsigned i = 0; i < count; ++i) {
      const OptixProgramGroupHitgroup& hit = wanted[i].hitgroup;
      auto* made =
          wanted[i].kind == OPTIX_PROGRAM_GROUP_KIND_HITGROUP
              ? new Programs{program(hit.entryFunctionNameCH), program(hit.entryFunctionNameAH)}
              : new Programs{program(wanted[i].raygen.entryFunctionName), nullptr};
      if (!made->first) return OPTIX_ERROR_INVALID_VALUE;
      groups[i] = (OptixProgramGroup)made;
    }
    return OPTIX_SUCCESS;
  };
  table->optixPipelineCreate = [](auto...) { return OPTIX_SUCCESS; };
  table->optixSbtRecordPackHeader = [](OptixProgramGroup group, void* header) {
    return std::memcpy(header, group, sizeof(Programs)), OPTIX_SUCCESS;
  };
  table->optixAccelComputeMemoryUsage = [](auto, auto, auto, auto, OptixAccelBufferSizes* sizes) {
    return *sizes = {256, 256, 0}, OPTIX_SUCCESS;
  };
  table->optixAccelBuild = build;
  table->optixAccelCompact = [](auto, CUstream stream, OptixTraversableHandle loose,
                                CUdeviceptr output, size_t, OptixTraversableHandle* handle) {
    enqueue(uintptr_t(stream),
            [=] { *checked((const Structure**)output, 1) = &structure_of(loose); });
    return *handle = output, OPTIX_SUCCESS;
  };
  table->optixLaunch = launch;
  return OPTIX_SUCCESS;
}
