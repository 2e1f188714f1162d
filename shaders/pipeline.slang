// The programs of a ray-tracing pipeline, for Vulkan and OptiX. Shading stays in ray generation, so
// rays never nest. LIGHTING and SCANS are as in compute.slang.
import baked_shader;
import memory;
import photo_pixel;
import pixel;
import records;
import shading;
import tracing;

#ifdef CUDA
uniform Address root;

RaytracingAccelerationStructure structure_at(uint64_t handle) { __intrinsic_asm "$0"; }
uint group_index() { __intrinsic_asm "optixGetSbtGASIndex()"; }
#else
[vk::push_constant] ConstantBuffer<Address> root;

[ForceInline] RaytracingAccelerationStructure structure_at(uint64_t handle) {
  return RaytracingAccelerationStructure(handle);
}
uint group_index() { return GeometryIndex(); }
#endif

struct Payload {
  Hit hit;
  Scene scene;
  float blended_start;
  uint shadow;
}

struct PipelineTracer : ITracer {
  static float rounding() { return kHardwareRounding; }

  static Hit trace(Scene scene, Query query, bool shadow) {
    Payload payload = {{query.end, 0, kNoHit}, scene, query.blended_start, shadow ? 1 : 0};
    let top = scene.record.tree.root;
    if (top.is_null()) return payload.hit;
    RayDesc ray = {query.origin, query.start, query.direction, query.end};
    TraceRay(structure_at(top.pointer()),
             shadow ? RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH : RAY_FLAG_NONE, 0xFF, 0, 0, 0, ray,
             payload);
    return payload.hit;
  }
}

Hit current_hit(Scene scene) {
  return {RayTCurrent(), InstanceID(),
          hardware_triangle(scene, InstanceID(), group_index(), PrimitiveIndex())};
}

#ifdef SCANS

[shader("raygeneration")]
void scan_geometry() { render_geometry<PipelineTracer, true>(root, DispatchRaysIndex()); }

[shader("raygeneration")]
void scan_unlit() { render_color<PipelineTracer, true, UnlitShader>(root, DispatchRaysIndex()); }

[shader("raygeneration")]
void scan_lit() { render_color<PipelineTracer, true, LitShader>(root, DispatchRaysIndex()); }

[shader("raygeneration")]
void scan_baked() { render_color<PipelineTracer, true, BakedShader>(root, DispatchRaysIndex()); }

[shader("raygeneration")]
void scan_photo() { render_photo<PipelineTracer>(root, DispatchRaysIndex()); }

#elif defined(LIGHTING)

[shader("raygeneration")]
void baked() { render_color<PipelineTracer, false, BakedShader>(root, DispatchRaysIndex()); }

[shader("raygeneration")]
void general_baked() { render_color<PipelineTracer, true, BakedShader>(root, DispatchRaysIndex()); }

[shader("raygeneration")]
void photo() { render_photo<PipelineTracer>(root, DispatchRaysIndex()); }

#else

[shader("raygeneration")]
void geometry() { render_geometry<PipelineTracer, false>(root, DispatchRaysIndex()); }

[shader("raygeneration")]
void unlit() { render_color<PipelineTracer, false, UnlitShader>(root, DispatchRaysIndex()); }

[shader("raygeneration")]
void lit() { render_color<PipelineTracer, false, LitShader>(root, DispatchRaysIndex()); }

[shader("raygeneration")]
void general_geometry() { render_geometry<PipelineTracer, true>(root, DispatchRaysIndex()); }

[shader("raygeneration")]
void general_unlit() { render_color<PipelineTracer, true, UnlitShader>(root, DispatchRaysIndex()); }

[shader("raygeneration")]
void general_lit() { render_color<PipelineTracer, true, LitShader>(root, DispatchRaysIndex()); }

#endif

[shader("miss")]
void miss(inout Payload payload) {}

[shader("closesthit")]
void closest_hit(inout Payload payload, BuiltInTriangleIntersectionAttributes attributes) {
  payload.hit = current_hit(payload.scene);
}

[shader("anyhit")]
void any_hit(inout Payload payload, BuiltInTriangleIntersectionAttributes attributes) {
  if (!hardware_stops_at(payload.scene, current_hit(payload.scene), attributes.barycentrics,
                         payload.blended_start, payload.shadow != 0))
    IgnoreHit();
}
