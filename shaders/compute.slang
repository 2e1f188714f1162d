// The compute kernels: through our own BVH or, with RAY_QUERY, through the hardware's.
//
// With LIGHTING they are those of `baked` and `photo`, which are kept apart because some drivers
// compile all of a module at once. With SCANS they are those that also draw splats.
import baked_shader;
import memory;
import photo_pixel;
import pixel;
import shading;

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

#ifdef SCANS

[shader("compute")] [numthreads(8, 8, 1)]
void scan_geometry(ARGUMENTS) { render_geometry<Tracer, true>(root, thread); }

[shader("compute")] [numthreads(8, 8, 1)]
void scan_unlit(ARGUMENTS) { render_color<Tracer, true, UnlitShader>(root, thread); }

[shader("compute")] [numthreads(8, 8, 1)]
void scan_lit(ARGUMENTS) { render_color<Tracer, true, LitShader>(root, thread); }

[shader("compute")] [numthreads(8, 8, 1)]
void scan_baked(ARGUMENTS) { render_color<Tracer, true, BakedShader>(root, thread); }

[shader("compute")] [numthreads(8, 8, 1)]
void scan_photo(ARGUMENTS) { render_photo<Tracer>(root, thread); }

#elif defined(LIGHTING)

[shader("compute")] [numthreads(8, 8, 1)]
void baked(ARGUMENTS) { render_color<Tracer, false, BakedShader>(root, thread); }

[shader("compute")] [numthreads(8, 8, 1)]
void general_baked(ARGUMENTS) { render_color<Tracer, true, BakedShader>(root, thread); }

[shader("compute")] [numthreads(8, 8, 1)]
void photo(ARGUMENTS) { render_photo<Tracer>(root, thread); }

#else

[shader("compute")] [numthreads(8, 8, 1)]
void geometry(ARGUMENTS) { render_geometry<Tracer, false>(root, thread); }

[shader("compute")] [numthreads(8, 8, 1)]
void unlit(ARGUMENTS) { render_color<Tracer, false, UnlitShader>(root, thread); }

[shader("compute")] [numthreads(8, 8, 1)]
void lit(ARGUMENTS) { render_color<Tracer, false, LitShader>(root, thread); }

[shader("compute")] [numthreads(8, 8, 1)]
void general_geometry(ARGUMENTS) { render_geometry<Tracer, true>(root, thread); }

[shader("compute")] [numthreads(8, 8, 1)]
void general_unlit(ARGUMENTS) { render_color<Tracer, true, UnlitShader>(root, thread); }

[shader("compute")] [numthreads(8, 8, 1)]
void general_lit(ARGUMENTS) { render_color<Tracer, true, LitShader>(root, thread); }

#endif
