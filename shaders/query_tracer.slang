// Hardware traversal from a compute kernel.
import records;
import tracing;

// Slang's own conversion declares the pipeline extension, which a device with queries may lack.
[ForceInline] RaytracingAccelerationStructure structure_at(uint64_t address) {
  return spirv_asm {
    result:$$RaytracingAccelerationStructure = OpConvertUToAccelerationStructureKHR $address
  };
}

struct QueryTracer : ITracer {
  static float rounding() { return kHardwareRounding; }

  static Hit trace(Scene scene, Query query, bool shadow) {
    Hit hit = {query.end, 0, kNoHit};
    let root = scene.record.tree.root;
    if (root.is_null()) return hit;

    RayQuery<RAY_FLAG_NONE> walk;
    RayDesc ray = {query.origin, query.start, query.direction, query.end};
    walk.TraceRayInline(structure_at(root.pointer()),
                        shadow ? RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH : RAY_FLAG_NONE, 0xFF,
                        ray);
    while (walk.Proceed()) {
      uint placement = walk.CandidateInstanceID();
      Hit candidate = {walk.CandidateTriangleRayT(), placement,
                       hardware_triangle(scene, placement, walk.CandidateGeometryIndex(),
                                         walk.CandidatePrimitiveIndex())};
      if (hardware_stops_at(scene, candidate, walk.CandidateTriangleBarycentrics(),
                            query.blended_start, shadow))
        walk.CommitNonOpaqueTriangleHit();
    }
    if (walk.CommittedStatus() == COMMITTED_TRIANGLE_HIT) {
      uint placement = walk.CommittedInstanceID();
      hit = {walk.CommittedRayT(), placement,
             hardware_triangle(scene, placement, walk.CommittedGeometryIndex(),
                               walk.CommittedPrimitiveIndex())};
    }
    return hit;
  }
}
