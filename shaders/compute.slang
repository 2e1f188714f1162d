// The compute kernels: through our own BVH or, with RAY_QUERY, through the hardware's.
import memory;
import pixel;

#ifdef RAY_QUERY
import query_tracer;
typealias Tracer = QueryTracer;
#else
import bvh_tracer;
typealias Tracer = BvhTracer;
#endif

// The only argument is the address of a LaunchRecord.
#ifdef WEBGPU
[vk::binding(0)] ConstantBuffer<Address> root;
#define ARGUMENTS uint3 thread : SV_DispatchThreadID
#else
#define ARGUMENTS uint3 thread : SV_DispatchThreadID, uniform Address root
#endif

[shader("compute")] [numthreads(8, 8, 1)]
void geometry(ARGUMENTS) { render_geometry<Tracer, false>(root, thread); }

[shader("compute")] [numthreads(8, 8, 1)]
void unlit(ARGUMENTS) { render_color<Tracer, false, false>(root, thread); }

[shader("compute")] [numthreads(8, 8, 1)]
void lit(ARGUMENTS) { render_color<Tracer, false, true>(root, thread); }

[shader("compute")] [numthreads(8, 8, 1)]
void general_geometry(ARGUMENTS) { render_geometry<Tracer, true>(root, thread); }

[shader("compute")] [numthreads(8, 8, 1)]
void general_unlit(ARGUMENTS) { render_color<Tracer, true, false>(root, thread); }

[shader("compute")] [numthreads(8, 8, 1)]
void general_lit(ARGUMENTS) { render_color<Tracer, true, true>(root, thread); }
