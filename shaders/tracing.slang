// What shading asks of a way to trace rays.
import records;
import texture;

struct Query {
  float3 origin, direction;
  // The distances that count as a hit. Blended surfaces have a start of their own, so that a ray
  // can go on through one and still find an opaque surface in the same plane.
  float start, blended_start, end;
}

struct Hit {
  float distance;
  uint placement;
  uint triangle;  // kNoHit on a miss

  bool found() { return triangle != kNoHit; }
}

// Hardware shears a triangle to the ray before testing it, so the rounding of every axis reaches
// the distance, even on a level triangle. NVIDIA bounds that by 1.8e-7 of the extent, and it counts
// twice: in finding a point, and in leaving it.
static const float kHardwareRounding = 3.6e-7;

interface ITracer {
  // How far off its plane a hit may seem to be, as a share of the triangle's extent.
  static float rounding();
  // The nearest hit. A shadow ray stops at any, and passes through what is less than half opaque.
  static Hit trace(Scene scene, Query query, bool shadow);
}

// Whether a ray stops at a hit on a triangle that is masked or blended.
bool stops_at(Scene scene, Hit hit, uint alpha_mode, float2 barycentrics, float blended_start,
              bool shadow) {
  if (alpha_mode == kBlend) {
    if (hit.distance <= blended_start) return false;
    if (!shadow) return true;
  }
  return is_solid(scene, hit.placement, hit.triangle, barycentrics);
}

// A hardware acceleration structure holds the opaque triangles and then, as a second group that
// goes through `stops_at`, the others.
uint hardware_triangle(Scene scene, uint placement, uint group, uint primitive) {
  let geometry = scene.geometry_of(placement);
  return geometry.tree.leaves.word(primitive + (group == 0 ? 0 : geometry.opaque_count));
}

bool hardware_stops_at(Scene scene, Hit hit, float2 barycentrics, float blended_start,
                       bool shadow) {
  uint alpha_mode = scene.triangle(hit.placement, hit.triangle).part >> kAlphaModeShift;
  return alpha_mode == kOpaque ||
         stops_at(scene, hit, alpha_mode, barycentrics, blended_start, shadow);
}
